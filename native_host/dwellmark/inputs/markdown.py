"""Markdown: CommonMark with tables and front matter."""

import regex
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.blocks import join_pieces
from dwellmark.inputs.markdown_boxes import read_boxes
from dwellmark.inputs.markdown_html import keep_mentioned_tags
from dwellmark.inputs.markup import find_pieces, parse_html
from dwellmark.text.document import Document, check_length
from dwellmark.text.formulas import TEX

MAX_DEPTH = 100  # quotations and lists; a list level counts twice
_FENCED = regex.compile(r"\s*(---|\+\+\+) *\n(.*?)\n(?:\1|\.\.\.) *(?:\n|$)", regex.DOTALL)
_KEY = regex.compile(r"""[\w.-]+(?: [a-z]+)? *[:=]|"[^"]+" *[:=]|'[^']+' *[:=]|\[[\w.\[\]-]+\] *$""")
_TITLE = regex.compile(r"^title *[:=](.*)", regex.MULTILINE)


def read_markdown(text: str) -> Document:
    check_length(text)
    title = ""
    if (front := _FENCED.match(text)) and _is_front_matter(front[2]):
        text = text[front.end() :]
        title = found[1].strip(" \"'") if (found := _TITLE.search(front[2])) else ""
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH + 1}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "formula", _keep_formula)
    read_boxes(parser)
    tokens = keep_mentioned_tags(parser, text)
    if any(token.level >= MAX_DEPTH for token in tokens):
        raise DwellmarkError(f"its lists or quotations are nested more than {MAX_DEPTH} deep", "too_large")
    tree = parse_html(f"<body>{parser.renderer.render(tokens, parser.options, {})}</body>")
    top_headings = tree.findall(".//h1")
    if not title and len(top_headings) == 1:  # badges or a notice may stand above it
        title = " ".join(top_headings[0].text_content().split())
    return join_pieces(find_pieces(tree), title=title)


def _is_front_matter(fenced: str) -> bool:
    """It opens with a key, or holds only keys, values and comments. Else it is text between two rules."""
    lines = fenced.split("\n")
    unindented = [line for line in lines if line and line[0] not in " \t#-]}"]
    return bool(_KEY.match(lines[0]) or (unindented and all(map(_KEY.match, unindented))))


def _keep_formula(state: StateInline, silent: bool) -> bool:
    """As it is written: its stars, underscores and backslashes are not Markdown."""
    if not (formula := TEX.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += formula[0]
    state.pos = formula.end()
    return True
