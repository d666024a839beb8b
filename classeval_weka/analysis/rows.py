"""Tables with a line for each row of the data: what was predicted, and what went wrong."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import DataError, require
from classeval_weka.learners.cutoff import Cutoff
from classeval_weka.measures.predictions import Predictions
from classeval_weka.running.results import Trial
from classeval_weka.support.arrays import Floats, Ints, floats
from classeval_weka.support.plain_data import strict
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Rows:
    """A table about rows of a data set. Its column `row` counts the file's rows from 1."""

    columns: dict[str, list[Any]] = field(repr=False)
    positions: Ints = field(repr=False)
    """Each line's place in `data`, from 0."""
    data: Dataset | None = field(default=None, repr=False)

    def __len__(self) -> int:
        return len(self.positions)

    def __repr__(self) -> str:
        return f"<Rows: {len(self)} lines of {', '.join(self.header)}>"

    @property
    def header(self) -> list[str]:
        """The names of the columns."""
        return list(self.columns)

    @property
    def lines(self) -> list[list[Any]]:
        """The cells, line by line: text, numbers, and None where there is nothing."""
        return [list(line) for line in zip(*self.columns.values(), strict=True)]

    def take(self, lines: Ints) -> Rows:
        """A table of the given lines, in the order given."""
        places = lines.tolist()
        columns = {name: [cells[i] for i in places] for name, cells in self.columns.items()}
        return Rows(columns, self.positions[lines], self.data)

    def without(self, names: Sequence[str]) -> Rows:
        """A copy of the table without the named columns. A name that it lacks is passed over."""
        return replace(self, columns={k: v for k, v in self.columns.items() if k not in names})

    def keeping(self, names: str | Sequence[str]) -> Rows:
        """A copy of the table with the named columns of the data after `row`.

        By default, those are the data's IDs and its group.
        """
        names = [names] if isinstance(names, str) else names
        if not names and self.data is not None:
            # New rows have the roles of the training data, but need not have its IDs.
            present = {*self.data.names, *self.data.origin.columns} - self.columns.keys()
            names = [name for name in self.data.roles.identifying if name in present]
        if not names:
            return self
        complaint = f"{spell('keep')} needs the data, and stored results do not hold it."
        require(self.data is not None, complaint, parameter="keep")
        assert self.data is not None
        kept = {}
        for name in names:
            cells = self.data.cells(name)
            title = f"{name} (data)" if name in self.columns else name
            kept[title] = [cells[position] for position in self.positions.tolist()]
        return replace(self, columns={"row": self.columns["row"]} | kept | self.columns)

    def to_dicts(self) -> list[dict[str, Any]]:
        """A dict for each line, as strict JSON."""
        return [strict(dict(zip(self.header, line, strict=True))) for line in self.lines]

    def to_frame(self) -> pd.DataFrame:
        """The table as a pandas DataFrame. If the data came as a frame, the table has its index."""
        import pandas as pd

        index = None if self.data is None else self.data.index
        return pd.DataFrame(self.columns, index=None if index is None else index[self.positions])

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(max_rows=40, float_format="{:.4f}".format)


def _spelled(values: Floats, labels: tuple[str, ...]) -> list[Any]:
    def cell(value: float) -> str | float | None:
        if math.isnan(value):
            return None
        return labels[int(value)] if labels else value

    return [cell(value) for value in values.tolist()]


def _probability_columns(entries: Predictions) -> dict[str, list[Any]]:
    columns = entries.probabilities.T.tolist()
    return {f"p({label})": columns[place] for place, label in enumerate(entries.labels)}


def _worst_first(entries: Predictions) -> Ints:
    """The wrong entries, by falling probability of what was predicted, or by falling error."""
    wrong = np.flatnonzero(~np.isnan(entries.actual) & (entries.actual != entries.predicted))
    predicted = entries.predicted[wrong]
    if entries.labels:
        confidence = entries.probabilities[wrong, np.nan_to_num(predicted).astype(int)]
    else:
        confidence = np.abs(predicted - entries.actual[wrong])
    return wrong[np.argsort(-confidence, kind="stable")]


