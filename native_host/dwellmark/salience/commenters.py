"""Who wrote a comment, for counting people, and which comments have arrived twice."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dwellmark.concurrency import paced
from dwellmark.text.document import Comment
from dwellmark.wire.limits import MAX_AUTHOR_CHARS

# What platforms print in place of a name.
_PERSON = "user|coward|reader|commenter|account|nutzer|benutzer|utilisateur|usu[aá]rio|utente|пользователь"
_NO_NAME = re.compile(
    rf"\W*(?:an?\s)?(?:(?:{_PERSON})\s)?"
    r"(?:anon|an[oóôò]n[iy]y?m\w{0,4}|anoniem|névtelen|nimetön|анон[иі]м\w{0,3}|ανώνυμος|ẩn danh"
    r"|匿名(?:用户|网友)?|游客|名無し(?:さん)?|익명|مجهول|غير معرف|ناشناس|אנונימי|adsız"
    r"|guest|g[aä]st|invité|invitado|convidado|ospite|gość|гость|misafir|ziyaretçi|visitor|visiteur"
    r"|someone|unknown|unbekannt|unregistered|deleted|removed|gelöscht|supprimé|no name)?"
    rf"(?:\s(?:{_PERSON}))?(?:\ssays)?\W*",
    re.IGNORECASE,
)


class Commenter(NamedTuple):
    site: str
    name: str
    unsigned: int  # the comment's index if it has no name, so that each counts as a person; otherwise -1


def commenters_of(comments: Sequence[Comment], sites: Sequence[str] | None = None) -> list[Commenter]:
    """The commenter of each comment. A name is one person per site, and each unsigned comment is one."""
    commenters = []
    for index, comment in paced(enumerate(comments)):
        name = _name_of(comment)
        commenters.append(Commenter(sites[index] if sites else "", name, -1 if name else index))
    return commenters


def without_repeats(groups: Sequence[Sequence[Comment]], sites: Sequence[str]) -> list[list[Comment]]:
    """Each group less the comments that an earlier view of the same site has shown.

    Ids may differ between two views, so a comment is known by its author and its words.
    """
    seen: Counter[tuple[str, str, str]] = Counter()
    kept: list[list[Comment]] = []
    for group, site in zip(groups, sites, strict=True):
        here: Counter[tuple[str, str, str]] = Counter()
        kept.append([])
        for comment in paced(group, 32):
            key = _identity(comment, site)
            here[key] += 1
            if here[key] > seen[key]:
                kept[-1].append(comment)
        seen |= here
    return kept


def shown_again(comments: Sequence[Comment], commenters: Sequence[Commenter]) -> set[int]:
    """The indexes of comments that repeat an earlier one's author and words, as featured comments do."""
    firsts: dict[tuple[str, str, str], int] = {}
    return {
        index
        for index, comment in paced(enumerate(comments), 32)
        if firsts.setdefault(_identity(comment, commenters[index].site), index) != index
    }


def _identity(comment: Comment, site: str) -> tuple[str, str, str]:
    return site, _name_of(comment), "".join(comment.text.replace(">", "").split())


def _name_of(comment: Comment) -> str:
    name = " ".join(comment.author.split())[:MAX_AUTHOR_CHARS]
    return "" if any(map(str.isalnum, name)) and _NO_NAME.fullmatch(name) else name.casefold()
