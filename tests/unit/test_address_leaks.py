"""A page is one page to reading, keeping and forgetting, and its secrets and searches are stored nowhere."""

import io
import zipfile
from contextlib import closing

import numpy as np
import pytest

from dwellmark.history.forgetting import forget
from dwellmark.history.importing import import_profile
from dwellmark.history.transfer import export_profile
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep, now_ms
from dwellmark.library.key_points import store_key_points
from dwellmark.library.notes.export import kept_articles, notes_zip
from dwellmark.profile.store import Profile
from dwellmark.summary.personal.ratings import rating_reading
from dwellmark.text.document import make_document
from dwellmark.wire.profile import Target
from support.keeping import keep_span
from support.readings import read_without_camera, words_read
from support.word_list_search import recovered

HERONS, BEAVERS = "Herons wade in the river. They fish at dawn.", "Beavers build dams. They use mud."
KEYS = "7hG2kq9ZpL4xW8vB1nT6", "3cR5yU0aE7sD2fJ9mQ4w"


@pytest.fixture
def other_profile(new_profile, tmp_path, monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("DWELLMARK_HOME", str(tmp_path / "other"))
        profile = Profile()
    with closing(profile):
        yield profile


def exported(profile):
    export_profile(profile, export := io.BytesIO())
    return export.getvalue()


def merge(one, other):
    import_profile(other, io.BytesIO(exported(one)), "export")
    import_profile(one, io.BytesIO(exported(other)), "export")


def given_away(profile, template):
    with profile.transaction() as db:
        keys = [row[0] for row in db.execute("SELECT secret FROM keys")]
    return recovered(profile.path.read_bytes() + exported(profile), keys, [template], [HERONS[:25]])


def rate(profile, document, span, rating=1):
    reading = rating_reading(document, span, rating, np.zeros(len(document.sentences)))
    profile.save_rating(document, span, reading, now_ms())


def read_and_keep(profile, text, url):
    document = read_without_camera(profile, text, url)
    keep_span(profile, document, document.sentences[0])
    return document


def kept(profile):
    return [(entry.url, [each.text for each in entry.passages]) for entry in kept_articles(profile)]


@pytest.mark.parametrize(
    "typed", ["https://example.org/a", "m.example.org/a/", "http://www.example.org/a#top"]
)
def test_forgetting_any_edition_takes_reading_and_passages_alike(new_profile, typed):
    read_and_keep(new_profile, HERONS, "https://www.example.org/a")
    read_without_camera(new_profile, HERONS, "https://amp.example.org/a/amp")
    read_and_keep(new_profile, BEAVERS, "https://www.example.org/ab")
    assert new_profile.count_pages() == 2
    forget(new_profile, Target("page", typed))
    assert kept(new_profile) == [("https://www.example.org/ab", [BEAVERS[:19]])]
    assert words_read().keys() == {"beaver", "build", "dam", "use", "mud"}


@pytest.mark.parametrize("listed", [False, True])
@pytest.mark.parametrize(
    ("template", "values"),
    [
        ("article.pl?sid={}", (1, 2)),
        ("index.php?title={}", ("Wader", "Rodent")),
        ("search?q={}", ("herons", "beavers")),
        ("#/animals/{}", ("heron", "beaver")),
        ("view?key={}", KEYS),
        ("view?id={}&otp=482913", (1, 2)),
    ],
)
def test_two_pages_on_one_path_stay_two_and_one_can_be_forgotten(new_profile, template, values, listed):
    first, second = (f"https://example.org/{template.format(value)}" for value in values)
    read_and_keep(new_profile, HERONS, first)
    staying = read_and_keep(new_profile, BEAVERS, second)
    assert new_profile.count_pages() == len(kept(new_profile)) == 2
    with new_profile.transaction() as db:
        (handle,) = db.execute("SELECT lower(hex(hash)) FROM pages ORDER BY id").fetchone()
    forget(new_profile, Target("listed_page", handle) if listed else Target("page", first))
    link = second.removesuffix(f"?key={KEYS[1]}").removesuffix("&otp=482913")
    assert kept(new_profile) == [(link, [BEAVERS[:19]])]
    assert (new_profile.count_pages(), len(new_profile.readings_of(staying))) == (1, 2)


@pytest.mark.parametrize("name", ["accessToken", "key", "code", "otp", "rlkey"])
@pytest.mark.parametrize("secrets", [KEYS, ("482913", "771204")])
def test_a_secret_is_in_no_file_and_its_pages_stay_apart(new_profile, name, secrets):
    for _ in range(2):
        for text, secret in zip((HERONS, BEAVERS), secrets, strict=True):
            read_and_keep(new_profile, text, f"https://example.org/view?{name}={secret}")
    assert [texts for _, texts in kept(new_profile)] == [[HERONS[:25]], [BEAVERS[:19]]]
    assert new_profile.count_pages() == 2
    with zipfile.ZipFile(io.BytesIO(notes_zip(new_profile)[1])) as notes:
        stored = b"".join(
            [new_profile.path.read_bytes(), exported(new_profile), *map(notes.read, notes.namelist())]
        )
    assert not [secret for secret in secrets if secret.encode() in stored]


def test_a_new_token_does_not_make_a_new_article(new_profile):
    for token in KEYS:
        keep(
            new_profile,
            Source(f"https://example.org/a?accessToken={token}", "A"),
            Passage(token[:2], "", "", 0),
        )
    assert len(kept(new_profile)) == 1


@pytest.mark.parametrize("ending", ["search?q={}", "?anything={}&page=2", "#/find/{}"])
def test_a_search_cannot_be_recovered_but_its_page_is_known_again(new_profile, other_profile, ending):
    template = f"https://example.org/{ending}"
    url = template.format("narwhal")
    document = read_without_camera(new_profile, HERONS, url)
    rate(new_profile, document, (0, 25))
    read_without_camera(other_profile, HERONS, url)
    merge(new_profile, other_profile)
    assert given_away(new_profile, template) == set()
    edited = read_without_camera(new_profile, f"{HERONS} More came later.", url)
    assert (new_profile.count_pages(), len(new_profile.readings_of(edited))) == (1, 4)
    assert new_profile.readings_of(make_document(BEAVERS, url=template.format("tapir"))) == []


def test_a_search_has_no_key_points_stored(new_profile):
    store_key_points(new_profile, Source("https://example.org/search?q=narwhal", "narwhal"), [HERONS], 5)
    assert b"narwhal" not in exported(new_profile)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "template",
    [
        "https://example.org/{}-facts?id=1",
        "https://{}.example/a",
        "https://example.org/index.php?title={}",
        "https://example.org/{}?q=other",
        "https://example.org/a?about={}",
    ],
)
def test_a_forgotten_word_cannot_be_recovered_on_either_computer(new_profile, other_profile, template, order):
    document = read_and_keep(new_profile, f"{HERONS} One zebra came by.", template.format("zebra"))
    rate(new_profile, document, (0, 25))
    rate(new_profile, document, (49, 54))
    merge(new_profile, other_profile)
    assert given_away(other_profile, template) == {"zebra"}
    forget(new_profile, Target("word", "zebra"))
    assert given_away(new_profile, template) == set()
    merge(*(new_profile, other_profile)[::order])
    for profile in (new_profile, other_profile):
        assert given_away(profile, template) == set()
        assert (profile.count_pages(), len(profile.readings_of(document))) == (1, 3)
    assert exported(new_profile) == exported(other_profile)
    read_and_keep(new_profile, document.text, document.url)
    assert (new_profile.count_pages(), len(kept(new_profile))) == (1, 1)
