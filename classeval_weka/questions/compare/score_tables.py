"""Works out what the rows and columns of someone's table of scores stand for."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import DataError, listing
from classeval_weka.questions.compare.table_margins import (
    names_a_side_figure,
    names_a_summary,
    sums_up,
)
from classeval_weka.running.results import imported_measure
from classeval_weka.support.events import note
from classeval_weka.support.lists import distinct_names
from classeval_weka.support.spelling import spell

Cell: TypeAlias = str | float | None

_TAIL = r"s?(name|id|no|nr|num|number|index|idx)?"
_ROLES = {
    "data": rf"(data|dataset|datafile|database|problem|task|benchmark|corpus){_TAIL}",
    "scheme": rf"(scheme|classifier|clf|model|algorithm|algo|learner|method|estimator){_TAIL}",
    "repeat": rf"(repeat|repetition|rep|run|trial|resample){_TAIL}",
    "fold": rf"(cv|k)?(fold|split|partition){_TAIL}",
    "train_size": r"train(ing)?size|n(um)?train",
    "test_size": r"test(ing)?size|n(um)?test",
    "seed": r"(random)?(seed|state)",
    "measure": rf"(measure|metric){_TAIL}",
}
_REMARKS = re.compile(r"(note|remark|comment|description|source|reference|winner|best)s?")
_SIZES = re.compile(
    r"n|(n|no|num|number)?(of)?(instances|samples|rows|attributes|features|classes)"
)
_SEARCH_SCORE = re.compile(r"split(\d+)_test_(.+)")
_INFINITE = re.compile(r"(?i)[+-]?(inf|infinity|∞)")
_FOLD = re.compile(r"(cv|k)?(fold|split|run)\d+.*")
_MEASURE = re.compile(
    r"acc|err|auc|roc|^f\d|fmeasure|score|prec|recall|sens|spec|kappa|mcc|mse|mae|r2|loss|time|cost"
)
_WITH_SPREAD = re.compile(
    r"(-?\d+(?:[.,]\d+)?) ?%? ?((±|\+/?-) ?[\d.,]+ ?%?|\(±? ?[\d.,]+%?\))?[ v*]*"
)


@dataclass(frozen=True)
class Entry:
    """The scores of one scheme on one split of one data set."""

    data: str
    scheme: str
    label: str
    repeat: Cell
    fold: Cell
    scores: dict[str, float]
    train_size: float = math.nan
    test_size: float = math.nan


def _plain(name: Cell) -> str:
    """A name without case or punctuation, so that Data set, data_set and DataSet are one."""
    return re.sub(r"[\W_]", "", str(name).lower())


def _has_text(cells: list[Cell]) -> bool:
    return any(isinstance(cell, str) for cell in cells)


def _counts_up(cells: list[Cell]) -> bool:
    return len(cells) > 2 and any(cells == [*range(s, s + len(cells))] for s in (0, 1))


def _role(name: str, cells: list[Cell]) -> str | None:
    """What a column says of its rows, if anything.

    A column of fractions holds scores, even if it is called model.
    """
    role = next((r for r, words in _ROLES.items() if re.fullmatch(words, _plain(name))), None)
    has_fractions = not _has_text(cells) and any(isinstance(cell, float) for cell in cells)
    if role in ("data", "scheme") and has_fractions:
        return None
    return None if role == "measure" and not _has_text(cells) else role


def _number(cell: Cell) -> float | None:
    """A score, also where a paper would print it as 85.2 ± 1.3. None if the cell is no score."""
    if not isinstance(cell, str):
        return math.nan if cell is None else float(cell)
    if _INFINITE.fullmatch(cell):
        return math.inf
    match = _WITH_SPREAD.fullmatch(cell)
    return float(match[1].replace(",", ".")) if match else None


def _finite(scores: list[float], column: str, source: str) -> list[float]:
    if rows := [row for row, score in enumerate(scores, 1) if math.isinf(score)]:
        raise DataError(
            f"{source}: the score in row {rows[0]} of the column {column!r} is infinite, so no "
            "mean or test can use it. Correct it, or leave the cell empty if there is no score."
        )
    return scores


def _score_name(column: str, values: list[float]) -> str:
    """A built-in measure's name brings its direction and range, so it must fit the range."""
    name = column.lower()
    known = [value for value in values if not math.isnan(value)]
    is_negated = bool(known) and min(known) < 0 and max(known) <= 0 and "cost" not in name
    if is_negated and not imported_measure(column).higher_is_better:
        note(f"No {column} is above 0, so it is taken to be negated, as scikit-learn's scores are.")
        return f"neg_{column}"
    if name in ("accuracy", "error"):
        return f"{name} (%)" if any(value > 1 for value in values) else name
    return column


