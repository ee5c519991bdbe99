"""English dictionary forms, where simplemma's dictionary gives none, a wrong one, or another word's."""

import regex

from dwellmark.text.languages import frequency

_OWN_WORD_RATIO = 7  # a form this many times as common as its supposed lemma is a word of its own
# From this ratio the lemma is taken for an error; "united" must stay below it, or become "unit".
_SLIP_RATIO = 40
_VERB_ENDING = regex.compile(r"(?<=\w{3})(?:ed|ing)$")

# Forms that are as often nouns or adjectives ("ground", "rose", "shot", "left") stay words of their own.
_IRREGULAR = """
    won:win felt:feel broke:break gone:go bent:bend shook:shake fled:flee worse:bad wives:wife thieves:thief
    crosses:cross
"""
IRREGULAR = dict(pair.split(":") for pair in _IRREGULAR.split())
# The dictionary takes these for forms of "be", "medium", "colon", "sling" and so on.
_OWN_WORDS = """
    ai bare cal canning cola dice elder gamer lan lighter maria media outing propeller slang sos span stranger
    wan
"""
_EXCEPTIONS = IRREGULAR | {word: word for word in _OWN_WORDS.split()}


def listed_lemma(form: str) -> str | None:
    return _EXCEPTIONS.get(form)


def checked_lemma(form: str, proposed: str) -> str:
    """The proposed lemma, unless it is much rarer than `form`: then the plain stem, or `form` itself.

    So rare a lemma is either the dictionary's error ("playe" for "playing"), which the stem mends, or another
    word ("wale" for "Wales").
    """
    candidates = [proposed]
    is_slip = frequency(proposed, "en") * _SLIP_RATIO < frequency(form, "en")
    if is_slip and (stem := _VERB_ENDING.sub("", form)) != form:
        candidates += [stem, stem[:-1] if stem[-1] == stem[-2] else stem + "e"]
    least = frequency(form, "en") / _OWN_WORD_RATIO
    return next((lemma for lemma in candidates if frequency(lemma, "en") >= least), form)
