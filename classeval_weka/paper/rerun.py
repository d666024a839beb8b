"""What reruns the work in a paper's folder: its study file, and a copy of each file it reads."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from itertools import chain, count
from pathlib import Path, PurePosixPath
from typing import Any

from classeval_weka.data.files import data_inputs
from classeval_weka.errors import listing
from classeval_weka.paper.folder import INPUTS, STUDY_FILE
from classeval_weka.paper.runs import Runs, study_of
from classeval_weka.running.about import RunRecord
from classeval_weka.study.file_writer import study_text
from classeval_weka.study.inputs import scheme_inputs
from classeval_weka.support.bundled import DATA_SETS
from classeval_weka.support.events import note
from classeval_weka.support.overwriting import Input


def _with_paths(table: dict[str, Any], moved: Callable[[str], str]) -> dict[str, Any]:
    """A study file's table in which each path is what `moved` makes of it."""
    table = dict(table)
    table["data"] = [
        moved(source) if isinstance(source, str) else source | {"path": moved(source["path"])}
        for source in table.get("data", ())
    ]
    table |= {key: moved(table[key]) for key in ("model", "trained_on") if key in table}
    sections = (each if isinstance(each, list) else [each] for each in table.values())
    for section in (table, *chain.from_iterable(sections)):
        splitting = section.get("resampling") if isinstance(section, dict) else None
        if isinstance(splitting, dict) and "test" in splitting:
            splitting["test"] = moved(splitting["test"])
    return table


def _contents(source: Path) -> Iterator[tuple[str, bytes]]:
    """The files of a data set, each by its path from the folder that holds the data set."""
    if source.is_dir():
        paths = sorted(source.glob("[!.]*/[!.]*"))
    else:
        paths = [file.path for file in data_inputs(source)]
    for path in paths:
        yield path.relative_to(source.parent).as_posix(), path.read_bytes()


class _Copies:
    """Finds the files that runs read, and gives each its place in the paper's folder."""

    def __init__(self, inputs: Sequence[Input], folder: Path | None) -> None:
        self._inputs, self._folder = inputs, folder and folder.resolve()
        self._places: dict[Path, str] = {}
        self._taken = {place for file in inputs if (place := self._place_within(file.path))}
        self.files: dict[str, bytes] = {}
        self.lacking: list[str] = []

    def _place_within(self, path: Path) -> str | None:
        if self._folder and path.resolve().is_relative_to(self._folder):
            return path.resolve().relative_to(self._folder).as_posix()
        return None

    def _found(self, named: str, about: RunRecord) -> Path | None:
        """The file as the run read it, known by its checksum. A folder of texts has none."""
        digests = {file.path: file.sha256 for file in about.inputs}
        parts = tuple(part for part in PurePosixPath(named).parts if part != "..")
        # A run that was reopened knows only its store, which may lie beside its data.
        beside = (file.path.parent / named for file in self._inputs)
        known = [file.path for file in self._inputs]
        for path in (Path(os.path.abspath(each)) for each in (*known, *beside, Path(named))):
            if path.name != PurePosixPath(named).name:
                continue
            if path.is_dir() and named not in digests and path.parts[-len(parts) :] == parts:
                return path
            if path.is_file() and sha256(path.read_bytes()).hexdigest() == digests.get(named):
                return path
        return None

    def _copied(self, source: Path) -> str:
        """A data set goes by its file's name, so a second one of that name gets a subfolder."""
        contents = dict(_contents(source))
        homes = chain([INPUTS], (f"{INPUTS}/{number}" for number in count(2)))
        names = (source.name, *contents)
        home = next(h for h in homes if self._taken.isdisjoint(f"{h}/{name}" for name in names))
        self._taken.update(f"{home}/{name}" for name in names)
        self.files |= {f"{home}/{name}": content for name, content in contents.items()}
        return f"{home}/{source.name}"

    def place(self, named: str, about: RunRecord) -> str:
        """What the folder's study file calls a file that the run's own calls `named`."""
        source = self._found(named, about)
        if source is None:
            if named not in DATA_SETS:
                self.lacking.append(named)
            return named
        if source not in self._places:
            self._places[source] = self._place_within(source) or self._copied(source)
        return self._places[source]


def rerun_files(runs: Runs, inputs: Sequence[Input], folder: Path | None) -> dict[str, bytes]:
    """A study file for each study behind the results, and the files that those read.

    A file that lies in `folder` already is not copied, and a study that lies there needs nothing.
    """
    if folder and (folder / STUDY_FILE).resolve() in (file.path.resolve() for file in inputs):
        return {}
    copies, studies = _Copies(inputs, folder), dict[str, bytes]()
    described = {about.study: about for about in runs.abouts if study_of(about)}
    for number, about in enumerate(described.values(), 1):
        name = STUDY_FILE if number == 1 else STUDY_FILE.replace(".", f"-{number}.")
        table = _with_paths(study_of(about), partial(copies.place, about=about))
        text = f"# To run it again: classeval run {name} -o rerun\n\n{study_text(table)}"
        studies[name] = text.encode(errors="replace")
    copies.lacking += [file.path.name for file in scheme_inputs(t.scheme for t in runs.trials)]
    if studies and copies.lacking:
        note(
            f"The paper's folder has no copy of {listing(dict.fromkeys(copies.lacking))}, which is "
            "gone, has changed since the run, or is named by a scheme. A rerun needs it."
        )
    return studies | copies.files