def tested_rows(
    trial: Trial,
    data: Dataset | None,
    entries: Predictions,
    *,
    errors: bool = False,
    only: Ints | None = None,
    row_numbers: Sequence[int] | None = None,
) -> Rows:
    """A line for each of the trial's pooled `entries`, or `only` some, by repeat and by row.

    Without the data, its rows have the `row_numbers` that a store kept, or else count from 1.
    """
    known = row_numbers if data is None else data.row_numbers
    numbers = entries.rows + 1 if known is None else np.asarray(known)[entries.rows]
    records = [record for record in trial.records() if record.predictions]
    sizes = [len(record.predictions.rows) for record in records if record.predictions]
    repeats = np.repeat([record.repeat for record in records], sizes)
    columns = {
        "row": numbers.tolist(),
        "repeat": repeats.tolist(),
        "fold": np.repeat([record.fold for record in records], sizes).tolist(),
        "actual": _spelled(entries.actual, entries.labels),
        "predicted": _spelled(entries.predicted, entries.labels),
        "weight": entries.weights.tolist(),
        **_probability_columns(entries),
    }
    order = np.lexsort((numbers, repeats))
    if only is not None:
        order = order[np.isin(order, only)]
    elif entries.decided is not None:
        cutoffs = [Cutoff.among(record.chosen) for record in records]
        columns["threshold"] = np.repeat(
            [c.threshold if c else np.nan for c in cutoffs], sizes
        ).tolist()
    if errors:
        order = order[_worst_first(entries.take(order))]
    return Rows(columns, entries.rows, data).take(order)


def predicted_rows(
    data: Dataset, probabilities: Floats, cutoff: Cutoff | None, *, errors: bool = False
) -> Rows:
    """A line for each row of `data`, from the probabilities that a model gave it."""
    if errors and np.isnan(data.y).all():
        raise DataError(
            f"{spell('errors')} needs the actual class, and {data.name} has no value of "
            f"{data.class_attribute.name!r}.",
            parameter="errors",
        )
    labels, positions = data.labels, np.arange(len(data))
    entries = Predictions(labels, positions, data.y, data.weights, probabilities, probabilities)
    entries = entries.under(cutoff)
    columns = {"row": data.row_numbers.tolist()}
    if errors:
        columns["actual"] = _spelled(entries.actual, labels)
    columns["predicted"] = _spelled(entries.predicted, labels)
    rows = Rows(columns | _probability_columns(entries), positions, data)
    return rows.take(_worst_first(entries)) if errors else rows


def _row_numbers(trial: Trial, positions: Ints, data: Dataset | None) -> Ints:
    if data is not None:
        return data.row_numbers[positions]
    # The rows of a supplied test set follow those that trained.
    first = min(r.predictions.rows.min() for r in trial.records() if r.predictions)
    return positions + 1 - (int(first) if trial.kind == "test" else 0)


def hard_rows(trials: Sequence[Trial], data: Dataset | None = None) -> Rows:
    """The rows that every one of the trials gets wrong each time, the most confidently first."""
    require(bool(trials[0].labels), "Only with a nominal class is a row right or wrong.", "errors")
    entries = Predictions.pooled([trial.predictions() for trial in trials]).labelled
    tested = np.bincount(entries.rows)
    right = np.bincount(entries.rows, entries.actual == entries.predicted)
    entries = entries.take(right[entries.rows] == 0)
    positions, first, line = np.unique(entries.rows, return_index=True, return_inverse=True)
    votes = np.zeros((len(positions), len(entries.labels)))
    is_classified = ~np.isnan(entries.predicted)
    np.add.at(votes, (line[is_classified], entries.predicted[is_classified].astype(int)), 1)
    favourite = np.where(votes.any(axis=1), votes.argmax(axis=1), np.nan)
    of_actual = np.bincount(line, entries.of_actual(entries.probabilities)) / tested[positions]
    columns = {
        "row": _row_numbers(trials[0], positions, data).tolist(),
        "actual": _spelled(entries.actual[first], entries.labels),
        "mostly predicted": _spelled(floats(favourite), entries.labels),
        "mean p(actual)": of_actual.tolist(),
    }
    return Rows(columns, positions, data).take(np.argsort(of_actual, kind="stable"))
