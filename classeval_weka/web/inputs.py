"""The data files of a run: each under a name of its own, as a study file beside them would say."""

from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import Any

from classeval_weka.web.entries import DataEntry
from classeval_weka.web.uploads import stem
from classeval_weka.web.workbench import Workbench
from classeval_weka.web.workspace import INPUTS, link_or_copy, write_json

PREPARED = "prepared.json"
"""The file in a run's folder with the state of each data set that has steps, by its key."""


@dataclass
class Inputs:
    """Gathers the files while a request is put together, and then hands them to the run."""

    bench: Workbench
    _files: dict[str, Path] = field(default_factory=dict)
    _prepared: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        """The names of the files so far."""
        return list(self._files)

    def path(self, entry: DataEntry) -> str:
        """What the request calls the entry's file."""
        if entry.is_bundled:
            return entry.file
        own = list(self.bench.file_of(entry).parent.iterdir())
        prefix = next(
            prefix
            for prefix in chain([""], (f"{number}-" for number in count(2)))
            if all(self._files.get(prefix + file.name, file) == file for file in own)
        )
        self._files |= {prefix + file.name: file for file in own}
        return prefix + entry.file

    def source(self, entry: DataEntry, **more: Any) -> str | dict[str, Any]:
        """The entry as a study file lists a data set. Any further filters follow its steps."""
        path = self.path(entry)
        name = {} if entry.name == stem(path) else {"name": entry.name}
        settings = name | entry.source | more
        if entry.steps:
            settings["filters"] = [*entry.added["filters"], *more.get("filters", ())]
            self._prepared[entry.key] = entry.state
        return {"path": path, **settings} if settings else path

    def fill(self, folder: Path) -> None:
        """Gives the run its own copies."""
        for name, file in self._files.items():
            link_or_copy(file, folder / INPUTS / name)
        if self._prepared:
            write_json(folder / PREPARED, self._prepared)
