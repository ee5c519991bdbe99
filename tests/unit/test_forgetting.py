import random
import shutil
import time
from contextlib import closing
from datetime import date, timedelta
from urllib.parse import quote

import pytest
from typer.testing import CliRunner

from dwellmark.cli.main import app
from dwellmark.errors import DwellmarkError
from dwellmark.history.forgetting import Counts, forget
from dwellmark.history.preview import Preview, preview
from dwellmark.profile import erasing
from dwellmark.profile.database import backup_path
from dwellmark.profile.packing import unpack_words
from dwellmark.profile.store import Profile
from dwellmark.wire.profile import Target
from support.host import Host, now_ms, page_message
from support.readings import DAY_MS, history_in, read_without_camera, words_read
from support.returning import visit

# Text, address, days ago. The last few stay outside the totals.
READINGS = [
    ("The zebras admire mangoes.", "https://news.clinic.example/zebra-facts", 100),
    ("The walrus admires otters.", "https://clinic.example/item?id=1", 50),
    ("The heron admires otters.", "https://notclinic.example/item?id=1", 50),
    *(
        (f"The beaver and the {'abcdefg'[n % 7] * 3}.", f"https://example.org/{n}", n * 9 + 60)
        for n in range(31)
    ),
    ("The puffin admires zebras.", "https://notclinic.example/item?id=2", 0),
]


@pytest.fixture
def open_profile(tmp_path, monkeypatch):
    opened = []

    def open_one(name, readings):
        monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / name))
        opened.append(profile := Profile())
        with profile.transaction(write=True):
            for reading in readings:
                read_without_camera(profile, *reading)
        return profile

    yield open_one
    for profile in opened:
        profile.close()


def contents(profile):
    history = history_in(profile, half_life_days=180)
    with profile.transaction() as db:
        texts = dict(db.execute("SELECT id, text FROM words"))
        readings = [
            (address, sorted(texts[word] for word in unpack_words(data).keys.tolist()))
            for address, data in db.execute(
                "SELECT address, words FROM pages LEFT JOIN readings ON page = pages.id"
            )
        ]
    sums = {word: history.faded["visible"][row, 0].round(3) for word, row in history.rows.items()}
    return sorted(readings), sums


def still_in_files(profile, *texts):
    stored = b"".join(path.read_bytes() for path in profile.path.parent.iterdir()).lower()
    return [text for text in texts if text.encode() in stored]


def days_ago(days):
    return round(time.time() * 1000 - days * DAY_MS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("target", "gone", "traces"),
    [
        (
            Target("site", " HTTPS://Clinic.example:8080/any?x "),
            [0, 1],
            ["/clinic", ".clinic", "walrus", "mango"],
        ),
        (Target("site", "www.clinic.example/"), [0, 1], ["walrus", "mango"]),
        (Target("site", "news.clinic.example"), [0], ["news.", "mango"]),
        (Target("page", "https://notclinic.example/item?id=2&utm_source=x#top"), [34], ["puffin"]),
        (Target("page", "notclinic.example/item"), [2, 34], ["notclinic", "puffin", "heron"]),
        (Target("period", since=days_ago(55), until=days_ago(45)), [1, 2], ["walrus", "heron", "otter"]),
        (Target("period", since=days_ago(1)), [34], ["puffin"]),
        (Target("all"), range(35), ["example", "beaver"]),
    ],
)
def test_afterwards_the_profile_is_one_that_never_saw_it(open_profile, target, gone, traces):
    never = open_profile("never", [reading for index, reading in enumerate(READINGS) if index not in gone])
    profile = open_profile("forgets", READINGS)
    shutil.copy(profile.path, backup_path(profile.path, 0))
    assert still_in_files(profile, *traces) == traces
    assert forget(profile, target).pages == len(gone)
    assert contents(profile) == contents(never)
    assert still_in_files(profile, *traces) == []
    assert profile.generation() == 1


def test_a_word_leaves_readings_totals_and_addresses(open_profile):
    without = [
        (text.replace("zebras", "the"), url.replace("zebra-facts", "…"), days) for text, url, days in READINGS
    ]
    never, profile = open_profile("never", without), open_profile("forgets", READINGS)
    assert forget(profile, Target("word", "ZEBRAS")) == Counts(words=1)
    assert contents(profile) == contents(never)
    assert still_in_files(profile, "zebra") == []


