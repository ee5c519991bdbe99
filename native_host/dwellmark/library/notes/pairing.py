"""Which passages belong in which file.

A file is tied to its article by the random identifiers of its passages, which outlast any change of address.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from dwellmark.library.notes import front_matter
from dwellmark.library.notes.blocks import NoteFile
from dwellmark.library.notes.text import passage_key
from dwellmark.wire.library import Entry


def paired(
    entries: Sequence[Entry], notes: Mapping[Path, str]
) -> tuple[dict[Path, list[Entry]], list[Entry]]:
    """Returns each file's articles, cut down to that file's passages, and the articles that need a new file.

    A passage stays in the first of `notes` that holds it. A new one joins the file whose first known passage
    is from its article, or else a file about the same page that no other article uses.
    """
    articles = {passage_key(kept.uuid): n for n, entry in enumerate(entries) for kept in entry.passages}
    holders: dict[str, Path] = {}
    homes: dict[int, Path] = {}
    unused: dict[str, list[Path]] = {}
    for path, note in notes.items():
        if held := [key for block in NoteFile(note).blocks for key in block.keys if key in articles]:
            homes.setdefault(articles[held[0]], path)
            holders.update({key: path for key in held if key not in holders})
        else:
            for name in front_matter.is_about(note):
                unused.setdefault(name, []).append(path)
    shares: dict[Path, list[Entry]] = {path: [] for path in notes}
    homeless: list[Entry] = []
    for number, entry in enumerate(entries):
        home = homes.get(number)
        if home is None:
            same_page = (path for name in front_matter.names_of(entry) for path in unused.get(name, []))
            home = next((path for path in same_page if not shares[path]), None)
        places = [holders.get(passage_key(kept.uuid), home) for kept in entry.passages]
        for place in dict.fromkeys(places):
            passages = [kept for kept, its in zip(entry.passages, places, strict=True) if its == place]
            (shares[place] if place else homeless).append(replace(entry, passages=passages))
    return shares, homeless
