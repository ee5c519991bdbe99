"""Text that repeats an article without reacting to it: pingbacks, spam, typo reports and addresses."""

import re
from enum import IntEnum
from typing import NamedTuple

_GAP = r"\[(?:…|\.{3})\]"
# A pingback is an excerpt of the linking page, cut at both ends. A person who quotes so adds their own words.
_PINGBACK = re.compile(
    rf"\s*(?:{_GAP}(?:(?!{_GAP}).)*{_GAP}\s*\Z|(?:ping|track)back\s*(?::|from\b|by\b|\Z))", re.IGNORECASE
)
_HARD_SELL = r"viagra|cialis|payday loans?|buy (?:now|cheap)"
_PITCH = re.compile(
    rf"\b(?:{_HARD_SELL}|(?:visit|check out) my (?:web ?)?(?:site|page|blog))\b", re.IGNORECASE
)
_SUSPECT = re.compile(r"\b(?:casinos?|escorts?|backlinks?|click here)\b", re.IGNORECASE)
_TYPO = re.compile(
    r"\b(?:typos?|mis-?spel\w+|spelling|spel(?:led|t)(?! out)|gramma(?:r|tical)|apostrophe|proof-?read\w*"
    r"|missing (?:an? |the )?(?:word|comma|letter)"
    r"|(?:tipp|schreib|rechtschreib)fehler|coquille|faute de frappe"
    r"|errata|refuso|опечатк\w+)\b|\bs/[^/\n]+/[^/\n]*/|错别字|誤字"
    # A correction of one word, as in: should be "their".
    r"|\b(?:should(?:n.t)? (?:\w+ ){0,2}(?:be|read|say)|you meant?(?: to \w+)?),? "
    r"[\"“'‘*][\w'’]+[.,?]?[\"”'’*](?!\w)",
    re.IGNORECASE,
)
_LAUGH = re.compile(
    r"\b(?:lol|lmf?ao|rofl|(?:ha){2,}h?|(?:he){2,}|just kidding|that.s what she said)\b"
    r"|[😂🤣😉😜]|(?:;-?[)D]|:-?P)(?!\w)",
    re.IGNORECASE,
)
_ASSENT = re.compile(
    r"(?:\W*\b(?:i|so|very|totally|completely|absolutely|fully|strongly|couldn.t|more|with|you|this|that|too|me"
    r"|agreed?|true|exactly|indeed|yes|yep|amen|ditto|same|here|well said|spot on|thanks?|1|100)\b)++\W*",
    re.IGNORECASE,
)
# Limits on a comment's own words. A longer comment has more to say than its typo report or its laugh.
_MOST_TYPO_WORDS, _MOST_JOKE_WORDS = 35, 12
_LEAST_ON_SPELLING = 3  # matches of _TYPO from which an article is itself about spelling
_LINK = re.compile(r"https?://|\bwww\.")
_ADDRESS = re.compile(
    r"(?:\b(?:https?|ftp)://|\bwww\.|\bdoi:\s?10\.)[!#-;=?-~]+"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+"
    r"|(?<![\w.-])(?:[a-z0-9-]{1,63}\.){1,5}(?:com|org|net|edu|gov|io|[a-z]{2})/[!#-;=?-~]*",
    re.ASCII,
)
_SITE = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}\.?")
_LEAST_LETTERS = 12  # beside an address; fewer are a label, such as "Source:"


class Trust(IntEnum):
    """Which of a comment's links count. Each level includes those below it."""

    NOTHING = 0
    MARKED_QUOTATIONS = 1  # scrapers copy sentences, but do not mark them as quoted
    QUOTATIONS = 2
    EVERYTHING = 3


class Subject(NamedTuple):
    """Whether the article itself uses the words of spam or typo reports. If so, comments may too."""

    sells: bool
    is_spelling: bool

    @staticmethod
    def of(article: str) -> "Subject":
        sells = bool(_PITCH.search(article) or _SUSPECT.search(article))
        return Subject(sells, len(_TYPO.findall(article)) >= _LEAST_ON_SPELLING)


def trust_in(comment: str, own_words: str, subject: Subject) -> Trust:
    """How far a comment's links are trusted. `own_words` is the comment without its quotations."""
    count = len(own_words.split())
    if count <= _MOST_JOKE_WORDS and _LAUGH.search(own_words):
        return Trust.NOTHING
    if count <= _MOST_TYPO_WORDS and _TYPO.search(own_words) and not subject.is_spelling:
        return Trust.NOTHING
    if _PINGBACK.match(comment):
        return Trust.MARKED_QUOTATIONS
    if subject.sells:
        return Trust.EVERYTHING
    pitches, suspects = ({word.lower() for word in words.findall(comment)} for words in (_PITCH, _SUSPECT))
    signs = len(pitches) + len(suspects)
    if signs + bool(signs and _LINK.search(comment)) < 2:
        return Trust.EVERYTHING
    if pitches and (signs > 1 or re.fullmatch(_HARD_SELL, *pitches)):
        return Trust.NOTHING
    return Trust.MARKED_QUOTATIONS if pitches else Trust.QUOTATIONS


def only_agrees(own_words: str) -> bool:
    return bool(_ASSENT.fullmatch(own_words))


def without_addresses(text: str) -> str:
    """Blanks out URLs and emails, since sharing one is not quoting. Spaces keep the offsets intact."""
    if "/" not in text and "@" not in text and "www." not in text:
        return text
    return _ADDRESS.sub(lambda found: " " * len(found[0]), text)


def is_bare_address(sentence: str) -> bool:
    rest = "" if _SITE.fullmatch(sentence) else without_addresses(sentence)
    return rest != sentence and sum(map(str.isalpha, rest)) < _LEAST_LETTERS
