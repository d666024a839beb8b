"""Changes to how a data set is read and prepared. Each is checked first, and can be undone."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import Any

from classeval_weka.errors import ClassevalError, require
from classeval_weka.web.entries import DataEntry
from classeval_weka.web.preparation import Step
from classeval_weka.web.tasks.step_lists import Walk, prepared
from classeval_weka.web.workbench import Workbench

_MOST_UNDONE = 50
_NUMBER_THE_ROWS = ("input_format", "reader", "quote", "header", "skip_rows", "sheet")
"""The settings under which a row's number may be that of another row."""
_lock = threading.Lock()
"""Held from reading a data set's entry to changing it, which two tabs may do at once."""


def _check_chosen_rows(entry: DataEntry, settings: dict[str, Any]) -> None:
    renumbers = any(settings.get(key) != entry.settings.get(key) for key in _NUMBER_THE_ROWS)
    for step in entry.step_list:
        require(
            not (renumbers and step.kind == "selection"),
            f"Read that way, the numbers in the step “{step.title}” could be those of other rows. "
            "Remove that step first.",
        )


@dataclass(frozen=True)
class History:
    """The states of one data set."""

    bench: Workbench
    number: int

    @classmethod
    @contextmanager
    def changing(cls, bench: Workbench, number: int) -> Iterator[History]:
        """A block in which nobody else changes a data set."""
        with _lock:
            yield cls(bench, number)

    @property
    def entry(self) -> DataEntry:
        """The data set as it is now."""
        return self.bench.data.get(self.number)

    def walk(self) -> Walk:
        """What a worker needs to take the data through its steps."""
        return Walk(self.bench.file_of(self.entry), self.entry.settings, self.entry.step_list)

    def change(
        self,
        *,
        settings: dict[str, Any] | None = None,
        steps: list[Step] | None = None,
        step: Step | None = None,
        may_be_unreadable: bool = False,
    ) -> None:
        """Gives the data other settings, other steps, or one `step` that is new or edited."""
        old = self.entry
        settings = old.settings if settings is None else settings
        _check_chosen_rows(old, settings)
        steps, added = old.step_list if steps is None else steps, dict[str, Any]()
        if steps or step:
            walk = Walk(self.bench.file_of(old), settings, steps)
            steps, added = self.bench.ask(prepared, walk, step)
        new = replace(old, settings=settings, steps=[*map(asdict, steps)], added=added)
        must_be_read = bool(steps) or not may_be_unreadable
        if must_be_read and (refusal := self.bench.read(new, new.source).refusal):
            raise ClassevalError(refusal.text)
        if new.state != old.state:
            earlier = [*old.earlier, old.state][-_MOST_UNDONE:]
            self.bench.data.change(self.number, **new.state, earlier=earlier, undone=[])

    def undo(self) -> None:
        """Goes back to the state before this one, if there is one."""
        if (entry := self.entry).earlier:
            *earlier, state = entry.earlier
            undone = [*entry.undone, entry.state]
            self.bench.data.change(self.number, **state, earlier=earlier, undone=undone)

    def redo(self) -> None:
        """Goes on to the state that was undone last, if there is one."""
        if (entry := self.entry).undone:
            *undone, state = entry.undone
            earlier = [*entry.earlier, entry.state]
            self.bench.data.change(self.number, **state, earlier=earlier, undone=undone)
