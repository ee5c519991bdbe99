"""Our ranking beside sumy's LexRank, on the same sentences and words. sumy goes into a scratch folder."""

import subprocess
import sys
from contextlib import closing
from functools import partial

from bench.speed.figures import median_ms, ms_of, report
from bench.speed.material import build_profile, open_profile, paragraphs
from dwellmark.history.summarizer import Summarizer
from dwellmark.semantics.in_use import encoder_if_usable
from dwellmark.settings import change_settings
from dwellmark.text.document import make_document
from dwellmark.text.languages import stop_words


class Splitter:
    to_words = staticmethod(str.split)


def measure(scratch):
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-qq", "--target", scratch / "lib", "sumy"], check=True
    )
    sys.path.append(str(scratch / "lib"))
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.summarizers.lex_rank import LexRankSummarizer

    def parsed(words):
        document = make_document("\n\n".join(paragraphs(words)))
        assert document.sentence_words
        return document

    with closing(open_profile(build_profile(scratch / "home"))) as profile:
        summarizer = Summarizer(profile)

        def ours(words):
            documents = [parsed(words) for _ in range(5)]  # new ones, so that nothing of the page is cached
            return median_ms(lambda: summarizer.analyse(documents.pop()).key_points())

        def fifth(sentences):
            analysis = summarizer.analyse(make_document(" ".join(f"Go to {n}." for n in range(sentences))))
            return analysis.summarize(0.2, None, "sentence", "default"), analysis.key_points(0.2)

        assert encoder_if_usable("en")
        encoded = report("Personal ranking of 10,000 words, with the encoder", ours(10_000), "ms")
        report("The same of 100,000 words", ours(100_000), "ms")
        change_settings(use_vectors=False)
        plain = report("Personal ranking of 10,000 words, with vectors off", ours(10_000), "ms")
        report("The same of 100,000 words", ours(100_000), "ms")
        tiny = [
            report(f"A fifth of {n:,} tiny sentences", ms_of(partial(fifth, n)), "ms")
            for n in (25_000, 100_000)
        ]
        report("Four times as many take", tiny[1] / tiny[0], "x", 5)
        change_settings(use_vectors=True)  # the next part starts from these settings
    sentences = [
        Sentence(" ".join(w.form for w in words), Splitter) for words in parsed(10_000).sentence_words
    ]
    lexrank = LexRankSummarizer()
    lexrank.stop_words = stop_words("en")
    theirs = ms_of(lambda: lexrank(ObjectDocumentModel([Paragraph(sentences)]), len(sentences) // 5))
    report("sumy's LexRank on the 10,000 words", theirs, "ms")
    report("With the encoder, ours is faster by", theirs / encoded, "x", least=1)
    report("With vectors off, by", theirs / plain, "x", least=20)
