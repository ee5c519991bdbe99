"""The profile's tables and their migrations. Append migrations; never change a released one."""

import sqlite3
import time

from sqlite_utils import Database, Migrations

from dwellmark.profile.clauses import drop_clauses
from dwellmark.profile.erasing import rewrite
from dwellmark.profile.hashes import evident_tag
from dwellmark.profile.merge_tables import add_merge_tables
from dwellmark.profile.old_addresses import clean_addresses

_MOST_READINGS_TO_REWRITE = 20_000  # about 60 MB, which are copied through memory

migrations = Migrations("profile")


@migrations()
def create_tables(db: Database) -> None:
    for statement in (
        # `generation` goes up whenever something is forgotten, so that running hosts drop their caches.
        "CREATE TABLE state (generation INTEGER NOT NULL)",
        "INSERT INTO state VALUES (0)",
        # This computer's hashing key, and those that came with imports.
        "CREATE TABLE keys (id INTEGER PRIMARY KEY, secret BLOB NOT NULL UNIQUE, is_local INTEGER NOT NULL)",
        "INSERT INTO keys (secret, is_local) VALUES (randomblob(32), 1)",
        """CREATE TABLE pages (
            id INTEGER PRIMARY KEY, key INTEGER NOT NULL REFERENCES keys, hash BLOB NOT NULL,
            site TEXT NOT NULL, address TEXT NOT NULL, UNIQUE (hash, key))""",
        # Packed records refer to these ids, so one is never used twice.
        """CREATE TABLE words (
            id INTEGER PRIMARY KEY AUTOINCREMENT, lang TEXT NOT NULL, text TEXT NOT NULL,
            muted INTEGER NOT NULL DEFAULT 0, UNIQUE (lang, text))""",
        "CREATE INDEX muted_words ON words (lang) WHERE muted",
        """CREATE TABLE readings (
            id INTEGER PRIMARY KEY, uuid BLOB NOT NULL UNIQUE, page INTEGER NOT NULL REFERENCES pages,
            started INTEGER NOT NULL, updated INTEGER NOT NULL, kind TEXT NOT NULL, lang TEXT NOT NULL,
            quality REAL NOT NULL, totalled INTEGER NOT NULL,
            words BLOB NOT NULL, sentences BLOB NOT NULL)""",
        "CREATE INDEX readings_by_page ON readings (page)",
        "CREATE INDEX readings_by_time ON readings (started)",
        "CREATE INDEX ratings_by_time ON readings (updated) WHERE kind = 'feedback'",
        "CREATE INDEX readings_to_total ON readings (id) WHERE NOT totalled",
        """CREATE TABLE totals (
            lang TEXT NOT NULL, month INTEGER NOT NULL, kind TEXT NOT NULL, revision INTEGER NOT NULL,
            words BLOB NOT NULL, PRIMARY KEY (lang, month, kind))""",
    ):
        db.execute(statement)
    db.execute("PRAGMA user_version = 1")


@migrations()
def add_contrasts(db: Database) -> None:
    db.execute(
        """CREATE TABLE contrasts ( uuid BLOB PRIMARY KEY, kind TEXT NOT NULL, updated INTEGER NOT NULL,
        packed BLOB NOT NULL)
        """
    )
    db.execute("CREATE INDEX contrasts_by_time ON contrasts (kind, updated, uuid)")
    db.execute("PRAGMA user_version = 2")


@migrations()
def add_files(db: Database) -> None:
    # A file has a row for each address where it was read, so that each can be forgotten alone.
    db.execute("ALTER TABLE pages ADD COLUMN file BLOB")
    db.execute("CREATE INDEX pages_by_file ON pages (file) WHERE file IS NOT NULL")
    db.execute("PRAGMA user_version = 3")