def test_addresses_lose_a_word_however_they_spell_it(open_profile):
    urls = [
        "https://www.mouse-trap.example/a",
        "https://a.example/Mice/b",
        "https://a.example/%6Douse",
        "https://a.example/moose",
    ]
    profile = open_profile("home", [("The mouse and the otter.", url) for url in urls])
    forget(profile, Target("word", "mouse"))
    left = [
        "https://a.example/moose",
        "https://a.example/…",
        "https://a.example/…/b",
        "https://www.….example/a",
    ]
    assert [address for address, _ in contents(profile)[0]] == left
    assert still_in_files(profile, "mouse", "mice") == []


def test_a_japanese_compound_goes_by_its_parts(open_profile):
    profile = open_profile("home", [("糖尿病 の 治療 について 研究 して います。", "https://example.org/a")])
    assert forget(profile, Target("word", "糖尿病")).words == 2
    assert still_in_files(profile, "糖尿", "病", "治療") == ["治療"]


def test_a_japanese_word_leaves_an_escaped_address(open_profile):
    text = "東京 の 大学 で コーヒー の 研究 を して います。"
    profile = open_profile("home", [(text, f"https://example.org/wiki/{quote('コーヒー')}")])
    assert forget(profile, Target("word", "コーヒー")).words == 1
    assert still_in_files(profile, "コーヒー", "%e3", "研究") == ["研究"]


@pytest.mark.parametrize(
    ("typed", "traces"),
    [("HIV/AIDS", ["hiv", "aids"]), ("anti-depressants", ["depress"]), ("mother-in-law", ["mother"])],
)
def test_a_compound_word_goes_by_its_parts(open_profile, typed, traces):
    profile = open_profile("home", [(f"The otters in town fear {typed}.", f"https://a.example/in/{typed}")])
    assert forget(profile, Target("word", typed)).words >= len(traces)
    assert still_in_files(profile, *traces, "otter", "/in/") == ["otter", "/in/"]


@pytest.mark.parametrize(
    ("target", "host"),
    [
        (Target("site", "Straße.de"), "www.xn--strae-oqa.de"),
        (Target("page", "straße.de/a"), "xn--strae-oqa.de"),
        (Target("site", "例え。テスト"), "xn--r8jz45g.xn--zckzah"),
        (Target("site", "gov.uk"), "www.gov.uk"),
        (Target("site", "wiki"), "wiki"),
        (Target("site", "[::1]:80"), "[::1]"),
    ],
)
def test_a_site_is_named_as_a_browser_names_it(open_profile, target, host):
    profile = open_profile("home", [("Otters swim.", f"https://{each}/a") for each in (host, "strasse.de")])
    assert preview(profile, target).pages == forget(profile, target).pages == 1
    assert [address for address, _ in contents(profile)[0]] == ["https://strasse.de/a"]


@pytest.mark.parametrize("target", [Target("all"), Target("site", "a.example")])
def test_a_file_at_two_addresses_is_one_page(open_profile, target):
    profile = open_profile("home", [])
    for site in ("a.example", "b.example"):
        visit(profile, ["Otters swim in the river."], [(0, 30)], url=f"https://{site}/x.pdf", file="f" * 64)
    assert profile.count_pages() == preview(profile, target).pages == forget(profile, target).pages == 1


def test_the_preview_names_what_goes(open_profile):
    profile = open_profile("home", READINGS[:3])
    assert preview(profile, Target("site", "https://www.clinic.example/x")) == Preview(
        0, 2, ("clinic.example",)
    )
    assert preview(profile, Target("word", "mother-in-law")).names == ("mother", "law")


def test_a_listed_word_takes_no_other_with_it(open_profile):
    profile = open_profile("home", [("Prices rise.", "https://example.org/a")])
    assert forget(profile, Target("listed_word", "rising")).words == 0
    assert forget(profile, Target("word", "rising")).words == 1


