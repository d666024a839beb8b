"""A threshold on the probability of one label, and the labels that follow from it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from classeval_weka.errors import DataError, shorten
from classeval_weka.support.arrays import Floats, Ints, blocks

_MARK = "classeval threshold: "


def most_probable(probabilities: Floats) -> Ints:
    """The first of the most probable labels, or -1 where none has a probability above 0."""
    chosen = np.empty(len(probabilities), np.int64)
    for block in blocks(probabilities):
        usable = np.where(probabilities[block] > 0, probabilities[block], 0)
        chosen[block] = np.where(usable.any(axis=1), usable.argmax(axis=1), -1)
    return chosen


def best_of_the_rest(probabilities: Floats, positive: int) -> Ints:
    """The most probable label but that one, or -1 where none has a probability above 0."""
    rest = np.where(probabilities > 0, probabilities, 0)
    is_classified = rest.any(axis=1)
    rest[:, positive] = -1
    return np.where(is_classified, rest.argmax(axis=1), -1)


@dataclass(frozen=True)
class Cutoff:
    """A rule that calls a row `positive` if that label's probability is at least `threshold`."""

    positive: str
    threshold: float

    @classmethod
    def among(cls, chosen: Mapping[str, Any]) -> Cutoff | None:
        """The one that a fit chose, if it chose one."""
        return cls(chosen["positive"], chosen["threshold"]) if "threshold" in chosen else None

    @property
    def marker(self) -> str:
        """Opens the relation name of a saved model, which WEKA keeps and shows, but never reads."""
        return f"{_MARK}{json.dumps([self.positive, self.threshold])} "

    @classmethod
    def marked_in(cls, relation: str, labels: tuple[str, ...]) -> Cutoff | None:
        """The one whose `marker` opens the relation name, if one does."""
        if not relation.startswith(_MARK):
            return None
        with suppress(ValueError, TypeError, RecursionError):
            (positive, threshold), _ = json.JSONDecoder().raw_decode(relation, len(_MARK))
            if positive in labels and isinstance(threshold, float) and threshold >= 0:
                return cls(positive, threshold)
        raise DataError(f"The model's threshold cannot be read: {shorten(relation)}")

    def decide(self, probabilities: Floats, labels: tuple[str, ...]) -> Ints:
        """The label of each row.

        A row below the threshold gets the most probable of the other labels.
        """
        positive = labels.index(self.positive)
        is_called = probabilities[:, positive] >= self.threshold
        return np.where(is_called, positive, best_of_the_rest(probabilities, positive))

    def __str__(self) -> str:
        return f"p({self.positive}) at least {self.threshold:.4g}"
