"""Sentences, words and capitals in languages beyond the six with full rules."""

import io
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dwellmark.history.forgetting import forget
from dwellmark.history.importing import import_profile
from dwellmark.history.transfer import export_profile
from dwellmark.library.search.query import search
from dwellmark.profile import totals
from dwellmark.profile.vocabulary import look_up
from dwellmark.text.document import make_document
from dwellmark.text.sentences import split_sentences
from dwellmark.text.words import find_words
from dwellmark.wire.profile import Target
from support.keeping import keep_span
from support.summaries import summarize

RELEASED = Path(__file__).with_name("released")
CLAUSES = ["แมวนอนอยู่บนหลังคา", "ແມວນອນຢູ່ເທິງຫຼັງຄາ", "ឆ្មាដេកលើដំបូល", "ကြောင်အိပ်နေသည်", "ཞི་མི་ཉལ་འདུག"]


def lemmas(text, lang):
    return [word.lemma for word in find_words(text, lang) if word.lemma]


def keep_all(profile, text, lang, url="https://example.org/a"):
    keep_span(profile, make_document(text, lang=lang, url=url), (0, len(text)))


def stored(profile):
    with profile.transaction() as db:
        return {text for (text,) in db.execute("SELECT text FROM words")}


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("en", ["We open at 8 a.m. Monday.", "We close at 5 p.m.", "The cat stays."]),
        ("en", ["We use .NET (or .NET Core) daily.", ".NET is free.", "Edit the .env file."]),
        ("en", ["Cells divide.", "mRNA decays.", "p53 stops them.", "β-Carotene does not."]),
        ("en", ["Sales rose.", "iPhone users paid for requests.", "nginx serves them."]),
        ("en", ["Acme Corp. fell by 3 pct. overnight.", "It grows B. oleracea var. capitata here."]),
        ("en", ["Ask Ms. Lee for M&Ms.", "Buying them is no small feat.", "Shops close."]),
        ("de", ["Es gibt bspw. Äpfel zzgl. Versand.", "Wir nutzen .NET gern."]),
        ("nl", ["Dat zei mevr. De Boer gisteren.", "Het staat op tv.", "Wij kijken."]),
        ("ru", ["Театр им. Чехова стоит в пос. Лесной.", "Мы гордимся им.", "Он старый."]),
        ("tr", ["Doç. Dr. Kaya 2. Dünya Savaşı'nı anlattı.", "Herkes dinledi."]),
        ("fi", ["Se on EU:n.", "Kissa nukkuu esim. Turussa."]),
        ("hi", ["डॉ. शर्मा आए।", "वे गए।"]),
        ("ar", ["قال د. أحمد ذلك.", "ثم ذهب."]),
        ("ka", ["ის მოვიდა.", "ის წავიდა."]),
        ("km", ["ខ្ញុំទៅ។", "គាត់មក។"]),
    ],
)
def test_sentences_stay_whole_and_apart(lang, expected):
    text = " ".join(expected)
    assert [text[start:end] for start, end in split_sentences(text, lang)] == expected


@pytest.mark.parametrize("lang", ["th", "en", "ja", "tr"])
@pytest.mark.parametrize("clause", CLAUSES)
def test_a_clause_is_no_word_in_any_language(clause, lang):
    assert lemmas(f"{clause} {clause}Linux{clause}", lang) == ["linux"]


@pytest.mark.parametrize("clause", CLAUSES)
def test_a_passage_without_words_is_summarised_searched_and_forgotten(new_profile, clause):
    assert summarize(make_document("\n\n".join(clause * n + "。" for n in range(3, 9))), 30).picks
    keep_all(new_profile, f"Linux {clause}", "")
    keep_all(new_profile, "Linux", "", "https://example.org/b")
    keep_all(new_profile, clause, "", "https://example.org/c")
    assert stored(new_profile) == {"linux"}
    assert [entry.url[-1] for entry in search(new_profile, f"linux {clause[:5]}")[0]][:1] == ["a"]
    assert forget(new_profile, Target("word", clause[:5])).passages == 2


@pytest.mark.parametrize("totalled", [False, True])
def test_an_upgrade_removes_stored_clauses(new_profile, totalled):
    new_profile.path.parent.mkdir()
    script = (RELEASED / "profile-1.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(new_profile.path)) as db:
        db.executescript(script)
        before = {text for (text,) in db.execute("SELECT text FROM words")}
        db.execute("UPDATE words SET text = ? WHERE text = 'zebra'", [CLAUSES[0]])
        if totalled:
            totals.settle(db)
        db.commit()
    assert stored(new_profile) == before - {"zebra"}
    assert CLAUSES[0].encode() not in new_profile.path.read_bytes()
    export_profile(new_profile, exported := io.BytesIO())  # fails if a reading refers to a word that is gone
    assert b"otter" in exported.getvalue()
    with new_profile.transaction(write=True) as db:
        totals.settle(db)
        sums = set(db.execute("SELECT lang, month, kind, words FROM totals"))
        totals.rebuild(db)
        assert set(db.execute("SELECT lang, month, kind, words FROM totals")) == sums


def test_an_import_leaves_clauses_out(new_profile):
    export = (RELEASED / "export-1.jsonl").read_text(encoding="utf-8").replace("zebra", CLAUSES[0])
    import_profile(new_profile, io.BytesIO(export.encode()), "export")
    assert "otter" in stored(new_profile)
    assert CLAUSES[0] not in stored(new_profile)


@pytest.mark.parametrize("lang", ["tr", "az"])
def test_dotted_and_dotless_capitals(lang):
    assert lemmas("Işık IŞIK ışık İzmir İZMİR", lang) == ["ışık"] * 3 + ["izmir"] * 2
    assert lemmas("SINIR SİNİR SIR", lang) == lemmas("sınır sinir sır", lang)
    assert lemmas("Instagram Intel IBM API", lang) == ["instagram", "intel", "ibm", "api"]


@pytest.mark.parametrize("typed", ["ışık", "Işık", "IŞIK"])
def test_a_turkish_word_is_found_and_forgotten_in_any_case(new_profile, typed):
    keep_all(new_profile, "Işık bu oda için çok parlak ve sıcak.", "tr")
    keep_all(new_profile, "Bu lamba ile çok az ışık var.", "tr", "https://example.org/b")
    new_profile.word_ids("tr", ["işık", "işıklar"])  # as release eaa10cd spelled them
    with new_profile.transaction() as db:
        assert [word.text for word in look_up(db, "tr", typed)] == ["ışık", "işık", "işıklar"]
    assert len(search(new_profile, typed)[0]) == 2
    assert forget(new_profile, Target("word", typed)).passages == 2
    assert not {"ışık", "işık", "işıklar"} & stored(new_profile)
