"""Why each row got its prediction: a base, and an effect of each attribute."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.questions.predict.asking import Asker
from classeval_weka.questions.predict.background import Background
from classeval_weka.questions.predict.shapley import Enumerated, shapley_for
from classeval_weka.support.arrays import Floats, Ints, floats
from classeval_weka.support.events import track


@dataclass(frozen=True, eq=False)
class Explanation:
    """The Shapley values of some predictions. In each line, `base` and `effects` add up."""

    attributes: tuple[str, ...]
    base: Floats = field(repr=False)
    effects: Floats = field(repr=False)
    """A line for each predicted row that is listed, and a column for each attribute."""
    explained: Floats = field(repr=False)
    """The probability of `label`, or the predicted number."""
    label: str | None
    """The label that is explained. None for a number, or if each row has its predicted one."""
    background: str
    """What the base is."""
    is_exact: bool
    """Whether every order of the attributes was tried, and not a sample."""

    def columns(self) -> dict[str, list[Any]]:
        """The columns that the table of predictions gains."""
        names = [f"effect_{name}" for name in self.attributes]
        effects = dict(zip(names, self.effects.T.tolist(), strict=True))
        return {"base": self.base.tolist(), **effects, "explained": self.explained.tolist()}


def _of_output(ask: Callable[[Floats], Floats], output: int, points: Floats) -> Floats:
    return ask(points)[:, output]


def _adding_up(effects: Floats, total: float) -> Floats:
    """The effects, with what they lack shared out by size.

    That is rounding, or what the file's earlier rows did to a model such as IBk.
    """
    sizes = np.abs(effects) if effects.any() else np.ones(len(effects))
    return floats(effects + (total - effects.sum()) * sizes / sizes.sum())


def explained(
    asker: Asker,
    rows: Dataset,
    outputs: Ints,
    predictions: Floats,
    background: Background,
    *,
    label: str | None,
    samples: int,
    seed: int,
) -> Explanation:
    """Explains each row's prediction, which is the column `outputs` of its probabilities."""
    shapley = shapley_for(background, samples, seed)
    starts = asker.afresh()(background.points)
    base = (background.weights @ starts)[outputs]
    effects = np.empty((len(rows), shapley.width))
    with track("Explaining", len(rows)) as advance:
        for line, output in enumerate(outputs.tolist()):
            function, point = partial(_of_output, asker.afresh(), output), rows.take(np.r_[line]).X
            # A model that changes as it predicts meets the row first, as it did in earnest.
            function(point)
            found = shapley.effects(function, point[0], starts[:, output])
            effects[line] = _adding_up(found, predictions[line] - base[line])
            advance(1)
    names = tuple(attribute.name for attribute in rows.features)
    is_exact = isinstance(shapley, Enumerated)
    return Explanation(names, base, effects, predictions, label, background.description, is_exact)
