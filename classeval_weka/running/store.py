"""The store: one SQLite file of finished work.

Its promises: a record is written whole or not at all; the predictions of a finished record never
change; several threads and processes may write at once; and a file that is not a store of a known
version is refused before anything is written to it. `identity.py` has the keys of the records.
"""

from __future__ import annotations

import json
import sqlite3
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from classeval_weka.errors import StoreError
from classeval_weka.migrations.run_records import heap_in_message
from classeval_weka.running.records import Fold, Outcome, Status
from classeval_weka.running.store_file import connect, first_page, transaction
from classeval_weka.support.content import digest
from classeval_weka.support.plain_data import strict

Row: TypeAlias = tuple[Any, ...]

_CHOSEN, _HEAP, _ORIGIN = "@chosen", "@heap_megabytes", "@origin"
_OF_TRIAL = "FROM records WHERE learner = ? AND split IN (SELECT split FROM folds WHERE design = ?)"
_BY_FOLD = (
    "FROM folds f LEFT JOIN records r ON r.learner = ? AND r.split = f.split WHERE design = ?"
)
_COPIED_BYTES = 128 * 1024**2
"""How much of its results a store that closes takes into memory."""


class Reader(Protocol):
    """A Trial, as far as a store knows it."""

    @property
    def learner(self) -> str: ...

    @property
    def design(self) -> str: ...


