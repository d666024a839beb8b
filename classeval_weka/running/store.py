"""The store: one SQLite file of finished work.

Its promises: a record is written whole or not at all; the predictions of a finished record never
change; several processes may write at once; and a file that is not a store of a known version is
refused before anything is written to it.
"""

from __future__ import annotations

import json
import os
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from classeval_weka.errors import StoreError
from classeval_weka.running.records import Fold, Outcome, Status, digest
from classeval_weka.support.plain_data import strict

VERSION = 1
_APPLICATION_ID = 0x434C4556
_IDENTITY = ("application_id", "user_version")
_CHOSEN, _HEAP = "@chosen", "@heap_megabytes"
_TABLES = (
    """folds (design TEXT, position INTEGER, split TEXT NOT NULL, repeat INTEGER, fold INTEGER,
        train_size REAL, test_size REAL, rows BLOB, actual BLOB, weights BLOB, baseline BLOB,
        PRIMARY KEY (design, position))""",
    """records (learner TEXT, split TEXT, status TEXT NOT NULL, error TEXT, scores TEXT NOT NULL,
        probabilities BLOB, PRIMARY KEY (learner, split))""",
    "studies (id INTEGER PRIMARY KEY, key TEXT UNIQUE NOT NULL, about TEXT NOT NULL)",
    "trials (study INTEGER, position INTEGER, about TEXT NOT NULL, PRIMARY KEY (study, position))",
)


def _check_identity(path: Path, application: int, version: int) -> None:
    if application != _APPLICATION_ID:
        raise StoreError(f"{path} is not a classeval store. It was left untouched.")
    if version > VERSION:
        raise StoreError(
            f"{path} is a store of version {version}, newer than this classeval reads "
            f"({VERSION}). It was left untouched; upgrade classeval."
        )


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(16) == b"SQLite format 3\0"


def _bytes(values: Any, layout: str = "<f8") -> bytes:
    return np.asarray(values, layout).tobytes()


def _scores_text(outcome: Outcome) -> str:
    """What is not a score shares the scores' column, so the schema stays that of version 1."""
    entries: dict[str, Any] = dict(outcome.scores)
    if outcome.chosen:
        entries[_CHOSEN] = strict(outcome.chosen)
    if outcome.heap_megabytes is not None:
        entries[_HEAP] = outcome.heap_megabytes
    return json.dumps(entries, default=float)


def _outcome(status: Status, error: str | None, scores: str, output: bytes | None) -> Outcome:
    entries = json.loads(scores)
    chosen, heap = entries.pop(_CHOSEN, {}), entries.pop(_HEAP, None)
    probabilities = None if output is None else np.frombuffer(output, "<f8")
    return Outcome(status, error, entries, probabilities, chosen, heap)


_closers: weakref.WeakKeyDictionary[Store, Callable[[], object]] = weakref.WeakKeyDictionary()


def close_stores() -> None:
    """For an exit that skips Python's clean-up: closing removes SQLite's side files."""
    for close in list(_closers.values()):
        close()


