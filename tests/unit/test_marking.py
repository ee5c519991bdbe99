"""Which comments earn a mark, how far it reaches, and who counts as its readers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dwellmark.salience.evidence import best_first
from dwellmark.salience.methods import find_salience
from dwellmark.salience.quotations import spots_of
from dwellmark.text.document import Comment, make_document
from support.articles import MIXED_NEWS

SENTENCES = [*MIXED_NEWS[:3], "Nobody came.", *MIXED_NEWS[3:], "It just works.", "Kubernetes is overkill."]
POST = make_document(" ".join(SENTENCES))
QUOTED = f"> {SENTENCES[1]}\n"
ARGUED = (
    "I measured this myself last winter, and the figures were about half of what you give, "
    "because the council counts every vehicle twice. The survey that it published in May explains why."
)


def found_for(*comments):
    listed = [c if isinstance(c, Comment) else Comment(f"c{i}", c, f"u{i}") for i, c in enumerate(comments)]
    return find_salience(POST, listed)


def commenters(found, sentence):
    return [reaction.comment for reaction in found.reactions[sentence]]


@pytest.mark.parametrize("short", ["Nobody came.", "It just works.", "Kubernetes is overkill."])
def test_a_short_sentence_that_three_quote_comes_before_long_ones_that_one_does(short):
    long = [f"> {text}\nInteresting point there." for text in MIXED_NEWS[:6]]
    found = found_for(*long, *(f"> {short}\n{said}" for said in ("No.", "Finally!", "It depends.")))
    assert found.selected[0] == SENTENCES.index(short)
    assert sorted(commenters(found, found.selected[0])) == [6, 7, 8]


@pytest.mark.parametrize(
    "said",
    [
        "Small typo here.",
        'I think that should be "their".',
        "s/teh/the/",
        "LOL, sounds like my mother-in-law",
        "Buy cheap watches at https://watches.example",
        "Visit my website for the best casino",
    ],
)
def test_typos_jokes_and_spam_earn_no_mark_and_are_no_readers(said):
    assert found_for(QUOTED + said, QUOTED + said).reactions == {}
    assert commenters(found_for(QUOTED + said, QUOTED + ARGUED), 1) == [1]


@pytest.mark.parametrize("said", ["I agree.", "+1", "This!", "So true, well said.", "Couldn't agree more"])
def test_bare_agreement_earns_no_mark_until_others_take_the_sentence_up(said):
    assert found_for(QUOTED + said).selected == []
    assert commenters(found_for(QUOTED + said, QUOTED + ARGUED), 1) == [1, 0]


@pytest.mark.parametrize(
    "said",
    ["That is wrong.", "I don't agree.", "I agree, but only in winter.", f"{ARGUED} A typo, too, lol."],
)
def test_a_remark_of_ones_own_earns_a_mark(said):
    assert found_for(QUOTED + said).selected == [1]


def test_under_an_article_on_spelling_it_is_no_typo_report_to_speak_of_spelling():
    text = "English spelling was fixed by printers who were paid by the line."
    post = make_document(f"{text} A typo could last for centuries. Grammar fared better.")
    assert find_salience(post, [Comment("c", f"> {text}\nDutch spelling was too.")]).selected == [0]


def test_a_quotation_over_several_sentences_is_one_passage_with_the_short_one_in_it():
    found = found_for(f"> {' '.join(SENTENCES[2:5])}\nNever.", f"> {SENTENCES[4]}\n{ARGUED}", QUOTED + "Why?")
    assert (found.spots, found.selected) == ([range(2, 5), range(1, 2)], [2, 3, 4, 1])
    together = best_first(each for sentence in range(2, 5) for each in found.reactions[sentence])
    assert [(each.comment, len(each.shared)) for each in together] == [(1, 1), (0, 2)]


def test_neighbours_that_are_answered_one_by_one_stay_apart():
    found = found_for(f"> {SENTENCES[0]}\nNot at all.\n> {SENTENCES[1]}\nNor that.")
    assert sorted(map(list, found.spots)) == [[0], [1]]


@given(st.sets(st.integers(0, 40)), st.lists(st.tuples(st.integers(0, 40), st.integers(1, 4))))
def test_passages_hold_each_sentence_once_and_overlaps_do_not_chain_without_end(sentences, quotations):
    passages = spots_of(sentences, [range(start, start + length) for start, length in quotations])
    assert [sentence for passage in passages for sentence in passage] == sorted(sentences)
    assert all(len(passage) <= 8 for passage in passages)


def test_a_reply_that_repeats_its_parents_quotation_is_a_reader_only_of_what_it_adds():
    found = found_for(
        Comment("a", QUOTED + "Never.", "ann"),
        Comment("b", f"{QUOTED}It will.\n> {SENTENCES[6]}\nAnd this is wrong.", "bob", parent="a"),
        Comment("c", QUOTED + "Who knows?", "cy", parent="b"),
    )
    assert (commenters(found, 1), commenters(found, 6)) == ([0], [1])


@pytest.mark.parametrize("name", ["ann", "", "Anonymous"])
def test_a_comment_shown_twice_counts_once(name):
    assert commenters(found_for(*(Comment(id, QUOTED + ARGUED, name) for id in "ab")), 1) == [0]


@pytest.mark.parametrize("form", ["{}", "> {}\nWell, what do we all think?", 'Mirror: "{}"'])
def test_a_copy_of_the_article_is_no_reader(form):
    found = found_for(form.format(POST.text), QUOTED + "Never.")
    assert (found.selected, commenters(found, 1)) == ([1], [1])


def test_a_short_post_quoted_whole_singles_out_nothing():
    post = make_document(" ".join(MIXED_NEWS[:3]))
    assert find_salience(post, [Comment("c", f"> {post.text}\n{ARGUED}")]).selected == []
