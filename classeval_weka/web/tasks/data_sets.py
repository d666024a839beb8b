"""Reads a data set for its page, and writes it for a download."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import ClassevalError
from classeval_weka.learners.suitability import with_likely_labels
from classeval_weka.questions.inspect.result import Inspection, inspect_data
from classeval_weka.questions.schemes.question import schemes
from classeval_weka.study.conversion import save_data
from classeval_weka.study.preparing import load
from classeval_weka.support.events import keeping_notes
from classeval_weka.support.scratch import scratch_folder
from classeval_weka.web.remarks import Remark
from classeval_weka.web.tasks.terms import naming_files_in, remark


@dataclass(frozen=True)
class Reading:
    """What came of reading a file: an Inspection, or else a refusal."""

    inspection: Inspection | None = None
    refusal: Remark | None = None
    faulty_line: int | None = None
    assumed: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    objections: dict[str, str] = field(default_factory=dict)
    """Why a classifier cannot handle the data, by its class."""


def _objections(data: Dataset) -> dict[str, str]:
    """WEKA's objections to the data, by classifier.

    A run takes coded labels for labels and leaves out IDs, if its learner needs that.
    """

    def against(version: Dataset) -> dict[str, str]:
        try:
            judged = schemes(kind="classifier", data=version, unsuitable=True)
        except ClassevalError:
            # Data that WEKA cannot take at all still needs its page. A run will say why.
            return {}
        return {entry.class_name: entry.objection for entry in judged if entry.objection}

    as_it_is, labelled = against(data), with_likely_labels(data)
    remaining = as_it_is if labelled is data else against(labelled)
    return {name: reason for name, reason in remaining.items() if name in as_it_is}


def read(path: Path, settings: dict[str, Any]) -> Reading:
    """Reads a data file with the `settings` or the `source` of its DataEntry."""
    options = dict(settings)
    try:
        with keeping_notes(aloud=False) as notes:
            found = inspect_data(path, class_attribute=options.pop("class", None), **options)
    except ClassevalError as error:
        return Reading(
            refusal=remark(str(error), path.parent, error.parameter), faulty_line=error.line
        )

    def remarks(texts: Iterable[str], prefix: str) -> list[Remark]:
        plain = (remark(text, path.parent) for text in texts)
        return [Remark(each.text.removeprefix(f"{prefix}: "), each.ways) for each in plain]

    # Under filters, what was decided about the columns is only told, and is not among the data's.
    told = (text for text in notes if text.startswith(f"{found.data.name}: "))
    decided = [text for text in told if text not in found.data.notes]
    # The server needs neither the fitted filters nor a second copy of the rows.
    origin = replace(found.data.origin, filters=(), unfiltered=None)
    return Reading(
        replace(found, data=replace(found.data, origin=origin)),
        assumed=[*remarks(found.data.notes, path.name), *remarks(decided, found.data.name)],
        warnings=remarks(found.warnings, found.data.name),
        objections=_objections(found.data),
    )


def saved(path: Path, source: dict[str, Any], ending: str) -> bytes:
    """The prepared data as the content of an ARFF file, or of a CSV file, which keeps the IDs."""
    options = dict(source)
    with naming_files_in(path.parent), scratch_folder() as folder:
        data = load(path, class_attribute=options.pop("class", None), **options)
        output = folder / f"saved.{ending}"
        save_data(data, output, data.roles.identifying)
        return output.read_bytes()
