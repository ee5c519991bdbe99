"""Names that only their capitals tell from a common word: "LED" is not "led", nor "IT" "it"."""

import regex

_ACRONYM = regex.compile(r"(\p{Lu}{2,4})(?:s|['’]s)?")
_NEARBY = 20  # characters either side

# Stop words that are names when capitalised, each with its estimated share of English text. Their lemmas keep
# the capitals, to tell them from the stop word. Any other stop word in capitals is only emphasis.
NAME_SHARES = {"US": 3e-4, "IT": 3e-5, "WHO": 1e-5, "Go": 3e-6, "C": 3e-5, "R": 5e-6}
# With its capital this is nearly always the name, even where it opens a sentence.
_PLURAL_NAME = regex.compile(r"(Windows)(?:['’]s)?")
# A word after a comma or a lower-case word, so neither opening a sentence nor in a title. Not "R&D" or "C.
# S.".
_MID_SENTENCE = regex.compile(r"(?<=\b\p{Ll}+ |, )\w+(?![&/-]|\. \p{Lu}\.)")


def may_be_name(written: str) -> bool:
    return written in NAME_SHARES or bool(_ACRONYM.fullmatch(written) or _PLURAL_NAME.fullmatch(written))


def name_at(text: str, start: int, written: str) -> str:
    """The name that a `may_be_name` word stands for, or "" if its place explains the capitals."""
    if plural := _PLURAL_NAME.fullmatch(written):
        return plural[1]
    if not (acronym := _ACRONYM.fullmatch(written)):
        return written if _MID_SENTENCE.match(text, start) else ""
    before = text[max(0, start - _NEARBY) : start].rpartition("\n")[2]
    after = text[start : start + len(written) + _NEARBY].partition("\n")[0]
    return "" if (before + after).isupper() else acronym[1]
