"""What the words of a line or a paragraph say about its kind."""

import regex

_CLOSERS = r"[\"'”’»)\]」』）]*"
_ABBREVIATION = r"\b(?:et al|Figs?|Eqs?|Sec|Refs?|cf|vs|e\.g|i\.e|Dr|Mrs?|Prof|No)"
# The end of a sentence (FINISHED), or that or a colon (PAUSED). (?r) searches from the end of the text.
FINISHED = regex.compile(rf"(?r)(?<!{_ABBREVIATION})[.!?。！？．؟।]{_CLOSERS}(?: ?\[[\d,– -]+\]| \(\d+\))?$")
PAUSED = regex.compile(rf"(?r)(?<!{_ABBREVIATION})[.!?:。！？．：؟।]{_CLOSERS}(?: ?\[[\d,– -]+\])?$")
CAPTION = regex.compile(
    r"\[?(?i:(?:supplementary |extended data )?(?:fig\.?|figure|table|tab\.|scheme|chart|exhibit|listing"
    r"|algorithm|plate|abb\.|abbildung|tabelle|figura|tableau|tabla|рис\.|таблица|[图圖図表]|그림"
    r"|표)) ?(?:[A-Z]?[.-]?\d+(?:[.–-]\d+)*|[IVX]+\b)(?:(?P<stop>[.:：\]](?!\d)| ?[|—–] ?|$)"
    r"| (?=[\p{Lu}\p{Lo}]))"
)
LEADER = regex.compile(r"(?:[.·…] ?){6}")  # the dots that lead to a page number
BULLET = regex.compile(r"[•◦▪‣●○■□◆◇►▶➢➤✓❖·・] ?(?=\S)|[–*-] (?=\S)")
ENUMERATOR = regex.compile(
    r"(?:\d{1,2}[.)]|\(?[a-z]\)|\((?:\d{1,2}|[ivx]+)\)|\[\d{1,3}\]) (?=[\p{Lu}\p{Lo}“\"])"
)
SECTION_NUMBER = regex.compile(
    r"(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]{1,4}\.|[A-H](?:\.\d{1,2})+\.?|[A-H]\.) (?=[\p{Lu}\p{Lo}])"
)
ABSTRACT = r"a ?b ?s ?t ?r ?a ?c ?t|summary|zusammenfassung|résumé|resumen|resumo|摘 ?要|要旨|概要"
SECTION_NAME = regex.compile(
    rf"(?i){ABSTRACT}|introduction|background|objectives?|(?:materials and )?methods"
    r"|results(?: and discussion)?"
    r"|discussion|conclusions?|references|bibliography|acknowledge?ments?"
)
_WORD = regex.compile(r"(?<!\S)\p{P}?\p{Ll}[\p{L}\p{M}’'-]+\p{P}*(?!\S)")
_UNCASED = regex.compile(r"[\p{Lo}\p{M}]+")
_NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}]+")


def wordiness(text: str) -> float:
    """The share of the text that is lower-case words, or in a script without case: about 0.8 in prose."""
    share = len(_WORD.findall(text)) / (text.count(" ") + 1)
    return share if text.isascii() else max(share, sum(map(len, _UNCASED.findall(text))) / len(text))


def word_count(text: str) -> int:
    """The number of words. In a script without spaces, two characters count as one."""
    spaced = text.count(" ") + 1
    return spaced if text.isascii() else max(spaced, sum(map(len, _UNCASED.findall(text))) // 2)


def letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()
