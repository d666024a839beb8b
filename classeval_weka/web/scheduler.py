"""Takes each run from waiting to done, and can stop it at any moment."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from classeval_weka.errors import Cancelled, ClassevalError, FitError, HeapError, SetupError
from classeval_weka.running.isolation import Died
from classeval_weka.running.pool import Crew, Pool
from classeval_weka.web.entries import RunEntry
from classeval_weka.web.remarks import Remark
from classeval_weka.web.run_folder import RunFolder, Standing
from classeval_weka.web.tasks import runs as running
from classeval_weka.web.tasks.terms import done_by
from classeval_weka.web.workspace import Missing, Shelf

RUNS_AT_ONCE = 3


@dataclass(eq=False)
class _Attempt:
    """One go at a run. Once it is no longer the run's current one, it may change nothing."""

    number: int
    crew: Crew
    answered: threading.Event = field(default_factory=threading.Event)


class Scheduler:
    """Gives each run a thread, which waits for a worker and keeps the run's entry up to date."""

    def __init__(self, runs: Shelf[RunEntry], pool: Pool) -> None:
        self._runs, self._pool = runs, pool
        self._current: dict[int, _Attempt] = {}
        self._lock = threading.RLock()
        self._places = threading.Semaphore(RUNS_AT_ONCE)

    def resume(self) -> None:
        """Goes on with the runs that were under way when the last server ended."""
        for run in self._runs.all():
            if run.is_active:
                self.start(run.number)

    def start(self, number: int) -> threading.Event:
        """Starts a run that is not under way. The event is set by its result, or its end."""
        with self._lock:
            if number not in self._current:
                was_done, folder = self._runs.get(number).status == "done", self._folder(number)
                self._runs.change(number, status="waiting", outcome="", parameter=None)
                if was_done:
                    folder.set_result_aside()
                folder.keep_standing(Standing())
                attempt = self._current[number] = _Attempt(number, Crew(self._pool))
                threading.Thread(target=self._see_through, args=(attempt,), daemon=True).start()
            return self._current[number].answered

    def cancel(self, number: int) -> None:
        """Kills the run's worker. The fits that had finished stay in its store.

        A run that was being tried again has its earlier result back.
        """
        with self._lock:
            if attempt := self._current.pop(number, None):
                attempt.crew.dismiss()
                self._runs.change(number, **self._fallen_back(number) or {"status": "cancelled"})

    def close(self) -> None:
        """Leaves every run as it stands, for `resume` to find."""
        with self._lock:
            self._current.clear()

    def _folder(self, number: int) -> RunFolder:
        return RunFolder(self._runs.folder(number))

    def _fallen_back(self, number: int, failure: str = "") -> dict[str, Any]:
        """Puts back the result that a run had before it was tried again, if it had one.

        It returns the changes to the run's entry. They are made at once, or a page that is
        watching would take the run for cancelled or failed.
        """
        folder = self._folder(number)
        if not folder.put_result_back():
            return {}
        shown = folder.shown()
        if failure:
            remark = Remark(f"Trying again failed, so this is the earlier result: {failure}")
            folder.keep_shown(replace(shown, remarks=[remark, *shown.remarks]))
        return {"status": "done", "outcome": shown.outcome, "parameter": None}

    def _record(self, attempt: _Attempt, **changes: Any) -> None:
        with self._lock:
            if self._current.get(attempt.number) is not attempt:
                raise Cancelled("The run was cancelled.")
            if not self._runs.change(attempt.number, **changes).is_active:
                del self._current[attempt.number]

    def _see_through(self, attempt: _Attempt) -> None:
        with suppress(Cancelled, Missing), self._places:
            try:
                self._work_with_care(attempt)
                with self._lock:
                    self._record(attempt, status="done")
                    self._folder(attempt.number).forget_earlier_result()
            except Cancelled:
                raise
            except Exception as error:
                # Whatever it was, the run must not seem to go on for ever.
                parameter = error.parameter if isinstance(error, ClassevalError) else None
                failed = {"status": "failed", "outcome": str(error), "parameter": parameter}
                with self._lock:
                    self._record(attempt)  # A cancelled attempt stops here.
                    self._record(attempt, **self._fallen_back(attempt.number, str(error)) or failed)
        attempt.answered.set()

    def _work_with_care(self, attempt: _Attempt) -> None:
        """Works on a run.

        After a crash each fit gets a process of its own, so that the guilty one is a record.
        """
        for isolate in (False, True):
            with suppress(Died):
                return self._work(attempt, isolate)
        raise SetupError("The worker process died twice, and its Java with it.")

    def _work(self, attempt: _Attempt, isolate: bool) -> None:
        folder = self._folder(attempt.number)
        with attempt.crew.child() as child:
            self._record(attempt, status="running")
            run, started = self._runs.get(attempt.number), time.monotonic()
            try:
                outcome = done_by(child, partial(running.answer, folder, run, isolate))
                seconds = time.monotonic() - started
                self._record(attempt, status="drawing", outcome=outcome, seconds=seconds)
                attempt.answered.set()
                done_by(child, partial(running.draw, folder))
            except (FitError, HeapError):
                # The other folds' fits may still be running in its Java.
                child.close()
                raise
