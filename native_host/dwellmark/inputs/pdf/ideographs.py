"""Maps CJK radicals and compatibility forms to ordinary ideographs. Fonts often name the wrong twin."""

import unicodedata

import regex

LOOKALIKES = r"\u2e80-\u2fd5\u3038-\u303a\u31d0\uf900-\ufaff"  # for a character class
# Lookalikes that NFKC leaves alone, each followed by its Equivalent_Unified_Ideograph in the Unicode
# Standard.
_PAIRS = (
    "⺁厂 ⺂乛 ⺃乚 ⺄乙 ⺅亻 ⺆冂 ⺈刀 ⺉刂 ⺊卜 ⺋㔾 ⺌小 ⺍小 ⺎兀 ⺏尣 ⺐尢 ⺒巳 ⺓幺 ⺔彑 "
    "⺕彐 ⺖忄 ⺗心 ⺘扌 ⺙攵 ⺛旡 ⺜日 ⺝月 ⺞歺 ⺠民 ⺡氵 ⺢氺 ⺣灬 ⺤爫 ⺥爫 ⺦丬 ⺧牛 ⺨犭 "
    "⺩王 ⺫目 ⺬示 ⺭礻 ⺯糹 ⺰纟 ⺱罓 ⺲罒 ⺳㓁 ⺴冗 ⺶羊 ⺹耂 ⺺肀 ⺻聿 ⺼肉 ⺾艹 ⺿艹 ⻀艹 "
    "⻁虎 ⻂衤 ⻃覀 ⻄西 ⻅见 ⻆角 ⻈讠 ⻉贝 ⻋车 ⻌辶 ⻍辶 ⻎辶 ⻏邑 ⻐钅 ⻑長 ⻒镸 ⻓长 ⻔门 "
    "⻖阝 ⻗雨 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻟飠 ⻠饣 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 "
    "⻪黾 ⻫斉 ⻬齐 ⻭歯 ⻮齿 ⻯竜 ⻰龙 ⻱龜 ⻲亀 "
    "㇐一"
)
_ORDINARY = {pair[0]: pair[1] for pair in _PAIRS.split()}
# Normalisation gives the traditional shape of a radical, which these scripts no longer use.
_JAPANESE = {"戶": "戸", "黑": "黒", "黃": "黄", "靑": "青"}
_SIMPLIFIED = {"戶": "户", "黃": "黄", "靑": "青"}
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")


def ordinary(lookalike: str, line: str) -> str:
    plain = _ORDINARY.get(lookalike) or unicodedata.normalize("NFKC", lookalike)
    if plain not in _JAPANESE:
        return plain
    if _KANA.search(line):
        return _JAPANESE[plain]
    is_simplified = len(line.encode("gb2312", "ignore")) >= len(line.encode("big5", "ignore"))
    return _SIMPLIFIED.get(plain, plain) if is_simplified else plain
