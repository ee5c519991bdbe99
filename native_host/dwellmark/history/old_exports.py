"""Cleans the addresses in exports of versions 1 and 2, as the migration of a profile does."""

from dwellmark.attention.reading import RATED
from dwellmark.library.records import ArticleRecord, RemovalRecord
from dwellmark.profile.hashes import evident_tag
from dwellmark.profile.old_addresses import Cleaning, article_seed, is_random
from dwellmark.profile.pages import PageName
from dwellmark.profile.reading_records import ReadingRecord

LAST_OLD_VERSION = 2


class OldExport:
    """Cleans records in place. Pass them to `clean` in the file's order."""

    def __init__(self) -> None:
        self._cleaning = Cleaning()

    def clean(self, line: object) -> bool:
        """Cleans one record. Returns False if it must be left out."""
        if isinstance(line, ArticleRecord):
            seed = article_seed((passage.uuid for passage in line.passages), line.read)
            line.place, line.address, line.site = self._cleaning.article(
                line.place, line.address, line.site, line.file, seed
            )
        elif isinstance(line, ReadingRecord):
            if line.kind == RATED:
                line.uuid = self._cleaning.rating(line.key, line.started, (row[0] for row in line.sentences))
            tag = line.tag or evident_tag(line.key, line.page, line.address, line.file)
            old = PageName(line.page, line.site, line.address, line.file, tag)
            line.page, line.site, line.address, _, line.tag = self._cleaning.page(line.key, old, line.uuid)
        return not isinstance(line, RemovalRecord) or is_random(line.uuid)
