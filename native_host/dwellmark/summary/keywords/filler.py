"""Closed classes of words that name no subject, although their forms are like a noun's."""

from functools import cache

# Fragments of web addresses, code and units, which turn up on pages in any language.
_ADDRESSES = "com org net edu gov www http https href src url htm jpg jpeg png gif svg co io uri utm"
_CODE = """
    arg args argv attr bool btn buf cfg char cmd config const ctx def dev dir div dst elem elif enum env err
    expr fmt fn foo func idx impl init int len lib msg mut nil null num obj opt param params pkg println
    printf ptr req res ret self src std stderr stdin stdout str struct tmp usr val var vec void baz
"""
_UNITS = "cm mm km kg mg lb lbs oz ft mph tsp tbsp kb mb gb px ms pm hr min sec"

_ENGLISH = {
    "dates": """
        monday tuesday wednesday thursday friday saturday sunday january february march april june july august
        september october november december jan apr jun jul aug nov dec today tomorrow yesterday tonight
        morning afternoon evening night weekend weekday minute hour day week month year decade century moment
        period
    """,
    "amounts": """
        two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty dozen
        hundred thousand million billion trillion half quarter first second third fourth fifth percent cent
        couple pair lot bit plenty amount total majority multiple various numerous inch tablespoon teaspoon
    """,
    "adverbs and links": """
        meanwhile moreover furthermore nevertheless nonetheless otherwise anyway besides hence thereby whereby
        despite unlike versus via plus amid amongst beyond behind beside alongside throughout inside outside
        ahead ago away apart aside together alone maybe sometimes somewhat somehow somewhere anywhere
        everywhere elsewhere nowhere anymore anybody everybody nobody somebody none whenever wherever whoever
        aka ii iii whichever whilst twice soon forever afterwards regardless overall upfront according okay ok
        yeah oh hey hi hello please thanks sorry eg ie et al vs mr mrs ms dr st th ll ve re de la non pre anti
        multi sub semi per mid ex un
    """,
    "verbs without -ed": """
        become begin bend bet bind bite blow break bring build buy catch choose come cut deal dig draw drive
        eat fall feed feel fight find fly forget forgive give go grow hang hear hide hit hold hurt keep know
        lay lead leave lend lie lose make mean meet overcome pay put quit read ride rise run say see seek sell
        send set shake shoot show shut sing sit speak spend spin split spread stand steal stick strike swear
        take teach tear tell think throw undergo understand undertake upset wake wear win withdraw write
    """,
    "verbs that are seldom in the past tense": """
        breathe delve depend encompass ensure follow imagine linger mitigate navigate remember rewrite strive
        suit tackle tend welcome
    """,
    "adjectives without -ly": """
        difficult true false single far near past future smart weird tiny empty plain sheer grand ideal fun
        lower middle front following everyday versatile stunning professional individual truly badly newly
        able big small little large long tall old young good bad top main extra prior previous upper inner
        outer super okay due worth aware ready unique available free key major minor senior junior former
        latter entire whole simple complex standard average modern favorite favourite awesome amazing
        interesting exciting ongoing upcoming underlying outstanding online offline
    """,
    "nouns for anything": """
        ability advantage approach area article aspect author basis beginning benefit case category chance
        chapter choice click comment concept condition content context detail difference effect effort element
        example fact factor faq feature figure form goal guide idea image importance information input
        instance introduction issue item kind level link list matter method note number object opportunity
        option output overview page part people person photo piece place point possibility post problem
        process purpose question range reason requirement result role scenario section sense side situation
        size solution sort source step stuff subject summary system task term thing thought tip tool topic
        type usage user value variety version way conclusion default difficulty outcome focus challenge means
        course impact insight perspective takeaway folk rest aim info response recommendation suggestion
        statement
    """,
}
_DATES = {
    "de": """montag dienstag mittwoch donnerstag freitag samstag sonntag januar februar märz april mai juni
        juli august september oktober november dezember gestern woche monat stunde minute prozent million""",
    "fr": """lundi mardi mercredi jeudi vendredi samedi dimanche janvier février mars avril mai juin juillet
        août septembre octobre novembre décembre hier demain semaine mois année heure minute million""",
    "es": """lunes martes miércoles jueves viernes sábado domingo enero febrero marzo abril mayo junio julio
        agosto septiembre octubre noviembre diciembre ayer mañana semana mes año hora minuto millón""",
}


@cache
def filler_words(lang: str) -> frozenset[str]:
    own = " ".join(_ENGLISH.values()) if lang == "en" else _DATES.get(lang, "")
    return frozenset(f"{_ADDRESSES} {_CODE} {_UNITS} {own}".split())


def is_never_in_a_phrase(lemma: str, lang: str) -> bool:
    """Whether the word rules out any phrase that holds it. Other filler does not: "operating system"."""
    return lemma in _outside_phrases(lang)


@cache
def _outside_phrases(lang: str) -> frozenset[str]:
    kinds = ("dates", "amounts", "adverbs and links")
    own = " ".join(_ENGLISH[kind] for kind in kinds) if lang == "en" else _DATES.get(lang, "")
    return frozenset(f"{_ADDRESSES} {_CODE} {_UNITS} {own}".split())