@dataclass
class _Layout:
    """The roles of a table's columns, as far as they are known.

    Each step takes the columns that it can explain out of `columns`. The rest are scores.
    """

    source: str
    columns: dict[str, list[Cell]]
    keys: dict[str, list[Cell]] = field(default_factory=dict)
    """The columns that say what a row is about, by their role."""

    def tell(self, text: str) -> None:
        note(f"{self.source}: {text}")

    def leave_out(self, name: str, reason: str) -> None:
        del self.columns[name]
        self.tell(f"the column {name!r} {reason}, and was left out.")

    def find_keys(self) -> None:
        # Of dataset_id and dataset_name, the names tell a reader more.
        for name in sorted(self.columns, key=lambda name: not _has_text(self.columns[name])):
            role = _role(name, self.columns[name])
            if role in self.keys:
                self.leave_out(name, f"names the {role} a second time")
            elif role:
                self.keys[role] = self.columns.pop(name)

    def explain_first(self, name: str) -> None:
        """The first column labels the rows, whatever it is called."""
        cells = self.columns[name]
        if _counts_up(cells) and self.keys.keys() & {"data", "scheme", "fold"}:
            self.leave_out(name, "only counts the rows")
            return
        are_names = _has_text(cells) and _number(cells[0]) is None
        if not (are_names or _counts_up(cells)) or _REMARKS.fullmatch(_plain(name)):
            return
        labels = [_plain(cell) for cell in cells if not names_a_summary(_plain(cell))]
        if not are_names or all(map(_FOLD.fullmatch, labels)):
            role, meaning = "fold", "counts the rows, so it is taken to be the fold"
        elif self.has_fold_columns():
            role, meaning = "scheme", "is taken to name the schemes"
        else:
            role, meaning = "data", "is taken to name the data sets"
        if role not in self.keys and (self.keys or len(set(labels)) == len(labels)):
            self.keys[role] = self.columns.pop(name)
            self.tell(f"the first column, {name!r}, {meaning}.")

    def has_fold_columns(self) -> bool:
        return sum(bool(_FOLD.fullmatch(_plain(name))) for name in self.columns) > 1

    def drop_summary_rows(self) -> None:
        labels = [self.keys[role] for role in ("data", "fold") if role in self.keys]
        found = {
            row: cell
            for cells in labels
            for row, cell in enumerate(cells)
            if names_a_summary(_plain(cell))
        }
        found |= self.summing_last_row()
        if found:
            names = listing(dict.fromkeys(map(repr, found.values())))
            self.tell(f"the row {names} sums up others, and was left out.")
            for cells in (*self.keys.values(), *self.columns.values()):
                cells[:] = [cell for row, cell in enumerate(cells) if row not in found]

    def summing_last_row(self) -> dict[int, Cell]:
        """The last row, if it is the one label of a pivot table's margin, in any language."""
        labels = next(iter(self.keys.values()), [])
        if len(self.keys) != 1 or not labels or not isinstance(labels[-1], str):
            return {}
        name, last = _plain(labels[-1]), len(labels) - 1
        numeric = [cells for cells in self.columns.values() if not _has_text(cells)]
        rows = [
            [math.nan if c is None else float(c) for c in row] for row in zip(*numeric, strict=True)
        ]
        is_margin = name in ("all", "sum", "mean", "average", *map(_plain, self.columns))
        is_sum = is_margin and bool(rows) and sums_up(name, rows[-1], rows[:-1])
        return {last: labels[-1]} if is_sum or (names_a_summary(name) and "total" in name) else {}

    def rows_are_told_apart(self) -> bool:
        """Whether the key columns tell the rows apart.

        Otherwise a column of text may be what tells them apart, and must not be lost.
        """
        places = list(zip(*self.keys.values(), strict=True))
        return bool(places) and len(set(places)) == len(places)

    def scores(self) -> dict[str, list[float]]:
        found = {}
        for name, cells in list(self.columns.items()):
            numbers = [number for number in map(_number, cells) if number is not None]
            if _SIZES.fullmatch(_plain(name)):
                self.leave_out(name, "describes the data")
            elif len(numbers) == len(cells):
                found[name] = _finite(numbers, name, self.source)
                if _has_text(cells):
                    self.tell(f"in the column {name!r}, each cell's first number is its score.")
            else:
                self.drop_text(name, sum(not math.isnan(number) for number in numbers))
        if not found:
            raise DataError(f"{self.source} has no column of scores.")
        return found

    def drop_text(self, name: str, numbers: int) -> None:
        cells = self.columns[name]
        words = [cell for cell in cells if _number(cell) is None]
        if numbers >= len(words):
            raise DataError(
                f"{self.source}: {words[0]!r} in the column {name!r} is not a score. Correct it, "
                f"or pass {spell('missing', words[0])} if it marks a missing one.",
                parameter="missing",
            )
        if not (_REMARKS.fullmatch(_plain(name)) or self.rows_are_told_apart()):
            raise DataError(
                f"{self.source} is not a table of scores: {name!r} is not numeric. To train "
                f"schemes on it, name them with {spell('schemes')}. If it is one, leave that "
                f"column out with {spell('drop', name)}.",
                parameter="schemes",
            )
        self.leave_out(name, "holds remarks, not scores")

    def column_role(self, names: list[str]) -> str:
        """What the columns of scores differ in."""
        if "scheme" not in self.keys:
            return "scheme"
        if "fold" not in self.keys and self.has_fold_columns():
            return "fold"
        is_bare = list(self.keys) == ["scheme"] and self.rows_are_told_apart()
        if is_bare and len(names) > 1 and not any(_MEASURE.search(_plain(n)) for n in names):
            self.tell(f"the columns {listing(names)} are taken to be data sets.")
            return "data"
        if "measure" in self.keys and len(names) > 1:
            raise DataError(
                f"{self.source}: with a column of measures, one column holds the scores, not "
                f"{listing(names)}. Leave the others out with {spell('drop')}.",
                parameter="drop",
            )
        return "measure"