@dataclass(frozen=True, eq=False)
class _Call:
    """Unpickles as the result of a call. In one pickle, the call is made only once."""

    function: Callable[..., object]
    arguments: tuple[object, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


def _with_rows(store: Store, table: str, rows: Sequence[Row]) -> Store:
    """Pickles of results refer to this by name."""
    store._insert(table, rows)
    return store


def _bytes(values: ArrayLike, layout: str = "<f8") -> bytes:
    return np.asarray(values, layout).tobytes()


def _fold_row(design: str, position: int, fold: Fold) -> Row:
    place = (design, position, fold.key, fold.repeat, fold.fold)
    tested = (_bytes(fold.rows, "<i4"), _bytes(fold.actual), _bytes(fold.weights))
    return (*place, fold.train_size, fold.test_size, *tested, _bytes(fold.baseline))


def _scores_text(outcome: Outcome) -> str:
    """What is not a score shares the scores' column, so the schema stays that of version 1."""
    entries: dict[str, Any] = dict(outcome.scores)
    if outcome.chosen:
        entries[_CHOSEN] = strict(outcome.chosen)
    if outcome.heap_megabytes is not None:
        entries[_HEAP] = outcome.heap_megabytes
    if outcome.origin:
        entries[_ORIGIN] = outcome.origin
    return json.dumps(entries, default=float)


def _outcome(status: Status, error: str | None, scores: str, output: bytes | None) -> Outcome:
    entries = json.loads(scores)
    chosen, heap = entries.pop(_CHOSEN, {}), entries.pop(_HEAP, None) or heap_in_message(error)
    origin = entries.pop(_ORIGIN, {})
    probabilities = None if output is None else np.frombuffer(output, "<f8")
    return Outcome(status, error, entries, probabilities, chosen, heap, origin)


_closers: weakref.WeakKeyDictionary[Store, Callable[[], object]] = weakref.WeakKeyDictionary()
"""The stores that have a file open."""


def close_stores() -> None:
    """Closes every store, so that an exit without Python's clean-up leaves no side files."""
    for close in list(_closers.values()):
        close()


def is_sqlite(path: Path) -> bool:
    """Whether the file is a SQLite database, and so perhaps a store."""
    # On POSIX, closing a file drops all of this process's locks on it, SQLite's too.
    if any(store.path == path.resolve() for store in list(_closers)):
        return True
    with path.open("rb") as stream:
        return stream.read(16) == b"SQLite format 3\0"


class Store:
    """A database of fits, the folds that they were tested on, and studies. Threads may share one.

    Without a path, it lives in memory.
    """

    def __init__(self, path: Path | str | None = None, *, create: bool = True) -> None:
        self.path = None if path is None else Path(path).expanduser().resolve()
        self._lock = threading.RLock()
        self._db: sqlite3.Connection | None = None
        self._readers: weakref.WeakSet[Reader] = weakref.WeakSet()
        self._copies: dict[tuple[str, str], Store] = {}
        self._being_pickled = weakref.WeakValueDictionary[str | None, _Call]()
        self._open(create)

    def _open(self, create: bool) -> sqlite3.Connection:
        with self._guarded():
            self._db = connect(self.path, create=create)
            self._copies = {}
            close = weakref.finalize(self, self._db.close)
            if self.path:
                _closers[self] = close
            return self._db

    def close(self) -> None:
        """Lets go of the file, so that it can be moved or deleted.

        Results stay readable: from memory, or if they are large, from the file for as long as it
        is there. Writing opens the store again.
        """
        with self._lock:
            if self.path and self._db:
                with suppress(StoreError):
                    self._copy_what_is_read()
                _closers.pop(self)()
                self._db = None

    def read_by(self, reader: Reader) -> None:
        """Registers a reader, whose records `close` keeps at hand for as long as it lives."""
        with self._lock:
            self._readers.add(reader)

    def _copy_what_is_read(self) -> None:
        trials = {(reader.learner, reader.design) for reader in self._readers}
        size = 0
        for trial in trials:
            size += self._rows(f"SELECT total(length(probabilities)) {_OF_TRIAL}", *trial)[0][0]
            if size > _COPIED_BYTES:
                return
        copy = Store()
        for design in {design for _, design in trials}:
            copy._insert("folds", self._fold_rows(design))
        for trial in trials:
            copy._insert("records", self._record_rows(*trial))
        self._copies = dict.fromkeys(trials, copy)

    def excerpt(self, learner: str, design: str) -> object:
        """Stands in a pickle for a store in memory that holds this trial.

        The trials of one pickle come to share that store, and nothing else of this one is in it.
        """
        with self._lock:
            source = self._copies.get((learner, design), self)
            calls = self._being_pickled
            blank = calls.setdefault(None, _Call(Store))
            folds = calls.get(design)
            if folds is None:
                folds = _Call(_with_rows, (blank, "folds", source._fold_rows(design)))
                calls[design] = folds
            return _Call(_with_rows, (folds, "records", source._record_rows(learner, design)))

    def _fold_rows(self, design: str) -> list[Row]:
        return self._rows("SELECT * FROM folds WHERE design = ?", design)

    def _record_rows(self, learner: str, design: str) -> list[Row]:
        return self._rows(f"SELECT * {_OF_TRIAL}", learner, design)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (sqlite3.Error, OSError) as error:
            code = getattr(error, "sqlite_errorname", "")
            is_full = code.startswith(("SQLITE_FULL", "SQLITE_IOERR"))
            advice = " The disk may be full. Finished work is kept: make room and run again."
            raise StoreError(
                f"The store {self.path or 'in memory'} failed: {error}.{advice if is_full else ''}",
                parameter="store",
            ) from error

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._guarded():
            if self._db:
                yield self._db
            else:
                with closing(connect(self.path, create=False)) as db:
                    yield db

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._guarded():
            db = self._db or self._open(create=True)
            with transaction(db):
                yield db

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._reading() as db:
            return db.execute(query, values).fetchall()

    def _insert(self, table: str, rows: Iterable[Row]) -> None:
        with self._writing() as db:
            for row in rows:
                blanks = ",".join("?" * len(row))
                db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({blanks})", row)

    def has_records(self) -> bool:
        """Whether any fit has ended, well or not."""
        return bool(self._rows("SELECT 1 FROM records LIMIT 1"))

    def origins(self, learner: str) -> list[dict[str, str]]:
        """The distinct origins of a learner's records. The first release left them empty."""
        found: list[dict[str, str]] = []
        with self._reading() as db:
            for (scores,) in db.execute("SELECT scores FROM records WHERE learner = ?", (learner,)):
                if (origin := json.loads(scores).get(_ORIGIN, {})) not in found:
                    found.append(origin)
        return found

    def latest_origin(self) -> dict[str, str]:
        """The origin of the record that was added last, if there is one."""
        rows = self._rows("SELECT scores FROM records ORDER BY rowid DESC LIMIT 1")
        return dict(json.loads(rows[0][0]).get(_ORIGIN, {})) if rows else {}

    def settle(self) -> None:
        """Folds the write-ahead log into the file, so that a copy of the one file is whole."""
        with suppress(StoreError):
            self._rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def add_folds(self, design: str, folds: Iterable[Fold]) -> None:
        """Keeps the splits of a design, in order, unless it has them already."""
        self._insert("folds", (_fold_row(design, *numbered) for numbered in enumerate(folds)))

    def add_outcomes(self, outcomes: Iterable[tuple[str, str, Outcome]]) -> None:
        """Keeps each (learner key, split key, outcome). A finished record only gains scores."""
        with self._writing() as db:
            for learner, split, outcome in outcomes:
                scores = _scores_text(outcome)
                kept = db.execute(
                    "SELECT scores FROM records WHERE learner = ? AND split = ? AND status = 'ok'",
                    (learner, split),
                ).fetchone()
                if not kept:
                    blob = None if outcome.probabilities is None else _bytes(outcome.probabilities)
                    db.execute(
                        "INSERT OR REPLACE INTO records VALUES (?,?,?,?,?,?)",
                        (learner, split, outcome.status, outcome.error, scores, blob),
                    )
                elif outcome.status == "ok":
                    db.execute(
                        "UPDATE records SET scores = ? WHERE learner = ? AND split = ?",
                        (json.dumps(json.loads(scores) | json.loads(kept[0])), learner, split),
                    )

    def states(self, learner: str, splits: Sequence[str]) -> dict[str, Outcome]:
        """The outcomes that exist for those splits, without their predictions."""
        rows = self._rows(
            "SELECT split, status, error, scores FROM records WHERE learner = ? "
            "AND split IN (SELECT value FROM json_each(?))",
            learner,
            json.dumps(splits),
        )
        return {key: _outcome(status, error, scores, None) for key, status, error, scores in rows}

    def outcomes(self, learner: str, design: str) -> list[Outcome]:
        """The outcomes that `read` gives, without the folds and the predictions."""
        rows = self._copies.get((learner, design), self)._rows(
            f"SELECT status, error, scores {_BY_FOLD} ORDER BY position", learner, design
        )
        return [
            _outcome(status or "missing", error, scores or "{}", None)
            for status, error, scores in rows
        ]

    def _in_pages(self, learner: str, design: str) -> Iterator[Row]:
        """Holds only a few megabytes at a time, and leaves the store free in between."""
        query = (
            "SELECT position, f.split, repeat, fold, train_size, test_size, rows, actual, weights, "
            f"baseline, status, error, scores, probabilities {_BY_FOLD} AND position > ? "
            "ORDER BY position"
        )
        last, has_more = -1, True
        while has_more:
            with self._copies.get((learner, design), self)._reading() as db:
                page, has_more = first_page(db, query, (learner, design, last))
            last = page[-1][0] if page else last
            yield from (row[1:] for row in page)

    def read(self, learner: str, design: str) -> Iterator[tuple[Fold, Outcome]]:
        """Each split of the design in order, with its outcome, which may be "missing"."""
        rows = self._in_pages(learner, design)
        for key, repeat, number, train, test, tested, *blobs, status, error, scores, output in rows:
            train, test = (np.nan if size is None else size for size in (train, test))
            arrays = (np.frombuffer(blob, "<f8") for blob in blobs)
            fold = Fold(key, repeat, number, train, test, np.frombuffer(tested, "<i4"), *arrays)
            yield fold, _outcome(status or "missing", error, scores or "{}", output)

    def add_study(
        self, identity: object, about: dict[str, Any], trials: Sequence[dict[str, Any]]
    ) -> None:
        """A study that is run again replaces its earlier entry."""
        texts = [json.dumps(trial) for trial in trials]
        key = digest(json.dumps(identity), *texts)
        with self._writing() as db:
            for (earlier,) in db.execute("SELECT id FROM studies WHERE key = ?", (key,)).fetchall():
                db.execute("DELETE FROM trials WHERE study = ?", (earlier,))
                db.execute("DELETE FROM studies WHERE id = ?", (earlier,))
            insert = "INSERT INTO studies (key, about) VALUES (?, ?)"
            study = db.execute(insert, (key, json.dumps(about))).lastrowid
            values = ((study, position, text) for position, text in enumerate(texts))
            db.executemany("INSERT INTO trials VALUES (?,?,?)", values)

    def studies(self) -> list[tuple[dict[str, Any], list[dict[str, Any]]]]:
        """Each study and its trials, oldest first."""
        found = []
        with self._reading() as db, transaction(db, writes=False):
            for study, about in db.execute("SELECT id, about FROM studies ORDER BY id").fetchall():
                query = "SELECT about FROM trials WHERE study = ? ORDER BY position"
                trials = [json.loads(text) for (text,) in db.execute(query, (study,))]
                found.append((json.loads(about), trials))
        return found
