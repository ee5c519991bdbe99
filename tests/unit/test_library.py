"""Finding kept passages again, what they teach, and forgetting them."""

import io
import random

import pytest

from dwellmark.addresses import parse_address
from dwellmark.attention.boxes import words_within
from dwellmark.attention.visit import Visit
from dwellmark.history.forgetting import forget
from dwellmark.history.preview import preview
from dwellmark.history.retention import expire
from dwellmark.history.transfer import export_profile
from dwellmark.library import keeping
from dwellmark.library.articles import Source
from dwellmark.library.entries import entries, passages_on
from dwellmark.library.keeping import Lesson, Passage, keep
from dwellmark.library.key_points import store_key_points
from dwellmark.library.removing import remove, restore
from dwellmark.library.search.query import search
from dwellmark.library.trials import NEEDED, trial_of
from dwellmark.library.undoable import end_undoing
from dwellmark.profile import erasing
from dwellmark.profile.writing import Stamp
from dwellmark.summary.article import Article
from dwellmark.summary.personal.lesson import lesson_of
from dwellmark.wire.profile import Target
from support.keeping import keep_span
from support.summaries import ASIDE, TREES, by_rank, document_of, learn_selection, span_in, summarize

URL = "https://www.example.org/birds/?id=7"
DAY_MS = 86_400_000


def put(profile, text, url=URL, title="Birds", lang="en", file="", before="", after="", note=""):
    return keep(profile, Source(url, title, lang, file), Passage(text, before, after, 0, note=note))


def found(profile, url, title="", file=""):
    with profile.transaction() as db:
        return {kept.text: bool(kept.elsewhere) for kept in passages_on(db, Source(url, title, file=file))}


def everything(profile):
    with profile.transaction() as db:
        return entries(db, [row[0] for row in db.execute("SELECT id FROM articles ORDER BY id")])


def count(profile, table):
    with profile.transaction() as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def is_in_file(profile, text):
    export_profile(profile, export := io.BytesIO())
    return text.lower().encode() in (profile.path.read_bytes() + export.getvalue()).lower()


def test_an_address_keeps_its_query_but_no_credentials_or_tracking():
    url = "https://me:pw@Example.org/a;jsessionid=9?z=1&utm_source=x&access_token=s&a=b%20c#part"
    assert parse_address(url).link == "https://example.org/a?z=1&a=b%20c"


@pytest.mark.parametrize(
    "url",
    [
        "http://example.org/birds?id=7",
        "https://m.example.org/birds/?utm_medium=mail&id=7#top",
        "https://amp.example.org/birds/amp/?id=7",
        "https://example.org/amp/birds?id=7&amp=1",
    ],
)
def test_another_edition_of_a_page_is_the_same_article(new_profile, url):
    put(new_profile, "One.")
    assert found(new_profile, url) == {"One.": False}
    put(new_profile, "Two.", url)
    assert [len(entry.passages) for entry in everything(new_profile)] == [2]


def test_a_similar_page_is_only_a_candidate(new_profile):
    put(new_profile, "One.")
    assert found(new_profile, "https://example.org/birds?id=8") == {"One.": True}
    assert found(new_profile, "https://example.org/moved", "Birds") == {"One.": True}
    assert found(new_profile, "https://example.org/birds/more") == {}
    assert found(new_profile, "https://other.example/birds?id=7", "Birds") == {}


def test_a_pdf_is_known_by_its_bytes_and_not_its_name(new_profile):
    put(new_profile, "First.", "file:///paper.pdf", file="a" * 64)
    put(new_profile, "Second.", "file:///paper.pdf", file="b" * 64)
    assert len(everything(new_profile)) == 2
    assert found(new_profile, "file:///paper.pdf", "Birds", "a" * 64) == {"First.": False}
    assert found(new_profile, "https://example.org/x.pdf", file="b" * 64) == {"Second.": False}
    assert not is_in_file(new_profile, "a" * 64)


