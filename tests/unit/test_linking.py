"""The default method of finding what commenters reacted to."""

from difflib import SequenceMatcher

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dwellmark.errors import DwellmarkError
from dwellmark.salience import link_model
from dwellmark.salience.commenters import commenters_of
from dwellmark.salience.methods import find_salience
from dwellmark.salience.runs import shared_runs
from dwellmark.salience.tokens import Matches, Tokens, tokenize
from dwellmark.salience.verdicts import Memory
from dwellmark.semantics.in_use import encoder_if_usable, table_if_usable
from dwellmark.text.document import Comment, make_document
from support.articles import MIXED_NEWS

POST = make_document(" ".join(MIXED_NEWS))
BRIDGE, PARKING = (
    next(i for i, text in enumerate(MIXED_NEWS) if word in text) for word in ("lorries", "parking")
)


def found_for(*comments, **options):
    listed = [c if isinstance(c, Comment) else Comment(f"c{i}", c, f"u{i}") for i, c in enumerate(comments)]
    return find_salience(POST, listed, **options)


@pytest.mark.parametrize(
    "form", ["> {}\nNever, I bet.", 'You wrote "{}". Never.', "„{}“ Nie.", "As to {}, I would not wait."]
)
def test_a_quotation_in_any_style_is_marked_as_quoted_with_its_words(form):
    quote = "when the bridge would reopen to buses and heavy lorries"
    found = found_for(form.format(quote))
    ((reaction,),) = found.reactions.values()
    assert (found.selected, reaction.quoted) == ([BRIDGE], True)
    assert [form.format(quote)[start:end] for start, end in reaction.shared] == [quote]


def test_readers_own_words_are_marked_as_discussed():
    found = found_for(
        "Will heavy lorries and buses be let on the reopened bridge?",
        "My uncle drives one of the heavy lorries and he keeps asking me when they will reopen that bridge.",
    )
    assert found.selected == [BRIDGE]
    assert [reaction.quoted for reaction in found.reactions[BRIDGE]] == [False, False]


def test_vectors_link_a_comment_that_shares_no_word(models):
    (link,) = found_for(
        "I loved seeing comets, planets, galaxies by telescope!", table=table_if_usable("en")
    ).links
    assert "observatory" in MIXED_NEWS[link.sentence]


def test_the_encoder_links_a_paraphrase_and_what_is_past_its_budget_is_linked_without_it(models, monkeypatch):
    comments = ["Are trucks and coaches ever going to be allowed across the river again?", "🙂"]
    encoded = found_for(*comments, encoder_for=encoder_if_usable)
    assert encoded.links[0].sentence == BRIDGE
    assert encoded.scores[BRIDGE] > found_for(*comments).scores[BRIDGE]
    monkeypatch.setattr("dwellmark.salience.verdicts.MOST_COMMENT_WORDS", 0)
    assert found_for(*comments, encoder_for=encoder_if_usable) == found_for(*comments)


@pytest.mark.parametrize(
    "comment",
    [
        "Great blog, I love all your posts about the town. Keep it up!",
        f"[…] {MIXED_NEWS[BRIDGE]} […]",
        f"{MIXED_NEWS[BRIDGE]} Visit my website for the best casino https://spam.example",
        Comment("c", f"> {MIXED_NEWS[BRIDGE]}\nAn update: in May.", "ed", is_author=True),
        "",
        "🙂",
    ],
)
def test_praise_spam_and_the_authors_replies_mark_nothing(comment):
    assert found_for(comment).selected == []


def test_a_reply_that_quotes_a_comment_is_not_a_second_reader():
    first = f"> {MIXED_NEWS[BRIDGE]}\nMy uncle has been waiting for that since last spring."
    reply = f"> > {MIXED_NEWS[BRIDGE]}\n> My uncle has been waiting for that since last spring.\n\nPoor man."
    again = f"> {MIXED_NEWS[BRIDGE]}\nSo have I."
    assert sorted(reaction.comment for reaction in found_for(first, reply, again).reactions[BRIDGE]) == [0, 2]


