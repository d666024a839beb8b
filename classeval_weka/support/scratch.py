"""Temporary files and folders, which even an exit that skips Python's clean-up removes."""

import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

BEFORE_EXIT = threading.RLock()
"""The lock that is held for a moment by work which Ctrl-C must not cut in half."""
_live: set[Path] = set()


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


@contextmanager
def temporary(path: Path) -> Iterator[Path]:
    """A block at whose end, or the command's, whatever lies at the path is removed."""
    with BEFORE_EXIT:
        _live.add(path)
    try:
        yield path
    finally:
        _remove(path)
        _live.discard(path)


@contextmanager
def scratch_folder(within: Path | None = None, prefix: str = "classeval-") -> Iterator[Path]:
    """A new, private folder for the length of a block."""
    with temporary(Path(tempfile.mkdtemp(prefix=prefix, dir=within))) as folder:
        yield folder


def remove_temporaries() -> None:
    """The last step before the process ends. No other thread can start a file after it."""
    BEFORE_EXIT.acquire()
    for path in list(_live):
        _remove(path)
