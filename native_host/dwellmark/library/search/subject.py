"""Checks that an answer from the library is on the subject of the page where the question was asked.

Such a question often leaves its subject out, as in "how much does it cost?".
"""

import regex

from dwellmark.addresses import parse_address
from dwellmark.library.articles import Source
from dwellmark.library.search.shortlist import Stored, weights_of
from dwellmark.library.search.terms import Query, has_word, parse_query, terms_of

# How rare a word must be to name a subject, on the scale of `weights_of`.
_NAME = 3.7  # two in a million, as "otter" or a product's name
_TOPIC = 2.0  # a hundred in a million, as "coffee"
# Words that refer to the page. The dummy "it" of "how long does it take to boil an egg" is excluded.
_POINTS_AT_THE_PAGE = regex.compile(
    r"(?i)\b(?:it(?!.* to \w)|its|this|these|they|them|their|he|his|she|her|here|the author"
    r"|dies\w*|hier|cela|ça|ici|est[ao]s?|es[ao]s?)\b|它|这|這|これ|それ|この|その"
)


def shares_subject(stored: Stored, question: str, page: Source) -> bool:
    """Whether the page's title or the question itself names what the stored text is about."""
    lang, site = stored.query.lang, parse_address(page.url).site
    in_title = terms_of(stored.title, lang)
    anywhere = in_title | terms_of(stored.text, lang)
    # Titles often end in the name of their site.
    title = " ".join(word for word in page.title.split() if word.lower() not in site.split("."))
    if _has_any(anywhere, parse_query(title, lang), _NAME):
        return True
    is_named = _has_any(anywhere, stored.query, _NAME) or _has_any(in_title, stored.query, _TOPIC)
    return is_named and not _POINTS_AT_THE_PAGE.search(question)


def _has_any(terms: set[int], query: Query, least_weight: float) -> bool:
    weighed = zip(query.words, weights_of(query), query.forms, strict=True)
    return any(
        weight >= least_weight and form.isalpha() and has_word(terms, word) for word, weight, form in weighed
    )
