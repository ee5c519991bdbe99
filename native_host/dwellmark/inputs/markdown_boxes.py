"""Warning boxes in Markdown, as GitHub, MkDocs and Docusaurus write them. Each becomes plain paragraphs."""

import regex
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

_ALERT = regex.compile(r"\[!(\p{L}+)\][+-]? *(.*)")
_FENCE = regex.compile(r":{3,}+ *+(?:\{?\.?(\p{L}[\w-]*+)\}?)?\[?(.*?)\]?")
_INDENTED = regex.compile(r"(?:!!!|\?\?\?\+?) ++(\p{L}[\w-]*+)[\w -]*+(?:\"(.*)\")?")
_INDENT = 4


def read_boxes(parser: MarkdownIt) -> None:
    parser.block.ruler.before("fence", "box", _box, {"alt": ["paragraph"]})


def _box(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """The box's title, or else its sort, stays as a paragraph in bold."""
    start, end = state.bMarks[line] + state.tShift[line], state.eMarks[line]
    if state.src[start : start + 2] not in ("[!", "::", "!!", "??") or state.is_code_block(line):
        return False
    text = state.src[start:end].rstrip()
    alert = _ALERT.fullmatch(text) if state.parentType == "blockquote" else None
    indented = _INDENTED.fullmatch(text)
    if not (opening := alert or indented or _FENCE.fullmatch(text)):
        return False
    if silent:
        return True
    if label := (opening[2] or "").strip() or (opening[1] or "").capitalize():
        state.push("paragraph_open", "p", 1)
        inline = state.push("inline", "", 0)
        inline.content, inline.children = f"**{label}**", []
        state.push("paragraph_close", "p", -1)
    state.line = line + 1
    if indented:  # CommonMark would take its content for code
        state.blkIndent += _INDENT
        state.md.block.tokenize(state, line + 1, end_line)
        state.blkIndent -= _INDENT
    return True