@pytest.mark.usefixtures("either_model")
def test_keeping_outranks_copying_until_it_is_removed(new_profile):
    """Two subjects are favoured elsewhere, one by a copy and one by keeping, each way round."""
    subjects = [
        "The pianist played jazz on a trumpet and a saxophone at the concert.",
        "The baker kneaded sourdough with rye flour and yeast at the bakery.",
    ]
    rivals = [
        "One volunteer talked about jazz, the trumpet and the saxophone.",
        "One volunteer talked about sourdough, the flour and the yeast.",
    ]
    later = document_of([*TREES[:4], *rivals, *TREES[5:8]], "https://example.org/later")

    def leader():
        return next(text for text in by_rank(summarize(later, 100, kappa=1)) if text in rivals)

    for kept in (0, 1):
        forget(new_profile, Target("all"))
        pages = [
            document_of([*TREES[8:12], text], f"https://example.org/{n}") for n, text in enumerate(subjects)
        ]
        copied = pages[1 - kept]
        learn_selection(copied, subjects[1 - kept])
        learn_selection(pages[kept])
        passage = keep_span(new_profile, pages[kept], span_in(pages[kept], subjects[kept]))
        assert leader() == rivals[kept]
        remove(new_profile, passage.uuid)
        assert leader() == rivals[1 - kept]
        restore(new_profile, passage.uuid)
        assert leader() == rivals[kept]


@pytest.mark.parametrize(
    ("outcome", "direction"), [((True, False), 1), ((False, True), -1), ((True, True), 0)]
)
def test_automatic_kappa_follows_the_trials_once_there_are_enough(new_profile, outcome, direction):
    document = document_of(TREES, URL)
    lesson = Lesson(
        document, lesson_of(Article(document), span_in(document, ASIDE), None), trial_of(*outcome)
    )
    for number in range(NEEDED):
        assert number < NEEDED - 1 or summarize(document).kappa == 0.5
        keep(new_profile, Source.of(document), Passage(f"Passage {number}", "", "", number), lesson)
    assert summarize(document).kappa == pytest.approx(0.5 + 0.32 * direction, abs=0.02)


def test_a_history_limit_takes_lessons_and_key_points_but_no_passage(new_profile, monkeypatch):
    document, long_ago = document_of(TREES, URL), keeping.now_ms() - 40 * DAY_MS
    monkeypatch.setattr(keeping, "now_ms", lambda: long_ago)
    passage = keep_span(new_profile, document, span_in(document, ASIDE))
    assert expire(new_profile, 30)
    for url in (URL, "https://example.org/walrus"):
        store_key_points(new_profile, Source(url, "Walrus", "en"), ["A narwhal."], long_ago)
    assert expire(new_profile, 30)
    assert not expire(new_profile, 30)
    assert [(entry.passages, entry.key_points) for entry in everything(new_profile)] == [([passage], [])]
    assert count(new_profile, "readings") == 0
    assert not is_in_file(new_profile, "narwhal")


def handle(profile):
    with profile.transaction() as db:
        return db.execute("SELECT lower(hex(hash)) FROM pages").fetchone()[0]


@pytest.mark.parametrize(
    "target",
    [
        lambda _: Target("page", "example.org/birds"),
        lambda _: Target("page", "https://example.org/birds?id=7&utm_source=x"),
        lambda profile: Target("listed_page", handle(profile)),
        lambda _: Target("site", "example.org"),
        lambda _: Target("period", since=DAY_MS),
    ],
)
def test_forgetting_takes_passages_key_points_and_titles(new_profile, monkeypatch, target):
    monkeypatch.setattr(erasing, "_MOST_BYTES_TO_VACUUM", 0)
    with monkeypatch.context() as earlier:
        earlier.setattr(keeping, "now_ms", lambda: 5)
        spared = put(new_profile, "An otter.", "https://other.example/")
    document = document_of(TREES, URL)
    store_key_points(new_profile, Source(URL, "Walrus", "en"), ["A narwhal."], keeping.now_ms())
    keep_span(new_profile, document, span_in(document, ASIDE), "quokka")
    chosen = target(new_profile)
    assert preview(new_profile, chosen).passages == 1
    gone = forget(new_profile, chosen)
    assert (gone.passages, gone.summarized, gone.readings) == (1, 1, 1)
    assert [entry.passages for entry in everything(new_profile)] == [[spared]]
    assert not any(
        is_in_file(new_profile, text) for text in ("walrus", "narwhal", "quokka", "trumpet", "birds/")
    )
    assert search(new_profile, "narwhal trumpet")[0] == []