def test_two_readers_outrank_one_who_repeats_themselves():
    loud = [Comment(f"l{i}", f"> {MIXED_NEWS[BRIDGE]}\nAgain, number {i}!", "loud") for i in range(9)]
    found = found_for(*loud, f"> {MIXED_NEWS[PARKING]}\nGood.", f"> {MIXED_NEWS[PARKING]}\nBad.")
    assert found.selected == [PARKING, BRIDGE]


def test_one_commenter_who_quotes_everything_does_not_colour_the_page():
    reply = "".join(f"> {text}\nI doubt that very much.\n" for text in MIXED_NEWS)
    found = found_for(reply, "Thanks!")
    assert (len(found.selected), len(found.reactions)) == (3, len(MIXED_NEWS))


def test_a_quotation_is_found_in_text_without_spaces():
    post = make_document(
        "町の議会は月曜日に予算を話し合った。橋の工事は予定より二週間遅れている。駐車料金の報告は三月まで延期された。"
    )
    assert find_salience(
        post, [Comment("c", "「橋の工事は予定より二週間遅れている」のは困ります。")]
    ).selected == [1]


def test_batches_change_nothing_and_too_many_pairs_are_refused(monkeypatch):
    comments = [f"I doubt that {text.lower()}" for text in MIXED_NEWS] + [""]
    whole = found_for(*comments)
    monkeypatch.setattr(link_model, "_CELLS_AT_ONCE", 500)
    assert found_for(*comments).scores == pytest.approx(whole.scores, abs=1e-4)
    monkeypatch.setattr(link_model, "MOST_PAIRS", 50)
    with pytest.raises(DwellmarkError, match="11 comments on 10 sentences"):
        found_for(*comments)


@given(*[st.lists(st.integers(0, 4), max_size=12)] * 2)
def test_equal_pairs_are_all_the_equal_pairs(left, right):
    pairs = zip(*Matches(np.array(left, int), np.array(right, int)).pairs(), strict=True)
    assert sorted(pairs) == [(i, j) for i, a in enumerate(left) for j, b in enumerate(right) if a == b]


@given(*[st.lists(st.sampled_from(["red", "fox", "the"]), max_size=12)] * 2)
def test_the_longest_run_is_the_longest_common_part(sentence, comment):
    article, packed, vocabulary = tokenize([" ".join(sentence)], [" ".join(comment)], "en")
    tokens = Tokens.of(packed)
    longest = SequenceMatcher(None, sentence, comment).find_longest_match().size
    assert shared_runs([" ".join(comment)], tokens, article, vocabulary).length.max(initial=1) == max(
        1, longest
    )


scraps = st.lists(st.sampled_from([*MIXED_NEWS[:2], "the", '"', "> ", "\n", ".", "😀", " "]), max_size=8).map(
    "".join
)


@settings(max_examples=60)
@given(scraps, st.lists(scraps, max_size=4))
def test_any_text_gives_finite_scores_and_a_link_for_each_comment(text, texts):
    document = make_document(text)
    found = find_salience(
        document,
        [Comment(str(i), t) for i, t in enumerate(texts)],
        table=table_if_usable("en"),
        encoder_for=encoder_if_usable,
    )
    assert np.isfinite(found.scores).all()
    assert len({link.comment for link in found.links}) == len(texts) * bool(document.sentences)


def test_links_do_not_depend_on_how_much_is_worked_on_at_once(monkeypatch):
    document = make_document("\n\n".join(MIXED_NEWS))
    texts = [" ".join(MIXED_NEWS[2:6]), "", "I saw a heron on the old bridge today."]
    texts += [f"> {texts[2]} {MIXED_NEWS[0]}\nSo did I.", f"> {MIXED_NEWS[1]}\nNever."]
    comments = [Comment(str(number), text) for number, text in enumerate(texts)]
    whole = find_salience(document, comments)
    monkeypatch.setattr("dwellmark.salience.runs._WORDS_AT_ONCE", 1)
    monkeypatch.setattr("dwellmark.salience.features._CELLS_AT_ONCE", 1)
    assert find_salience(document, comments) == whole
    assert {0, 1} <= set(whole.reactions)


