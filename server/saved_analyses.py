"""The last analysis of each file that a browser has opened, so that it can be resumed."""

import hashlib
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from commensura.clustering.base.errors import InputError
from commensura.clustering.recipes.analysis import Analysis

MOST_FILES_A_BROWSER = 50
LONGEST_ANALYSIS, MOST_IN_ALL = 2_000_000, 100_000_000  # characters

SCHEMA = """
PRAGMA secure_delete = ON;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS analyses (
    browser TEXT, file TEXT, saved REAL, size INTEGER, analysis TEXT, PRIMARY KEY (browser, file)
);
"""
DROP_THE_OLDEST = """
DELETE FROM analyses WHERE rowid IN (
    SELECT rowid FROM (
        SELECT
            rowid,
            count(*) OVER (PARTITION BY browser ORDER BY saved DESC) AS place,
            sum(size) OVER (ORDER BY saved DESC) AS total
        FROM analyses
    ) WHERE place > ? OR total > ?
)
"""


class SavedAnalyses:
    """A browser is known by its cookie and a file by its digest.

    Without a `path` they are held in memory. A disk that fails costs only the resuming.
    """

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._lock = threading.Lock()

    def save(self, browser: str, file: str, analysis: Analysis) -> None:
        text = analysis.model_dump_json()
        if len(text) > LONGEST_ANALYSIS:
            self.discard(browser, file)
            return
        row = (time.time(), len(text), text, _hashed(browser), file)
        with suppress(OSError, sqlite3.Error), self._transaction() as database:
            update = "UPDATE analyses SET saved=?, size=?, analysis=? WHERE browser=? AND file=?"
            if not database.execute(update, row).rowcount:
                columns = "saved, size, analysis, browser, file"
                database.execute(f"INSERT INTO analyses ({columns}) VALUES (?, ?, ?, ?, ?)", row)
                database.execute(DROP_THE_OLDEST, (MOST_FILES_A_BROWSER, MOST_IN_ALL))

    def find(self, browser: str, file: str) -> Analysis | None:
        with suppress(OSError, sqlite3.Error, ValueError), self._transaction() as database:
            query = "SELECT analysis FROM analyses WHERE browser=? AND file=?"
            if row := database.execute(query, (_hashed(browser), file)).fetchone():
                return Analysis.model_validate_json(row[0])
        return None

    def discard(self, browser: str, file: str) -> None:
        with suppress(OSError, sqlite3.Error), self._transaction() as database:
            query = "DELETE FROM analyses WHERE browser=? AND file=?"
            database.execute(query, (_hashed(browser), file))

    def forget(self, browser: str) -> None:
        """Deletes all of a browser's analyses, or says that it could not."""
        if self._path and not self._path.exists():
            return
        try:
            with self._transaction() as database:
                database.execute("DELETE FROM analyses WHERE browser=?", (_hashed(browser),))
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                f"Your saved settings could not be removed ({error}). Delete {self._path}."
            ) from None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._database as database:
            yield database

    @cached_property
    def _database(self) -> sqlite3.Connection:
        if self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
        # Another Commensura may be writing to the same file, and a drag must not wait long for it.
        database = sqlite3.connect(self._path or ":memory:", timeout=0.5, check_same_thread=False)
        database.executescript(SCHEMA)
        return database


def _hashed(cookie: str) -> str:
    """The cookie itself opens the browser's uploads, so it is not stored."""
    return hashlib.sha256(cookie.encode()).hexdigest()
