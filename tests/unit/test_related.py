"""What the library holds that bears on a page."""

import json
from contextlib import closing
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from dwellmark.cli.summarize import app
from dwellmark.history.forgetting import forget
from dwellmark.history.summarizer import Summarizer
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep
from dwellmark.library.key_points import store_key_points
from dwellmark.library.removing import remove
from dwellmark.library.search import candidates
from dwellmark.library.search.meaning import encode_waiting
from dwellmark.profile.store import Profile
from dwellmark.settings import change_settings
from dwellmark.summary.article import Article
from dwellmark.wire.profile import Target
from support.host import Host, page_message
from support.summaries import BOILERPLATE, MAIN_POINT, TREES, document_of

PAGE = replace(document_of(TREES, url="https://trees.example/study"), title="Street trees cool cities")
SHADE = "Households on shaded streets spend a fifth less on air conditioning."
ROOTS = "Roots need at least twelve cubic metres of loose soil."
KEPT = "On shaded streets, households spend much less on air conditioning."
POINT = "The roots of a street tree need twelve cubic metres of soil."
RYE = "Rye flour wakes a sluggish starter faster than white flour does."
BILLS = Source("https://bills.example/summer", "Summer bills", "en")
SOIL = Source("https://soil.example/pits", "Planting street trees", "en")


