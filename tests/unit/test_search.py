import json
import random
import zlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dwellmark.errors import DwellmarkError
from dwellmark.history.learning import learn
from dwellmark.inputs.entry import Entry
from dwellmark.library.articles import Source, article_for
from dwellmark.library.keeping import Passage, edit_note, keep
from dwellmark.library.search import meaning as search_meaning
from dwellmark.library.search.index import GIST, index_articles
from dwellmark.library.search.meaning import encode_waiting
from dwellmark.library.search.query import MOST_RESULTS, search
from dwellmark.library.search.shards import TERMS, VECTORS
from dwellmark.profile import totals
from dwellmark.settings import change_settings
from dwellmark.text.document import make_document
from dwellmark.wire.record import RecordReading

TEXTS = {
    "en": "The mice were running through C++ libraries in 1999.",
    "de": "Die alten Häuser an der Straße wurden abgerissen.",
    "fr": "Les chevaux boivent l’eau près du château de sa sœur.",
    "es": "Los niños cantaron canciones en el jardín.",
    "zh": "我們的機器學習模型需要大量數據。",
    "ja": "昨日は東京でラーメンを食べた。",
    "th": "ฉันชอบกินข้าวผัดที่ตลาด",
    "ko": "도서관에서 책을 읽었다.",
    "ru": "Старые книги лежали на столе.",
}
BREAD = "A sourdough starter needs flour and water every day before the loaf will rise."
STARS = "The telescope gathered faint light from galaxies at the edge of the universe."


def add(profile, name, text, lang="en", title="", note="", start=0):
    source = Source(f"https://example.org/{name}", title, lang)
    return keep(profile, source, Passage(text, "", "", start, note=note))


def add_points(profile, name, title, points):
    with profile.transaction(write=True) as db:
        article = article_for(db, Source(f"https://example.org/{name}", title, "en"), 1)
        db.execute("UPDATE articles SET read = 1, key_points = ? WHERE id = ?", (json.dumps(points), article))
        index_articles(db, [article])
    return article


def found(profile, query):
    return [(entry.url.rpartition("/")[2], entry.found_by) for entry in search(profile, query)[0]]


@pytest.fixture
def profile(new_profile):
    change_settings(use_vectors=False)
    return new_profile


def test_words_are_found_in_any_form_and_script(profile):
    for lang, text in TEXTS.items():
        add(profile, lang, text, lang)
    for lang, queries in {
        "en": ["mouse", "run library", "C++", "1999", "the mice of 1999", "were"],
        "de": ["Haus", "hauser", "strasse", "häusern"],
        "fr": ["cheval", "chateau", "eau", "soeur", "boire"],
        "es": ["niño", "ninos", "canción cantar", "JARDIN"],
        "zh": ["机器学习", "數據", "模型 数据", "模型数据", "器"],
        "ja": ["東京", "ラーメン", "ﾗｰﾒﾝ", "食べる"],
        "th": ["ข้าวผัด", "ตลาด ชอบ"],
        "ko": ["도서관"],
        "ru": ["книга"],
    }.items():
        for query in queries:
            assert found(profile, query) == [(lang, "words")], query
    for query in ("zebra", "mice zebra", "C#", "2000", "大阪", "ทะเล", "", "?!"):
        assert found(profile, query) == [], query


def test_an_entry_has_what_matches_and_all_of_it_for_its_title(profile):
    add(profile, "a", BREAD, title="Weekend hobbies", note="Ask Ingrid")
    add(profile, "a", STARS, start=100)
    add_points(profile, "a", "", ["Hobbies cost money.", "A telescope is dear."])

    def shown(query):
        (entry,), _ = search(profile, query)
        return [each.text for each in (*entry.passages, *entry.key_points)]

    assert shown("ingrid") == shown("weekend flour") == [BREAD]
    assert shown("telescope") == [STARS, "A telescope is dear."]
    assert shown("flour galaxies") == [BREAD, STARS]
    assert len(shown("weekend")) == 4


