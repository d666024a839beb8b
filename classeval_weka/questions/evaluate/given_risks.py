"""Probabilities that a file holds already, as a Learner that can be judged like any other."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

import numpy as np

from classeval_weka.data.dataset import Attribute, Dataset, find_column
from classeval_weka.data.loading import load_as_written, locate
from classeval_weka.data.reshape import class_is_coded, with_labelled_class
from classeval_weka.data.role_rules import numbered
from classeval_weka.errors import DataError, listing, require, shorten
from classeval_weka.learners.base import Learner, Model
from classeval_weka.questions.evaluate.record import GivenColumn
from classeval_weka.study.sources import Source
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.events import Advice, keeping_notes, note
from classeval_weka.support.lists import as_tuple
from classeval_weka.support.spelling import spell

_NAMES_PER_CENTS = re.compile(r"%|per.?cent|(?<![a-z])pct", re.IGNORECASE)
_EVENT_OF = {("0", "1"): "1", ("no", "yes"): "yes", ("false", "true"): "true"}


class GivenRisks(Learner):
    """Learns nothing, and reads the probability of one of two labels from a column."""

    def __init__(self, column: str, label: str) -> None:
        self.column, self.positive = column, label
        self.name = f"the column {column} as p({label})"

    @property
    def short_name(self) -> str:
        return f"Column {self.column}"

    def ingredients(self) -> tuple[object, ...]:
        return ()

    def fit(self, data: Dataset, rows: Ints | None = None) -> Model:
        return GivenRisksModel(data, self)


class GivenRisksModel(Model):
    """What `GivenRisks` fits."""

    def __init__(self, data: Dataset, given: GivenRisks) -> None:
        super().__init__(data, given.name)
        self.given = given

    def _of_both(self, risks: Floats) -> Floats:
        both = [risks if label == self.given.positive else 1 - risks for label in self.labels]
        return np.column_stack(both)

    def _test(self, data: Dataset, rows: Ints | None) -> Floats:
        risks = data.column(data.names.index(self.given.column))
        return self._of_both(risks if rows is None else risks[rows])

    def _probabilities(self, points: Floats) -> Floats:
        names = [attribute.name for attribute in self.header.features]
        return self._of_both(points[:, names.index(self.given.column)])

    def copy(self, *, frozen: bool = False) -> Model:
        return self

    def __str__(self) -> str:
        return f"The model is {self.name}."


@dataclass(frozen=True)
class RiskSource:
    """A source, with what reading it as numbers and taking its last column would lose."""

    source: Source
    has_per_cent_signs: bool = False

    @classmethod
    def of(cls, source: Source, column: str) -> RiskSource:
        """Looks at the cells as they are written. A pipe can be read only once, so it is not."""
        if isinstance(source.path, Dataset):
            return cls(_with_outcome(source, source.path, column))
        if source.filters or not locate(source.path, may_be_folder=True).is_file():
            return cls(source)
        as_text = {"nominal": [*as_tuple(source.reading.get("nominal")), column], "numeric": ()}
        try:
            with keeping_notes(aloud=False):
                written = load_as_written(source.path, **{**source.reading, **as_text})
        except DataError:
            # The reading proper says what is wrong, in the terms that the user gave.
            return cls(source)
        cells = written.attributes[find_column(written.names, column, "probability")].labels
        return cls(_with_outcome(source, written, column), any("%" in cell for cell in cells))


def _with_outcome(source: Source, data: Dataset, column: str) -> Source:
    """Risks are often added as the last column, where the class is looked for."""
    name = data.names[find_column(data.names, column, "probability")]
    if source.class_attribute is not None or name != data.class_attribute.name:
        return source
    outcomes = [a.name for a in data.features if numbered(data.as_read(a.name)).max() == 1]
    require(
        len(outcomes) == 1,
        f"The last column of {data.name} holds the probabilities, so name the outcome with "
        f"{spell('class_attribute')}." + (f" It may be {listing(outcomes)}." if outcomes else ""),
        parameter="class_attribute",
    )
    note(f"The last column holds the probabilities, so the class is {outcomes[0]!r}.")
    return replace(source, class_attribute=outcomes[0])


def _numbers(data: Dataset, index: int, has_per_cent_signs: bool) -> Floats:
    """The column as probabilities. Numbers above 1 may be points, so they are not guessed at."""
    name, values = data.names[index], data.column(index)
    if data.attributes[index].type != "numeric":
        cells = [shorten(str(cell)) for cell in dict.fromkeys(data.cells(name)) if cell is not None]
        raise DataError(
            f"{name!r} must hold probabilities, and holds {listing(cells, 5) or 'nothing'}. If a "
            f"word marks a missing value, name it with {spell('missing')}.",
            parameter="probability",
        )
    top = 100 if has_per_cent_signs or _NAMES_PER_CENTS.search(name) else 1
    if top == 100 and not has_per_cent_signs and not (values > 1).any():
        raise DataError(
            f"The name {name!r} says per cents, but no value is above 1. Write % after each value, "
            "or give a column of probabilities another name.",
            parameter="probability",
        )
    if len(bad := np.flatnonzero((values < 0) | (values > top))):
        way_out = f"If it marks a missing value, name it with {spell('missing')}."
        if top == 1 and not ((values < 0) | (values > 100)).any():
            way_out = "If the column holds per cents, put % in its name, or divide it by 100."
        raise DataError(
            f"Row {data.row_numbers[bad[0]]} of {data.name} has {values[bad[0]]:g} in {name!r}, "
            f"which is no probability. Outside 0 to {top}: {len(bad):,} of {len(data):,} "
            f"values. {way_out}",
            parameter="probability",
        )
    if top == 100:
        note(f"{name!r} is read as per cents.")
    return values / top


def _event(data: Dataset, name: str, risks: Floats) -> str:
    """The label that the probabilities are of, if none was given. It need not be the rarer."""
    if named := [label for label in data.labels if name == f"p({label})"]:
        return named[0]
    require(
        len(data.labels) == 2,
        f"Name the label whose probability {name!r} is with {spell('positive')}. The class "
        f"{data.class_attribute.name!r} has: {listing(data.labels)}.",
        parameter="positive",
    )
    words = {label.lower(): label for label in data.labels}
    if usual := _EVENT_OF.get((min(words), max(words))):
        label, why = words[usual], ""
    else:
        sides = [risks[data.y == place] for place in range(2)]
        means = [side.mean() if len(side) else 0.0 for side in sides]
        label, why = data.labels[int(np.argmax(means))], ", whose rows have the higher values"
    text = f"{name!r} is taken as the probability of the label {label}{why}."
    note(Advice(f"{text} Name the other with {spell('positive')}.", "positive"))
    return label


def _against_the_rest(data: Dataset, label: str) -> Dataset:
    if len(data.labels) == 2:
        return data
    target = Attribute(data.class_attribute.name, "nominal", (label, f"not {label}"))
    is_other = np.where(np.isnan(data.y), np.nan, data.y != data.labels.index(label))
    return data.remembering([target.name]).with_column(data.class_index, target, is_other)


def given_risks(
    data: Dataset, column: str, positive: str | None, has_per_cent_signs: bool
) -> tuple[Dataset, GivenRisks, GivenColumn]:
    """The rows that have a probability, the learner that reads it, and what to keep of both."""
    index = find_column(data.names, column, "probability")
    name = data.names[index]
    data = with_labelled_class(data) if class_is_coded(data) else data
    require(
        bool(data.labels) and index != data.class_index,
        f"Probabilities are judged against a column of labels, and the class of {data.name} is "
        f"{data.class_attribute.name!r}. Name the outcome with {spell('class_attribute')}.",
        parameter="class_attribute",
    )
    whole = data.with_column(index, Attribute(name), _numbers(data, index, has_per_cent_signs))
    is_missing = np.isnan(whole.column(index))
    data = whole.take(np.flatnonzero(~is_missing))
    if np.isnan(data.y).all():
        raise DataError(f"No row of {data.name} has both {name!r} and a class.")
    label = _event(data, name, data.column(index)) if positive is None else str(positive)
    kept = GivenColumn(
        name=name,
        label=label,
        missing=int(is_missing.sum()),
        missing_events=int((whole.y[is_missing] == data.labels.index(label)).sum()),
    )
    return _against_the_rest(data, label), GivenRisks(name, label), kept
