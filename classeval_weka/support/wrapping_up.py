"""Work that can end early with its best so far, and how a front end asks it to."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_willing: set[threading.Event] = set()


@contextmanager
def willing_to_wrap_up() -> Iterator[threading.Event]:
    """Yields the event that `ask_to_wrap_up` sets while the block lasts."""
    asked = threading.Event()
    _willing.add(asked)
    try:
        yield asked
    finally:
        _willing.discard(asked)


def ask_to_wrap_up() -> bool:
    """Tells such work in this process to end, and says whether any had not been told before.

    It takes no lock of its own, so a signal handler may call it.
    """
    untold = [asked for asked in list(_willing) if not asked.is_set()]
    for asked in untold:
        asked.set()
    return bool(untold)
