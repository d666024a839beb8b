"""The Experimenter's result files: read as Results, and written for its own significance test."""

import csv
import io
import math
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from classeval_weka.data.arff_syntax import unquote
from classeval_weka.data.arff_writer import save_arff
from classeval_weka.data.cells import MISSING_WORDS
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.loading import locate
from classeval_weka.data.readers.arff import read_arff
from classeval_weka.data.readers.formats import is_workbook
from classeval_weka.data.readers.text import first_text, open_text, reading
from classeval_weka.errors import DataError, listing, shorten
from classeval_weka.measures.catalogue import MEASURES
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.compare.imported import as_results, refuse_printed_results
from classeval_weka.questions.compare.score_tables import Entry
from classeval_weka.running.records import Record
from classeval_weka.running.results import Results, record_score
from classeval_weka.support.events import note
from classeval_weka.support.overwriting import check_output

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
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"]|"")*+\""""
_Columns: TypeAlias = dict[str, list[Any]]


def measure_of_column(column: str) -> str | None:
    """Our name for one of the Experimenter's columns, if we have that measure."""
    return _MEASURES[column][0] if column in _MEASURES else None


def is_experiment(path: Path | str) -> bool:
    """Whether the file has the Experimenter's columns."""
    if is_workbook(locate(path)):
        return False
    with reading(path):
        return "Key_Dataset" in first_text(locate(path), None)


def _cell(text: str) -> str:
    """WEKA quotes cells as in ARFF; a spreadsheet that saved the file again, as in RFC 4180."""
    if text.startswith('"'):
        text = next(csv.reader(io.StringIO(text)))[0]
    return unquote(text) if text.startswith("'") else text


def _cells(line: str, separator: str) -> list[str]:
    mark = re.escape(separator)
    found = re.findall(rf"(?:^|{mark}) *({_QUOTED}|[^{mark}]*)", line)
    return [_cell(cell.strip()) for cell in found]


def _number(cell: str, place: str, separator: str) -> float:
    if cell in ("?", "", *MISSING_WORDS):
        return math.nan
    try:
        return float(cell if separator == "," else cell.replace(",", "."))
    except ValueError:
        raise DataError(f"{place} holds {shorten(cell)!r}, which is not a number.") from None


def _csv_columns(text: str, path: Path | str) -> _Columns:
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip(" ,;\t")]
    if not lines:
        raise DataError(f"{path}: the file is empty.")
    top = next((place for place, (_, line) in enumerate(lines) if "Key_Dataset" in line), None)
    if top is None:
        return {}
    header = lines[top][1]
    separator = max(",;\t|", key=header.count)
    names = _cells(header, separator)
    columns: _Columns = {name: [] for name in names if name}
    if len(columns) < sum(map(bool, names)):
        raise DataError(f"{path}: two columns have the same name.")
    for number, line in lines[top:]:
        row = _cells(line, separator)
        if len(row) < len(columns) or any(row[len(names) :]):
            raise DataError(f"{path}, line {number}: {len(row)} cells for {len(names)} columns.")
        # Files that were joined repeat the header.
        for name, cell in zip(names, row, strict=False) if row != names else ():
            if name.startswith("Key_") or name == "Summary":
                columns[name].append(cell)
            elif name:
                columns[name].append(_number(cell, f"{path}, line {number}: {name}", separator))
    return columns


def _arff_columns(text: str, path: Path | str) -> _Columns:
    table = read_arff(io.StringIO(text), str(path), [])
    return {
        attribute.name: table.column(index).tolist()
        if attribute.is_number and not attribute.name.startswith("Key_")
        else ["" if cell is None else str(cell) for cell in table.cells(attribute.name)]
        for index, attribute in enumerate(table.attributes)
    }


def _read_columns(path: Path | str) -> _Columns:
    """An experiment that was stopped may have left half a line."""
    with reading(path), open_text(locate(path), None, []) as stream:
        text = stream.read()
    parse = _arff_columns if re.search(r"(?im)^\s*@attribute", text[: 1 << 16]) else _csv_columns
    try:
        return parse(text, path)
    except DataError as error:
        whole_lines, _, rest = text.rpartition("\n")
        if not rest or not whole_lines:
            raise
        try:
            columns = parse(whole_lines, path)
        except DataError:
            raise error from None
    note(f"{path}: the last line is cut short, and was left out.")
    return columns


