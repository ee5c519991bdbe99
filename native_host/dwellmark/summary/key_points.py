"""What one press shows: the outline that anyone would get, with what this user adds to it."""

from collections.abc import Sequence

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.concurrency import paced
from dwellmark.summary.article import Article, Encoding
from dwellmark.summary.blend import Blend
from dwellmark.summary.digest.bundles import Bundle, Bundler
from dwellmark.summary.digest.choice import Digest, Wishes, choose
from dwellmark.summary.personal.additions import additions
from dwellmark.summary.personal.ratings import DEFAULT_KAPPA
from dwellmark.summary.personal.reasons import reasons_for
from dwellmark.summary.personal.scores import User
from dwellmark.summary.picks import Pick
from dwellmark.summary.units import Unit
from dwellmark.text.sentences import Span
from dwellmark.wire.summary import Reason

_LEAN = 1.5  # at kappa 1, a line's worth is multiplied by exp(_LEAN * its personal score)


class KeyPoints:
    """Chooses the key points of a non-empty document. `ratings` and `bearing` are per sentence."""

    def __init__(
        self, article: Article, encoding: Encoding | None, blend: Blend, user: User, ratings: Floats
    ) -> None:
        self._article, self._encoding, self._blend, self._user = article, encoding, blend, user
        self._layout, spans = article.layout, np.array(article.document.sentences)
        found = np.searchsorted(spans[:, 0], self._layout.spans[:, 0]).clip(0, len(spans) - 1)
        # For each line, the sentence that starts where it does, or -1: a record's heading may be no sentence.
        self._sentences = np.where(spans[found, 0] == self._layout.spans[:, 0], found, -1)
        self._ratings = self._by_line(ratings)

    def choose(
        self, ratio: float | None, kappa: float | None, bearing: Floats
    ) -> tuple[list[Pick], list[Span]]:
        """The picks, the most important first, and the headings that are shown in any case.

        `kappa` is given only if it was set by hand.
        """
        wishes = Wishes(ratio, self._by_line(bearing) if bearing.any() else None)
        digest, reasons = self._digest(wishes), dict[int, Reason]()
        if kappa is not None and kappa > DEFAULT_KAPPA and self._blend.personal.total.any():
            strength = _LEAN * (kappa - DEFAULT_KAPPA) / (1 - DEFAULT_KAPPA)
            usual = {bundle.line for bundle in digest.picks}
            digest = self._digest(wishes._replace(lean=strength * self._by_line(self._blend.personal.total)))
            reasons = self._reasons([b.line for b in digest.picks if b.line not in usual], kappa)
        picks, folded = self._without_unwanted(digest)
        if kappa != 0 and wishes.bearing is None:
            added = self._additions(picks)
            reasons |= added
            picks += self._bundled(list(added), is_headed=any(bundle.headings for bundle in picks))
        listed = [*picks, *(bundle for bundle in folded if bundle.line not in reasons)]
        made = [
            self._pick(bundle, rank, reasons.get(bundle.line))._replace(
                is_main=bundle.line == digest.main,
                in_focus=wishes.bearing is not None and bool(wishes.bearing[bundle.line]),
                is_folded=rank >= len(picks),
            )
            for rank, bundle in enumerate(paced(listed, 50))
        ]
        return made, self._spans(digest.headings)

    def _digest(self, wishes: Wishes) -> Digest:
        judge = self._encoding or self._article
        is_usual = all(wish is None for wish in wishes)
        return judge.digest if is_usual else choose(self._layout, judge.judged, judge.pairs, wishes)

    def _without_unwanted(self, digest: Digest) -> tuple[list[Bundle], list[Bundle]]:
        """The picks and folded picks without lines that were rated down. Folded picks move up to refill."""
        wanted = [
            bundle._replace(context=[line for line in bundle.context if self._ratings[line] >= 0])
            for bundle in (*digest.picks, *digest.folded)
            if self._ratings[bundle.line] >= 0
        ]
        return wanted[: len(digest.picks)], wanted[len(digest.picks) :]

    def _additions(self, picks: Sequence[Bundle]) -> dict[int, Reason]:
        shown = self._sentences[[line for bundle in picks for line in bundle.lines]]
        found = additions(self._article, self._encoding, self._blend, self._user, shown[shown >= 0].tolist())
        starts = self._article.document.sentences
        return {self._layout.line_at(starts[sentence][0]): reason for sentence, reason in found}

    def _bundled(self, lines: list[int], *, is_headed: bool) -> list[Bundle]:
        judge = self._encoding or self._article
        bundler = Bundler(self._layout, judge.judged, judge.pairs)
        return [bundler.bundle(line, with_headings=is_headed) for line in lines]

    def _reasons(self, lines: list[int], kappa: float) -> dict[int, Reason]:
        lines = [line for line in lines if self._sentences[line] >= 0]
        units = [(Unit(*self._spans([line])[0], [int(self._sentences[line])]), True) for line in lines]
        found = reasons_for(units, self._article, self._blend.personal, self._user.interests, kappa)
        return {line: reason for line, reason in zip(lines, found, strict=True) if reason}

    def _pick(self, bundle: Bundle, rank: int, reason: Reason | None) -> Pick:
        layout, line = self._layout, bundle.line
        (span,), is_liked = self._spans([line]), bool(self._ratings[line] > 0)
        return Pick(
            *span,
            layout.text(line),
            reason or Reason("liked" if is_liked else "central"),
            is_liked,
            rank,
            self._spans(bundle.context),
            layout.heading_text(line),
            is_personal=reason is not None,
            outline=self._spans(bundle.headings),
        )

    def _spans(self, lines: list[int]) -> list[Span]:
        return [(start, end) for start, end in self._layout.spans[lines].tolist()]

    def _by_line(self, by_sentence: Floats) -> Floats:
        return np.asarray(np.append(by_sentence, 0)[self._sentences])