def _without_summaries(layout: _Layout, scores: dict[str, list[float]], role: str) -> list[str]:
    if role == "measure":
        return list(scores)
    for name in scores:
        if role == "fold" and not _FOLD.fullmatch(_plain(name)):
            layout.leave_out(name, "is no fold")
        elif names_a_summary(_plain(name)):
            layout.leave_out(name, "sums up others")
        elif names_a_side_figure(name):
            layout.leave_out(name, "holds ranks, spreads or times, not scores")
    names = [name for name in scores if name in layout.columns]
    # Margins come last: a scheme in the middle may lie half-way between its neighbours.
    while role != "fold" and len(names) > 2:
        name, others = names[-1], [scores[other] for other in names[:-1]]
        if not sums_up(_plain(name), scores[name], others):
            break
        layout.leave_out(names.pop(), "sums up others")
    return names


def _size(cell: Cell, source: str) -> float:
    if isinstance(cell, str):
        raise DataError(f"{source}: train_size and test_size must be numbers.")
    return math.nan if cell is None else cell


def _gathered(records: list[dict[str, Any]], only_data: str, source: str) -> list[Entry]:
    """An Entry from the records of one split, each of which has one measure's score."""
    entries: dict[tuple[Cell, ...], Entry] = {}
    seen = Counter[tuple[Cell, ...]]()
    for record in records:
        data, scheme = record.get("data", only_data), record["scheme"]
        if data is None or scheme is None:
            raise DataError(f"{source}: a row does not name its data set or scheme. Fill it in.")
        repeat, measure = (
            record.get("repeat", record.get("seed", 1)),
            record.get("measure", "score"),
        )
        # Where no column gives the fold, the rows are the folds in order.
        series = (data, scheme, repeat, record.get("fold"), measure)
        seen[series] += 1
        fold = record.get("fold", seen[series])
        sizes = (_size(record.get(role), source) for role in ("train_size", "test_size"))
        blank = Entry(str(data), str(scheme), str(scheme), repeat, fold, {}, *sizes)
        entry = entries.setdefault((data, scheme, repeat, fold, seen[series]), blank)
        entry.scores[str(measure)] = record["score"]
    return list(entries.values())


