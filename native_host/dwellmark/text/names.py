"""Names that only their capitals tell from a common word: "LED" is not "led", nor "IT" "it"."""

import regex

_ACRONYM = regex.compile(r"(\p{Lu}{2,4})(?:s|['’]s)?")
_NEARBY = 20  # characters either side

# Other stop words in capitals are emphasis. These keep their capitals as lemmas, so that they are not taken
# for the stop word when shown or looked up. Each has an estimate of its share of English text.
NAME_SHARES = {"US": 3e-4, "IT": 3e-5, "WHO": 1e-5, "Go": 3e-6, "C": 3e-5, "R": 5e-6}
# With its capital this is nearly always the name, even where it opens a sentence.
_PLURAL_NAME = regex.compile(r"(Windows)(?:['’]s)?")
# After a comma or a word in lower case, so not opening a sentence nor in a title; and not "R&D" or "C. S.".
_MID_SENTENCE = regex.compile(r"(?<=\b\p{Ll}+ |, )\w+(?![&/-]|\. \p{Lu}\.)")


def may_be_name(written: str) -> bool:
    return written in NAME_SHARES or bool(_ACRONYM.fullmatch(written) or _PLURAL_NAME.fullmatch(written))


def name_at(text: str, start: int, written: str) -> str:
    """For a word that `may_be_name`: the name, or "" where its place explains the capitals."""
    if plural := _PLURAL_NAME.fullmatch(written):
        return plural[1]
    if not (acronym := _ACRONYM.fullmatch(written)):
        return written if _MID_SENTENCE.match(text, start) else ""
    before = text[max(0, start - _NEARBY) : start].rpartition("\n")[2]
    after = text[start : start + len(written) + _NEARBY].partition("\n")[0]
    return "" if (before + after).isupper() else acronym[1]
