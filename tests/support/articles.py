"""Short made-up articles."""

from html import escape

# Each topic's second text shares no subject word with its first.
FIRST_TEXTS = {
    "baking": [
        "The baker kneads the dough at dawn and dusts each loaf with flour before it goes into the oven.",
        "Sourdough bread needs no packet of yeast, and its crust turns crisp and brown as it bakes.",
    ],
    "stars": [
        "The astronomer points the telescope at a distant galaxy and counts the stars along its spiral arms.",
        "Each planet follows its orbit while a comet trails dust and ice across the solar system.",
    ],
    "music": [
        "The pianist rehearses the sonata while the orchestra tunes its violins for the evening concert.",
        "A choir sings the melody in harmony, and the composer marks the tempo on every page of the score.",
    ],
}
SECOND_TEXTS = {
    "baking": "Croissants, bagels, muffins and buttery pastries were sold from a bakery stall.",
    "stars": "Meteors, asteroids, nebulae and the moon were shown in an observatory dome.",
    "music": "Guitars, trumpets, drums and jazz songs were heard from a bandstand nearby.",
}
TOWN_NEWS = [
    "The town council met on Monday to discuss the budget for the coming year and the state of the roads.",
    "Councillors agreed that the budget should pay for road repairs before the winter begins.",
    "The mayor told the council that the town had saved money on street lighting and waste collection.",
    "Several residents asked when the bridge would reopen to buses and heavy lorries.",
    "An engineer replied that the bridge work was two weeks behind its schedule.",
    "A report on parking charges was put off until the next meeting in March.",
    "The clerk reminded everyone that tax forms are due at the end of the month.",
]
MIXED_NEWS = [*TOWN_NEWS[:4], *SECOND_TEXTS.values(), *TOWN_NEWS[4:]]


def article_html(paragraphs, lang="en"):
    body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    return f"""<!doctype html><html lang="{lang}"><title>Notes</title>
        <body style="font: 18px/1.6 serif; max-width: 40em; margin: 2em auto"><article>{body}</article>"""


def article(after=""):
    """A heading and 14 sentences in four paragraphs. `after` is markup to follow them."""
    return f"""<!doctype html><html lang="en"><title>How a canal lock works</title>
<body style="font: 18px/1.6 serif; max-width: 40em; margin: 2em auto"><article><h1>How a canal lock works</h1>
<p>A canal lock lifts boats between two stretches of water that lie at different heights. The lock is a
chamber of brick or stone with a pair of gates at each end. Nothing is pumped, because water only ever runs
downhill through the chamber. A crew of two can pass through in about a quarter of an hour.</p>
<p>To climb, a boat enters the empty chamber and the crew shuts the lower gates behind it. They then wind up
the paddles, which let water pour in from the higher stretch. When the levels match, the upper gates swing
open at the push of one person.</p>
<p>The gates meet at an angle that points upstream, so the weight of the water seals them. Most are still
built by hand, since no two chambers have the same measurements. Oak gates last for about twenty-five years
before they leak too much. Carpenters replace them in winter, when few boats are moving.</p>
<p>Every passage sends a chamber full of water down the canal for good. Reservoirs in the hills make up that
loss through the summer months. In a drought, keepers ask boats to wait and share each lock.</p>
</article>{after}"""
