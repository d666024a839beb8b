"""The data sets and learners of a run that were deleted since, made again from its own copies."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import QueryParams

from classeval_weka.study.definition import Study
from classeval_weka.study.file_writer import recipe_of
from classeval_weka.study.sources import second_file_reading
from classeval_weka.support.bundled import DATA_SETS
from classeval_weka.tuning.recipe import Recipe
from classeval_weka.web.entries import DataEntry, RunEntry
from classeval_weka.web.inputs import PREPARED
from classeval_weka.web.repeat_texts import checked_file
from classeval_weka.web.tasks.learner_forms import learner_entry
from classeval_weka.web.uploads import stem
from classeval_weka.web.workbench import Workbench
from classeval_weka.web.workspace import INPUTS, link_or_copy, read_json

_C45_ENDINGS = (".names", ".data")


def _data_entry(key: str, source: str | dict[str, Any]) -> DataEntry:
    path, settings = checked_file(source)
    name = settings.pop("name", stem(path))
    settings.pop("filters", None)
    is_bundled = path in DATA_SETS
    return DataEntry(
        number=int(key), name=name, file=path, is_bundled=is_bundled, settings=settings
    )


def _data_of(run: RunEntry, form: QueryParams) -> list[DataEntry]:
    """The workspace's data sets that the run used, the test set among them."""
    sources = dict(zip(form.getlist("data"), run.request["data"], strict=False))
    resampling = run.request.get("resampling", {})
    if "test" in resampling:
        _, of_data = checked_file(run.request["data"][0])
        shared = {k: v for k, v in of_data.items() if k not in ("name", "class", "filters")}
        reading = resampling.get("test_reading", second_file_reading(shared))
        sources.setdefault(form.get("test", ""), {"path": resampling["test"], **reading})
    return [_data_entry(key, source) for key, source in sources.items() if key.isdecimal()]


def _learners_of(run: RunEntry, form: QueryParams) -> dict[int, Recipe]:
    """The recipes that the run used, by the numbers that they had. The baseline comes first."""
    keys = [key for key in form.getlist("learners") if key.isdecimal()]
    keys.sort(key=lambda key: key != form.get("baseline"))
    recipes = map(recipe_of, Study.from_dict(run.request).learners)
    return dict(zip(map(int, keys), recipes, strict=False))


def _copy_files(file: Path, folder: Path) -> None:
    endings = _C45_ENDINGS if file.suffix in _C45_ENDINGS else ()
    for each in filter(Path.is_file, {file, *map(file.with_suffix, endings)}):
        link_or_copy(each, folder / INPUTS / each.name)


@dataclass(frozen=True)
class Deletions:
    """What the form of a run names, and the workspace no longer has."""

    run: RunEntry
    data: list[DataEntry]
    learners: dict[int, Recipe]

    @property
    def names(self) -> list[str]:
        """The deleted things, in words."""
        return [
            *(f"the data set {entry.title}" for entry in self.data),
            *(f"the learner {each.name or each.scheme}" for each in self.learners.values()),
        ]

    def undo(self, bench: Workbench) -> None:
        """Brings each back under its number, as the run had it."""
        for entry in self.data:
            file = bench.run_folder(self.run).inputs / entry.file
            bench.data.put_back(entry, partial(_copy_files, file))
        for number, recipe in self.learners.items():
            bench.learners.put_back(replace(bench.ask(learner_entry, recipe), number=number))


def deletions_since(bench: Workbench, run: RunEntry) -> Deletions:
    """What has been deleted of a run that is a Study."""
    form = QueryParams(urlsplit(run.form).query)
    data, learners = (
        {each.number for each in shelf.all()} for shelf in (bench.data, bench.learners)
    )
    prepared = bench.run_folder(run).path / PREPARED
    states = read_json(prepared) if prepared.exists() else {}
    return Deletions(
        run,
        [
            replace(entry, **states.get(entry.key, {}))
            for entry in _data_of(run, form)
            if entry.number not in data
        ],
        {
            number: each
            for number, each in _learners_of(run, form).items()
            if number not in learners
        },
    )