def _named_by_range(entries: list[Entry]) -> list[Entry]:
    values: dict[str, list[float]] = {}
    for entry in entries:
        for name, score in entry.scores.items():
            values.setdefault(name, []).append(score)
    names = {name: _score_name(name, scores) for name, scores in values.items()}
    return [
        replace(entry, scores={new: entry.scores.get(old, math.nan) for old, new in names.items()})
        for entry in entries
    ]


def _search_records(table: Dataset, source: str) -> list[dict[str, Any]]:
    """The scores in scikit-learn's cv_results_, whose rows are candidates and columns splits."""
    note(f"{source}: read as scikit-learn's cv_results_, with each row's params as a scheme.")
    candidates = distinct_names([str(cell) for cell in table.cells("params")])
    records = []
    for match in filter(None, map(_SEARCH_SCORE.fullmatch, table.names)):
        numbers = [_number(cell) for cell in table.cells(match[0])]
        if None in numbers:
            raise DataError(f"{source}: the column {match[0]!r} holds text, not scores.")
        scores = _finite([number for number in numbers if number is not None], match[0], source)
        records += [
            {"scheme": scheme, "fold": int(match[1]), "measure": match[2], "score": score}
            for scheme, score in zip(candidates, scores, strict=True)
        ]
    return records


def main_score(entries: list[Entry]) -> str:
    """The first score that is no timing, rank, spread or score on the training rows."""
    names = list(dict.fromkeys(name for entry in entries for name in entry.scores))
    aside = re.compile(r"(?i)(mean_)?train.*|.*time.*|rank|std|sd")
    fair = [name for name in names if not names_a_side_figure(name) and not aside.fullmatch(name)]
    return next(iter(fair or names), "")


def entries_of(table: Dataset, source: str) -> list[Entry]:
    """The table's scores. Whatever had to be assumed about its layout comes as notes."""
    if "params" in table.names and any(map(_SEARCH_SCORE.fullmatch, table.names)):
        return _named_by_range(_gathered(_search_records(table, source), table.name, source))
    layout = _Layout(source, {name: table.cells(name) for name in table.names})
    layout.find_keys()
    if table.names[0] in layout.columns:
        layout.explain_first(table.names[0])
    layout.drop_summary_rows()
    scores = layout.scores()
    role = layout.column_role(list(scores))
    records = [
        {role: name} | {key: cells[row] for key, cells in layout.keys.items()} | {"score": score}
        for name in _without_summaries(layout, scores, role)
        for row, score in enumerate(scores[name])
    ]
    return _named_by_range(_gathered(records, table.name, source))