def test_a_page_with_a_query_spares_its_neighbours_and_everything_leaves_nothing(new_profile):
    document = document_of(TREES, URL)
    keep_span(new_profile, document, span_in(document, ASIDE))
    put(new_profile, "An otter.", "https://example.org/birds?id=8")
    for target in (Target("page", URL), Target("listed_page", handle(new_profile))):
        assert preview(new_profile, target).passages == 1
    assert forget(new_profile, Target("all")).passages == 2
    assert not any(
        count(new_profile, table) for table in ("articles", "removals", "search_terms", "search_waiting")
    )
    assert not is_in_file(new_profile, "otter")


def test_a_visit_that_reaches_into_a_period_loses_its_key_points(new_profile):
    document = document_of(TREES, URL)
    (visit := Visit(document)).add_visible(words_within(document.word_spans, document.word_spans), 60_000)
    new_profile.save(document, visit.readings()[0], Stamp(bytes(16), 1000, 9000))
    store_key_points(new_profile, Source.of(document), [ASIDE], 1000)
    assert forget(new_profile, Target("period", since=5000)).summarized == 1


@pytest.mark.parametrize(
    ("lang", "typed", "holding", "other"),
    [
        ("en", "mouse", "Three mice ran.", "A mousse set."),
        ("en", "rains", "The rain's end.", "A train left."),
        ("de", "Haus", "Die Häuser stehen leer.", "Der Hund schläft."),
        ("fr", "cheval", "Les chevaux courent.", "Le chat dort."),
        ("ru", "кошка", "Я вижу кошку.", "Я вижу собаку."),
        ("zh", "熊猫", "我喜欢大熊猫。", "我喜欢小狗。"),
    ],
)
def test_a_word_takes_the_passages_that_hold_it_in_any_form(new_profile, lang, typed, holding, other):
    put(new_profile, holding, lang=lang)
    put(new_profile, "123", lang=lang, note=holding, before="x")
    spared = put(new_profile, other, lang=lang, after="y")
    assert preview(new_profile, Target("word", typed)).passages == 2
    assert forget(new_profile, Target("word", typed)).passages == 2
    assert everything(new_profile)[0].passages == [spared]
    assert not is_in_file(new_profile, holding)


def test_a_word_leaves_contexts_titles_key_points_and_addresses(new_profile, monkeypatch):
    monkeypatch.setattr(erasing, "_MOST_BYTES_TO_VACUUM", 0)
    url = "https://zebras.example.org/zebra-facts?about=Zebras&id=1"
    put(new_profile, "Lions sleep.", url, "Of Zebras and lions", before="Zebras graze. ", after=" So do zebr")
    store_key_points(new_profile, Source(url, "", "en"), ["A zebra ran.", "A gnu ran."], 5)
    store_key_points(new_profile, Source(URL, "Stripes", "en"), ["Zebras ran."], 5)
    gone = forget(new_profile, Target("word", "zebra"))
    assert (gone.passages, gone.summarized) == (0, 2)
    (entry,) = everything(new_profile)
    assert (entry.title, [point.text for point in entry.key_points]) == ("Of … and lions", ["A gnu ran."])
    assert not is_in_file(new_profile, "zebr")
    assert all(each.found_by != "words" for each in search(new_profile, "zebra")[0])
    assert found(new_profile, url) == {"Lions sleep.": True}
    assert preview(new_profile, Target("site", "….example.org")).passages == 1


def test_no_copy_of_a_removed_passage_stays_among_many(new_profile):
    rng, passages = random.Random(1), {}
    with new_profile.transaction(write=True):
        for number in range(150):
            mark, padding = f"mark{number}x", " and" * rng.randrange(200)
            passages[mark] = put(new_profile, mark + padding, f"https://example.org/{mark}", mark + padding)
    for mark in rng.sample(sorted(passages), 60):
        remove(new_profile, passages[mark].uuid)
        with new_profile.transaction(write=True) as db:
            end_undoing(db)
        assert mark.encode() not in new_profile.path.read_bytes()
