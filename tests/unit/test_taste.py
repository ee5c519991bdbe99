"""What is learned from the contrast within pages, and where lifetime topics may act."""

import numpy as np
import pytest

from dwellmark.history.summarizer import Summarizer
from dwellmark.semantics.in_use import encoder_if_usable
from dwellmark.summary.article import Article
from dwellmark.summary.personal.variety import variety
from support.articles import FIRST_TEXTS, TOWN_NEWS
from support.summaries import TREES, document_of, learn_selection, summarize

# Each study has its background, method, result and advice, in that order.
STUDIES = [
    [
        "Honey bees have been in decline across Europe for several decades.",
        "We weighed forty hives every week using a digital scale.",
        "Colonies near meadows were 31% heavier than those near wheat (p < 0.01).",
        "Farmers should leave a strip of wild flowers beside each field.",
    ],
    [
        "Back pain is a common reason for absence from work.",
        "We recruited ninety nurses and assigned them at random to two groups.",
        "Pain scores fell by 42% with daily walks, against 9% with rest (p = 0.02).",
        "Doctors should tell patients to keep moving.",
    ],
    [
        "Steel bridges corrode quickly in coastal air.",
        "We sprayed coated samples with brine in a sealed chamber.",
        "Zinc coatings lost 55% less mass than paint did over 600 hours.",
        "Engineers ought to inspect painted joints every year.",
    ],
    [
        "Many children find fractions difficult to understand.",
        "We filmed lessons in six schools and coded them by hand.",
        "Test marks were 18% higher in the classes that used rods (p < 0.05).",
        "Teachers should introduce objects before symbols.",
    ],
    [
        "Batteries wear out sooner in cold climates.",
        "We cycled thirty cells in a freezer and logged their voltage.",
        "Capacity dropped by 27% in cold cells and by 6% in warm ones.",
        "Drivers should park indoors during the winter.",
    ],
]
METHOD, RESULT, ADVICE = 1, 2, 3


@pytest.mark.parametrize("kind", [METHOD, RESULT, ADVICE], ids=["method", "result", "advice"])
def test_selecting_one_kind_of_sentence_favours_that_kind_on_a_new_subject(new_profile, kind):
    *read, unread = STUDIES
    for number, study in enumerate(read):
        learn_selection(document_of(study, f"https://example.org/{number}"), study[kind])
    scores = summarize(document_of(unread), kappa=1).scores
    assert np.argmax(scores) == kind
    with new_profile.transaction(write=True) as db:
        db.execute("DELETE FROM contrasts")  # leaves what the selected words alone say
    assert np.argmax(np.subtract(scores, summarize(document_of(unread), kappa=1).scores)) == kind


def test_taste_does_nothing_at_kappa_0(new_profile):
    def generic():
        return Summarizer().analyse(document_of(STUDIES[-1])).summarize(0.5, 0, "sentence", "default")

    before = generic()
    learn_selection(document_of(STUDIES[0], "https://example.org/0"), STUDIES[0][ADVICE])
    assert generic() == before


def variety_of(lines):
    article = Article(document_of(lines))
    encoding = article.encoding(encoder_if_usable("en"))
    return variety(article, encoding.vectors if encoding else None)


def test_a_digest_offers_a_choice_of_topics_and_an_article_does_not(either_model):
    digest = [" ".join(item) for item in (*FIRST_TEXTS.values(), TOWN_NEWS[:2], STUDIES[1])]
    assert variety_of(digest) > 0.5 > variety_of([*TREES[:4], *TREES[5:7], *TREES[8:10]])
    assert variety_of(digest[:1]) == 0
