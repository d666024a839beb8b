"""The background: the rows from which an explanation takes the values that it hides."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.display.document import plural
from classeval_weka.errors import DataError
from classeval_weka.learners.training import Training
from classeval_weka.support.arrays import Floats, floats


@dataclass(frozen=True, eq=False)
class Background:
    """Distinct points, with weights that add up to 1."""

    points: Floats
    weights: Floats
    description: str
    """The end of the sentence "The base is ..."."""

    @classmethod
    def of(cls, points: Floats, weights: Floats, description: str) -> Background:
        """The background of some points. Equal ones are merged, since each costs time."""
        _, first, places = np.unique(
            np.nan_to_num(points, nan=np.inf), axis=0, return_index=True, return_inverse=True
        )
        merged = floats(np.bincount(places.ravel(), weights))
        return cls(points[first], merged / merged.sum(), description)


def drawn_from(data: Dataset, count: int, seed: int) -> Background:
    """The rows of a file, or so many of them."""
    rows = np.flatnonzero(data.weights > 0)
    if not len(rows):
        raise DataError(f"{data.name} has no row to serve as a background.", parameter="background")
    described = f"the mean prediction for the {plural(len(rows), 'row')} of {data.name}"
    if len(rows) > count:
        described = f"the mean prediction for {count:,} of the {len(rows):,} rows of {data.name}"
        rows = np.random.default_rng(seed).choice(rows, count, replace=False)
    return Background.of(data.take(rows).X, data.weights[rows], described)


def made_up(training: Training | None, rows: Dataset, count: int, seed: int) -> Background:
    """Rows in which each column is spread as in training, or else one row that says nothing.

    Of `rows`, only the attributes count.
    """
    profiles = {profile.name: profile for profile in training.profiles} if training else {}
    if not profiles:
        blank, kind = (0.0, "0") if rows.is_sparse else (np.nan, "missing")
        nothing = [[np.nan if a.type == "string" else blank for a in rows.features]]
        described = f"the prediction for a row in which every value is {kind}"
        return Background.of(floats(nothing), np.ones(1), described)
    random, gaps = np.random.default_rng(seed), np.full(count, np.nan)
    columns = [
        random.permutation(profiles[a.name].typical(count)) if a.name in profiles else gaps
        for a in rows.features
    ]
    described = f"the mean prediction for {count:,} made-up rows, each column as in training"
    if any(attribute.type == "string" for attribute in rows.features):
        described += ", and without text"
    return Background.of(np.column_stack(columns), np.ones(count), described)
