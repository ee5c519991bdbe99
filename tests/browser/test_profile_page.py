"""The profile page, against the real host."""

import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from dwellmark.history.forgetting import forget
from dwellmark.history.transfer import export_profile
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep
from dwellmark.profile.store import Profile
from dwellmark.settings import change_settings, load_settings
from dwellmark.wire.profile import Target
from support.articles import FIRST_TEXTS
from support.asking import ask_host
from support.browser import ROOT
from support.readings import read_without_camera, words_read

MARKUP = "javascript:<img src=x onerror=alert(1)>"


@pytest.fixture
def profile(browser, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(browser.home))
    with closing(Profile()) as opened:
        forget(opened, Target("all"))
        yield opened


@pytest.fixture
def page(browser, profile):
    for days, (topic, texts) in enumerate(FIRST_TEXTS.items()):
        read_without_camera(profile, " ".join(texts), f"https://{topic}.example/a", days * 3)
    for url in ("https://www.oven.example/1", "https://www.oven.example/2", MARKUP):
        read_without_camera(profile, "The sourdough rises in its wicker basket, as sourdough does.", url, 1)
    read_without_camera(
        profile, "Die Häuser stehen an der Straße und sind nicht alt.", "https://haus.example/"
    )
    with closing(browser.open(browser.url_of("profile.html"))) as opened:
        expect(opened.locator("#subjects button").first).to_have_text("sourdough")
        yield opened


def search(page, word):
    page.fill("#query", word)
    page.keyboard.press("Enter")
    expect(page.locator("#word-title")).to_be_focused()


def assert_accessible(page):
    page.evaluate((ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("axe.run().then(({ violations }) => violations)") == [], scheme


def test_a_word_shows_its_pages_and_only_web_addresses_are_links(page):
    assert page.locator("#trend svg").first.locator(".level").count() == 7
    expect(page.locator("#subjects .behind")).to_contain_text(["<img src=x"])
    search(page, "wicker-basket")
    expect(page.locator("#parts li")).to_have_text(["wicker", "basket"])
    search(page, "SOURDOUGHS")
    expect(page.locator("#word-title")).to_have_text("sourdough")
    expect(page.locator("#pages li")).to_have_count(4)
    expect(page.locator("#pages a")).to_have_count(3)
    expect(page.locator("#pages")).to_contain_text("<img src=x")
    page.click("#trend summary")
    assert_accessible(page)


def test_muting_fading_and_the_language_switch(page):
    page.locator("#subjects button").first.click()
    page.click("#mute")
    expect(page.locator("#standing")).to_contain_text("Muted")
    expect(page.locator("#subjects")).not_to_contain_text("sourdough")
    page.click("#muted button")
    expect(page.locator("#subjects")).to_contain_text("sourdough")
    expect(page.locator("#muted")).to_be_hidden()
    expect(page.locator("#title")).to_be_focused()
    page.select_option("#half-life", "30")
    expect(page.locator("#outcome")).to_have_text("Fading is saved.")
    assert load_settings().half_life_days == 30
    page.select_option("#language", label="German")
    expect(page.locator("#no-subjects")).to_be_visible()
    expect(page.locator("#filled .card h2")).to_have_text(["sourdough", "Fading"])


def test_forgetting_asks_first(page):
    confirm = page.locator("#confirm button[value=forget]")
    search(page, "sourdough")
    page.get_by_label("Forget page baking.example/a").click()
    assert_accessible(page)
    confirm.click()
    expect(page.locator("#pages li")).to_have_count(3)
    assert "yeast" not in words_read()

    page.click("#forget-word")
    page.keyboard.press("Escape")
    page.get_by_label("Forget site www.oven.example").first.click()
    confirm.click()
    expect(page.locator("#pages li")).to_have_count(1)
    assert words_read()["sourdough"] == 2

    page.click("#forget-word")
    confirm.click()
    expect(page.locator("#outcome")).to_have_text("Forgot “sourdough”.")
    expect(page.locator("#word")).to_be_hidden()
    assert "sourdough" not in words_read()


def test_a_word_names_its_forms_and_lets_each_passage_be_spared(profile, page):
    source = Source("https://oven.example/notes", "<b>Baking</b> notes", "en")
    for start, (text, note) in enumerate(
        [("Two sourdoughs <img src=x> rose overnight.", ""), ("Salt slows it.", "Try with sourdough")]
    ):
        keep(profile, source, Passage(text, "", "", start, note=note))
    search(page, "sourdough")
    page.click("#forget-word")
    expect(page.locator("#confirm-forms")).to_contain_text("“sourdough” and “sourdoughs”")
    expect(page.locator("#confirm-passages strong")).to_have_text(["sourdough", "sourdoughs"])
    expect(page.locator("#confirm-passages")).to_contain_text("<img src=x>")
    page.get_by_label("Salt slows it.").uncheck()
    expect(page.locator("#confirm-loss")).to_have_text("You will lose 1 kept passage, with any notes.")
    assert_accessible(page)
    page.click("#confirm button[value=forget]")
    expect(page.locator("#outcome")).to_have_text("Forgot “sourdough”, with 1 kept passage.")
    with profile.transaction() as db:
        assert db.execute("SELECT text, note FROM kept").fetchall() == [
            ("Salt slows it.", "Try with sourdough")
        ]


def test_it_follows_changes_made_elsewhere_and_keeps_no_forgotten_word(browser, profile, page):
    search(page, "sourdough")
    ask_host(page, type="mute", word="sourdough", lang="en", muted=True)
    expect(page.locator("#standing")).to_contain_text("Muted")
    ask_host(page, type="forget", target={"scope": "word", "name": "sourdough"})
    expect(page.locator("#word")).to_be_hidden()
    expect(page.locator("#query")).to_have_value("")
    assert "sourdough" not in page.content()

    search(page, "yeast")
    forget(profile, Target("all"))  # as the command line does
    expect(page.locator("#empty")).to_be_visible()
    assert "yeast" not in page.content()


def test_open_pages_show_what_the_command_line_imports_or_sets(browser, profile, tmp_path):
    export = tmp_path / "export.json"
    with closing(Profile(path=tmp_path / "other.sqlite")) as other:
        read_without_camera(other, "The barge waits at the lock.", "https://canal.example/")
        keep(other, Source("https://canal.example/", "Canals", "en"), Passage("The barge waits.", "", "", 0))
        with export.open("wb") as file:
            export_profile(other, file)
    pages = [browser.open(browser.url_of(f"{name}.html")) for name in ("profile", "library", "settings")]
    profile_page, library, settings = pages
    expect(profile_page.locator("#empty")).to_be_visible()
    expect(library.locator("#empty")).to_be_visible()
    expect(settings.locator("#keep")).to_have_value("0")

    subprocess.run([sys.executable, "-m", "dwellmark", "import", export], check=True)
    change_settings(keep_days=730)
    expect(profile_page.locator("#counts")).to_contain_text("Learned from 1 page")
    expect(library.locator("article h3")).to_have_text(["Canals"])
    expect(settings.locator("#keep")).to_have_value("730")
    for page in pages:
        page.close()


def test_an_error_names_its_cure_and_an_empty_profile_says_what_to_do(browser, profile):
    browser.home.mkdir(exist_ok=True)
    (browser.home / "settings.json").write_text("{")
    page = browser.open(browser.url_of("profile.html"))
    expect(page.locator("#cause")).to_contain_text("mend or delete it")
    assert_accessible(page)
    (browser.home / "settings.json").unlink()
    page.click("#retry")
    expect(page.locator("#empty")).to_be_visible()
    assert_accessible(page)
