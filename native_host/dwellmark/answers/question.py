"""What can be told from the typed text alone: whether it is a question, and what kind of answer it wants."""

import regex

from dwellmark.errors import DwellmarkError
from dwellmark.text.languages import CANDIDATES, published_stop_words
from dwellmark.text.typed import tidied
from dwellmark.wire.limits import MAX_QUERY_CHARS

# Question words by what they ask for, in English, German, French, Spanish, Italian, Portuguese, Dutch and
# Russian.
_ASKING = {
    "amount": r"how (?:many|much|long|big|large|far|fast|often|old|heavy|tall|high)"
    r"|wie ?(?:viel\w*|lange?|hoch|groß|teuer|oft|alt|schwer)|was kostet|combien|cu[aá]nt[oa]s?|quant[oaie]s?"
    r"|hoeveel|сколько",
    "time": r"when|wann|quand|cu[aá]ndo|quando|wanneer|когда",
    "cause": r"why|warum|wieso|weshalb|pourquoi|por ?qu[eéê]|perch[eé]|waarom|почему|зачем",
    "person": r"who|whom|whose|wer|wem|wen|qui|qui[eé]n(?:es)?|chi|quem|кто",
    "place": r"where|wo|woher|wohin|où|d[oó]nde|onde|waar|где",
    "way": r"how|wie|comment|c[oó]mo|hoe|как",
    "thing": r"what|whats|which|welche\w?|was|quel(?:le)?s?|qu'est|quoi|qué|cu[aá]l(?:es)?|o que|qual[ei]?"
    r"|wat|welke?|что|как(?:ой|ая|ое|ие)",
    "yes or no": r"(?:is|are|were|do|does|did|should|could|would|has|have)(?:n'?t)?"
    r"|(?:can|will) (?:i|we|you|it|they|the|this|my|an?|(?-i:\p{Ll}+)(?= \S+ \S))"
    r"|ist|sind|kann|gibt es|est-ce|peut-on|se puede",
}
# The same in Chinese, Japanese and Korean, where they may stand anywhere.
_ASKING_UNSPACED = {
    "amount": "多少|多久|多长|几个|いくら|いくつ|どのくらい|どれくらい|얼마",
    "time": "什么时候|何时|いつ|언제",
    "cause": "为什么|為什麼|なぜ|왜",
    "person": "谁|誰|누구",
    "place": "哪里|哪裡|どこ|어디",
    "way": "怎么|怎麼|如何|どうやって|어떻게",
    "thing": "什么|什麼|哪|何を|何が|とは|무엇",
    "yes or no": "吗|嗎|是否|ますか|ですか",
}
_KINDS = [regex.compile(rf"(?i)\b(?:{words})\b|{_ASKING_UNSPACED[kind]}") for kind, words in _ASKING.items()]
_QUESTION_MARK = regex.compile(r"[?？؟¿](?!\w*=)")  # but not the "?" of a URL's query
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")
_LEAD = regex.compile(r"(?i)(?:(?:and|but|so|in|on|at|for|by|to|from|with|since|until|please|tell me),? )*")
_FEWEST_WORDS = 3  # "how to" and "WHO guidelines" are topics
_SCRIPTS = ("Latin", "Cyrillic", "Greek", "Arabic", "Hebrew", "Devanagari", "Thai", "Hangul", "Han")


def checked_question(text: str) -> str:
    if len(text) > MAX_QUERY_CHARS:
        raise DwellmarkError(f"a question may have {MAX_QUERY_CHARS} characters at most", "too_large")
    if not any(map(str.isalnum, text)):
        raise DwellmarkError("the question is empty")
    return tidied(text).replace("’", "'")


def is_question(text: str) -> bool:
    """Whether the text is a question rather than a topic. People often leave out the question mark."""
    if _QUESTION_MARK.search(text):
        return True
    if _UNSPACED.search(text):
        return any(kinds_of(text))
    rest = _LEAD.sub("", text.strip().replace("’", "'"), count=1)
    words = rest.split()
    is_acronym = rest != rest.upper() and len(words[0]) > 1 and words[0].isupper()
    return len(words) >= _FEWEST_WORDS and not is_acronym and any(kind.match(rest) for kind in _KINDS)


def kinds_of(question: str) -> list[bool]:
    """A flag for each kind of answer in _ASKING. Only that of the first question word is true."""
    places = [match.start() if (match := kind.search(question)) else len(question) for kind in _KINDS]
    first = places.index(min(places)) if min(places) < len(question) else -1
    return [number == first for number in range(len(_KINDS))]


def is_foreign(question: str, lang: str, page: str) -> bool:
    """Whether the question is plainly in another script or language than `page`, a sample of the text."""
    if _script(question) != _script(page):
        return True
    return _script(page) != "Han" and _has_foreign_grammar(question, lang)


def _has_foreign_grammar(question: str, lang: str) -> bool:
    """Whether another language has clearly more of its function words."""
    words = set(regex.findall(r"\p{L}{2,}", question.lower()))
    own = len(words & published_stop_words(lang))
    return any(len(words & published_stop_words(other)) >= 2 * own + 2 for other in CANDIDATES)


def _script(text: str) -> str:
    """The text's main script. Han characters, with kana, count as five letters each."""
    counts = {name: len(regex.findall(rf"\p{{{name}}}", text)) for name in _SCRIPTS}
    counts["Han"] = 5 * (counts["Han"] + len(regex.findall(r"[\p{Hiragana}\p{Katakana}]", text)))
    return max(_SCRIPTS, key=counts.__getitem__)