def _is_same_result(first: Entry, second: Entry) -> bool:
    """Times differ from run to run, so they are not compared."""
    names = [name for name in first.scores if not re.search("(?i)time|seconds", name)]
    ours, theirs = ([entry.scores[name] for name in names] for entry in (first, second))
    return bool(np.array_equal(ours, theirs, equal_nan=True))


def _without_twins(entries: list[Entry], path: Path | str) -> list[Entry]:
    """A scheme or data set that was listed twice counts once, unless its results differ."""
    seen: dict[tuple[object, ...], list[Entry]] = {}
    numbered, differing = [], set()
    for entry in entries:
        twins = seen.setdefault((entry.data, entry.scheme, entry.repeat, entry.fold), [])
        if not any(_is_same_result(entry, twin) for twin in twins):
            differing.add((entry.data, len(twins)))
        twins.append(entry)
        numbered.append((entry, len(twins) - 1))
    schemes: dict[tuple[str, int], set[str]] = {}
    for entry, copy in numbered:
        schemes.setdefault((entry.data, copy), set()).add(entry.scheme)
    kept = []
    once: dict[str, None] = {}
    apart: dict[str, None] = {}
    for entry, copy in numbered:
        mark, cell = f" ({copy + 1})", f"{entry.label} on {entry.data}"
        if copy == 0:
            kept.append(entry)
        elif (entry.data, copy) not in differing:
            once[cell] = None
        elif schemes[entry.data, copy] == schemes[entry.data, 0]:
            # Two files with one relation name.
            apart[entry.data + mark] = None
            kept.append(replace(entry, data=entry.data + mark))
        else:
            apart[entry.label + mark] = None
            kept.append(replace(entry, scheme=entry.scheme + mark, label=entry.label + mark))
    if once:
        note(f"{path}: repeated with the same results, and counted once: {listing(once)}.")
    if apart:
        note(f"{path}: repeated with other results, and shown apart: {listing(apart)}.")
    return kept


def _labels(schemes: list[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """The class's simple name, with its options only if it comes with several."""
    distinct = list(dict.fromkeys(schemes))
    classes = [name for name, _ in distinct]
    labels = {}
    for name, options in distinct:
        text = f"{name} {options}" if classes.count(name) > 1 else name
        labels[name, options] = re.sub(r"\bweka\.([a-z]\w*\.)+", "", text).strip()
    return labels


def read_experiment(path: Path | str) -> Results:
    """Read a result file of WEKA's Experimenter, for `compare` to test.

    Each of its columns is a measure, under the Experimenter's name and under ours. A scheme that
    was listed twice counts once, and one that was stopped halfway has no score, with a note.

    Parameters
    ----------
    path
        The ARFF or CSV file that the Experimenter wrote.
    """
    refuse_printed_results(path)
    columns = _read_columns(path)
    if "Key_Dataset" in columns and not columns["Key_Dataset"]:
        raise DataError(f"{path} holds no results: the experiment was stopped before its first.")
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
    default = "accuracy" if is_classification else "rmse"
    return as_results(_without_twins(entries, path), str(path), default)


def _exported(record: Record, name: str) -> float:
    measure, pooled = MEASURES[name], record.predictions
    if pooled and measure.function:
        fits = measure.needs == "any" or bool(pooled.labels) == (measure.needs != "numbers")
        return record_score(record, measure) if fits else math.nan
    return record.scores.get(name, math.nan)


def save_experiment(results: Results, path: Path | str, measure: Measure | None = None) -> None:
    """Write an ARFF that the Experimenter's Analyse tab opens. `measure` adds its column."""
    check_output(path, "save_experiment()", results.inputs)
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
            scores += [record_score(record, trial.bound(extra)) for extra in further]
            numbers.append([record.train_size, record.test_size, *scores])
    labels = [tuple(dict.fromkeys(column)) for column in zip(*keys, strict=True)]
    positions = [{label: index for index, label in enumerate(column)} for column in labels]
    codes = [[position[key] for position, key in zip(positions, row, strict=True)] for row in keys]
    attributes = (
        *(Attribute(name, "nominal", column) for name, column in zip(_KEYS, labels, strict=True)),
        *map(Attribute, (*_SIZES, *_MEASURES, *(extra.name for extra in further))),
    )
    save_arff(Dataset(attributes, np.hstack([codes, numbers]), name="InstanceResultListener"), path)
