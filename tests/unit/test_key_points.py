"""The outline that a press shows."""

import json
import random
import subprocess
import sys

import pytest

from dwellmark.history.summarizer import Summarizer
from dwellmark.profile.store import Profile
from dwellmark.settings import change_settings
from dwellmark.summary.digest.choice import allowance
from dwellmark.summary.layout import Layout
from dwellmark.summary.outline import Outline
from dwellmark.text.document import Block, make_document
from support.summaries import BOILERPLATE, MAIN_POINT, TREES, document_of, rate

TOWNS = ["Bergen", "Porto", "Ghent", "Tallinn", "Split", "Lyon", "Graz", "Bilbao", "Utrecht", "Turku"]
SIGHTS = [
    "harbour",
    "bridge",
    "castle",
    "market",
    "cathedral",
    "tower",
    "museum",
    "river",
    "park",
    "fortress",
]
KINDS = {"##": "heading", "###": "heading", "-": "item", "|": "table", "$": "code"}


def structured(lines, title=""):
    """A line is a block, with one of the marks of KINDS before it."""
    text, blocks = "", []
    for line in lines:
        mark, _, rest = line.partition(" ")
        body, kind = (rest, KINDS[mark]) if mark in KINDS else (line, "paragraph")
        blocks.append(Block(len(text), len(text) + len(body), kind, mark.count("#") * (kind == "heading")))
        text += body + "\n\n"
    return make_document(text, lang="en", title=title, blocks=blocks)


def top_ten():
    lines = ["We spent a year on trains, and these are the places that we would go back to tomorrow."]
    for number, (town, sight) in enumerate(zip(TOWNS, SIGHTS, strict=True), 1):
        lines += [
            f"## {number}. {town}",
            f"{town} is famous for its old {sight}, which is at its best early in the morning. We stayed for "
            f"{number + 1} nights and ate far too much. The walk from the station takes a little while, "
            "and on the way you pass a few shops. Bring a coat, since the evenings can be cool.",
        ]
    return structured([*lines, "Thanks for reading!"], "The 10 best small cities in Europe")


def report(chapters):
    chance, words = random.Random(1), " ".join(TREES).lower().replace(".", "").replace("#", "").split()
    lines = []
    for chapter in range(chapters):
        lines.append(f"## Chapter {chapter + 1}: the {SIGHTS[chapter]} of {TOWNS[chapter]}")
        sentences = [" ".join(chance.choices(words, k=16)).capitalize() + "." for _ in range(100)]
        lines += [" ".join(sentences[first : first + 4]) for first in range(0, 100, 4)]
    return structured(lines, "A survey of towns")


def press(document, profile=None, **options):
    return Summarizer(profile).analyse(document).key_points(**options)


def shown(document, **options):
    return [document.text[start:end] for start, end in sorted(press(document, **options).shown)]


@pytest.fixture(params=[True, False], ids=["encoder", "no encoder"], autouse=True)
def each_network(request, new_profile):
    change_settings(use_vectors=request.param)


def test_a_top_ten_is_shown_whole():
    lines = shown(top_ten())
    assert [line for line in lines if line[0].isdigit()] == [f"{n}. {t}" for n, t in enumerate(TOWNS, 1)]


def test_a_short_story_stays_at_a_few_sentences_with_no_boilerplate():
    lines = shown(document_of(TREES))
    assert MAIN_POINT in lines and not set(lines) & set(BOILERPLATE)
    assert 2 <= sum(line.endswith(".") for line in lines) <= 6


def test_a_sentence_that_ends_in_a_colon_comes_with_its_code():
    lead, code = "To install the server, run this command as root:", "apt-get install heron-server"
    document = structured([TREES[1], "## Installing", lead, f"$ {code}", *TREES[3:4]], "Installing Heron")
    for ratio in (0.1, 0.2, 0.3, 0.5, 0.8, 1):
        lines = shown(document, ratio=ratio)
        assert (lead in lines) == (code in lines)
    assert code in lines


def test_a_row_comes_with_its_header():
    rows = ["Plan | Price | Storage", "Basic | $5 | 10 GB", "Family | $12 | 2 TB"]
    document = structured([TREES[1], *(f"| {row}" for row in rows)])
    picks = {pick.text: pick for pick in press(document, ratio=1).picks}
    picked = [picks[row] for row in rows[1:] if row in picks]
    assert picked and all(rows[0] in [document.text[slice(*s)] for s in pick.context] for pick in picked)


def test_a_long_report_is_an_outline_that_reaches_its_last_chapter_and_unfolds():
    document = report(8)
    summary = press(document)
    starts = [block.start for block in document.blocks if block.kind == "heading"]
    assert set(starts) <= {start for start, _ in summary.shown}
    for start, end in zip(starts, [*starts[1:], len(document.text)], strict=True):
        assert {pick.is_folded for pick in summary.picks if start < pick.start < end} == {True, False}
    words = sum(len(document.text[start:end].split()) for start, end in summary.shown)
    assert 150 < words <= allowance(len(document.text.split()))


def test_a_length_set_by_hand_is_a_share_of_the_words():
    document = report(2)
    for ratio in (0.05, 0.3, 0.9):
        words = sum(len(line.split()) for line in shown(document, ratio=ratio))
        assert words / len(document.text.split()) == pytest.approx(ratio, abs=0.02)


