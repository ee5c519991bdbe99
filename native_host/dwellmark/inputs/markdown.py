"""Markdown: CommonMark with tables, front matter, and the warning boxes of GitHub, MkDocs and Docusaurus."""

import tomllib
from collections.abc import Sequence
from contextlib import suppress
from html import escape

import regex
import yaml
from lxml.html.defs import empty_tags
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.container import container_plugin

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.blocks import join_pieces
from dwellmark.inputs.markup import find_pieces, parse_html
from dwellmark.text.document import Document, check_length
from dwellmark.text.formulas import TEX

MAX_DEPTH = 100  # quotations and lists; a list level counts twice
_FRONT_MATTER = regex.compile(r"(?s)\s*(---|\+\+\+) *\n(.*?)\n(?:\1|\.\.\.) *(?:\n|$)")
_OPENING = regex.compile(r"<(!--|[a-zA-Z][\w-]*+)(\s*+>)?")  # group 2: the tag has no attributes
_END = regex.compile(r"</([a-zA-Z][\w-]*+)\s*+>|-->")
# An HTML parser takes all that follows one of these, up to its end, for its content.
_RAW_TEXT = {"script", "style", "title", "textarea", "iframe", "xmp", "noembed", "noframes", "!--"}
_NEEDS_NO_END = {*empty_tags, "p", "li", "dt", "dd", "tr", "td", "th"}


def read_markdown(text: str) -> Document:
    check_length(text)
    title, text = _split_front_matter(text)
    options = {"maxNesting": MAX_DEPTH + 1, "alerts": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).use(admon_plugin)
    parser.use(container_plugin, "box", validate=lambda *_: True, render=_box_label)
    parser.inline.ruler.before("escape", "formula", _keep_formula)
    tokens = parser.parse(text)
    if any(token.level >= MAX_DEPTH for token in tokens):
        raise DwellmarkError(f"its lists or quotations are nested more than {MAX_DEPTH} deep", "too_large")
    _escape_mentioned_tags(tokens)
    tree = parse_html(f"<body>{parser.renderer.render(tokens, parser.options, {})}</body>")
    top_headings = tree.findall(".//h1")
    if not title and len(top_headings) == 1:  # badges or a notice may stand above it
        title = " ".join(top_headings[0].text_content().split())
    return join_pieces(find_pieces(tree), title=title)


def _split_front_matter(text: str) -> tuple[str, str]:
    """Its title, and the text below it. What is no YAML or TOML mapping is text between two rules."""
    if front := _FRONT_MATTER.match(text):
        with suppress(yaml.YAMLError, ValueError, RecursionError):
            fields = yaml.load(front[2], yaml.BaseLoader) if front[1] == "---" else tomllib.loads(front[2])
            if isinstance(fields, dict):
                title = fields.get("title")
                return " ".join(title.split()) if isinstance(title, str) else "", text[front.end() :]
    return "", text


def _box_label(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    """Of ":::tip Keep it warm" the title, or without one the sort."""
    sort, _gap, title = tokens[index].info.strip().replace("[", " ").rstrip("]").partition(" ")
    return f"<p>{escape(title or sort.strip('{.}').capitalize())}</p>"


def _keep_formula(state: StateInline, silent: bool) -> bool:
    """As it is written: its stars, underscores and backslashes are not Markdown."""
    if not (formula := TEX.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += formula[0]
    state.pos = formula.end()
    return True


def _escape_mentioned_tags(tokens: Sequence[Token]) -> None:
    """A tag that never ends, as in "never paste a <script> tag", would vanish or swallow the text below."""
    markup = [each for token in tokens for each in token.children or [token] if each.type.startswith("html")]
    ended = _NEEDS_NO_END.union(*(_last_ends(token.content) for token in markup))
    for token in markup:
        if (end := _END.fullmatch(token.content)) and end[1] in _RAW_TEXT:  # its opening was another token
            token.type = "text"
        else:
            token.content = _with_mentions_escaped(token.content, ended)


def _with_mentions_escaped(markup: str, ended_anywhere: set[str]) -> str:
    ends = _last_ends(markup)

    def written(tag: regex.Match[str]) -> str:
        name = tag[1].lower()
        if name in _RAW_TEXT:
            return tag[0] if ends.get(name, 0) > tag.start() else escape(tag[0])
        is_mentioned = name == "plaintext" or (tag[2] and name not in ended_anywhere)  # nothing ends that one
        return escape(tag[0]) if is_mentioned else tag[0]

    return _OPENING.sub(written, markup)


def _last_ends(markup: str) -> dict[str, int]:
    return {(end[1] or "!--").lower(): end.start() for end in _END.finditer(markup)}