class Store:
    """Without a path, it lives in memory."""

    def __init__(self, path: Path | str | None = None, *, create: bool = True) -> None:
        self.path = None if path is None else Path(path).expanduser()
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        with self._guarded():
            self._connect(create)

    def _connect(self, create: bool) -> sqlite3.Connection:
        connection = self._connection = sqlite3.connect(
            self._address(create),
            uri=True,
            timeout=120,
            isolation_level=None,
            check_same_thread=False,
        )
        _closers[self] = weakref.finalize(self, connection.close)
        if create:
            self._set_up()
        elif self.path:
            _check_identity(self.path, *self._identity())
        return connection

    @property
    def _db(self) -> sqlite3.Connection:
        return self._connection or self._connect(create=False)

    def _address(self, create: bool) -> str:
        path = self.path
        if path is None:
            return ":memory:"
        if not (path.parent.is_dir() and (create or path.exists())):
            raise StoreError(f"{path}: there is no such {'folder' if create else 'store'}.")
        if path.exists() and not path.is_file():
            raise StoreError(f"{path} is not a file, so it cannot be a store.")
        # Asked with immutable=1, SQLite takes no lock and makes no side file.
        address = path.resolve().as_uri()
        if path.exists() and path.stat().st_size and not os.path.exists(f"{path}-journal"):
            probe = sqlite3.connect(f"{address}?immutable=1", uri=True)
            try:
                probe.execute("PRAGMA writable_schema = ON")
                marks = [probe.execute(f"PRAGMA {p}").fetchone()[0] for p in _IDENTITY]
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorname != "SQLITE_NOTADB":
                    raise
                marks = [0, 0]
            finally:
                probe.close()
            _check_identity(path, *marks)
        writable = create or os.access(path.parent, os.W_OK) or os.path.exists(f"{path}-wal")
        return address if writable else f"{address}?immutable=1"

    def _identity(self) -> list[int]:
        return [self._db.execute(f"PRAGMA {name}").fetchone()[0] for name in _IDENTITY]

    def _set_up(self) -> None:
        with self._writing():
            if not self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
                for table in _TABLES:
                    self._db.execute(f"CREATE TABLE {table}")
                self._db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                self._db.execute(f"PRAGMA user_version = {VERSION}")
            elif self.path:
                _check_identity(self.path, *self._identity())
        # This switch does not wait for another process's lock, as other statements do.
        for _ in range(100):
            with suppress(sqlite3.OperationalError):
                self._db.execute("PRAGMA journal_mode = WAL")
                break
            time.sleep(0.02)
        self._db.execute("PRAGMA synchronous = NORMAL")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (sqlite3.Error, OSError) as error:
            is_full = "full" in str(error) or "I/O" in str(error)
            advice = " The disk may be full. Finished work is kept: make room and run again."
            raise StoreError(
                f"The store {self.path or 'in memory'} failed: {error}.{advice if is_full else ''}"
            ) from error

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._guarded():
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._guarded():
            return self._db.execute(query, values).fetchall()

    def close(self) -> None:
        """Lets go of the file, so that it can be moved or deleted. Reading on opens it again."""
        with self._lock:
            if self.path and self._connection:
                _closers.pop(self)()
                self._connection = None

    def has_records(self) -> bool:
        return bool(self._rows("SELECT 1 FROM records LIMIT 1"))

    def settle(self) -> None:
        """Folds the write-ahead log into the file, so that a copy of the one file is whole."""
        with suppress(StoreError):
            self._rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def add_folds(self, design: str, folds: Sequence[Fold]) -> None:
        values = (
            (design, position, f.key, f.repeat, f.fold, f.train_size, f.test_size,
             _bytes(f.rows, "<i4"), _bytes(f.actual), _bytes(f.weights), _bytes(f.baseline))
            for position, f in enumerate(folds)
        )  # fmt: skip
        with self._writing():
            self._db.executemany(
                "INSERT OR IGNORE INTO folds VALUES (?,?,?,?,?,?,?,?,?,?,?)", values
            )

    def add_outcomes(self, outcomes: Iterable[tuple[str, str, Outcome]]) -> None:
        """Each is (learner key, split key, outcome). A finished record only gains scores."""
        with self._writing():
            for learner, split, outcome in outcomes:
                kept = self._db.execute(
                    "SELECT scores FROM records WHERE learner = ? AND split = ? AND status = 'ok'",
                    (learner, split),
                ).fetchone()
                scores = _scores_text(outcome)
                if kept:
                    if outcome.status == "ok":
                        self._db.execute(
                            "UPDATE records SET scores = ? WHERE learner = ? AND split = ?",
                            (json.dumps(json.loads(scores) | json.loads(kept[0])), learner, split),
                        )
                    continue
                blob = None if outcome.probabilities is None else _bytes(outcome.probabilities)
                self._db.execute(
                    "INSERT OR REPLACE INTO records VALUES (?,?,?,?,?,?)",
                    (learner, split, outcome.status, outcome.error, scores, blob),
                )

    def states(self, learner: str, splits: Sequence[str]) -> dict[str, Outcome]:
        """The outcomes that exist for those splits, without their predictions."""
        rows = self._rows(
            "SELECT split, status, error, scores FROM records WHERE learner = ? "
            "AND split IN (SELECT value FROM json_each(?))",
            learner,
            json.dumps(splits),
        )
        return {row[0]: _outcome(row[1], row[2], row[3], None) for row in rows}

    def read(self, learner: str, design: str) -> Iterator[tuple[Fold, Outcome]]:
        rows = self._rows(
            "SELECT f.split, repeat, fold, train_size, test_size, rows, actual, weights, baseline, "
            "status, error, scores, probabilities FROM folds f LEFT JOIN records r "
            "ON r.learner = ? AND r.split = f.split WHERE design = ? ORDER BY position",
            learner,
            design,
        )
        for key, repeat, number, train, test, tested, *blobs, status, error, scores, output in rows:
            train, test = (np.nan if size is None else size for size in (train, test))
            arrays = (np.frombuffer(blob, "<f8") for blob in blobs)
            fold = Fold(key, repeat, number, train, test, np.frombuffer(tested, "<i4"), *arrays)
            yield fold, _outcome(status or "missing", error, scores or "{}", output)

    def add_study(
        self, identity: Any, about: dict[str, Any], trials: Sequence[dict[str, Any]]
    ) -> None:
        """A study that is run again replaces its earlier entry."""
        texts = [json.dumps(trial) for trial in trials]
        key = digest(json.dumps(identity), *texts)
        with self._writing():
            for (earlier,) in self._rows("SELECT id FROM studies WHERE key = ?", key):
                self._db.execute("DELETE FROM trials WHERE study = ?", (earlier,))
                self._db.execute("DELETE FROM studies WHERE id = ?", (earlier,))
            insert = "INSERT INTO studies (key, about) VALUES (?, ?)"
            study = self._db.execute(insert, (key, json.dumps(about))).lastrowid
            values = ((study, position, text) for position, text in enumerate(texts))
            self._db.executemany("INSERT INTO trials VALUES (?,?,?)", values)

    def studies(self) -> Iterator[tuple[dict[str, Any], list[dict[str, Any]]]]:
        """Each study and its trials, oldest first."""
        for study, about in self._rows("SELECT id, about FROM studies ORDER BY id"):
            trials = self._rows("SELECT about FROM trials WHERE study = ? ORDER BY position", study)
            yield json.loads(about), [json.loads(text) for (text,) in trials]
