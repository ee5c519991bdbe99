"""Lower case, which in Turkish and Azeri pairs I with ı, and İ with i."""

from dwellmark.text.languages import frequencies, frequency

DOTLESS = ("tr", "az")
# A short, common Turkish word may match an English one by chance: "SIR" is "sır", not "sir".
_SHORT, _COMMON = 5, 1e-5  # letters; share of Turkish text


def lower(word: str, lang: str) -> str:
    plain = word.lower().replace("i\u0307", "i")
    if lang not in DOTLESS or "I" not in word:
        return plain
    native = word.replace("I\u0307", "i").replace("İ", "i").replace("I", "ı").lower()
    # "Instagram" and "API" keep their own spelling, also before an ending such as "'da".
    stem, apostrophe, ending = native.partition("'")
    foreign = plain[: len(stem)]
    if foreign in frequencies("en") and (len(stem) > _SHORT or frequency(stem, "tr") < _COMMON):
        return foreign + apostrophe + ending
    return native


def without_dots(text: str) -> str:
    """Folds the dotted and dotless i together, to match lower-case text of an unknown language."""
    return text.replace("i\u0307", "i").replace("ı", "i")
