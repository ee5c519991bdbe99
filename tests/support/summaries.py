"""Made-up articles with a structure, and short ways to summarise and learn from them."""

from dwellmark.history.learning import learn
from dwellmark.history.summarizer import Summarizer
from dwellmark.inputs.blocks import Piece, join_pieces
from dwellmark.inputs.entry import Entry
from dwellmark.wire.record import RecordReading

MAIN_POINT = "Street trees cool a city by up to four degrees in summer, a ten-year study has found."
ASIDE = "One volunteer, a retired pianist, played jazz on a trumpet while the crew ate lunch."
BOILERPLATE = [
    "Subscribe to our newsletter today and get 20% off your first order.",
    "Thanks for reading, and please share this post with your friends!",
    "This post contains affiliate links, and we may earn a commission if you buy.",
]
TREES = [
    "# Street trees cool cities by four degrees",
    f"{MAIN_POINT} Researchers placed two hundred thermometers on lamp posts in twelve districts.",
    "# How trees cool a street",
    "Leaves shade the asphalt, which would otherwise store heat until long after dark. "
    "A grown tree also evaporates hundreds of litres of water on a hot day. "
    "Evaporation accounts for about a third of the cooling.",
    BOILERPLATE[0],
    "# What planting costs",
    "A young tree costs about nine hundred euros to plant and water for three years. "
    "Households on shaded streets spend a fifth less on air conditioning. "
    "The savings repay the city within fifteen years.",
    f"Most of the saplings were put in by neighbours on weekends. {ASIDE}",
    "# Which species survive",
    "Limes and planes tolerate drought and road salt better than birches do. "
    "Planners should mix species so that one disease cannot strip a whole avenue. "
    "Roots need at least twelve cubic metres of loose soil.",
    *BOILERPLATE[1:],
]


def document_of(lines, url="", lang="en"):
    """A line is a block. It starts with "# " for a heading, "- " for an item and "* " for bold type."""

    def piece(line):
        if line.startswith("* "):
            return Piece(line[2:], strong=((0, len(line) - 2),))
        kind = {"# ": "heading", "- ": "item"}.get(line[:2])
        return Piece(line[2:], kind) if kind else Piece(line)

    return join_pieces(map(piece, lines), lang=lang, url=url)


def span_in(document, text):
    start = document.text.index(text)
    return start, start + len(text)


def summarize(document, count=3, kappa=None, unit="sentence", method="default", focus="", profile=None):
    return Summarizer(profile).analyse(document).summarize(0.2, kappa, unit, method, count=count, focus=focus)


def by_rank(summary):
    return [pick.text for pick in sorted(summary.picks, key=lambda pick: pick.rank)]


def learn_selection(document, *texts):
    """The whole page was read, and these texts were copied."""
    seen = [[0, len(document.text), 400 * len(document.words)]]
    reading = RecordReading(visible=seen, selected=[list(span_in(document, text)) for text in texts])
    learn([Entry(id=None, place="test", document=document, reading=reading)])


def rate(profile, document, text_or_span, rating, now):
    span = span_in(document, text_or_span) if isinstance(text_or_span, str) else text_or_span
    profile.save_rating(document, span, Summarizer(profile).analyse(document).rating(span, rating), now)
