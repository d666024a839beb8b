"""How work speaks while it runs, and how it is stopped.

Notes arise below a user's own `fit`, where no argument reaches. So who is listening lives in a
context variable, and two threads never hear each other. Work that is handed to a pool takes a copy
of the context along.
"""

import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, Self, TypeAlias, TypeVar

from classeval_weka.errors import Cancelled, Note

Value = TypeVar("Value")


@dataclass(frozen=True)
class Noted:
    """An event: something was assumed, or deserves a look. `text` is a sentence for the user."""

    text: str
    parameter: str | None = None
    """The keyword that overrules what was assumed, if there is one."""


class Advice(str):
    """The text of a note that knows which parameter is the way out, wherever it is passed."""

    parameter: str | None

    def __new__(cls, text: str, parameter: str | None = None) -> Self:
        advice = super().__new__(cls, text)
        advice.parameter = parameter
        return advice


def prefixed(prefix: str, text: str) -> str:
    """A note with more in front. Advice stays Advice."""
    return Advice(prefix + text, text.parameter) if isinstance(text, Advice) else prefix + text


@dataclass(frozen=True)
class Progress:
    """An event: `done` of the `total` steps of `task` are over. A task's last one has `ended`."""

    task: str
    done: int
    total: int
    ended: bool = False
    so_far: Callable[[], Any] | None = field(default=None, repr=False, compare=False)
    """Makes the Document of what has been found so far, if that has changed."""


Event: TypeAlias = Noted | Progress
Listener: TypeAlias = Callable[[Event], None]


def _warn(event: Event) -> None:
    if isinstance(event, Noted):
        warnings.warn(event.text, Note, stacklevel=4)


@dataclass(frozen=True)
class _Audience:
    """Who hears the work in hand, under which title, and who may stop it."""

    listener: Listener = _warn
    title: str = ""
    is_tracking: bool = False
    stops: tuple[threading.Event, ...] = ()
    on_ready: Callable[[], None] | None = None


_NOBODY = _Audience()
_audience: ContextVar[_Audience] = ContextVar("audience", default=_NOBODY)


@contextmanager
def setting(variable: ContextVar[Value], value: Value) -> Iterator[None]:
    """Gives a context variable a value for the length of a block."""
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def note(message: str) -> None:
    """Tells the user something. With no listener, it is a warning of the category `Note`."""
    parameter = message.parameter if isinstance(message, Advice) else None
    _audience.get().listener(Noted(message, parameter))


def listening(listener: Listener) -> AbstractContextManager[None]:
    """Sends the events of a block to `listener`, and to nobody else."""
    return setting(_audience, replace(_audience.get(), listener=listener))


@contextmanager
def keeping_notes(*, aloud: bool = True) -> Iterator[list[str]]:
    """Yields a list that gains each distinct note of the block. Unless `aloud`, only it does."""
    outer, kept = _audience.get().listener, list[str]()

    def keep(event: Event) -> None:
        if not isinstance(event, Noted):
            outer(event)
        elif event.text not in kept:
            kept.append(event.text)
            if aloud:
                outer(event)

    with listening(keep):
        yield kept


def stopped_by(stop: threading.Event) -> AbstractContextManager[None]:
    """Makes the block raise `Cancelled` at its next step once `stop` is set."""
    audience = _audience.get()
    return setting(_audience, replace(audience, stops=(*audience.stops, stop)))


def told_when_ready(on_ready: Callable[[], None]) -> AbstractContextManager[None]:
    """Calls the function before each fit of the block that a worker process is ready to begin."""
    return setting(_audience, replace(_audience.get(), on_ready=on_ready))


def worker_is_ready() -> None:
    """Says that Java has started, so that a time limit need not count that."""
    if on_ready := _audience.get().on_ready:
        on_ready()


def check_cancelled() -> None:
    """Raises `Cancelled` if this work was told to stop."""
    if any(stop.is_set() for stop in _audience.get().stops):
        raise Cancelled("The run was cancelled.")


def titled(title: str) -> AbstractContextManager[None]:
    """Says what the work within is part of."""
    return setting(_audience, replace(_audience.get(), title=f"{title}: "))


class Advance(Protocol):
    """What `track` yields."""

    def __call__(self, steps: int, so_far: Callable[[], Any] | None = None) -> None:
        """Tells of the steps just finished. See `Progress.so_far`."""


@contextmanager
def track(description: str, total: int) -> Iterator[Advance]:
    """Yields a function to call with the steps just finished. Only the outermost task is told."""
    audience = _audience.get()
    task, done, is_outermost = audience.title + description, 0, not audience.is_tracking

    def advance(steps: int, so_far: Callable[[], Any] | None = None) -> None:
        nonlocal done
        check_cancelled()
        done += steps
        if is_outermost:
            _audience.get().listener(Progress(task, done, total, so_far=so_far))

    try:
        with setting(_audience, replace(audience, is_tracking=True)):
            advance(0)
            yield advance
    finally:
        if is_outermost:
            _audience.get().listener(Progress(task, done, total, ended=True))


@contextmanager
def as_one_task(description: str, parts: int) -> Iterator[None]:
    """Tells the tasks of a block, of which there are about `parts`, as the per cent of one."""
    audience = _audience.get()
    task, ended, is_begun = audience.title + description, 0, False

    def tell(event: Event) -> None:
        nonlocal ended, is_begun
        if isinstance(event, Noted):
            audience.listener(event)
            return
        ended, is_begun = ended + event.ended, True
        within = 0 if event.ended else event.done / max(1, event.total)
        audience.listener(Progress(task, min(100, int(100 * (ended + within) / parts)), 100))

    try:
        with listening(tell):
            yield
    finally:
        if is_begun:
            audience.listener(Progress(task, min(100, 100 * ended // parts), 100, ended=True))
