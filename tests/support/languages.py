"""In six languages: a page about bread, and a town's news with one sentence on bread and one on the stars."""

from typing import NamedTuple


class Sample(NamedTuple):
    lang: str
    bread: list[str]
    news: list[str]  # the fifth sentence is about bread, and the sixth about the stars
    stars: list[str]
    subjects: set[str]  # lemmas that the page about bread holds
    stop_words: set[str]  # forms that it holds

    def join(self, sentences):
        return ("" if self.lang in ("zh", "ja") else " ").join(sentences)

    @property
    def news_paragraphs(self):
        return [self.join(self.news[:3]), self.join(self.news[3:6]), self.join(self.news[6:])]


SAMPLES = {
    "English": Sample(
        "en",
        [
            "The bakers kneaded the dough at 4 a.m. and dusted the loaves with flour.",
            "“Good bread needs time,” says Dr. Hale, who has baked bread for years.",
            "Her dough rises overnight, and the ovens are lit before dawn.",
        ],
        [
            "The town council met on Monday to discuss the budget for the coming year.",
            "Mr. Ames said that the budget should pay for road repairs, e.g. on the bridge.",
            "“Will the bridge reopen by Jan. 5?” a resident asked the council.",
            "The mayor replied that the town had saved £1.5 million on street lighting.",
            "A baker sold bread from his oven and showed children how flour becomes dough.",
            "An astronomer set up a telescope and showed children the planets and a comet.",
            "A report on parking charges was put off until the next meeting.",
            "The council will vote on the budget in March.",
        ],
        [
            "Astronomers point their telescopes at a comet.",
            "The comet passes two planets, as any telescope shows.",
        ],
        {"baker", "dough", "knead", "flour", "bread", "oven"},
        {"the", "and", "with", "who"},
    ),
    "German": Sample(
        "de",
        [
            "Seit dem 19. Jahrhundert kneten die Bäcker den Teig mit Mehl, Wasser u. a. Zutaten.",
            "„Gute Brote brauchen Zeit“, sagt Dr. Weiß, die ca. 200 Brote am Tag backt.",
            "Der Teig ruht über Nacht, und die Öfen werden vor dem Morgen geheizt.",
        ],
        [
            "Der Stadtrat beriet am 3. Mai in seiner 12. Sitzung über den Haushalt der Stadt.",
            "Prof. Müller will aus dem Haushalt z. B. die Brücke bzw. die Straßen sanieren.",
            "„Wird die Brücke bis zum 1. Advent fertig?“, fragte ein Bürger den Stadtrat.",
            "Laut Bürgermeister sparte die Stadt 1,5 Mio. Euro bei der Beleuchtung.",
            "Ein Bäcker verkaufte Brot aus dem Ofen und zeigte Kindern, wie aus Mehl Teig wird.",
            "Ein Astronom stellte ein Teleskop auf und zeigte Kindern Planeten und einen Kometen.",
            "Der Bericht über die Parkgebühren folgt erst im Jahr 2027.",
            "Über den Haushalt stimmt der Stadtrat im März ab.",
        ],
        [
            "Astronomen richten ihre Teleskope auf den Kometen.",
            "Der Komet passiert zwei Planeten, wie jedes Teleskop belegt.",
        ],
        {"bäcker", "teig", "mehl", "brot", "ofen", "wasser"},
        {"die", "und", "über", "werden"},
    ),
    "French": Sample(
        "fr",
        [
            "Les boulangers pétrissent la pâte avec de la farine et de l’eau dès l’aube.",
            "«\u00a0Les bons pains demandent du temps\u202f!\u00a0» affirme Mme Roux.",
            "Sa pâte repose jusqu’au matin, puis les pains cuisent dans les fours.",
        ],
        [
            "Le conseil municipal s’est réuni lundi pour débattre du budget de la ville.",
            "Selon M. Dupont, le budget doit financer le pont, les routes, etc. avant l’hiver.",
            "Un habitant a demandé au conseil\u00a0: «\u00a0Le pont rouvrira-t-il en janvier\u202f?\u00a0»",
            "Le maire a répondu que la ville avait économisé 1,5 million d’euros sur l’éclairage\u202f!",
            "Un boulanger a vendu le pain de son four et montré comment la farine devient pâte.",
            "Un astronome a installé un télescope et montré aux enfants les planètes et une comète.",
            "« Le rapport sur le stationnement attendra la prochaine séance. »",
            "Le conseil votera le budget en mars.",
        ],
        [
            "Les astronomes pointent leurs télescopes vers la comète.",
            "La comète frôle deux planètes, visibles au télescope.",
        ],
        {"boulanger", "pâte", "farine", "eau", "pain", "four"},
        {"les", "avec", "jusqu'au", "dans"},
    ),
    "Spanish": Sample(
        "es",
        [
            "Los panaderos amasan la masa con harina y agua desde las 4 a. m. cada día.",
            "¿Qué necesitan los buenos panes?",
            "«¡Tiempo!», dice la Sra. Gómez, que deja reposar la masa y mete los panes en los hornos.",
        ],
        [
            "El ayuntamiento se reunió el lunes para debatir el presupuesto de la ciudad.",
            "El Sr. Ruiz, recién llegado de EE. UU., quiere que el presupuesto pague el puente.",
            "¿Abrirá el ayuntamiento el puente de la avda. Colón antes de enero?",
            "¡La ciudad ha ahorrado 1.500.000 euros en alumbrado, según la Dra. Paz!",
            "Un panadero vendió pan de su horno y enseñó cómo la harina se vuelve masa.",
            "Un astrónomo instaló un telescopio y enseñó a los niños los planetas y un cometa.",
            "El informe sobre el aparcamiento (pág. 12) queda para la próxima sesión.",
            "El ayuntamiento votará el presupuesto en marzo.",
        ],
        [
            "Los astrónomos apuntan sus telescopios al cometa.",
            "El cometa roza dos planetas, visibles con telescopio.",
        ],
        {"panadero", "masa", "harina", "agua", "pan", "horno"},
        {"los", "con", "desde", "que"},
    ),
    "Chinese": Sample(
        "zh",
        [
            "面包师每天清晨用面粉和酵母揉面团。",
            "她说：“好的面包需要时间！”",
            "面团在夜里慢慢发酵，我们天亮前把面包放进烤箱。",
        ],
        [
            "市议会星期一开会，讨论了城市明年的预算。",
            "议员们认为，预算应该用于修理道路和桥梁；工程将在冬天之前开始。",
            "一位居民问议会：“桥梁一月能重新开放吗？”",
            "市长回答说，城市在路灯上节省了１．５亿元！",
            "一位师傅出售刚出烤箱的面包，还演示了面粉和酵母怎样变成面团。",
            "一位天文学家架起望远镜，带孩子们观看了行星和一颗彗星。",
            "关于停车收费的报告（共12页）推迟到下次会议。",
            "议会将在三月对预算进行表决。",
        ],
        ["天文学家把望远镜对准彗星。", "彗星经过两颗行星，用望远镜就能看到。"],
        {"面包", "面粉", "酵母", "烤箱", "发酵"},
        {"的", "和", "在", "我们"},
    ),
    "Chinese in traditional characters": Sample(
        "zh",
        [
            "麵包師每天清晨用麵粉和酵母揉麵團。",
            "她說：「好的麵包需要時間！」",
            "麵團在夜裡慢慢發酵，我們天亮前把麵包放進烤箱。",
        ],
        [
            "市議會星期一開會，討論了城市明年的預算。",
            "議員們認為，預算應該用於修理道路和橋樑；工程將在冬天之前開始。",
            "一位居民問議會：「橋樑一月能重新開放嗎？」",
            "市長回答說，城市在路燈上節省了1.5億元！",
            "一位師傅出售剛出烤箱的麵包，還示範了麵粉和酵母怎樣變成麵團。",
            "一位天文學家架起望遠鏡，帶孩子們觀看了行星和一顆彗星。",
            "關於停車收費的報告（共12頁）延後到下次會議。",
            "議會將在三月對預算進行表決。",
        ],
        ["天文學家把望遠鏡對準彗星。", "彗星經過兩顆行星，用望遠鏡就能看到。"],
        {"面包", "面粉", "酵母", "烤箱", "发酵"},
        {"的", "和", "在", "我們"},
    ),
    "Japanese": Sample(
        "ja",
        [
            "職人は毎朝、小麦粉と酵母でパンの生地をこねています。",
            "「おいしいパンには時間が必要です。」と彼女は話しました。",
            "生地は夜の間に発酵し、朝になるとオーブンで焼かれます。",
        ],
        [
            "市議会は月曜日に開かれ、来年度の予算について議論しました。",
            "議員たちは、予算を道路と橋の修理に使うべきだと述べました。",
            "「橋は一月に開通しますか？」と住民が議会に質問しました。",
            "市長によると、市は街灯の費用を１．５億円も節約したそうです！",
            "職人がオーブンで焼いたパンを売り、小麦粉が生地になる様子を見せました。",
            "天文学者が望遠鏡を立てて、子どもたちに惑星と彗星を見せました。",
            "駐車料金の報告（全12ページ。付録を含む）は次の会議に延期されました。",
            "議会は三月に予算を採決する予定です。",
        ],
        ["天文学者は望遠鏡を彗星に向けます。", "彗星は二つの惑星のそばを通り、望遠鏡で観測できます。"],
        {"職人", "小麦粉", "酵母", "パン", "生地", "オーブン", "焼く"},
        {"は", "と", "です", "ます"},
    ),
}
