"""`dwellmark vectors` with a user's own file."""

import gzip
import shutil
from contextlib import closing, suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from dwellmark.cli.vectors import app
from dwellmark.errors import DwellmarkError
from dwellmark.history.learning import learn
from dwellmark.history.summarizer import Summarizer
from dwellmark.inputs.entry import Entry
from dwellmark.paths import own_vectors_dir
from dwellmark.profile.store import Profile
from dwellmark.semantics import vector_files
from dwellmark.semantics.table import VectorTable
from dwellmark.semantics.vector_files import read_vectors
from dwellmark.text.document import make_document
from dwellmark.text.words import find_words
from dwellmark.wire.record import RecordReading
from support.languages import SAMPLES
from support.readings import read_without_camera, words_read

fasttext_models = pytest.importorskip("gensim.models.fasttext", reason="gensim has no wheels for Python 3.14")

WORDS, NUMBERS = ["Bäcker", "Brot", "Stern"], [[1, 0.5, -2], [0.25, 1, 0], [-1, 3, 0.125]]


def as_text(words=WORDS, numbers=NUMBERS):
    return "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, numbers, strict=True))


GLOVE = as_text()
BINARY = b"3 3\n" + b"".join(
    word.encode() + b" " + np.array(row, "<f4").tobytes() + b"\n"
    for word, row in zip(WORDS, NUMBERS, strict=True)
)
FILES = {
    "GloVe": GLOVE.encode(),
    "GloVe with a phrase and a repeat": f"{GLOVE}. . . 1 2 3\nBrot 7 7 7\n".encode(),
    "word2vec text": f"3 3\n{GLOVE}".encode(),
    "word2vec binary": BINARY,
    "fastText text": ("3 3\n" + GLOVE.replace("\n", " \n")).encode(),
    "saved on Windows": f"3 3\n\n{GLOVE}\n".replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16 with tabs": GLOVE.replace(" ", "\t").encode("utf-16"),
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="module")
def german_table(saved, tmp_path_factory):
    """Made once, as ranking a language's words takes seconds."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DWELLMARK_HOME", str(tmp_path_factory.mktemp("home")))
        run(saved(BINARY), "--lang", "de")
        return own_vectors_dir() / "de"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors") / "mine.vec"

    def save(data):
        path.write_bytes(data)
        return path

    return save


@pytest.fixture(scope="module")
def fasttext(tmp_path_factory):
    model = fasttext_models.FastText([WORDS] * 5, vector_size=4, min_count=1, bucket=50, workers=1)
    path = tmp_path_factory.mktemp("fasttext") / "model.bin"
    fasttext_models.save_facebook_model(model, str(path))
    return model.wv, path.read_bytes()


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_vectors(saved, name, pack):
    words, vectors = read_vectors(saved(pack(FILES[name])))
    assert (words, vectors.tolist()) == (WORDS, NUMBERS)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_fasttext_model_gives_the_directions_that_gensim_gives(saved, fasttext, pack):
    expected, data = fasttext
    words, vectors = read_vectors(saved(pack(data)))
    assert sorted(words) == sorted(WORDS)
    for word, vector in zip(words, vectors, strict=True):
        assert vector / np.linalg.norm(vector) == pytest.approx(
            expected.get_vector(word, norm=True), abs=1e-5
        )


@pytest.mark.parametrize("data", [GLOVE.encode() + b"unread\n", BINARY.replace(b"3 3", b"3000000 3")])
def test_only_the_commonest_words_are_read(saved, monkeypatch, data):
    monkeypatch.setattr(vector_files, "MAX_FORMS", 2)
    assert read_vectors(saved(data))[0] == WORDS[:2]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a word2vec"),
        (b"Dear reader, this is a letter.\n", "not a word2vec"),
        (b"PK\x03\x04", "unpack it"),
        (b"5 1000000\n", "dimensions"),
        (f"9 3\n{GLOVE}".encode(), "cut short"),
        (BINARY[:-5], "cut short"),
        (gzip.compress(GLOVE.encode(), mtime=0)[:-12], "cut short"),
        (f"{GLOVE}Mond 1 2\n".encode(), "line 4 should have 3 numbers"),
        (f"{GLOVE}Mond 1 2 x\n".encode(), "'x'"),
        (f"{GLOVE}Mond 1 2 nan\n".encode(), "NaN"),
        (GLOVE.encode("latin-1"), "UTF-8"),
        (b"der 1 2\nund 2 1\n", "usable words"),
    ],
)
def test_a_bad_file_names_the_cause_and_leaves_the_old_table(saved, german_table, data, cause):
    shutil.copytree(german_table, own_vectors_dir() / "de")
    with pytest.raises(DwellmarkError, match=rf"^[^\n]*mine\.vec: [^\n]*{cause}[^\n]*$"):
        run(saved(data), "--lang", "de")
    assert VectorTable(own_vectors_dir() / "de").words == ["bäcker", "brot", "stern"]


@given(st.data())
def test_a_damaged_file_is_read_or_refused_in_one_line(saved, fasttext, data):
    whole = data.draw(st.sampled_from([*FILES.values(), fasttext[1]]))
    start = data.draw(st.integers(0, min(200, len(whole))))
    damaged = (
        whole[:start]
        + data.draw(st.binary(max_size=3))
        + whole[start + data.draw(st.sampled_from([1, 9999])) :]
    )
    with suppress(DwellmarkError):
        words, vectors = read_vectors(saved(damaged))
        assert len(words) == len(vectors)


@pytest.mark.slow
def test_the_command_tells_the_language_merges_forms_and_goes_back(saved):
    words = ["der", "und", "nicht", "ist", "Häuser", "Haus", "New_York", "</s>", "Sterne"]
    path = saved(as_text(words, np.eye(9)).encode())
    assert "de: mine.vec, 2 words in 9 dimensions" in run(path).output
    assert VectorTable(own_vectors_dir() / "de").words == ["haus", "stern"]
    assert "are off" in run("off").output
    assert "de: mine.vec" in run("on").output
    assert "de: mine.vec" in run("default", "--lang", "fr").output
    assert run(path, "--lang", "../x").exit_code == 2
    run("default")
    assert "de:" not in run().output


@pytest.mark.slow
def test_a_running_summarizer_follows_related_words_through_each_change_and_the_profile_stays(saved):
    german = SAMPLES["German"]
    news = make_document("\n\n".join(german.news_paragraphs))
    forms = sorted({word.form for word in news.words})
    liked = ["Brezel", "Kuchen", "Torte"]

    def choose_vectors(related, dimensions):
        noise = np.random.default_rng(dimensions)
        topic = noise.normal(size=dimensions)
        near = {*liked, *(word.form for word in find_words(related, "de"))}
        rows = [noise.normal(size=dimensions) + 2 * topic * (word in near) for word in liked + forms]
        run(saved(as_text(liked + forms, rows).encode()), "--lang", "de")

    with closing(Profile()) as profile:
        # Selected words count on any page. Those that were only read count where it has several topics.
        read = read_without_camera(profile, "Die Brezel ist auf dem Kuchen und nicht auf der Torte. " * 10)
        learn([Entry(1, read, reading=RecordReading(selected=[[0, len(read.text)]]))])
        summarizer, before = Summarizer(profile), words_read(lang="de")

        def picks():
            return [
                pick.text
                for pick in summarizer.analyse(news).summarize(0.125, 1, "sentence", "default").picks
            ]

        without = picks()
        choose_vectors("Bäcker Brot Ofen Mehl Teig", 50)
        assert picks() == [german.news[4]] != without
        choose_vectors("Astronom Teleskop Planeten Kometen", 80)
        assert picks() == [german.news[5]] != without
        run("default")
        assert picks() == without
    assert words_read(lang="de") == before != {}
