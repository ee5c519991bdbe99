"""Checks of what is on disk: settings, models and the profile. They create and migrate nothing."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from dwellmark import paths
from dwellmark.attention.reading import WORD_COLUMNS
from dwellmark.doctor.result import Result, from_error
from dwellmark.errors import DwellmarkError
from dwellmark.profile.database import FORMAT_VERSION, check_sqlite, explained, transaction
from dwellmark.profile.packing import SHOWN, sum_rows, unpack_words
from dwellmark.profile.pending import Pending
from dwellmark.profile.totals import month_of, month_start
from dwellmark.semantics import minilm, ms_marco
from dwellmark.semantics.in_use import table_in_use
from dwellmark.semantics.transformer import load_runtime
from dwellmark.settings import Settings, load_settings

LEAST_FREE_BYTES = 20 * 10**6


def settings() -> Iterator[Result]:
    load_settings()
    yield Result("Settings", "ok", "They can be read.")


def _usable_settings() -> Settings:
    try:
        return load_settings()
    except DwellmarkError:
        return Settings()  # the check of the settings reports it


def encoder() -> Iterator[Result]:
    without_it = "so English is summarised by the plainer model."
    if not _usable_settings().use_vectors:
        finding = f"It is switched off with the vectors, {without_it}"
        yield Result("Encoder", "note", finding, "`dwellmark vectors on` switches both on.")
        return
    try:
        load_runtime()
    except DwellmarkError as error:
        yield from_error("Encoder", "fault", error)
        return
    if minilm.is_intact():
        yield Result("Encoder", "ok", "The sentence encoder is intact.")
    elif minilm.is_kept():
        finding = f"The sentence encoder in {paths.encoder_dir()} is damaged."
        yield Result("Encoder", "fault", finding, "Run `dwellmark install`.")
    elif paths.default_vectors_dir().is_dir() and minilm.is_fetched():
        yield Result("Encoder", "ok", "The sentence encoder is downloaded. The next summary sets it up.")
    else:
        finding = f"There is no sentence encoder, {without_it}"
        yield Result("Encoder", "note", finding, "Run `dwellmark install` when you are online.")


def reranker() -> Iterator[Result]:
    without_it = "so questions in English are answered by a plainer model."
    if not _usable_settings().use_vectors:
        finding = f"It is switched off with the vectors, {without_it}"
        yield Result("Reranker", "note", finding, "`dwellmark vectors on` switches both on.")
    elif ms_marco.is_intact():
        yield Result("Reranker", "ok", "The reranker is intact.")
    elif ms_marco.is_kept():
        finding = f"The reranker in {ms_marco.model_path().parent} is damaged."
        yield Result("Reranker", "fault", finding, "Run `dwellmark install`.")
    else:
        finding = f"There is no reranker, {without_it}"
        yield Result("Reranker", "note", finding, "Run `dwellmark install` when you are online.")


def vectors() -> Iterator[Result]:
    chosen = _usable_settings()
    if not chosen.use_vectors:
        yield Result("Vectors", "note", "They are switched off.", "See `dwellmark vectors --help`.")
        return
    for lang in sorted({"en", *paths.own_languages()}):
        if table := table_in_use(chosen, lang):
            yield Result("Vectors", "ok", f"{len(table.words):,} words ({lang}).")
        else:
            finding = "There are none, so only the very words you have read count."
            yield Result("Vectors", "note", finding, "Run `dwellmark install` when you are online.")


def folder() -> Iterator[Result]:
    home = paths.home_dir()
    nearest = next(path for path in (home, *home.parents) if path.exists())
    ours = [path for path in (home, *home.glob("profile.sqlite*"), *home.glob("*.json")) if path.exists()]
    faults = [
        (f"{path} cannot be written to.", "Make it writable, or set DWELLMARK_HOME to another folder.")
        for path in sorted({nearest, *ours})
        if not os.access(path, os.W_OK) or (path == nearest and not path.is_dir())
    ] + [
        (f"Other users can read {path}.", f'Run `chmod go= "{path}"`.')
        for path in ours
        if sys.platform != "win32" and path.is_file() and path.stat().st_mode & 0o077
    ]
    if shutil.disk_usage(nearest).free < LEAST_FREE_BYTES:
        faults.append((f"The disk that holds {home} is full.", "Free some space."))
    for finding, cure in faults:
        yield Result("Folder", "fault", finding, cure)
    if not faults:
        yield Result("Folder", "ok", f"{home} is writable, and its files are private.")


def database() -> Iterator[Result]:
    check_sqlite()
    path = paths.profile_path()
    if not path.exists():
        yield Result("Database", "ok", "There is none yet. Your first reading creates it.")
        return
    with (
        explained(path),
        closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, isolation_level=None)) as db,
    ):
        yield _examine(db, path)


def _examine(db: sqlite3.Connection, path: Path) -> Result:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        return Result("Database", "fault", "A newer Dwellmark wrote it.", "Upgrade Dwellmark to use it.")
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        cure = "Restore a copy, or move it away to start afresh."
        return Result("Database", "fault", f"{path} is damaged.", cure)
    if version < FORMAT_VERSION:
        return Result("Database", "ok", "It is intact, and will be brought up to date when next used.")
    with transaction(db, write=True):
        (readings,) = db.execute("SELECT count(*) FROM readings").fetchone()
        stored = "SELECT 1 FROM readings WHERE uuid = ?"
        readings += sum(not db.execute(stored, [each.uuid]).fetchone() for each in Pending(path).read(db))
    keys = set(db.execute("SELECT lang, month, kind FROM totals")) | {
        (lang, month_of(started), kind)
        for lang, started, kind in db.execute("SELECT lang, started, kind FROM readings WHERE totalled")
    }
    if not all(_total_matches(db, *key) for key in keys):
        cure = "Run `dwellmark doctor --rebuild-totals`."
        return Result("Database", "fault", "Its word totals do not match its readings.", cure)
    return Result("Database", "ok", f"It is intact, and its totals match its readings ({readings:,}).")


def _total_matches(db: sqlite3.Connection, lang: str, month: int, kind: str) -> bool:
    """One month at a time, so that a running host never waits long."""
    with transaction(db, write=False):
        stored = db.execute(
            "SELECT words FROM totals WHERE lang = ? AND month = ? AND kind = ?", (lang, month, kind)
        ).fetchall()
        parts = db.execute(
            "SELECT words FROM readings WHERE totalled AND lang = ? AND kind = ? AND started >= ? "
            "AND started < ?",
            (lang, kind, month_start(month), month_start(month + 1)),
        ).fetchall()
    ids, values = sum_rows((unpack_words(data) for (data,) in parts), WORD_COLUMNS + 1)
    kept = values[:, SHOWN] > 0
    try:
        total = sum_rows((unpack_words(data) for (data,) in stored), WORD_COLUMNS + 1)
    except DwellmarkError:
        return False  # unlike a damaged reading, it can be rebuilt
    return np.array_equal(total.keys, ids[kept]) and np.array_equal(total.values, values[kept])
