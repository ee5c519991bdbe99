from itertools import pairwise

import pytest
import wordfreq
from hypothesis import given, settings
from hypothesis import strategies as st

from dwellmark.text.document import make_document
from dwellmark.text.languages import detect_language, frequencies
from dwellmark.text.names import NAME_SHARES
from dwellmark.text.offsets import Utf16Offsets
from dwellmark.text.sentences import split_sentences
from dwellmark.text.words import find_forms, find_words

seeded = settings(derandomize=True, deadline=None, max_examples=150)
FRAGMENTS = [
    *"  .?!\n\r\t\"“”()[]'。猫はア😀İß\xad\u0301\u200b\x1c\x85\0",
    "\n\n",
    "The",
    "cat",
    "Dr.",
    "[3]",
    "3.5",
    "$",
    "$x.$",
    "\ufffc",
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join) | st.text(max_size=40)
languages = st.sampled_from(["en", "de", "fr", "ja", "zh", "xx"])


def sentences(text, lang="en"):
    return [text[start:end] for start, end in split_sentences(text, lang)]


@seeded
@given(texts, languages)
def test_sentences_are_ordered_trimmed_and_lose_nothing(text, lang):
    spans = split_sentences(text, lang)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
    assert all(found and found == found.strip() for found in sentences(text, lang))
    assert "".join("".join(sentences(text, lang)).split()) == "".join(text.split())


@seeded
@given(texts)
def test_every_word_is_in_one_sentence_and_every_sentence_in_its_block(text):
    document = make_document(text)
    assert [word for words in document.sentence_words for word in words] == document.words
    for (start, end), block in zip(document.sentences, document.sentence_blocks, strict=True):
        assert document.blocks[block].start <= start < end <= document.blocks[block].end


@seeded
@given(texts, st.sampled_from(["en", "ja"]))
def test_words_are_ordered_and_have_a_form(text, lang):
    words = find_words(text, lang)
    assert all(first.end <= second.start for first, second in pairwise(words))
    assert all(word.form and word.start < word.end for word in words)
    assert find_forms(text, lang) == [word.form for word in words]


@seeded
@given(texts)
def test_offsets_agree_with_utf16(text):
    offsets = Utf16Offsets(text)
    for point in range(len(text) + 1):
        units = len(text[:point].encode("utf-16-le")) // 2
        assert (offsets.to_units(point), offsets.to_point(units)) == (units, point)


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("en", ["Dr. Lee paid $3.50 for it.", "Was it worth it?"]),
        ("en", ["See ch. 3 of vol. II, Sect. 4 and App. B.", "They differ."]),
        ("de", ["Die europ. Union und die amerik. Regierung zahlen der Fa. Müller.", "Geld fehlt."]),
        ("fr", ["En 52 av. J.-C. César gagna.", "Rome fêta."]),
        ("es", ["Habló con D. Pedro.", "Volvió ayer."]),
        ("it", ["Parla l'on. Verdi.", "Nessuno ascolta."]),
        ("tr", ["II. Mehmet şehri aldı.", "Herkes gördü."]),
        ("th", ["พ.ศ. 2560 ดร. สมชาย มาที่กรุงเทพฯ"]),
        ("en", ["Smith et al. (2020) agree, as Fig. 2 shows.", "We do not."]),
        ("en", ["It was found.[3][4]", "The rest was lost."]),
        ("en", ["It was found.[citation needed]", "iPhone sales rose."]),
        ("en", ["“Why?” she asked.", "Nobody\nknew."]),
        ("en", ["It broke.", "[Update: it works.]"]),
        ("en", ["Call foo.Bar() on ASP.NET pages.", "It works."]),
        ("de", ["Mit einer FRITZ!Box geht es über index.php?id=4 schneller.", "Das reicht."]),
        ("en", ["Nice 😀 day.", "Yes."]),
        ("de", ["Am 3. Mai kam z. B. Regen.", "Dann schien die Sonne."]),
        ("en", ["It was shown by Lee et al.", "We agree with Kim et al. [3] and Roy et al. (2019)."]),
        ("en", ["It was found in mice.12,14", "The rest was lost."]),
        ("en", ["Let $f(x) = n! . G$ hold for \ufffc.", "\ufffc is small.", "It cost $5.", "Tax was $1."]),
        ("en", ["Add (x + 1) + (y + 1) = z and (x + 1)(x + 2) too.", "So u = 1. (2)"]),
        ("de", ["Im 19. und 20. Jahrhundert stieg der 1. FC Köln auf.", "Es stand 2 zu 1.", "Dann fiel er."]),
        ("fr", ["Il dit : « Je pars. »", "Elle reste (cf. p. 3).", "« Pourquoi ? » demande-t-il."]),
        ("es", ["Llegó tarde.", "¿Por qué?", "¡Nadie lo sabe!", "Dijo «¿vienes?» y se fue."]),
        ("fr", ["M. Dupont est là !", "Il attend."]),
    ],
)
def test_sentence_boundaries(lang, expected):
    assert sentences(" ".join(expected), lang) == expected


def test_japanese_splits_without_spaces():
    assert sentences("猫が好きです。犬も好きです。", "ja") == ["猫が好きです。", "犬も好きです。"]
    assert [word.lemma for word in find_words("猫とコンピューター", "ja") if word.lemma] == [
        "猫",
        "コンピューター",
    ]


def test_a_paragraph_longer_than_the_window_keeps_its_sentences_and_words_whole():
    assert sentences("This one is a sentence. " * 500) == ["This one is a sentence."] * 500
    assert {word for found in sentences("flower " * 2000) for word in found.split()} == {"flower"}


def test_lemmas_leave_out_stop_words_and_numbers():
    words = find_words("The baker’s 12 com\xadputers weren't running", "en")
    assert [word.lemma for word in words] == ["", "baker", "", "computer", "", "run"]


@pytest.mark.parametrize(
    ("text", "declared", "lang"),
    [
        ("Der Hund ist nicht in dem Haus, und die Katze auch nicht.", "en-US", "de"),
        ("Le chien est dans la maison et nous sommes avec lui.", "", "fr"),
        ("El perro está en la casa y nosotros estamos con él.", "", "es"),
        ("Red fox runs. Blue hen sleeps.", "", "en"),
        ("Old men die. War came.", "", "en"),
        ("Sourdough", "pt_BR", "pt"),
        ("我们今天去北京。", "", "zh"),
        ("猫が好きです。", "", "ja"),
    ],
)
def test_language_detection(text, declared, lang):
    assert detect_language(text, declared) == lang


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_frequencies_are_those_that_wordfreq_gives(lang):
    names = NAME_SHARES if lang == "en" else {}
    assert frequencies(lang) == wordfreq.get_frequency_dict(lang, "small") | names
    assert frequencies("xx") == {}
