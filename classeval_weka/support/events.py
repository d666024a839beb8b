"""A side channel through which long work says how far it has come."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeAlias

from classeval_weka.errors import (
    Note,
)

Advance: TypeAlias = Callable[[int], None]
Watcher: TypeAlias = Callable[[str, int], AbstractContextManager[Advance]]

# A context variable, so that work inside a worker thread draws no bar of its own.
watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_title: ContextVar[str] = ContextVar("title", default="")


@contextmanager
def titled(title: str) -> Iterator[None]:
    """Says what the work within is part of."""
    token = _title.set(f"{title}: ")
    try:
        yield
    finally:
        _title.reset(token)


@contextmanager
def track(description: str, total: int) -> Iterator[Advance]:
    """Yields a function to call with the number of steps just finished."""
    watch = watcher.get()
    if watch is None:
        yield lambda steps: None
    else:
        with watch(_title.get() + description, total) as advance:
            yield advance


def note(message: str) -> None:
    warnings.warn(message, Note, stacklevel=3)
