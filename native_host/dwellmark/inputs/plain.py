"""Plain text, in which only their shape tells headings from paragraphs."""

from dataclasses import replace

import regex

from dwellmark.text.document import Document, make_document

# One short line that opens like a title (not with a bullet, a quotation mark or a small letter) and has no
# closing punctuation.
_HEADING = regex.compile(r"[\p{Lu}\p{Lo}\d][^\n]{0,78}[\p{L}\p{M}\d)+#]")
_FINISHED = regex.compile(r"(?r)[\p{Sentence_Terminal}:][\"'”’»)\]]*$")
_MOST_HEADING_WORDS = 12
_SHORTEST_PARAGRAPH = 60  # characters


def read_plain_text(text: str, url: str = "") -> Document:
    """A heading at the very top is the title."""
    document = make_document(text, url=url)
    blocks = list(document.blocks)
    texts = [text[start:end] for start, end, *_ in blocks]
    for index in reversed(range(len(blocks) - 1)):
        line, below = texts[index], texts[index + 1]
        is_above_prose = len(below) >= max(_SHORTEST_PARAGRAPH, len(line)) and _FINISHED.search(below)
        is_title = index == 0 and blocks[1].kind == "heading"
        # After a colon or another unfinished line, it is one of a list or part of a signature.
        above = texts[index - 1] if index else ""
        is_in_list = above.endswith(":") or (index > 1 and not _FINISHED.search(above))
        is_label = _HEADING.fullmatch(line) and len(line.split()) <= _MOST_HEADING_WORDS
        if blocks[index].kind == "paragraph" and is_label and (is_above_prose or is_title) and not is_in_list:
            blocks[index] = blocks[index]._replace(kind="heading")
    return replace(document, blocks=blocks, title=texts[0] if blocks[0].kind == "heading" else "")
