"""The part of format 8 that serves merging and undoing."""

import sqlite3

from dwellmark.profile.forgotten import old_points_id


def add_merge_tables(db: sqlite3.Connection) -> None:
    """Call it after any migration step that recreates `articles` or `kept`."""
    for statement in (
        # profile/forgotten.py describes this table and `points_id`.
        "CREATE TABLE forgotten (id BLOB PRIMARY KEY, is_whole INTEGER NOT NULL) WITHOUT ROWID",
        "ALTER TABLE articles ADD COLUMN points_id BLOB",
        # The page's own title, if the user has corrected `title`. The article is still recognized by it.
        "ALTER TABLE articles ADD COLUMN original_title TEXT",
        "CREATE INDEX articles_by_original ON articles (original_title) WHERE original_title IS NOT NULL",
        # JSON, which library/versions.py describes. NULL in rows from earlier formats.
        "ALTER TABLE kept ADD COLUMN versions TEXT",
        "ALTER TABLE removals ADD COLUMN versions TEXT",
        "ALTER TABLE removals ADD COLUMN cause TEXT NOT NULL DEFAULT 'removed'",
        # Removed passages that can still be brought back: see library/undoable.py.
        """CREATE TABLE undoable (
            id INTEGER PRIMARY KEY, uuid BLOB NOT NULL UNIQUE, removed INTEGER NOT NULL,
            record BLOB NOT NULL)""",
    ):
        db.execute(statement)
    summarized = db.execute("SELECT id, read FROM articles WHERE read IS NOT NULL").fetchall()
    db.executemany(
        "UPDATE articles SET points_id = ? WHERE id = ?",
        [(old_points_id(read), article) for article, read in summarized],
    )
    # Any change to key points gives them a new `points_id`. Replaced ones get a tombstone, so that a merge
    # cannot bring them back.
    db.execute(
        """CREATE TRIGGER key_points_changed AFTER UPDATE OF key_points, read ON articles
        WHEN (NEW.key_points, NEW.read) IS NOT (OLD.key_points, OLD.read) BEGIN
            INSERT OR REPLACE INTO forgotten
            SELECT OLD.points_id, 1 WHERE OLD.points_id IS NOT NULL AND NEW.read IS NOT NULL;
            UPDATE articles SET points_id = iif(NEW.read IS NULL, NULL, randomblob(16)) WHERE id = NEW.id;
        END"""
    )