@pytest.mark.slow
def test_no_copy_stays_in_a_file_too_large_to_vacuum(open_profile, monkeypatch):
    monkeypatch.setattr(erasing, "_MOST_BYTES_TO_VACUUM", 0)
    chance = random.Random(1)
    words = ["".join(chance.choices("bcdfghjk", k=chance.randint(6, 30))) for _ in range(12_000)]
    readings = [
        (" ".join(f"{word}{mark}" for word in words[page::40]), f"https://{mark}.example/{page}")
        for page, mark in enumerate(["quokka", "wombat", "wombat", "wombat"] * 10)
    ]
    profile = open_profile("home", readings)
    forget(profile, Target("site", "quokka.example"))
    assert still_in_files(profile, "quokka", "wombat") == ["wombat"]


@pytest.mark.parametrize(
    "target",
    [
        Target("site", ""),
        Target("site", "a b"),
        *(Target("site", name) for name in ("clinic.example/item", "https://clinic.example/i*", "0.1")),
        *(Target("site", name) for name in ("com", "*.example", "www.co.uk", "https://github.io/")),
        Target("page"),
        Target("word", "two words"),
        Target("period"),
    ],
)
def test_a_target_that_names_nothing_is_refused_and_loses_nothing(open_profile, target):
    profile = open_profile("home", READINGS[:2])
    before = profile.path.read_bytes()
    with pytest.raises(DwellmarkError):
        forget(profile, target)
    assert profile.path.read_bytes() == before


def test_the_command_refuses_without_a_terminal_and_includes_the_last_day(open_profile):
    profile, run = open_profile("home", READINGS[:3]), CliRunner().invoke
    assert "add --yes" in str(run(app, ["forget", "--all"], input="y\n").exception)
    for wrong in ([], ["--all", "--word", "a"], ["--site", "a", "--site", "b"], ["--since", "3/4/26"]):
        assert run(app, ["forget", "--yes", *wrong]).exit_code == 2
    assert profile.count_pages() == 3
    day = date.fromtimestamp(days_ago(50) / 1000)
    result = run(app, ["forget", "--yes", "--since", str(day - timedelta(1)), "--until", str(day)])
    assert result.stdout == "Forgot 2 readings, 2 pages, 3 words.\n"


def test_a_running_host_does_not_write_a_forgotten_visit_again(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    text = "The walrus admires the otters all day."
    with Host(tmp_path) as host:
        host.send(page_message([text]))
        host.ask("ping")
        host.show([0, len(text)], now_ms() - 3000)
        host.send({"type": "away", "tab": 1, "t": now_ms()})
        assert host.ask("get_profile")["overview"]["pages"] == 1
        assert host.ask("forget", target={"scope": "site", "name": "example.org"})["pages"] == 1
        host.send({"type": "selected", "tab": 1, "t": now_ms(), "span": [23, 29], "copied": True})
        assert host.finish() == 0
    assert words_read() == {}
    assert words_read("selected").keys() == {"otter"}  # which came afterwards
    with closing(Profile()) as profile:
        assert still_in_files(profile, "walrus") == []


@pytest.mark.parametrize("has_profile", [False, True])
def test_reading_that_awaits_its_save_does_not_survive_another_programs_forgetting(
    open_profile, tmp_path, monkeypatch, has_profile
):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "home"))
    if has_profile:
        open_profile("home", READINGS[:1])
    with Host(tmp_path / "home") as host, closing(Profile()) as profile:
        host.send(page_message(["The walrus admires the otters all day."]))
        host.send({"type": "selected", "tab": 1, "span": [4, 10], "copied": True})
        host.ask("ping")
        began = now_ms()
        forget(profile, Target("all"))
        host.show([0, 38], began - 3000)
        host.send({"type": "away", "tab": 1, "t": began - 1})
        assert host.finish() == 0
        assert profile.count_pages() == 0


@pytest.mark.parametrize("elsewhere", [False, True])
def test_forgetting_another_site_loses_nothing_of_an_open_tab(tmp_path, monkeypatch, elsewhere):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    with Host(tmp_path) as host, closing(Profile()) as profile:
        host.send(page_message(["The walrus admires the otters all day."]))
        host.send({"type": "selected", "tab": 1, "t": now_ms(), "span": [4, 10], "copied": True})
        host.wait_until_saved()
        if elsewhere:
            forget(profile, Target("site", "never.example"))
        else:
            host.ask("forget", target={"scope": "site", "name": "never.example"})
        host.send({"type": "selected", "tab": 1, "t": now_ms(), "span": [23, 29], "copied": True})
        host.wait_until_saved()
        counts = words_read("selected")
        assert counts["walrus"] == counts["otter"] > 0
