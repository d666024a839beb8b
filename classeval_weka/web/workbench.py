"""What every page works with: the workspace, the workers and the runs under way."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, ParamSpec

from classeval_weka.display.document import plural
from classeval_weka.errors import SetupError
from classeval_weka.running.isolation import Died, Overdue
from classeval_weka.running.pool import Pool, Reserve
from classeval_weka.support.bundled import DATA_SETS, bundled_path
from classeval_weka.support.rounding import duration
from classeval_weka.web.entries import DataEntry, RunEntry
from classeval_weka.web.run_folder import RunFolder
from classeval_weka.web.scheduler import RUNS_AT_ONCE, Scheduler
from classeval_weka.web.tasks import data_sets
from classeval_weka.web.tasks.data_sets import Reading
from classeval_weka.web.tasks.terms import Answer, done_by, warm_up
from classeval_weka.web.workspace import INPUTS, Workspace

_READINGS_KEPT = 24
_QUICK_RUN_SECONDS = 0.8
_SHORT_TASK_SECONDS = 600.0
_RESERVE = Reserve(warm_up, fewest=2, most=RUNS_AT_ONCE + 1)
"""One worker more than there are runs, so that short tasks never wait for a run."""

Given = ParamSpec("Given")


def bundled_entry(name: str) -> DataEntry:
    """The entry of one of the data sets that come with classeval."""
    return DataEntry(name=name, file=name, is_bundled=True)


class Workbench:
    """The state of one server. Making it starts workers, and resumes runs that were cut off."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.data, self.learners, self.runs = workspace.data, workspace.learners, workspace.runs
        self._pool = Pool(_RESERVE)
        self.scheduler = Scheduler(self.runs, self._pool)
        self._read = lru_cache(_READINGS_KEPT)(self._read_now)
        self.scheduler.resume()

    def close(self) -> None:
        """Ends the workers. Runs go on when the workspace is opened again."""
        self.scheduler.close()
        self._pool.close()

    def ask(
        self, task: Callable[Given, Answer], *given: Given.args, **named: Given.kwargs
    ) -> Answer:
        """A worker's answer to a short task that changes nothing, and so may be done twice."""
        for _ in range(2):
            try:
                with self._pool.child() as child:
                    return done_by(child, partial(task, *given, **named), _SHORT_TASK_SECONDS)
            except Overdue:
                limit = duration(_SHORT_TASK_SECONDS)
                raise SetupError(f"This was stopped after {limit}.") from None
            except Died:
                continue
        raise SetupError("The worker process died twice over this. The terminal may say why.")

    def data_entry(self, key: str) -> DataEntry:
        """The data set that a form chose."""
        return bundled_entry(key) if key in DATA_SETS else self.data.get(key)

    def data_choices(self) -> list[DataEntry]:
        """The workspace's data sets, the newest first, then the bundled sets that it lacks."""
        own = self.data.all()[::-1]
        added = {entry.file for entry in own if entry.is_bundled}
        return [*own, *(bundled_entry(name) for name in DATA_SETS if name not in added)]

    def file_of(self, entry: DataEntry) -> Path:
        """Where the data lies."""
        if entry.is_bundled:
            return bundled_path(f"data/{entry.file}.arff")
        return self.data.folder(entry.number) / INPUTS / entry.file

    def _read_now(self, path: Path, settings: str) -> Reading:
        return self.ask(data_sets.read, path, json.loads(settings))

    def read(self, entry: DataEntry, settings: dict[str, Any]) -> Reading:
        """The data as these settings would read it."""
        return self._read(self.file_of(entry), json.dumps(settings, sort_keys=True))

    def reading(self, entry: DataEntry) -> Reading:
        """The data as it is read and prepared. The entry's `shape` is brought up to date."""
        found = self.read(entry, entry.source)
        shape = ""
        if found.inspection:
            data = found.inspection.data
            target = plural(len(data.labels), "label") if data.labels else "a numeric class"
            shape = (
                f"{plural(len(data), 'row')}, {plural(len(data.features), 'attribute')}, {target}"
            )
        if entry.number and shape != entry.shape:
            self.data.change(entry.number, shape=shape)
        return found

    def run_folder(self, run: RunEntry) -> RunFolder:
        """The files of a run."""
        return RunFolder(self.runs.folder(run.number))

    def start(self, run: RunEntry, *fills: Callable[[Path], None]) -> RunEntry:
        """Keeps a run, with the files that `fills` put into its folder, and starts it."""

        def fill(path: Path) -> None:
            RunFolder(path).inputs.mkdir()
            for each in fills:
                each(path)

        return self.resume(self.runs.add(run, fill))

    def resume(self, run: RunEntry) -> RunEntry:
        """Waits a moment, so that a quick run goes straight to its result."""
        self.scheduler.start(run.number).wait(_QUICK_RUN_SECONDS)
        return self.runs.get(run.number)

    def newest_runs(self, kinds: Sequence[str] = ()) -> list[RunEntry]:
        """The runs of some kinds, or of all."""
        return [run for run in self.runs.all()[::-1] if not kinds or run.kind in kinds]
