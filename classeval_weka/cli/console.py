"""Everything that goes to stderr: notes, progress, and how to continue an interrupted run."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from classeval_weka.display.escaping import visible
from classeval_weka.errors import ClassevalError, Note
from classeval_weka.running.store import Store
from classeval_weka.support import events
from classeval_weka.support.rounding import duration

_BAR_AFTER_SECONDS = 0.7
_LINE_EVERY_SECONDS = 10.0


@dataclass
class _State:
    arguments: Sequence[str] = ()
    said: set[str] = field(default_factory=set)
    store: Path | None = None
    is_own_store: bool = False
    bar: Any = None
    is_watching: bool = False


_state = _State()


def shell_line(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def command_line(*more: str) -> str:
    return shell_line(["classeval", *_state.arguments, *more])


def say(text: str) -> None:
    print(visible(text, keep="\n"), file=sys.stderr, flush=True)


def _show_warning(message: Warning | str, category: type[Warning], *_: Any) -> None:
    is_wanted = issubclass(category, Note) or "--debug" in _state.arguments
    if is_wanted and str(message) not in _state.said:
        _state.said.add(str(message))
        say(f"note: {message}")


@contextmanager
def _bar(description: str, total: int) -> Iterator[events.Advance]:
    from rich import progress as columns
    from rich.console import Console

    bar = columns.Progress(
        columns.TextColumn("{task.description}", markup=False),
        columns.BarColumn(),
        columns.TaskProgressColumn(),
        columns.TimeRemainingColumn(),
        columns.TextColumn("left"),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        speed_estimate_period=600,
    )
    task = bar.add_task(visible(description), total=total)
    timer = threading.Timer(_BAR_AFTER_SECONDS, bar.start)
    timer.daemon, _state.bar = True, bar
    timer.start()
    try:
        yield lambda steps: bar.advance(task, steps)
    finally:
        timer.cancel()
        timer.join()
        if bar.live.is_started:
            bar.stop()
        _state.bar = None


def _lines(description: str, total: int) -> Callable[[int], None]:
    """For a log file: a line now and then, ever less often."""
    started, done, due = time.monotonic(), 0, _LINE_EVERY_SECONDS

    def advance(steps: int) -> None:
        nonlocal done, due
        done, elapsed = done + steps, time.monotonic() - started
        if elapsed > due and 0 < done < total:
            due = elapsed + max(_LINE_EVERY_SECONDS, elapsed / 10)
            say(
                f"{description}: {done / total:.0%}, about "
                f"{duration(elapsed * (total / done - 1))} left"
            )

    return advance


@contextmanager
def _watch(description: str, total: int) -> Iterator[events.Advance]:
    """Shows the outermost piece of work only."""
    if _state.is_watching:
        yield lambda steps: None
        return
    _state.is_watching = True
    try:
        if sys.stderr.isatty():
            with _bar(description, total) as advance:
                yield advance
        else:
            yield _lines(description, total)
    finally:
        _state.is_watching = False


@contextmanager
def session(arguments: Sequence[str]) -> Iterator[None]:
    global _state
    _state = _State(arguments)
    token = events.watcher.set(_watch)
    try:
        with warnings.catch_warnings(action="always", category=Note):
            warnings.showwarning = _show_warning  # type: ignore[assignment]
            yield
    finally:
        events.watcher.reset(token)


@contextmanager
def resumable(given: Path | None) -> Iterator[Path]:
    """The user's store, or a temporary one that outlives the run only if it is cut short."""
    path = given or Path(tempfile.mkdtemp(prefix="classeval-"), "run.sqlite")
    _state.store, _state.is_own_store = path, given is None
    is_over = False
    try:
        yield path
        is_over = True
    except ValueError:
        # Bad input: running the same command again would not help.
        is_over = True
        raise
    finally:
        if is_over or not _holds_work(path):
            _state.store = None
            if given is None:
                shutil.rmtree(path.parent, ignore_errors=True)


def _holds_work(path: Path) -> bool:
    with suppress(ClassevalError):
        return Store(path, create=False).has_records()
    return False


def say_how_to_continue() -> None:
    if _state.store is not None:
        more = ("--store", str(_state.store)) if _state.is_own_store else ()
        say(f"Finished work is kept. To continue, run:\n{command_line(*more)}")


def interrupted() -> None:
    if _state.bar is not None and _state.bar.live.is_started:
        _state.bar.stop()
    say("Interrupted.")
    say_how_to_continue()
    if (path := _state.store) is not None and path.exists():

        def settle() -> None:
            with suppress(ClassevalError):
                Store(path, create=False).settle()

        # The log is safe without this, so it may not hold up the exit.
        tidying = threading.Thread(target=settle, daemon=True)
        tidying.start()
        tidying.join(0.5)
