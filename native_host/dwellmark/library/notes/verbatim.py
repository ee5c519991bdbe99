"""What a note leaves unescaped, since escapes would spoil it: a passage's code, and its TeX."""

import re
from collections.abc import Iterator
from itertools import groupby

_CODE_LINE = re.compile(
    r"[{}(\[]\s*$|\);\s*$|^\s*[)\]}]|^\s*</?[a-z][^<>]*>|\w\([^()]*\)+[;:]?$"
    r"| [-+*/:]?= .*[^.?!]$| --?[a-z]+\b(?!.*\.$)"
    r"|^\s*(?:\$ |>>> |//|#include|#!|@\w+$|import [\w.{*]|from [\w.]+ import |(?:SELECT|FROM|WHERE) )"
    r"|^\s*(?:def|class|if|elif|else|for|while|with|try|except)\b.*:$|^\s*[a-z_-]+:(?: \S+)?$"
)
_LONGEST_LINE = 300  # characters; a longer one is prose
# Template plug-ins run what follows this even inside a code fence, so such text is escaped as prose.
_TEMPLATE = "<%"
# Character pairs that start a link, tag, macro or property in editors without TeX. A space between them
# defuses them, and TeX ignores it.
_PAIRS = re.compile(r"([\[{(:=%])(?=\1)|\[(?=[!:])|\](?=[(\[:])|<(?=\S)|&(?=#?\w+;)")
_NOT_IN_TEX = re.compile(r"`|(?<!\\)#")


def code_and_prose(text: str) -> Iterator[tuple[bool, str]]:
    """Splits text into (is_code, part) pairs. A passage has no markup, so code is guessed from its look."""
    for is_code, paragraphs in groupby(text.split("\n\n"), _looks_like_code):
        part = "\n\n".join(paragraphs)
        is_sure = _signs_in(part) > 1 or ("\n" in part.strip() and _is_indented(part))
        yield is_code and is_sure and _TEMPLATE not in part, part


def fenced(lines: list[str]) -> list[str]:
    longest = max(map(len, re.findall("`+", "\n".join(lines))), default=0)
    fence = "`" * max(3, longest + 1)
    return [fence, *lines, fence]


def harmless_tex(formula: str) -> str | None:
    """The formula made safe to write unescaped, or None if it has to be escaped like any text."""
    is_drawn = formula.startswith("$") and not _NOT_IN_TEX.search(formula)
    return _PAIRS.sub(r"\g<0> ", formula) if is_drawn else None


def _looks_like_code(paragraph: str) -> bool:
    signs = _signs_in(paragraph)
    # Indentation alone is no sign: prose from another program may have that of the page's source.
    return signs > 0 and (_is_indented(paragraph) or 2 * signs >= len(paragraph.splitlines()))


def _signs_in(text: str) -> int:
    return sum(len(line) <= _LONGEST_LINE and bool(_CODE_LINE.search(line)) for line in text.splitlines())


def _is_indented(text: str) -> bool:
    return any(line.startswith(("  ", "\t")) for line in text.splitlines())
