import json
import random
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.markdown import read_markdown
from dwellmark.inputs.sources import read_input
from dwellmark.text.document import Comment

PROSE = "The café opens at nine. Its owner says “come early”.\n\nBread is sold out by noon.\n"
FILLER = (
    "A starter is a culture of wild yeast and bacteria that raises bread slowly and gives it flavour. " * 3
)
PAGE = f"""<!DOCTYPE html><html lang="en"><head><title>On bread</title></head><body><nav>Home</nav>
<article><h2>Starters</h2><p>{FILLER}</p><p>Call <code>feed()</code> every day.</p>
<pre><code>feed(flour)
wait()</code></pre></article>
<ol><li class="comment"><b class="fn">Ann</b><div class="comment-content">
<blockquote><p>raises bread slowly</p></blockquote><p>How slowly?</p></div>
<ol><li class="comment bypostauthor"><b class="fn">Bo</b><div class="comment-content">A day.</div></li></ol>
</li></ol></body></html>"""


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_input(str(tmp_path / name)))

    return read


def blocks(document):
    return [(kind, document.text[start:end]) for start, end, kind, _ in document.blocks]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(read, encoding, newline):
    assert read("a.txt", PROSE.replace("\n", newline).encode(encoding))[0].document.text == PROSE


def test_an_accent_late_in_a_long_file_survives(read):
    assert read("a.txt", "Plain words here. " * 12_000 + "café")[0].document.text.endswith("café")


def test_markdown_loses_its_marks_and_keeps_its_kinds(read):
    source = (
        "---\ntitle: 'Loaves'\n---\n# Bread\n\nUse *good* [flour](f.html)\nand `salt`.\n\n> Be patient.\n\n"
        "- one\n  - two\n\n```\nmix()\n  bake()\n```\n\n|a|b|\n|-|-|\n\n## References\n\n1. Smith 1999.\n"
    )
    document = read("a.md", source)[0].document
    assert document.title == "Loaves"
    assert blocks(document) == [
        ("heading", "Bread"),
        ("paragraph", "Use good flour and salt."),
        ("quote", "Be patient."),
        ("item", "one"),
        ("item", "two"),
        ("code", "mix()\n  bake()"),
        ("table", "a | b"),
        ("heading", "References"),
        ("reference", "Smith 1999."),
    ]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from([*"a.>-#`*|[]()\n\t\0\x0c ", "<p>", "</body>", "<!--", "<script>", "---\n"])))
def test_any_markdown_gives_blocks_of_text_or_a_clear_error(parts):
    try:
        assert all(text.strip() for _, text in blocks(read_markdown("".join(parts))))
    except DwellmarkError as error:
        assert "no text" in str(error)


def bold(document):
    return [document.text[start:end] for start, end in document.strong]


def test_markdown_gives_its_bold_type_and_its_top_heading(read):
    source = f"A notice.\n\n# On **bread**\n\n**Why  *rye*\nflour?**\n\n- un__bold__ and **b**old\n\n{FILLER}"
    document = read("a.md", source)[0].document
    assert (document.title, bold(document)) == ("On bread", ["Why rye flour?", "b"])


def test_a_page_gives_its_bold_type_and_its_terms(read):
    marked = """<p>Call <b> the <i>baker</i></b> or <span style="font-weight: 700">wait</span> a day.</p>
        <dl><dt>Crumb</dt><dd>The inside of a loaf, with all its holes.</dd></dl><pre>"""
    document = read("a.html", PAGE.replace("<pre>", marked))[0].document
    assert bold(document) == ["the baker", "wait", "Crumb"]
    assert ("heading", "Crumb") in blocks(document)


@pytest.mark.parametrize(
    ("stated", "heading", "title"),
    [
        ("Rye - a guide | Loaf Weekly", "Rye - a guide", "Rye - a guide"),
        ("Loaf Weekly: Rye starters", "Loaf Weekly", "Loaf Weekly: Rye starters"),
        ("Loaf: How to keep a starter", "How to keep a starter", "How to keep a starter"),
        ("How to keep a starter – Loaf Weekly", "Loaf Weekly", "How to keep a starter"),
    ],
)
def test_a_pages_title_is_the_articles_own(read, stated, heading, title):
    page = PAGE.replace("On bread", stated).replace("<h2>Starters</h2>", f"<h1>{heading}</h1>")
    assert read("a.html", page)[0].document.title == title


def test_plain_text_has_headings_only_where_their_shape_is_clear(read):
    others = ["You need:", "Rye flour", FILLER, "Salt", "Water", FILLER, "It rose.", FILLER, "Ann Baker"]
    parts = ["On bread", "1. Starters", FILLER, "Ovens", FILLER, *others]
    document = read("a.txt", "\n\n".join(parts))[0].document
    assert [text for kind, text in blocks(document) if kind == "heading"] == [
        "On bread",
        "1. Starters",
        "Ovens",
    ]
    assert document.title == "On bread"
    assert read("a.txt", "\n\n".join(parts[2:]))[0].document.title == ""


@pytest.mark.parametrize("name", ["a.html", "saved"])
def test_a_page_gives_its_article_and_its_comments_apart(read, name):
    (entry,) = read(name, PAGE)
    assert entry.document.title == "On bread"
    assert blocks(entry.document) == [
        ("heading", "Starters"),
        ("paragraph", FILLER.strip()),
        ("paragraph", "Call feed() every day."),
        ("code", "feed(flour)\nwait()"),
    ]
    assert entry.comments == [
        Comment("#1", "> raises bread slowly\n\nHow slowly?", "Ann"),
        Comment("#2", "A day.", "Bo", is_author=True),
    ]


