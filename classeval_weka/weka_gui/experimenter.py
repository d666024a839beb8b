"""The Experimenter's result files: read as Results, and written for its own significance test."""

import csv
import io
import math
import re
from pathlib import Path
from typing import Any

import numpy as np

from classeval_weka.analysis.comparison.imported import Entry, as_results, column_values
from classeval_weka.data.arff_syntax import unquote
from classeval_weka.data.arff_writer import save_arff
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.loading import load, locate
from classeval_weka.data.readers.text import open_text, reading
from classeval_weka.errors import DataError, listing
from classeval_weka.measures.catalogue import MEASURES
from classeval_weka.measures.measure import Measure
from classeval_weka.running.records import Record
from classeval_weka.running.results import Results, record_score

_MEASURES = {
    "Percent_correct": ("accuracy", 100),
    "Percent_incorrect": ("error", 100),
    "Kappa_statistic": ("kappa", 1),
    "Mean_absolute_error": ("mae", 1),
    "Root_mean_squared_error": ("rmse", 1),
    "Relative_absolute_error": ("rae", 1),
    "Root_relative_squared_error": ("rrse", 1),
    "Correlation_coefficient": ("correlation", 1),
    "KB_mean_information": ("information_score", 1),
    "Weighted_avg_IR_precision": ("precision", 1),
    "Weighted_avg_IR_recall": ("recall", 1),
    "Weighted_avg_F_measure": ("f_measure", 1),
    "Weighted_avg_area_under_ROC": ("auc", 1),
    "Weighted_avg_area_under_PRC": ("prc_area", 1),
    "Elapsed_Time_training": ("train_seconds", 1),
    "Elapsed_Time_testing": ("test_seconds", 1),
    "measureNumLeaves": ("leaves", 1),
    "measureTreeSize": ("nodes", 1),
    "measureNumRules": ("rules", 1),
}
_KEYS = (
    "Key_Dataset",
    "Key_Run",
    "Key_Fold",
    "Key_Scheme",
    "Key_Scheme_options",
    "Key_Scheme_version_ID",
)
_SIZES = ("Number_of_training_instances", "Number_of_testing_instances")
_CELL = re.compile(r"""(?:^|,)('(?:[^'\\]|\\.)*+'|"(?:[^"]|"")*+"|[^,]*)""")


def _start(path: Path | str) -> str:
    with reading(path), open_text(locate(path), None, []) as text:
        return text.read(1 << 16)


def is_experiment(path: Path | str) -> bool:
    return not str(path).lower().endswith(".xlsx") and "Key_Dataset" in _start(path)


def _cell(text: str) -> Any:
    """WEKA quotes cells as in ARFF; a spreadsheet that saved the file again, as in RFC 4180."""
    if text.startswith('"'):
        text = next(csv.reader(io.StringIO(text)))[0]
    return unquote(text) if text.startswith("'") else text


def _csv_columns(path: Path | str) -> dict[str, list[Any]]:
    with reading(path), open_text(locate(path), None, []) as text:
        lines = [(number, line.rstrip("\n")) for number, line in enumerate(text, 1) if line.strip()]
    if not lines:
        raise DataError(f"{path}: the file is empty.")
    names, *rows = ([_cell(cell) for cell in _CELL.findall(line)] for _, line in lines)
    columns: dict[str, list[Any]] = {name: [] for name in names}
    for (number, _), row in zip(lines[1:], rows, strict=True):
        if len(row) != len(names):
            raise DataError(f"{path}, line {number}: {len(row)} cells for {len(names)} columns.")
        for name, cell in zip(names, row, strict=True):
            is_text = name.startswith("Key_") or name == "Summary"
            try:
                columns[name].append(
                    cell if is_text else math.nan if cell in ("?", "") else float(cell)
                )
            except ValueError:
                raise DataError(
                    f"{path}, line {number}: {cell!r} in {name} is not a number."
                ) from None
    return columns


