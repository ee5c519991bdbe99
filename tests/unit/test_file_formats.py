"""Files as editors, browsers and terminals save them, and several at once."""

import json
import random
import subprocess
import sys
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dwellmark.errors import DwellmarkError
from dwellmark.inputs import rtf
from dwellmark.inputs.markdown import read_markdown
from dwellmark.inputs.sources import read_input

LAST = "Bread is sold out by noon."
GERMAN = "Die Bäcker öffnen früh, und süße Brötchen gibt es für alle Gäste. " * 5
RUSSIAN = "Пекарня открывается рано утром, и свежий хлеб раскупают до полудня. " * 5
RAW_TAGS = ["script", "style", "title", "textarea", "iframe", "xmp", "noembed", "noframes", "plaintext"]


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        (entry,) = read_input(str(tmp_path / name))
        return entry.document

    return read


def page(text, head=""):
    return (
        f"<html><head>{head}<title>Loaves</title></head><body><article><p>{text}</p></article></body></html>"
    )


@pytest.mark.parametrize("tag", [*RAW_TAGS, "SCRIPT", "pre", "h1", "b", "table", "String"])
@pytest.mark.parametrize("sentence", ["Never paste a <{}> tag here.", "Avoid <{}>"])
def test_markdown_keeps_a_tag_that_it_mentions(tag, sentence):
    text = f"{sentence.format(tag)}\n\n{LAST}"
    assert read_markdown(text).text == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Put it between <script> and </script>.", None),
        ("Open with <script>.\n\nWait.\n\nClose with </script>.", None),
        ('Add <script src="a.js"> to it.', None),
        ("A <script>-tag runs. End it with </script> always.", None),
        ("<div>Use <title> once.</div>", "Use <title> once."),
        ("<script>\nrun()\n\nstop()\n</script>\n\n<style>p {}</style>\n\n<!-- a\n\nb -->\n\nWait.", "Wait."),
        ("Watch it<br>now, <kbd>Q</kbd>.", "Watch it now, Q."),
        ('<iframe src="a"></iframe>\n\nWait.', "Wait."),
    ],
)
def test_markdown_tells_html_from_talk_of_it(source, text):
    assert read_markdown(f"{source}\n\n{LAST}").text == f"{text or source}\n\n{LAST}"


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [
                *(f"<{end}{tag}>" for tag in RAW_TAGS for end in ("", "/")),
                "<!--",
                "<div>",
                "a",
                " ",
                "\n",
                "\n\n",
            ]
        )
    )
)
def test_no_tag_in_markdown_takes_the_last_paragraph(parts):
    assert read_markdown(f"{''.join(parts)}\n\n{LAST}").text.endswith(LAST)


@pytest.mark.parametrize(
    ("name", "front"),
    [
        ("a.md", "---\n# draft\ntitle: Loaves\ntags:\n- rye\n---"),
        ("a.md", "---\n# draft\ntitle: Loaves\nlast modified: 2020\n---"),
        ("piped", "---\n# draft\n\n# two\ntitle: Loaves\n---"),
        ("a.md", '---\n\n"by": Ann\ntitle: Loaves\n...'),
        ("a.md", '+++\n# draft\ntitle = "Loaves"\n[extra]\nrye = true\n+++'),
    ],
)
def test_front_matter_may_open_with_comments(read, name, front):
    document = read(name, f"{front}\n\n{LAST}")
    assert (document.title, document.text) == ("Loaves", LAST)


def test_text_between_two_rules_is_no_front_matter():
    text = read_markdown(f"---\n# Loaves\n\nNote: rye.\n\n{LAST}\n\n---\n").text
    assert text == f"Loaves\n\nNote: rye.\n\n{LAST}"


@pytest.mark.parametrize(
    ("head", "encoding", "text", "stray"),
    [
        ('<meta charset="utf-8">', "utf-8", GERMAN, b"\xe9"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=UTF-8">', "utf-8", RUSSIAN, b"\xff"),
        ('<meta charset="windows-1251">', "cp1251", RUSSIAN, b"\x98"),
        ('<meta charset="utf-8">', "utf-16", GERMAN, b""),
        ("", "cp1252", GERMAN, b""),
        ("", "cp1251", RUSSIAN, b""),
        ("", "utf-8", GERMAN, b""),
    ],
)
def test_a_page_is_decoded_as_a_browser_would(read, head, encoding, text, stray):
    data = page(text, head).encode(encoding).replace(b"</p>", stray + b"</p>")
    assert read("a.html", data).text.startswith(text.strip())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "saved",
    [
        "\x1b[1;31mThe café\x1b[0m opens.\x1b[K",
        "\x1b[1mThe café\x1b(B\x1b[m opens.\x07",
        "The \x1b]8;;https://example.org\x1b\\café\x1b]8;;\x1b\\ opens.",
        "T\bTh\bhe\be café _\bopens.",
        "The café opens.\x1a",
    ],
)
def test_text_loses_its_terminal_codes(read, saved, encoding):
    assert read("a.txt", f"{LAST}\n\f{saved}".encode(encoding)).text == f"{LAST}\n\fThe café opens."


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (rb"{\info{\title T}}One\line two.\par Caf\'e9 \b au\b0  lait.\par", "One two.\n\nCafé au lait."),
        (b"One.\\\r\nTwo.\\\nThree.", "One.\n\nTwo.\n\nThree."),
        (rb"\ansicpg1251 \'d5\'eb\'e5\'e1 ", "Хлеб"),
        (rb"A \u-10179?\u-8638? and \u-10179? half", "A 🙂 and \ufffd half"),
        (rb"C:\\line \{x\}", r"C:\line {x}"),
        (rb"One {\*\shppict{\pict\bin3 }{" + b"\xff}}two.", "One two."),
        (rb"One {\*\shppict{\pict 00ff}}in C:\\bin2 now.", r"One in C:\bin2 now."),
        (rb'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt Rye}} or ' * 2, "Rye or Rye or"),
    ],
)
def test_rtf_gives_its_paragraphs_under_any_name(read, body, text):
    assert read("a.doc", rb"{\rtf1\ansi{\fonttbl\f0 Times;}" + body + b"}").text == text