def test_a_url_is_fetched_and_a_failure_is_named(tmp_path):
    (tmp_path / "café.html").write_text(PAGE)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        base = f"http://127.0.0.1:{server.server_port}"
        try:
            (entry,) = read_input(f"{base}/café.html#top")
            with pytest.raises(DwellmarkError, match="gone: the server answered 404"):
                list(read_input(f"{base}/gone"))
        finally:
            server.shutdown()
    assert (entry.document.url, len(entry.comments)) == (f"{base}/café.html#top", 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["a.jsonl", "piped"])
def test_records_keep_their_fields(read, encoding, name):
    record = {
        "id": 0,
        "text": "Café.\u2028Two.",
        "sentences": [[0, 10]],
        "comments": [{"id": 7, "text": "Hm", "parent": 0}, {"text": "Ha", "author": None}],
        "reading": {"visible": [[0, 10, 900]]},
        "labels": {"gold": [[0]]},
        "unknown": {},
    }
    content = f'{json.dumps(record, ensure_ascii=False)}\r\n\r\n{{"text": "Three."}}'
    first, second = read(name, content.encode(encoding))
    assert (first.id, first.document.text, first.document.sentences) == (0, record["text"], [(0, 10)])
    assert first.comments == [Comment("7", "Hm", parent="0"), Comment("#2", "Ha")]
    assert first.reading.visible == [[0, 10, 900]]
    assert (second.id, second.reading) == (3, None)
    assert second.place.endswith(f"{name} line 3")


def test_a_record_gives_its_blocks_and_bold_type(read):
    record = {
        "text": "Tea\nBoil the water.",
        "blocks": [
            {"start": 0, "end": 3, "kind": "heading", "level": 1},
            {"start": 4, "end": 19, "kind": "item"},
        ],
        "strong": [[13, 18], [4, 8]],
    }
    given, absent = read(
        "a.jsonl", f'{json.dumps(record)}\n{{"text": "Tea", "blocks": null, "strong": null}}'
    )
    assert blocks(given.document) == [("heading", "Tea"), ("item", "Boil the water.")]
    assert list(given.document.strong) == [(4, 8), (13, 18)]
    assert (blocks(absent.document), list(absent.document.strong)) == ([("paragraph", "Tea")], [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "Cut', "one whole JSON object"),
        (b'{"title": "T"}', "missing required field `text`"),
        (b"[]", "not a record"),
        (b'{"text": " "}', "empty"),
        (b'{"text": "caf\xe9"}', "UTF-8"),
        (b'{"text": "\\ud800 a"}', "JSON"),
        (b'{"text": "One.", "sentences": [[0, 9]]}', "outside the text"),
        (b'{"text": "One.", "reading": {"words": [[0, 9, 0, 0, 1, 1]]}}', r"words\[0\] spans 0 to 9"),
        (b'{"text": "One.", "strong": [[0, 2], [3, 1]]}', r"strong\[1\] spans 3 to 1"),
        (b'{"text": "One.", "reading": {"selected": [[2, 9]]}}', r"selected\[0\] spans 2 to 9"),
        (b'{"text": "One.", "blocks": [{"start": 0, "end": 9, "kind": "item"}]}', r"block \[0, 9\]"),
        (b'{"text": "One.", "blocks": [{"start": 0, "end": 4, "kind": "h1"}]}', r"blocks\[0\]\.kind"),
        (b'{"text": "One.", "reading": {"visible": [[0, 4, -1]]}}', "negative"),
        (b'{"text": "One.", "reading": {"gaze": [[0, 4, 1]]}}', "needs reading.words"),
        (b'{"text": "One.", "reading": {"gaze": [[0, NaN, 1]]}}', "JSON"),
        pytest.param(b'{"text": "One.", "x": ' + b"[" * 1_000_000, "nested", id="deep"),
    ],
)
def test_a_bad_record_names_its_line_and_the_cause(read, line, cause):
    with pytest.raises(DwellmarkError, match=rf"a\.jsonl line 2: .*{cause}"):
        read("a.jsonl", b'{"text": "Fine."}\n' + line)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.pdf", "a.jsonl"])
@pytest.mark.parametrize(
    "content",
    [b"", b" \n", bytes(64), random.Random(0).randbytes(999)],
    ids=["empty", "blank", "nul", "noise"],
)
def test_empty_and_binary_files_get_one_line(read, name, content):
    with pytest.raises(DwellmarkError, match=rf"\A.*{name}.*\Z"):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.html", "<div>" * 400 + FILLER), ("a.md", ">" * 400 + FILLER), ("a.txt", "word " * 400_001)],
    ids=["html", "markdown", "text"],
)
def test_input_past_a_limit_is_refused(read, name, content):
    with pytest.raises(DwellmarkError) as refusal:
        read(name, content)
    assert refusal.value.code == "too_large"


@pytest.mark.parametrize("name", ["missing.txt", "missing.jsonl", "."])
def test_a_missing_file_or_a_folder_is_named(tmp_path, name):
    with pytest.raises(DwellmarkError, match="cannot read"):
        list(read_input(str(tmp_path / name)))
