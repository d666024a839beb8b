"""A store as a SQLite file: its schema, and opening it without harm to any other kind of file."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any

from classeval_weka.errors import StoreError

VERSION = 1
_APPLICATION_ID = 0x434C4556
_PAGE_BYTES = 8 * 1024**2
_TABLES = (
    """folds (design TEXT, position INTEGER, split TEXT NOT NULL, repeat INTEGER, fold INTEGER,
        train_size REAL, test_size REAL, rows BLOB, actual BLOB, weights BLOB, baseline BLOB,
        PRIMARY KEY (design, position))""",
    """records (learner TEXT, split TEXT, status TEXT NOT NULL, error TEXT, scores TEXT NOT NULL,
        probabilities BLOB, PRIMARY KEY (learner, split))""",
    "studies (id INTEGER PRIMARY KEY, key TEXT UNIQUE NOT NULL, about TEXT NOT NULL)",
    "trials (study INTEGER, position INTEGER, about TEXT NOT NULL, PRIMARY KEY (study, position))",
)


def is_on_network(path: PurePath) -> bool:
    r"""Whether a resolved path is like \\server\share. A mapped drive resolves to one."""
    drive = path.drive
    return drive.startswith("\\\\") and not drive.endswith(":")


def address_of(path: PurePath) -> str:
    """The URI of a resolved path. SQLite wants a server in the path, and refuses it as the host."""
    address = path.as_uri()
    return address if address.startswith("file:///") else address.replace("file:", "file://", 1)


@contextmanager
def transaction(db: sqlite3.Connection, *, writes: bool = True) -> Iterator[None]:
    """A block that is done whole or not at all, with no other process's writing in between."""
    db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def first_page(
    db: sqlite3.Connection, query: str, values: tuple[object, ...]
) -> tuple[list[tuple[Any, ...]], bool]:
    """A query's rows until their last column fills a page, and whether more may follow."""
    page, size = [], 0
    with closing(db.execute(query, values)) as rows:
        for row in rows:
            page.append(row)
            size += len(row[-1] or b"")
            if size > _PAGE_BYTES:
                return page, True
    return page, False


def _refuse_others(db: sqlite3.Connection, path: Path) -> None:
    try:
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname != "SQLITE_NOTADB":
            raise
        application = version = 0
    if application != _APPLICATION_ID:
        raise StoreError(
            f"{path} is not a classeval store. It was left untouched.", parameter="store"
        )
    if version > VERSION:
        raise StoreError(
            f"{path} is a store of version {version}, newer than this classeval reads "
            f"({VERSION}). It was left untouched; upgrade classeval.",
            parameter="store",
        )


def _checked_address(path: Path, create: bool) -> str:
    if not (path.parent.is_dir() and (create or path.exists())):
        missing = "folder" if create else "store"
        raise StoreError(f"{path}: there is no such {missing}.", parameter="store")
    if path.exists() and not path.is_file():
        raise StoreError(f"{path} is not a file, so it cannot be a store.", parameter="store")
    address = address_of(path.resolve())
    # Asked with immutable=1, SQLite takes no lock and makes no side file.
    untouchable = f"{address}?immutable=1"
    if path.exists() and path.stat().st_size and not os.path.exists(f"{path}-journal"):
        with closing(sqlite3.connect(untouchable, uri=True)) as probe:
            with suppress(sqlite3.DatabaseError):
                probe.execute("PRAGMA writable_schema = ON")
            _refuse_others(probe, path)
    is_writable = create or os.access(path.parent, os.W_OK) or os.path.exists(f"{path}-wal")
    return address if is_writable else untouchable


def _choose_journal(db: sqlite3.Connection, path: Path) -> None:
    if is_on_network(path.resolve()):
        # A write-ahead log needs shared memory, which machines on a network do not have.
        mode = "DELETE"
    else:
        mode = "WAL"
        db.execute("PRAGMA synchronous = NORMAL")
    # This switch does not wait for another process's lock, as other statements do.
    for _ in range(100):
        with suppress(sqlite3.OperationalError):
            db.execute(f"PRAGMA journal_mode = {mode}")
            return
        time.sleep(0.02)


def _set_up(db: sqlite3.Connection, path: Path | None) -> None:
    with transaction(db):
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            for table in _TABLES:
                db.execute(f"CREATE TABLE {table}")
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {VERSION}")
        elif path:
            _refuse_others(db, path)
    if path:
        _choose_journal(db, path)
    else:
        db.execute("PRAGMA journal_mode = MEMORY")
        db.execute(f"PRAGMA cache_size = -{32 * 1024}")


def connect(path: Path | None, *, create: bool) -> sqlite3.Connection:
    """Opens the store at the path, or a new one in memory. Any thread may use the connection.

    What a store in memory holds beyond 32 MB goes to a temporary file, which SQLite removes.
    """
    address = "" if path is None else _checked_address(path, create)
    db = sqlite3.connect(
        address, uri=True, timeout=120, isolation_level=None, check_same_thread=False
    )
    try:
        if create or path is None:
            _set_up(db, path)
        else:
            _refuse_others(db, path)
    except BaseException:
        db.close()
        raise
    return db
