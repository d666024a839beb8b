"""Everything that goes to stderr: notes, progress, and how to continue an interrupted run."""

import shutil
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from classeval_weka.cli.spelling import Flags
from classeval_weka.display.escaping import visible
from classeval_weka.errors import ClassevalError, FitError
from classeval_weka.support.events import Event, Noted, Progress, listening
from classeval_weka.support.overwriting import Input, Output, check_outputs
from classeval_weka.support.rounding import duration
from classeval_weka.support.shell import shell_line as shell_line
from classeval_weka.support.spelling import spelled_by

if TYPE_CHECKING:
    from classeval_weka.running.store import Store

_BAR_AFTER_SECONDS = 0.7
_LINE_EVERY_SECONDS = 10.0


@dataclass
class _State:
    arguments: Sequence[str] = ()
    said: set[str] = field(default_factory=set)
    outputs: list[Output] = field(default_factory=list)
    store: Path | None = None
    is_own_store: bool = False
    meter: "_Bar | _Lines | None" = None


_state = _State()


def command_line(*more: str) -> str:
    return shell_line(["classeval", *_state.arguments, *more])


def will_write(outputs: Iterable[Output]) -> None:
    """Adds to the list of all that the command writes."""
    _state.outputs += outputs


def check_overwriting(*inputs: Input) -> None:
    """Each command that writes calls this before any work, with all that it reads."""
    from classeval_weka.study.inputs import jar_inputs

    check_outputs(_state.outputs, [*inputs, *jar_inputs()])


def say(text: str) -> None:
    print(visible(text, keep="\n"), file=sys.stderr, flush=True)


def _say_once(text: str) -> None:
    if text not in _state.said:
        _state.said.add(text)
        say(f"note: {text}")


def _show_warning(message: Warning | str, *_: Any) -> None:
    if "--debug" in _state.arguments:
        _say_once(str(message))


class _Bar:
    """A progress bar for a terminal. It appears only once the task has taken a moment."""

    def __init__(self, first: Progress) -> None:
        from rich import progress as columns
        from rich.console import Console

        self._bar = columns.Progress(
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
        self._task = self._bar.add_task(visible(first.task), total=first.total)
        self._timer = threading.Timer(_BAR_AFTER_SECONDS, self._bar.start)
        self._timer.daemon = True
        self._timer.start()

    def show(self, progress: Progress) -> None:
        self._bar.update(self._task, completed=progress.done)

    def close(self) -> None:
        self._timer.cancel()
        self._timer.join()
        if self._bar.live.is_started:
            self._bar.stop()


class _Lines:
    """Progress for a log file: a line now and then, ever less often."""

    def __init__(self) -> None:
        self._started, self._due = time.monotonic(), _LINE_EVERY_SECONDS

    def show(self, progress: Progress) -> None:
        elapsed = time.monotonic() - self._started
        if elapsed > self._due and 0 < progress.done < progress.total:
            self._due = elapsed + max(_LINE_EVERY_SECONDS, elapsed / 10)
            share = progress.done / progress.total
            say(f"{progress.task}: {share:.0%}, about {duration(elapsed / share - elapsed)} left")

    def close(self) -> None:
        pass


def _close_meter() -> None:
    meter, _state.meter = _state.meter, None
    if meter is not None:
        meter.close()


def _show_event(event: Event) -> None:
    if isinstance(event, Noted):
        _say_once(event.text)
    elif event.ended:
        _close_meter()
    else:
        if _state.meter is None:
            _state.meter = _Bar(event) if sys.stderr.isatty() else _Lines()
        _state.meter.show(event)


@contextmanager
def session(arguments: Sequence[str]) -> Iterator[None]:
    """One command: its notes and progress go to stderr, and its messages name flags."""
    global _state
    _state = _State(arguments)
    with warnings.catch_warnings(), listening(_show_event), spelled_by(Flags()):
        warnings.showwarning = _show_warning  # type: ignore[assignment]
        yield


@contextmanager
def resumable(given: Path | None) -> Iterator[Path]:
    """The user's store, or a temporary one that outlives the run only if it is cut short."""
    path = given or Path(tempfile.mkdtemp(prefix="classeval-"), "run.sqlite")
    _state.store, _state.is_own_store = path, given is None
    is_over = False
    try:
        yield path
        is_over = True
    except (ValueError, FitError):
        # Bad input, or a scheme that fails on it: running the same command again would not help.
        is_over = True
        raise
    finally:
        if is_over or not _holds_work(path):
            _state.store = None
            if given is None:
                shutil.rmtree(path.parent, ignore_errors=True)


def _existing_store(path: Path) -> "Store":
    from classeval_weka.running.store import Store

    return Store(path, create=False)


def _holds_work(path: Path) -> bool:
    if not path.exists():
        return False
    with suppress(ClassevalError), closing(_existing_store(path)) as store:
        return store.has_records()
    return False


def say_how_to_continue() -> None:
    if _state.store is not None:
        more = ("--store", str(_state.store)) if _state.is_own_store else ()
        say(f"Finished work is kept. To continue, run:\n{command_line(*more)}")


def _tidy_store() -> None:
    if (path := _state.store) is None:
        return
    if _state.is_own_store and not _holds_work(path):
        _state.store = None
        shutil.rmtree(path.parent, ignore_errors=True)
        return
    with suppress(ClassevalError):
        _existing_store(path).settle()


def interrupted() -> None:
    _close_meter()
    say("Interrupted.")
    # The log is safe without this, so it may not hold up the exit.
    tidying = threading.Thread(target=_tidy_store, daemon=True)
    tidying.start()
    tidying.join(0.5)
    say_how_to_continue()