def _labels(schemes: list[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """The class's simple name, with its options only if it comes with several."""
    distinct = list(dict.fromkeys(schemes))
    classes = [name for name, _ in distinct]
    return {
        (name, options): re.sub(
            r"\bweka\.([a-z]\w*\.)+", "", f"{name} {options * (classes.count(name) > 1)}"
        ).strip()
        for name, options in distinct
    }


def read_experiment(path: Path | str) -> Results:
    """From the Experimenter's ARFF or CSV. Each column is a measure, under its own name too."""
    if "@attribute" in _start(path).lower():
        table = load(path)
        columns = {name: column_values(table, name) for name in table.names}
    else:
        columns = _csv_columns(path)
    if absent := [key for key in ("Key_Dataset", "Key_Run", "Key_Scheme") if not columns.get(key)]:
        raise DataError(
            f"{path} is not a result file of the Experimenter: it lacks {listing(absent)}."
        )
    count = len(columns["Key_Run"])
    numbers = {
        name: [float(value) for value in values]
        for name, values in columns.items()
        if not name.startswith("Key_") and not isinstance(values[0], str)
    }
    for column, (name, scale) in _MEASURES.items():
        if column in numbers:
            numbers[name] = [value / scale for value in numbers[column]]
    options = columns.get("Key_Scheme_options", [""] * count)
    schemes = [
        (str(n), str(o).strip()) for n, o in zip(columns["Key_Scheme"], options, strict=True)
    ]
    labels = _labels(schemes)
    entries = [
        Entry(
            str(columns["Key_Dataset"][row]),
            " ".join(schemes[row]).strip(),
            labels[schemes[row]],
            columns["Key_Run"][row],
            columns["Key_Fold"][row] if "Key_Fold" in columns else 1,
            {name: values[row] for name, values in numbers.items()},
            *(numbers[name][row] for name in _SIZES if set(_SIZES) <= set(numbers)),
        )
        for row in range(count)
    ]
    is_classification = not all(map(math.isnan, numbers.get("accuracy", ())))
    return as_results(entries, str(path), "accuracy" if is_classification else "rmse")


def _exported(record: Record, name: str) -> float:
    measure, pooled = MEASURES[name], record.predictions
    if pooled and measure.function:
        fits = measure.needs == "any" or bool(pooled.labels) == (measure.needs != "numbers")
        return record_score(record, measure) if fits else math.nan
    return record.scores.get(name, math.nan)


def save_experiment(results: Results, path: Path | str, measure: Measure | None = None) -> None:
    """Write an ARFF that the Experimenter's Analyse tab opens. `measure` adds its column."""
    usual = {*_SIZES, *_MEASURES, *(name for name, _ in _MEASURES.values())}
    further = [measure] if measure and measure.name not in usual else []
    keys, numbers = [], []
    for place, trial in enumerate(results):
        scheme, _, options = trial.scheme.partition(" ")
        # The Experimenter tells schemes apart by these columns, so a repeated one needs a mark.
        twins = sum(
            (t.data, t.scheme) == (trial.data, trial.scheme) for t in results.trials[:place]
        )
        for record in trial.records():
            keys.append(
                (trial.data, str(record.repeat), str(record.fold), scheme, options, str(twins))
            )
            scores = [_exported(record, name) * scale for name, scale in _MEASURES.values()]
            scores += [record_score(record, extra) for extra in further]
            numbers.append([record.train_size, record.test_size, *scores])
    labels = [tuple(dict.fromkeys(column)) for column in zip(*keys, strict=True)]
    positions = [{label: index for index, label in enumerate(column)} for column in labels]
    codes = [[position[key] for position, key in zip(positions, row, strict=True)] for row in keys]
    attributes = (
        *(Attribute(name, "nominal", column) for name, column in zip(_KEYS, labels, strict=True)),
        *map(Attribute, (*_SIZES, *_MEASURES, *(extra.name for extra in further))),
    )
    save_arff(Dataset(attributes, np.hstack([codes, numbers]), name="InstanceResultListener"), path)
