"""What a store keeps of an evaluation beyond its predictions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from classeval_weka.analysis.subgroups import Division
from classeval_weka.running.about import DataSummary, Kept
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results

LEAKS = "leaks"
"""The tag of a trial on data that a filter has seen whole."""


class Outline(Kept):
    """What the figures need of the learner and of the rows."""

    scheme: str | None = None
    label: str | None = None
    """The learner's scheme and label without its threshold."""
    row_numbers: list[int] | None = None
    """Each row's number in the file, unless they simply count from 1."""
    groups: list[int] | None = None
    divisions: tuple[Division, ...] = ()
    """The subgroups that were asked for, by each column."""

    @classmethod
    def of(cls, pairing: Pairing, by: Sequence[str] = ()) -> Outline:
        """The outline of one learner on one data set."""
        rows = pairing.resampling.prepare(pairing.data)
        numbers, grouped_by = rows.row_numbers, getattr(pairing.resampling, "group", None)
        groups, plain = pairing.resampling.groups(pairing.data), pairing.learner.without_threshold()
        is_in_order = np.array_equal(numbers, np.arange(1, len(pairing.data) + 1))
        outline = cls(
            scheme=plain.name,
            label=plain.label,
            row_numbers=None if is_in_order else numbers.tolist(),
            groups=None if groups is None else groups.tolist(),
        )
        # The rows of a supplied test set follow the training rows.
        untested = len(pairing.data) if len(rows) > len(pairing.data) else 0
        found = (Division.of(rows, column, grouped_by, untested) for column in by)
        divisions = tuple({each.column: each for each in found}.values())
        return outline.model_copy(update={"divisions": divisions}) if by else outline


class GivenColumn(Kept):
    """The column of the data that held the probabilities."""

    name: str
    label: str
    """The label that they are the probabilities of."""
    missing: int = 0
    """The rows that were left out for lack of a probability."""
    missing_events: int = 0


class InsideFolds(Kept):
    """What differs once the filters that leak run inside each training set."""

    outline: Outline
    data: tuple[DataSummary, ...]


class EvaluationRecord(Kept):
    """An evaluation's part of the RunRecord."""

    outline: Outline = Outline()
    errors: bool = False
    leaking: tuple[str, ...] = ()
    inside_folds: InsideFolds | None = None
    probability: GivenColumn | None = None
    saved_filters: tuple[str, ...] = ()
    """The filters of a saved model's training file, which its scheme does not name."""
    shifts: tuple[dict[str, str | float], ...] | None = None
    """How a supplied test set, or the data of a saved model, is unlike the training data."""


def results_inside_folds(results: Results, inside: InsideFolds) -> Results:
    """The part of an evaluation in which the filters that leak ran inside the folds."""
    own = EvaluationRecord(outline=inside.outline, leaking=(), inside_folds=None)
    trials = [trial for trial in results if LEAKS not in trial.tags]
    return replace(results, trials=trials, about=results.about.changed(own, data=inside.data))