def test_the_phrase_comes_first_then_words_together_then_words_apart(profile):
    add(profile, "phrase", "They saw a black hole.")
    add(profile, "together", "The hole was black.")
    add_points(profile, "apart", "Black paint", ["It hides a hole."])
    assert [name for name, _ in found(profile, "black hole")] == ["phrase", "together", "apart"]


def test_many_hits_are_cut_short(profile):
    with profile.transaction(write=True):
        for number in range(300):
            add_points(profile, number, "", [f"Tea number {number}."])
    results, more = search(profile, "tea")
    assert len(results) == MOST_RESULTS and more
    assert found(profile, "tea 277") == [("277", "words")]


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text(st.characters() | st.sampled_from("\"'*^:()-$\\\0\ud800 字"), max_size=30))
def test_whatever_is_typed_is_only_text(profile, typed):
    add(profile, "a", "Quokkas smile near Perth.")
    search(profile, typed)
    assert found(profile, '"quokkas* (NEAR) -$perth$') == [("a", "words")]


def test_an_endless_query_is_refused_and_no_profile_is_made(profile):
    assert search(profile, "tea") == ([], False) and not profile.exists()
    with pytest.raises(DwellmarkError, match="500 characters"):
        search(profile, "a" * 501)


def test_meaning_finds_what_was_kept_while_vectors_were_off(profile):
    add(profile, "bread", BREAD)
    add_points(profile, "stars", "Looking far", [STARS])
    assert found(profile, "baking bread") == []
    change_settings(use_vectors=True)
    assert encode_waiting(profile, 60) == 0
    assert found(profile, "baking bread") == [("bread", "meaning")]
    assert found(profile, "astronomy") == [("stars", "meaning")]
    assert found(profile, "mortgage interest rates") == found(profile, "xqzzy") == []


def test_text_that_changes_while_it_is_encoded_gets_no_stale_vector(new_profile, monkeypatch):
    kept, encode = add(new_profile, "a", STARS, note=BREAD), search_meaning._vector_rows

    def edit_meanwhile(*arguments):
        edit_note(new_profile, kept.uuid, "")
        return encode(*arguments)

    monkeypatch.setattr(search_meaning, "_vector_rows", edit_meanwhile)
    encode_waiting(new_profile, 60)
    assert found(new_profile, "baking bread") == []
    assert found(new_profile, "astronomy") == [("a", "meaning")]


@pytest.mark.parametrize("settled", [False, True])
def test_several_words_find_the_address_of_what_was_only_read(profile, settled):
    for name, text in (("bread", BREAD), ("stars", STARS)):
        document = make_document(text, url=f"https://example.org/{name}")
        learn([Entry(1, document, reading=RecordReading(visible=[[0, len(text), 5000]]))])
    if settled:
        with profile.transaction(write=True) as db:
            totals.settle(db)
    assert found(profile, "the galaxy telescopes") == [("stars", "reading")]
    assert found(profile, "galaxy flour") == []
    add(profile, "stars", STARS)
    assert found(profile, "galaxy telescopes") == [("stars", "words")]


@pytest.mark.parametrize("page_size", [1024, 4096, 16_384, 65_536])
def test_no_term_or_vector_of_what_is_unindexed_stays_in_the_file(new_profile, page_size):
    chance, profile = random.Random(1), new_profile
    with profile.transaction(write=True) as db:
        db.execute("INSERT INTO sqlite_sequence VALUES ('articles', 250)")  # across two shards
    db.executescript(f"PRAGMA page_size = {page_size}; VACUUM")
    assert db.execute("PRAGMA page_size").fetchone() == (page_size,)
    words = [["".join(chance.choices("bcdfghjk", k=12)) for _ in range(5)] for _ in range(12)]
    articles = [add_points(profile, number, "", [" ".join(own)]) for number, own in enumerate(words)]
    encode_waiting(profile, 60)
    with profile.transaction() as db:
        vectors = [row.tobytes() for _, columns in VECTORS.read(db) for row in columns[1]]
    before = profile.path.read_bytes()
    with profile.transaction(write=True) as db:
        db.executemany("DELETE FROM kept WHERE article = ?", [(article,) for article in articles[1:]])
        db.executemany("DELETE FROM articles WHERE id = ?", [(article,) for article in articles[1:]])
        index_articles(db, articles[1:])
    after = profile.path.read_bytes()
    terms = [zlib.crc32(word.encode()).to_bytes(4, "little") for own in words for word in own]
    halves = [(vector[:192], vector[192:]) for vector in vectors]  # the end of a page may cut through one
    assert all(term in before for term in terms)
    assert all(first in before or second in before for first, second in halves)
    assert [term for term in terms if term in after] == terms[:5]
    assert sum(first in after or second in after for first, second in halves) == 1