def test_a_pick_that_was_rated_down_goes_and_the_others_stay():
    document, profile = document_of(TREES, "https://trees.example/"), Profile()
    first, *others = [pick.text for pick in press(document).unfolded]
    rate(profile, document, first, -1, 1000)
    later = [pick.text for pick in press(document, profile).unfolded]
    profile.close()
    assert first not in later and set(others) <= set(later)


@pytest.mark.parametrize("seed", range(8))
def test_any_structure_nests_and_gives_distinct_lines_within_the_allowance(seed):
    chance, sentences = (
        random.Random(seed),
        [line.removeprefix("# ") for line in TREES] + ["As follows:", "?"],
    )
    marks = ["", "", *(f"{mark} " for mark in KINDS)]
    count = chance.choice([1, 2, 5, 60])
    document = structured([chance.choice(marks) + chance.choice(sentences) for _ in range(count)])
    layout, summary = Layout(Outline(document)), press(document)
    for line, parent in enumerate(layout.parents.tolist()):
        assert parent < 0 or (layout.is_heading[parent] and parent < line < layout.ends[parent])
    assert len({pick[:2] for pick in summary.picks}) == len(summary.picks)
    assert (
        {pick[:2] for pick in summary.unfolded}
        <= set(summary.shown)
        <= set(map(tuple, layout.spans.tolist()))
    )
    words = sum(len(document.text[start:end].split()) for start, end in summary.shown)
    assert summary.unfolded or layout.is_heading.all()
    assert words <= allowance(len(document.text.split())) or len(summary.unfolded) == 1


def test_the_command_prints_the_outline_and_its_spans(tmp_path):
    document, path = top_ten(), tmp_path / "list.jsonl"
    blocks = [block._asdict() | {"level": block.level or None} for block in document.blocks]
    path.write_text(json.dumps({"text": document.text, "title": document.title, "blocks": blocks}))
    command = [sys.executable, "-m", "dwellmark", "summarize", path, "--key-points"]
    assert "\n## 7. Graz\n" in subprocess.check_output(command, text=True)
    result = json.loads(subprocess.check_output([*command, "--json"]))
    assert result["shown"] == [list(span) for span in press(document).shown]
    assert all([pick["start"], pick["end"]] in result["shown"] for pick in result["picks"])


def test_a_row_of_teasers_heads_nothing():
    teasers = ["Mayor opens a new bridge", "Storm closes the harbour", "Trees fall on the railway"]
    document = structured([TREES[1], *(f"### {teaser}" for teaser in teasers), *TREES[3:5]])
    assert not set(teasers) & set(shown(document))
    assert {pick.heading for pick in press(document).picks} == {""}


def test_a_title_that_is_set_as_a_paragraph_is_never_picked():
    document = structured([MAIN_POINT, *(line for line in TREES[3:] if line[0] != "#")], MAIN_POINT)
    assert all(pick.start > 0 for pick in press(document, ratio=1).picks)


def test_a_short_list_is_shown_whole_or_not_at_all():
    items = ["Lettuce", "Green beans", "Radishes", "Peas"]
    document = structured([TREES[1], "## The easiest vegetables", *(f"- {item}" for item in items), TREES[3]])
    counts = {len(set(items) & set(shown(document, ratio=tenths / 10))) for tenths in range(1, 11)}
    assert counts - {0} == {len(items)}


def test_each_item_of_a_series_gets_a_line_before_any_gets_two():
    marks = "".join("#" if line[0].isdigit() else "." for line in shown(top_ten()))
    assert marks.count("#.") >= 5
    assert "##" not in marks or "#..#" not in marks


def test_an_outline_leaves_out_a_part_with_nothing_to_tell():
    document = report(4)
    lines = [
        f"{'## ' * (block.kind == 'heading')}{document.text[block.start : block.end]}"
        for block in document.blocks
    ]
    assert "References" not in shown(structured([*lines, "## References"], document.title))


def test_spare_words_are_not_filled_with_scraps():
    scraps = ["🍞𠮷🔭", "Good luck to you.", "Photo by Jo.", "Share"]
    document = document_of([*TREES, *scraps[:-1], f"- {scraps[-1]}"])
    for tenths in range(1, 10):
        assert not set(scraps) & set(shown(document, ratio=tenths / 10))


def test_a_text_of_short_lines_still_gets_its_share():
    document = structured([f"We saw {town}'s old {sight}." for town in TOWNS for sight in SIGHTS[:4]])
    assert len(shown(document, ratio=0.5)) == pytest.approx(20, abs=2)


def test_the_full_length_of_a_short_guide_has_its_headings():
    lines = [
        "## What you need",
        "For one large loaf of sourdough bread you need flour, water and salt.",
        "## Baking",
        "Bake the loaf for forty minutes in a very hot oven.",
        "Let it cool on a rack.",
    ]
    document = structured(["## A guide", *lines], "A guide")
    assert shown(document, ratio=1) == [line.removeprefix("## ") for line in lines]


@pytest.mark.parametrize("ratio", [None, 0.3, 0.6])
def test_a_very_long_heading_never_stands_alone(ratio):
    options = ", ".join(f"{sight}_timeout=None" for sight in SIGHTS)
    lines = ["Heron is a small web server for Python programs."]
    for town, body in zip(TOWNS, (TREES[3], TREES[6], TREES[9], TREES[7]), strict=False):
        lines += [f"## class heron.{town}(host, {options})", body]
    outline = shown(structured(lines, "Heron API reference"), ratio=ratio)
    marks = "".join("#" if line.startswith("class") else "." for line in outline)
    assert "#." in marks and "##" not in f"{marks}#"