@pytest.mark.parametrize(
    "form",
    [
        "> […] {}\n\nAmazing.",
        "[...] {}\n\nI was there that day.",
        "[…] {} […] And about time.",
        "[…] {} […] About time, but […]",
        "»{}« Mehr dazu, visit my blog: https://me.example",
        "”{}” Mer, visit my blog: https://me.example",
        "'{}' Isn't it so? Check out my blog: https://me.example",
        "> {}\nClick here for the counts: https://counts.example/a",
        "{} We saw it from the casino, see www.example.org",
        '"{}" I wrote about that, check out my blog: https://me.example',
    ],
)
def test_a_real_quotation_counts_however_much_it_looks_like_spam(form):
    assert found_for(form.format(MIXED_NEWS[BRIDGE])).selected == [BRIDGE]


@pytest.mark.parametrize("gap", ["\n", "\n\n", " "])
def test_a_quotation_of_the_article_counts_beside_one_of_a_comment(gap):
    reply = f"> {MIXED_NEWS[BRIDGE]}{gap}> it seems far too slow to me\n\nAnn, it is."
    (reaction,) = found_for("Well, it seems far too slow to me.", reply).reactions[BRIDGE]
    assert (reaction.comment, reaction.quoted) == (1, True)


@pytest.mark.parametrize(
    ("name", "people"),
    [
        *(
            (name, 2)
            for name in ("", "Anonymous", "[deleted]", "Аноним", "Usuario anónimo", "Anonymer Nutzer")
        ),
        ("Anona", 1),
        ("🦊", 1),
    ],
)
def test_a_placeholder_for_a_name_is_nobody_in_particular(name, people):
    assert len(set(commenters_of([Comment("a", "Yes.", name), Comment("b", "No.", name)]))) == people


@pytest.mark.parametrize("label", ["", "Source: "])
def test_a_bare_address_is_no_passage(label):
    address = "https://archive.example.org/county/lighthouse-keepers/diaries/winter-gales-and-supply-boats"
    post = make_document(f"{MIXED_NEWS[0]}\n\n{label}{address}\n\n{MIXED_NEWS[1]}")
    comments = [Comment(name, f"> {label}{address}\nThe link is dead.", name) for name in "abc"]
    assert find_salience(post, comments).reactions == {}


@pytest.mark.parametrize(("word", "points"), [("paragraph", True), ("parameter", False), ("linear", False)])
def test_only_whole_words_point_at_the_text(word, points):
    each = link_model.Linker(POST, [f"That {word} on heavy lorries and buses is odd."])
    (batch,) = each.batches([0])
    assert each.features(batch, None)["pointing"].any() == points


def test_only_new_comments_are_linked_and_the_answer_is_the_same(monkeypatch):
    texts = [f"I doubt that {text.lower()}" for text in MIXED_NEWS] + ["Bridges, bridging, parks and parked."]
    memory, linked, real = Memory(), [], link_model.Linker.features
    found_for(*texts[2:-1], memory=memory)
    whole = found_for(*texts)
    monkeypatch.setattr(
        link_model.Linker,
        "features",
        lambda self, batch, *rest: linked.extend(batch.texts) or real(self, batch, *rest),
    )
    assert found_for(*texts, memory=memory).scores == pytest.approx(whole.scores, abs=1e-5)
    assert linked == [*texts[:2], texts[-1]]


def test_a_sites_name_alone_is_no_passage():
    post = make_document(f"{MIXED_NEWS[0]}\n\nlighthouse-keepers.example.org\n\n{MIXED_NEWS[1]}")
    comments = [Comment(name, "> lighthouse-keepers.example.org\nIt is down.", name) for name in "abc"]
    assert find_salience(post, comments).reactions == {}