@pytest.fixture
def profile(models, tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    with closing(Profile()) as opened:
        yield opened


def keep_text(profile, source, text, before="", after="", note=""):
    return keep(profile, source, Passage(text, before, after, 0, note=note))


def related(profile, page=PAGE):
    summarizer = Summarizer(profile)
    found = summarizer.related(Article(page))
    assert summarizer.warning is None
    return {(page.sentence_text(each.sentence), each.stored.kind, each.stored.text) for each in found}


@pytest.mark.parametrize("vectors", ["stored", "waiting", "off"])
def test_passages_and_key_points_are_found_until_they_go(profile, vectors):
    change_settings(use_vectors=vectors != "off")
    passage = keep_text(profile, BILLS, KEPT)
    keep_text(profile, Source("https://bread.example/", "Bread", "en"), RYE, note=KEPT)
    store_key_points(profile, SOIL, ["Councils order saplings in autumn from nurseries.", POINT], 1)
    encode_waiting(profile, 60 if vectors == "stored" else 0)
    assert related(profile) == {(SHADE, "passage", KEPT), (ROOTS, "key_point", POINT)}
    remove(profile, passage.uuid)
    assert related(profile) == {(ROOTS, "key_point", POINT)}
    forget(profile, Target("site", "soil.example"))
    assert related(profile) == set()


def test_what_is_removed_while_it_is_judged_is_not_shown(profile, monkeypatch):
    passage = keep_text(profile, BILLS, KEPT)
    keep_text(profile, BILLS, RYE)
    assert related(profile) == {(SHADE, "passage", KEPT)}
    choose = candidates.most_promising

    def remove_then_choose(page, articles):
        remove(profile, passage.uuid)
        return choose(page, articles)

    monkeypatch.setattr(candidates, "most_promising", remove_then_choose)
    assert related(profile) == set()


def test_there_are_three_at_most_from_different_articles_and_none_twice(profile):
    for number, ending in enumerate(["in July", "in July", "in August", "each summer", "all year"]):
        source = Source(f"https://site{number}.example/", "", "en")
        keep_text(profile, source, f"{KEPT[:-1]} {ending}.")
        keep_text(profile, source, KEPT)
    found = Summarizer(profile).related(Article(PAGE))
    assert len(found) == len({each.url for each in found}) == len({each.stored.text for each in found}) == 3


@pytest.mark.parametrize(
    ("source", "passages"),
    [
        pytest.param(Source("http://www.trees.example/study?utm_source=x", ""), [(KEPT,)], id="address"),
        pytest.param(
            BILLS._replace(title="Street trees cool cities | Mirror"), [(SHADE,), (KEPT,)], id="title"
        ),
        pytest.param(BILLS, [(SHADE, "for three years. ", " The savings repay"), (KEPT,)], id="neighbours"),
        pytest.param(BILLS, [(SHADE,), (MAIN_POINT,), (KEPT,)], id="most of its passages"),
        pytest.param(Source("https://trees.example/other", "Other"), [(SHADE,)], id="the site's own words"),
        pytest.param(BILLS, [(BOILERPLATE[0],)], id="boilerplate"),
        pytest.param(BILLS, [("air conditioning",)], id="a phrase"),
    ],
)
def test_this_page_elsewhere_and_its_boilerplate_are_no_find(profile, source, passages):
    for passage in passages:
        keep_text(profile, source, *passage)
    encode_waiting(profile, 60)
    assert related(profile) == set()


def test_a_quotation_is_a_find_but_not_the_same_file_under_another_name(profile):
    keep_text(profile, BILLS._replace(file="ab" * 32), SHADE, "The mayor was blunt: ", " Nobody objected.")
    assert related(profile) == {(SHADE, "passage", SHADE)}
    assert related(profile, replace(PAGE, file="ab" * 32)) == set()


def test_another_language_is_matched_by_its_words(profile):
    lines = [
        "Straßenbäume kühlen die Städte im Sommer um bis zu vier Grad.",
        "Haushalte in schattigen Straßen geben ein Fünftel weniger für Klimaanlagen aus.",
        "Linden und Platanen vertragen Trockenheit und Streusalz besser als Birken.",
    ]
    kept = "Gegen Streusalz und Trockenheit sind Platanen und Linden gut gerüstet."
    keep_text(profile, BILLS._replace(lang="de"), kept)
    keep_text(profile, SOIL._replace(lang="de"), "Im Sommer reift der Sauerteig schneller als im Winter.")
    assert related(profile, document_of(lines, lang="de")) == {(lines[2], "passage", kept)}


def test_the_command_line_gives_the_span_and_the_source(profile, tmp_path):
    def listed():
        result = CliRunner().invoke(app, [str(page), "--key-points", "--json"], catch_exceptions=False)
        return json.loads(result.stdout)

    (page := tmp_path / "trees.md").write_text("\n\n".join(TREES))
    assert listed()["related"] == []
    keep_text(profile, BILLS, KEPT, note="Ask the landlord")
    output = listed()
    (item,) = output["related"]
    assert output["text"][item["start"] : item["end"]] == SHADE
    assert (item["url"], item["text"], item["note"]) == (BILLS.url, KEPT, "Ask the landlord")


def test_the_host_answers_in_the_browsers_offsets(profile, tmp_path):
    paragraphs = ["🌳 A report from the city's gardeners.", *(line.removeprefix("# ") for line in TREES)]
    with Host(tmp_path) as host:
        assert host.ask("find_related", tab=1)["code"] == "unknown_tab"
        host.send(page_message(paragraphs, record=False))
        assert host.ask("find_related", tab=1)["items"] == []
        assert not profile.exists()
        kept = host.ask(
            "keep", url=BILLS.url, title="Bills", lang="en", text=KEPT, before="", after="", start=0
        )
        (passage,) = kept["passages"]
        host.ask("edit_kept", uuid=passage["uuid"], note="Ask the landlord")
        (item,) = host.ask("find_related", tab=1)["items"]
    start = "\n\n".join(paragraphs).index(SHADE) + 1  # the tree is two units
    assert item == {
        "start": start,
        "end": start + len(SHADE),
        "here": SHADE,
        "kind": "passage",
        "text": KEPT,
        "note": "Ask the landlord",
        "time": passage["kept"],
        "link": passage["link"],
        "url": BILLS.url,
        "site": "bills.example",
        "title": "Bills",
        "is_pdf": False,
    }
