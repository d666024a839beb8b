"""The files that a study reads, and those that a result was made from."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from classeval_weka.bridge import settings
from classeval_weka.bridge.scheme import split_options
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.files import data_inputs
from classeval_weka.errors import SchemeError
from classeval_weka.learners.base import Learner
from classeval_weka.running.results import Results
from classeval_weka.study.findings import Findings
from classeval_weka.support.overwriting import Input, store_files, store_inputs
from classeval_weka.tuning.recipe import Recipe

if TYPE_CHECKING:
    from classeval_weka.study.definition import Study


def file_inputs(role: str, *given: object) -> list[Input]:
    """The files among settings that may also be text, a table or None."""
    paths = [os.fspath(entry) for entry in given if isinstance(entry, str | os.PathLike)]
    return [Input(role, Path(p), p) for p in paths if os.path.isfile(os.path.expanduser(p))]


def model_inputs(model: Path | str | None, trained_on: str | None) -> list[Input]:
    """A model's file, and the training data that stands in for its header."""
    return [*file_inputs("the model", model), *(data_inputs(trained_on) if trained_on else ())]


def _option_values(scheme: str) -> Iterator[str]:
    """The values of a scheme's options, also in nested schemes and in `name=value`."""
    with suppress(SchemeError):
        for word in split_options(scheme)[1:]:
            yield from (word, word.partition("=")[2].strip('"'))
            yield from _option_values(word)


def scheme_inputs(schemes: Iterable[str]) -> list[Input]:
    """The files that schemes name in their options, such as a list of stop words."""
    values = dict.fromkeys(value for scheme in schemes for value in _option_values(scheme))
    return [Input("a file that a scheme names", Path(v)) for v in values if os.path.isfile(v)]


def results_inputs(path: Path | str) -> list[Input]:
    """A file of results, and its side files in case it is a store."""
    return [Input("the results", file) for file in store_files(path)]


def jar_inputs() -> list[Input]:
    """The jars that the user chose."""
    named = os.pathsep.join(settings.setting(name) or "" for name in ("weka_jar", "jars"))
    return [Input("a jar", Path(path)) for path in named.split(os.pathsep) if path]


def _schemes(study: Study) -> Iterator[str]:
    yield from study.steps
    for source in study.data:
        yield from source.filters
    for question in study.questions:
        yield from (text for text in question.learners if isinstance(text, str))
    for entry in study.learners:
        if isinstance(entry, Recipe):
            yield from (entry.scheme, *entry.steps)
        elif isinstance(entry, Learner):
            yield entry.name


def study_inputs(study: Study) -> tuple[Input, ...]:
    """What `Study.inputs` gives."""
    found = [file for source in study.data for file in data_inputs(source.path)]
    for resampling in (study.resampling, *(question.resampling for question in study.questions)):
        found += data_inputs(getattr(resampling, "test", None), "the test set")
    found += model_inputs(study.model, study.trained_on)
    found += file_inputs("the cost matrix", study.cost)
    for question in study.questions:
        found += [file for path in question.data_files().values() for file in data_inputs(path)]
        if grids := file_inputs("a grid", *getattr(question, "grid", ())):
            from classeval_weka.tuning.grid_files import is_grid_file

            # The name of a grid of the thesis, such as knn, goes before a file of that name.
            found += [file for file in grids if is_grid_file(file.given)]
    if study.origin is not None:
        found.append(Input("the study file", Path(study.origin.path)))
    if not study.guarded:
        found += scheme_inputs(_schemes(study))
    return tuple(dict.fromkeys([*found, *jar_inputs()]))


def inputs_of(result: Any) -> list[Input]:
    """The files that a result, or a list of results, was made from, and the stores behind it."""
    if isinstance(result, list | tuple):
        return [file for entry in result for file in inputs_of(entry)]
    if isinstance(result, Findings):
        return [*result.study.inputs, *inputs_of(result.answers)]
    found = list(getattr(result, "inputs", ()))
    if isinstance(result, Results):
        stores = {trial.store.path for trial in result}
        return found + [file for store in stores for file in store_inputs(store)]
    if isinstance(kept := getattr(result, "results", None), Results):
        found += inputs_of(kept)
    if isinstance(data := getattr(result, "__dict__", {}).get("data"), Dataset):
        found += data_inputs(data)
    return found
