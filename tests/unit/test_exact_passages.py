"""Exponents and emoji in HTML files, and code and TeX in the notes."""

import pytest
from markdown_it import MarkdownIt

from dwellmark.inputs.webpage import read_webpage
from dwellmark.library.notes.text import quote_lines
from dwellmark.wire.library import Kept
from support.articles import TOWN_NEWS, article_html
from support.scripts import SCRIPTS

CODE = 'import os\n\nfor sample in samples:\n    if sample["p"] > 0.1:\n\n        flag(sample)\nprint("```")'


def quoted(text):
    fields = dict.fromkeys(Kept.__struct_fields__, "") | {"text": text}
    return "\n".join(quote_lines(Kept(**fields)))


def test_scripts_and_emoji_of_an_html_file_stay():
    sentence = "The report gave {} as its main finding."
    more = "".join(f"<p>{sentence.format(markup)}</p>" for markup in SCRIPTS)
    document, _ = read_webpage(article_html(TOWN_NEWS).replace("</article>", f"{more}</article>"))
    assert document.text.split("\n\n")[-len(SCRIPTS) :] == list(map(sentence.format, SCRIPTS.values()))


@pytest.mark.parametrize("code", [CODE, "    x = 1\n\ty = 2", "a {\n  color: red;\n}", "on:\n  push: true"])
def test_code_is_fenced_between_its_prose(code):
    tokens = MarkdownIt().parse(quoted(f"We ran *this*:\n\n{code}\n\nIt worked."))
    shown = [(token.type, token.content) for token in tokens if token.content]
    assert shown == [("inline", r"We ran \*this\*:"), ("fence", f"{code}\n"), ("inline", "It worked.")]


@pytest.mark.parametrize(
    "text",
    ["The otters float\n      on their backs.", "Roses are red,\nviolets blue;", "if (a) {\n  <% b %>\n}"],
)
def test_prose_and_templates_are_not_fenced(text):
    assert "```" not in quoted(text) and "<" not in quoted(text)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (r"So $t_1 = \frac{a}{b}$ *holds*.", r"So $t_1 = \frac{a}{b}$ \*holds\*."),
        ("From $5 to $10.", r"From \$5 to \$10."),
        ("$![a](b)<i>{{c}}$", "$![a] (b)< i>{ {c}}$"),
        ("$a #tag$", r"\$a \#tag\$"),
    ],
)
def test_tex_stays_tex_and_can_do_nothing_else(text, written):
    assert quoted(text) == f"> {written}"
