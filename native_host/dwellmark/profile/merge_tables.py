"""The part of format 8 that lets a merge tell what was replaced, removed or forgotten, and a removal be undone."""

import sqlite3

from dwellmark.profile.forgotten import old_points_id, old_rating_id


def add_merge_tables(db: sqlite3.Connection) -> None:
    """Call it after any step that builds `readings`, `articles` or `kept` anew."""
    for statement in (
        # profile/forgotten.py describes this table and the two identifiers.
        "CREATE TABLE forgotten (id BLOB PRIMARY KEY, is_whole INTEGER NOT NULL) WITHOUT ROWID",
        "ALTER TABLE readings ADD COLUMN rating_id BLOB",
        "ALTER TABLE articles ADD COLUMN points_id BLOB",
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
    ratings = db.execute("SELECT id, uuid, updated FROM readings WHERE kind = 'feedback'").fetchall()
    db.executemany(
        "UPDATE readings SET rating_id = ? WHERE id = ?",
        [(old_rating_id(uuid, updated), reading) for reading, uuid, updated in ratings],
    )
    summarized = db.execute("SELECT id, read FROM articles WHERE read IS NOT NULL").fetchall()
    db.executemany(
        "UPDATE articles SET points_id = ? WHERE id = ?",
        [(old_points_id(read), article) for article, read in summarized],
    )
    # Triggers give every new version its identifier, and record the one that it replaces, whoever writes it.
    for statement in (
        """CREATE TRIGGER rating_replaced BEFORE INSERT ON readings WHEN NEW.kind = 'feedback' BEGIN
            INSERT OR REPLACE INTO forgotten
            SELECT rating_id, 1 FROM readings WHERE uuid = NEW.uuid AND rating_id IS NOT NULL;
        END""",
        """CREATE TRIGGER rating_given AFTER INSERT ON readings
        WHEN NEW.kind = 'feedback' AND NEW.rating_id IS NULL BEGIN
            UPDATE readings SET rating_id = randomblob(16) WHERE id = NEW.id;
        END""",
        """CREATE TRIGGER key_points_changed AFTER UPDATE OF key_points, read ON articles
        WHEN (NEW.key_points, NEW.read) IS NOT (OLD.key_points, OLD.read) BEGIN
            INSERT OR REPLACE INTO forgotten
            SELECT OLD.points_id, 1 WHERE OLD.points_id IS NOT NULL AND NEW.read IS NOT NULL;
            UPDATE articles SET points_id = iif(NEW.read IS NULL, NULL, randomblob(16)) WHERE id = NEW.id;
        END""",
    ):
        db.execute(statement)