def test_rtf_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(rtf, "MAX_RTF_BYTES", 10)
    with pytest.raises(DwellmarkError, match="larger than"):
        read("a.rtf", r"{\rtf1 Bread.}")


def archive(transfer="quoted-printable", charset="utf-8"):
    message = EmailMessage()
    message["Subject"] = "Хлеб " * 20
    message.set_content(page(RUSSIAN), subtype="html", charset=charset, cte=transfer)
    message.add_related(page(GERMAN), subtype="html")
    message.add_related(bytes(99), "image", "png")
    message.set_boundary("part")
    return message


@pytest.mark.parametrize("name", ["a.mhtml", "piped"])
@pytest.mark.parametrize("transfer", ["quoted-printable", "base64", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "koi8-r"])
def test_mhtml_gives_its_page_and_not_its_frames(read, name, transfer, charset):
    document = read(name, archive(transfer, charset).as_bytes())
    assert (document.title, document.text) == ("Loaves", RUSSIAN.strip())


def test_mhtml_has_windows_line_ends(read):
    assert read("a.mht", archive().as_bytes().replace(b"\n", b"\r\n")).text == RUSSIAN.strip()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.rtf", r"{\rtf1 \u99999999?}", "damaged"),
        ("a.rtf", r"{\rtf1 \par}", "no text"),
        ("a.mhtml", archive().as_bytes()[:900], "cut short"),
        ("a.mhtml", LAST, "without a page"),
    ],
)
def test_a_broken_file_gets_its_cause(read, name, content, cause):
    with pytest.raises(DwellmarkError, match=f"{name}: .*{cause}"):
        read(name, content)


@pytest.mark.parametrize(
    "whole", [archive().as_bytes(), rb"{\rtf1\ansicpg1252\uc1{\pict\bin2 ab}Caf\'e9 \u233?\line x\par}"]
)
def test_damage_gives_text_or_a_clear_error(read, whole):
    rng = random.Random(0)
    for _ in range(100):
        data = bytearray(whole)
        for _ in range(3):
            data[rng.randrange(min(600, len(data)))] = rng.choice(b'\\{}9-=;"\n\xff')
        try:
            assert read("a.mhtml", bytes(data)).text.encode()
        except DwellmarkError as error:
            assert "\n" not in str(error)


def test_several_files_are_named_and_a_bad_one_loses_no_other(tmp_path):
    (tmp_path / "a.txt").write_text(LAST)
    (tmp_path / "b.jsonl").write_text('{"text": "Rye is dark."}\n{"text": "Oats are pale."}\n{"text"')

    def summarize(*arguments):
        command = [sys.executable, "-m", "dwellmark", "summarize", "--method", "paper", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    result = summarize("gone.txt", "b.jsonl", "a.txt")
    assert result.stdout == f"==> b.jsonl <==\nRye is dark.\n\nOats are pale.\n\n==> a.txt <==\n{LAST}\n"
    missing, bad = result.stderr.splitlines()
    assert (result.returncode, "gone.txt" in missing, "b.jsonl line 3" in bad) == (1, True, True)
    lines = summarize("b.jsonl", "a.txt", "--json").stdout.splitlines()
    assert [json.loads(line)["input"] for line in lines] == ["b.jsonl", "b.jsonl", "a.txt"]
    assert summarize("a.txt").stdout == f"{LAST}\n"
    assert "input" not in json.loads(summarize("a.txt", "--json").stdout)


def test_japanese_mail_keeps_its_escapes(read):
    text = "パン屋は朝早く開いて、昼までに売り切れます。" * 3
    assert read("a.txt", text.encode("iso2022_jp")).text == text


def test_mhtml_is_known_whatever_it_is_called(read):
    archive = EmailMessage()
    archive.add_related(page(GERMAN), subtype="html", cte="base64")
    assert read("a.html", archive.as_bytes()).text == GERMAN.strip()
