"""A learner's figures within each group of rows that a column defines."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from classeval_weka.analysis.calibration import Calibration
from classeval_weka.analysis.decision import Estimate, rates_of
from classeval_weka.analysis.evidence import Evidence
from classeval_weka.analysis.risks import UNDEFINED, Risks
from classeval_weka.data.dataset import Dataset, find_column
from classeval_weka.data.decoding import plain_cell
from classeval_weka.data.left_out import typed_cells
from classeval_weka.measures import counts, intervals, losses
from classeval_weka.measures.predictions import Predictions
from classeval_weka.measures.ranking import ranking
from classeval_weka.running.about import Kept
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.spelling import check_parameter

FEWEST = 10
"""The events, and the other rows, that a group needs for any figure."""
FEWEST_ROWS = 2 * FEWEST
MISSING = "(missing)"
OF_RISKS = ("auc", "observed_expected", "intercept", "slope")
_MOST_NUMBERS = 10
"""The most distinct numbers that are each a group. More are cut at their quartiles."""


def _quarters(numbers: Floats) -> Ints:
    """Each number's quarter. Equal numbers stay together."""
    cuts = np.unique(np.quantile(numbers, [0.25, 0.5, 0.75], method="lower"))
    if cuts[-1] == numbers.max():
        cuts[-1] = numbers[numbers < cuts[-1]].max()
    return np.searchsorted(np.unique(cuts), numbers)


class Division(Kept):
    """The groups into which one column divides the rows."""

    column: str
    labels: list[str]
    groups: list[int]
    """Each row's place in `labels`."""

    @classmethod
    def of(
        cls, data: Dataset, column: str, grouped_by: str | None = None, untested: int = 0
    ) -> Division:
        """The division by any column of the source. Numbers that name groups or IDs are not cut.

        The first `untested` rows have no say in the cuts, and are put in the first group.
        """
        data = data.take(np.arange(untested, len(data))) if untested else data
        known = list(dict.fromkeys([*data.names, *data.origin.columns]))
        name = known[find_column(known, column, "by")]
        is_class = name == data.class_attribute.name
        check_parameter("by", not is_class, "cannot be the class, which is what is predicted.")
        cells, keys = typed_cells(data, name)
        is_number = keys.dtype != object
        is_known = ~np.isnan(keys) if is_number else np.not_equal(keys, np.array(None))
        keys, cells = keys[is_known] if is_number else keys[is_known].astype(str), cells[is_known]
        is_name = name in (grouped_by, *data.roles.identifying)
        if is_number and not is_name and len(np.unique(keys)) > _MOST_NUMBERS:
            order, parts = np.argsort(keys), _quarters(keys)
            ends = [cells[order[parts[order] == part]][[0, -1]] for part in np.unique(parts)]
            labels = [" to ".join(dict.fromkeys(map(_text, each.tolist()))) for each in ends]
            places = np.unique(parts, return_inverse=True)[1]
        else:
            _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
            labels = [_text(cell) for cell in cells[firsts].tolist()]
        groups = np.full(len(data), len(labels))
        groups[is_known] = places
        labels += [] if is_known.all() else [MISSING]
        return cls(column=name, labels=labels, groups=[0] * untested + groups.tolist())


def _text(cell: str | float) -> str:
    return str(plain_cell(cell))


@dataclass(frozen=True)
class Subgroup:
    """The figures of the tested rows that share a value, or a range, of `column`.

    `rows` and `events` count a row once, however often it was tested. In a group that is
    `too_small`, every one of `measures` is undefined. So are the ROC area and the calibration of a
    learner that gives only labels.
    """

    column: str
    label: str
    rows: int
    events: int | None
    too_small: bool
    measures: dict[str, Estimate]


def figure_names(labels: tuple[str, ...], positive: str | None) -> tuple[str, ...]:
    """The measures that subgroups have."""
    if positive:
        return (*OF_RISKS, "sensitivity", "specificity", "accuracy")
    return ("accuracy",) if labels else ("rmse",)


def figures_of(
    entries: Predictions, positive: str | None, evidence: Evidence
) -> dict[str, Estimate]:
    """The measures of `figure_names`, for some entries that have a class."""
    if not entries.labels:
        return {"rmse": Estimate(losses.rmse(entries), evidence.of_rmse(entries))}
    share = float(np.clip(counts.accuracy(entries), 0, 1))
    rows = evidence.rows_worth(entries, entries.actual == entries.predicted)
    accuracy = {"accuracy": Estimate(share, intervals.wilson_interval(share, rows))}
    if positive is None:
        return accuracy
    place = entries.position(positive)
    return {
        "auc": Estimate(ranking(entries, place).roc_area, evidence.of_roc_area(entries, place)),
        **vars(Calibration.of(Risks.of(entries, positive, evidence))),
        **rates_of(entries, place, evidence),
        **accuracy,
    }


def _are_one_each(groups: Ints, units: Ints) -> bool:
    """Whether the rows of each group are all of one unit."""
    return len(np.unique([groups, units], axis=1).T) == len(np.unique(groups))


def subgroups(
    entries: Predictions,
    division: Division,
    positive: str | None,
    evidence: Evidence,
    *,
    is_grouped: bool,
    gives_risks: bool,
) -> Iterator[Subgroup]:
    """Each group that has a tested row, in the order of the labels and never by a score."""
    entries = entries.labelled.take(entries.labelled.weights > 0)
    groups = np.array(division.groups)[entries.rows]
    order = np.argsort(groups, kind="stable")
    undefined = dict.fromkeys(figure_names(entries.labels, positive), UNDEFINED)
    units = evidence.units if is_grouped else None
    # The figures of one site are about that site, in which it is the rows that vary.
    is_by_unit = units is not None and _are_one_each(groups, units[entries.rows])
    within = replace(evidence, units=None) if is_by_unit else evidence
    for members in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1):
        part = entries.take(members)
        rows, events = len(np.unique(part.rows)), None
        is_small = rows < FEWEST_ROWS
        if positive is not None:
            events = len(np.unique(part.rows[part.actual == part.position(positive)]))
            is_small = min(events, rows - events) < FEWEST
        if units is not None and not is_by_unit:
            # One patient's rows, however many, say nothing of other patients like that one.
            is_small = is_small or not np.ptp(units[part.rows])
        measures = dict(undefined) if is_small else figures_of(part, positive, within)
        if positive is not None and not gives_risks:
            measures |= dict.fromkeys(OF_RISKS, UNDEFINED)
        label = division.labels[groups[members[0]]]
        yield Subgroup(division.column, label, rows, events, is_small, measures)