@migrations()
def add_library(db: Database) -> None:
    for statement in (
        # `place` is the article's key (`Address.place`), or a random name once a word of its address is
        # forgotten. `file` is a PDF's keyed hash, or empty. Three columns are times: `named` of the address
        # and title, `read` of the key points (a JSON list of sentences), and `last_kept` of the latest
        # passage.
        """CREATE TABLE articles (
            id INTEGER PRIMARY KEY AUTOINCREMENT, place TEXT NOT NULL, file BLOB NOT NULL,
            key INTEGER REFERENCES keys, address TEXT NOT NULL, site TEXT NOT NULL, title TEXT NOT NULL,
            lang TEXT NOT NULL, named INTEGER NOT NULL, last_kept INTEGER, read INTEGER, key_points TEXT,
            UNIQUE (place, file))""",
        "CREATE INDEX articles_by_keeping ON articles (last_kept) WHERE last_kept IS NOT NULL",
        "CREATE INDEX articles_by_title ON articles (title) WHERE last_kept IS NOT NULL",
        "CREATE INDEX articles_by_file ON articles (file) WHERE last_kept IS NOT NULL",
        "CREATE INDEX articles_by_reading ON articles (read) WHERE read IS NOT NULL",
        # A passage's lesson is the reading with the same UUID. library/trials.py describes `trial`.
        """CREATE TABLE kept (
            id INTEGER PRIMARY KEY AUTOINCREMENT, uuid BLOB NOT NULL UNIQUE,
            article INTEGER NOT NULL REFERENCES articles, text TEXT NOT NULL, before TEXT NOT NULL,
            after TEXT NOT NULL, start INTEGER NOT NULL, page INTEGER, note TEXT NOT NULL,
            kept INTEGER NOT NULL, updated INTEGER NOT NULL, trial INTEGER)""",
        "CREATE INDEX kept_by_article ON kept (article)",
        "CREATE INDEX trials_by_time ON kept (kept, uuid, trial) WHERE trial IS NOT NULL",
        # Tombstones, so that a merge does not bring a removed passage back.
        "CREATE TABLE removals (uuid BLOB PRIMARY KEY, removed INTEGER NOT NULL) WITHOUT ROWID",
    ):
        db.execute(statement)
    db.execute("PRAGMA user_version = 4")


@migrations()
def add_search(db: Database) -> None:
    # library/search/shards.py describes these two tables.
    for table in ("search_terms", "search_vectors"):
        columns = "shard INTEGER PRIMARY KEY, padding BLOB NOT NULL, packed BLOB NOT NULL"
        db.execute(f"CREATE TABLE {table} ({columns})")
    db.execute("CREATE TABLE search_waiting (article INTEGER PRIMARY KEY)")  # articles to encode
    db.execute("CREATE INDEX articles_by_language ON articles (lang)")
    db.execute("PRAGMA user_version = 5")


@migrations()
def remove_clauses(db: Database) -> None:
    drop_clauses(db.conn)
    db.execute("PRAGMA user_version = 6")


@migrations()
def add_times_and_tags(db: Database) -> None:
    # `forgotten` is a time: what was read before it may no longer be saved. `believed` and `leap` guard
    # against a wrong clock: see history/retention.py.
    for column in (
        "forgotten INTEGER NOT NULL DEFAULT 0",
        "believed INTEGER NOT NULL DEFAULT 0",
        "leap INTEGER",
    ):
        db.execute(f"ALTER TABLE state ADD COLUMN {column}")
    latest = "SELECT coalesce(max(started), ?1) FROM readings WHERE started <= ?1"
    db.execute(f"UPDATE state SET believed = ({latest})", [round(time.time() * 1000)])
    db.execute("ALTER TABLE pages ADD COLUMN tag BLOB")
    pages = db.execute("SELECT pages.id, secret, hash, address, file FROM pages JOIN keys ON keys.id = key")
    tags = [(evident_tag(*fields), page) for page, *fields in pages]
    db.conn.executemany("UPDATE pages SET tag = ? WHERE id = ?", tags)
    db.execute("CREATE INDEX pages_by_tag ON pages (tag)")
    db.execute("PRAGMA user_version = 7")


@migrations()
def clean_addresses_and_merging(db: Database) -> None:
    clean_addresses(db.conn)
    for table in ("pages", "articles", "contrasts", "removals"):
        rewrite(db.conn, table)
    if db.execute("SELECT count(*) FROM readings").fetchone()[0] <= _MOST_READINGS_TO_REWRITE:
        rewrite(db.conn, "readings")  # for stray copies of the ratings' old UUIDs
    add_merge_tables(db.conn)
    for column in ("marks", "progress"):  # see trails.py
        db.execute(f"ALTER TABLE readings ADD COLUMN {column} BLOB")
    db.execute("ALTER TABLE state ADD COLUMN pending INTEGER NOT NULL DEFAULT 0")  # see pending.py
    db.execute("UPDATE state SET pending = random()")
    db.execute("PRAGMA user_version = 8")


def migrate(connection: sqlite3.Connection) -> None:
    migrations.apply(Database(connection, execute_plugins=False))