def test_editing_a_note_indexes_that_passage_alone_and_ends_with_the_same_index(new_profile):
    profile = new_profile
    kept = [add(profile, "book", f"Otter {n} sleeps.", note=f"walrus{n} seal", start=n) for n in range(9)]
    encode_waiting(profile, 60)
    edit_note(profile, kept[1].uuid, STARS)

    def indexed():
        with profile.transaction() as db:
            return sorted(zip(*TERMS.rows_of(db, 1), strict=True)), sorted(VECTORS.rows_of(db, 1)[0])

    assert set(indexed()[1]) == {GIST, 0, *range(2, 9)}
    encode_waiting(profile, 60)
    in_part = indexed()
    with profile.transaction(write=True) as db:
        index_articles(db, [1])
    encode_waiting(profile, 60)
    assert indexed() == in_part


def test_keeps_and_edits_encode_only_their_passage_and_leave_nothing_of_an_old_note(new_profile):
    profile, chance = new_profile, random.Random(2)

    def indexed():
        with profile.transaction() as db:
            terms, (numbers, vectors, _) = TERMS.rows_of(db, 1), VECTORS.rows_of(db, 1)
        order = numbers.argsort(kind="stable")
        return sorted(zip(*terms, strict=True)), numbers[order].tolist(), vectors[order]

    kept = []
    for count, start in enumerate(chance.sample(range(100), 16)):
        kept.append(add(profile, "book", f"Otter {start} sleeps.", note=f"walrus{start}x", start=start))
        assert len(set(indexed()[1])) == count
        encode_waiting(profile, 60)
    for passage in (kept[0], kept[-1]):  # one in the shard's body, and one in its tail
        _, numbers, vectors = indexed()
        old = vectors[numbers.index(sum(each.start < passage.start for each in kept)) + 1].tobytes()
        traces = old[:192], old[192:], zlib.crc32(passage.note.encode()).to_bytes(4, "little")
        assert sum(trace in profile.path.read_bytes() for trace in traces) >= 2
        edit_note(profile, passage.uuid, BREAD)
        assert not any(trace in profile.path.read_bytes() for trace in traces)
    encode_waiting(profile, 60)
    in_part = indexed()
    with profile.transaction(write=True) as db:
        index_articles(db, [1])
    encode_waiting(profile, 60)
    whole = indexed()
    assert whole[:2] == in_part[:2]
    assert ((whole[2].astype(float) @ in_part[2].T).diagonal() > 0.95 * (whole[2] ** 2.0).sum(1) - 1).all()


def test_reading_is_searched_unless_key_points_were_stored_all_that_month(profile):
    document = make_document(STARS, url="https://example.org/stars")
    learn([Entry(1, document, reading=RecordReading(visible=[[0, len(STARS), 5000]]))])
    with profile.transaction(write=True) as db:
        db.execute("UPDATE readings SET started = ?", [totals.month_start(24_301)])
        totals.rebuild(db)
    for month in (24_300, 24_301, 24_302):
        assert found(profile, "galaxy telescope") == [("stars", "reading")]
        article = add_points(profile, month, "", [BREAD])
        with profile.transaction(write=True) as db:
            db.execute("UPDATE articles SET read = ? WHERE id = ?", (totals.month_start(month), article))
    assert found(profile, "galaxy telescope") == []
