"""Whether the word before a full stop is an abbreviation, by lists and by its shape."""

from functools import cache, lru_cache

import regex

from dwellmark.text.languages import frequency

# Abbreviations such as "Dr." that precede a name or number, and so end no sentence. An entry with a capital
# matches only with it. These fill gaps in the lists of sentencex, the sentence splitter.
_LEADING_ANYWHERE = """
    Fig Figs Eq Eqs Eqn Eqns Sec Secs Ref Refs Tab Thm Alg Abb Abs cf vs resp approx e.g i.e w.r.t vgl avda
    dr prof Mr Mrs
"""
# The names of the Latin letters, which are how Hindi, Marathi and Nepali write initials.
_DEVANAGARI_INITIALS = """
    ए बी सी डी ई एफ एफ़ जी एच आई आय जे के एल एम एन ओ पी क्यू आर एस टी यू वी व्ही डब्ल्यू डब्लू एक्स वाई वाय जेड ज़ेड
"""
_LEADING = {
    "en": "Ms Messrs Assoc Asst Atty Fr Hon Insp Pres Rev Supt Vol Vols Sect viz incl excl esp",
    "de": """bspw bzw bzgl ca ggf evtl inkl exkl zzgl sog insb insbes ehem geb gem lt einschl ggü zw allg
        urspr engl frz lat griech ital dt Hr Fr Nr Bd Kap Anm Hrsg Dipl Ing Fa z.B d.h v.a i.d.R z.T""",
    "nl": """mevr mw dhr mej mr drs ir ing ds bijv bv zgn ca nr blz ong evt incl excl afb vnl o.a d.d m.b.t
        t.o.v i.p.v d.w.z o.l.v m.n""",
    "fr": "MM Mme Mlle Pr Mgr St Ste env av apr bd éd chap",
    "es": "sr sra srta sres dra dña lic ing av pág núm aprox ej gral Sto Sta",
    "pt": "sr sra srta dra profa eng Cel Pe av pág aprox exmo exma Sto Sta",
    "it": "sig sigg sig.ra dott dott.ssa prof.ssa avv ing arch geom on pag cfr ca",
    "ca": "sr sra dra av pàg núm aprox",
    "ro": "dl dna dra ing str bd nr jud aprox",
    "pl": "ul al pl np tzw tj tzn m.in św ks inż mgr hab gen dyr płk woj godz ds ws pt ang",
    "cs": "např tzv tj tzn mj popř pí ul nám sv doc ing Mgr Bc MUDr JUDr PhDr RNDr str č",
    "sk": "napr tzv tj ul nám sv doc ing Mgr Bc MUDr JUDr PhDr RNDr str č",
    "sl": "npr oz t.i dipl mag sv ul št",
    "hr": "npr tzv tj gđa dipl ing sv ul br",
    "hu": "pl kb ún ill id ifj özv ld",
    "sv": "t.ex bl.a s.k dvs d.v.s ca fr.o.m t.o.m p.g.a pga jfr nr kl",
    "da": "f.eks bl.a dvs ca pga jf hhv inkl ekskl evt vedr nr kl hr",
    "nb": "f.eks bl.a dvs ca pga jf hhv inkl ekskl evt vedr nr kl",
    "fi": "esim ns n ks vrt klo",
    "tr": "doç yrd öğr Gör uzm Op Av sn hz bkz örn müh Mah Cad Sok Alb Org",
    "az": "dos akad məs küç",
    "id": "bpk sdr Ir drs hj jl kec kab No",
    "vi": "GS PGS TS ThS BS TP",
    "ru": """ул пер просп пл наб пос дер оз акад проф доц тов св напр англ лат греч франц ср табл
        т.е т.к т.н""",
    "uk": "вул пров просп пл ім акад проф доц св напр англ лат див табл",
    "bg": "ул бул пл гр проф доц акад инж св напр т.нар",
    "el": "κ κα δρ καθ αγ οδ λεωφ βλ π.χ δηλ σελ",
    "hi": "डॉ डा प्रो पं मो स्व",
    "mr": "डॉ प्रा श्री सौ",
    "bn": "ড ডা মো",
    "ar": "د أ أ.د",
}
_LEADING["no"] = _LEADING["nn"] = _LEADING["nb"]
# These may also end a sentence, or are words too.
_DOUBTFUL = {
    "en": "Inc Corp Co Bros Ave Univ Dept Calif App ch vol sec",
    "de": "Mio Tel Aufl Abt Co max mind",
    "nl": "enz art afd prov gem",
    "fr": "art vol hab Me",
    "es": "ud uds art vol cap",
    "it": "ecc art vol cap",
    "pl": "im ok art tys proc red",
    "ru": "им обл руб коп тыс рис ред изд нем гос зам ген",
    "uk": "обл тис рис ред",
}
# Languages that write "3." for "third".
_ORDINAL_DOT = frozenset("az bs cs da et fi hr hu is lv nb nn no pl sk sl sr tr".split())  # noqa: SIM905
_CONSONANT = "[bcdfghjklmnpqrstvwxzбвгджзклмнпрстфхцчшщ]"
_DOTTED = regex.compile(r"(?:\p{L}\p{M}*\p{Ll}?\.)+\p{L}\p{M}*")  # a.m., U.S., Ph.D.
_TITLE = regex.compile(rf"(?!Hm)(?=\p{{Lu}})(?i:{_CONSONANT}){_CONSONANT}{{1,5}}")  # Sgt., Cmdr.
_CLIPPED = regex.compile(rf"{_CONSONANT}{{2,6}}|[\p{{Ll}}\p{{Lu}}\p{{Arabic}}]|\p{{Thai}}{{1,4}}")
# Adjective endings that writers may cut off any word, as in "europ." for "europäisch".
_FULL_ENDINGS = {"de": ("isch", "äisch", "anisch", "olisch", "lich")}
_COMMON = 3e-6  # share of running text


@lru_cache(maxsize=5000)
def is_leading(word: str, lang: str) -> bool:
    """Whether it is an abbreviation that never ends a sentence. `word` lacks its last full stop."""
    if _listed(_DEVANAGARI_INITIALS).issuperset(word.split(".")):
        return True
    return word in _listed(f"{_LEADING_ANYWHERE} {_LEADING.get(lang, '')}")


@lru_cache(maxsize=5000)
def may_be_abbreviation(word: str, lang: str) -> bool:
    if word in _listed(_DOUBTFUL.get(lang, "")) or _DOTTED.fullmatch(word) or _TITLE.fullmatch(word):
        return True
    if word.isdigit():
        return len(word) <= 2 and lang in _ORDINAL_DOT
    if word.islower() and frequency(word, lang) < _COMMON:
        full_forms = (f"{word}{ending}e" for ending in _FULL_ENDINGS.get(lang, ()))
        if any(frequency(form, lang) >= _COMMON for form in full_forms):  # europ., amerik.
            return True
    return lang != "en" and bool(_CLIPPED.fullmatch(word))  # in English these are mostly units and file types


@cache
def _listed(words: str) -> frozenset[str]:
    return frozenset(form for word in words.split() for form in (word, word[0].upper() + word[1:]))
