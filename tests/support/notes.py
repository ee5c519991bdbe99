"""Articles and writers for tests of Markdown notes. A passage's uuid is its text, unless that has an @."""

from dwellmark.library.links import passage_link
from dwellmark.library.notes import folder, updating
from dwellmark.wire.library import Entry, Kept

URL = "https://example.org/otters"


def page(*passages, title="Otters", url=URL):
    """Each passage is `text` or `text@uuid`, alone or with its note."""
    kept = []
    for name, note in [(each, "") if isinstance(each, str) else each for each in passages]:
        text, _, uuid = name.partition("@")
        kept.append(Kept(uuid or text, text, "", "", 0, note, 10**12, passage_link(url, text)))
    return Entry(url, "example.org", title, 10**12, False, kept, [])


def new_note(entry):
    return updating.new_note(entry, updating.Writer(b"home"))


def updated_note(note, entry, removed=()):
    return updating.updated_note(note, [entry], updating.Writer(b"home", removed))


def write_folder(path, entries, removed=(), by="home"):
    return folder.write_folder(path, entries, updating.Writer(by.encode(), removed))
