"""A model whose probabilities pass through a recalibration."""

from __future__ import annotations

import json
from functools import cached_property
from typing import Any

import numpy as np

from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.construction import scheme_of
from classeval_weka.bridge.recalibration import stacked, unstacked
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import DataError, shorten
from classeval_weka.learners.base import Model
from classeval_weka.learners.recalibration import Recalibration
from classeval_weka.learners.weka import WekaModel
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.graphs import Graph


class CalibratedModel(Model):
    """Gives the probabilities of `model` as `recalibration` corrects them.

    The tree and the size are those of `model`.
    """

    def __init__(self, model: Model, recalibration: Recalibration) -> None:
        Model.__init__(self, model.header, f"{model.name} [{recalibration.method} calibration]")
        self.model, self.recalibration, self.relation = model, recalibration, model.relation
        self.chosen = model.chosen | {"calibration": recalibration.method}

    @property
    def label(self) -> str:
        return f"{self.model.label} + {self.recalibration.method} calibration"

    @property
    def version(self) -> str:
        return self.model.version

    def _probabilities(self, points: Floats) -> Floats:
        return self.recalibration.risks(self.model._probabilities(points), self.labels)

    def _test(self, data: Dataset, rows: Ints | None) -> Floats:
        return self.recalibration.risks(self.model.probabilities(data, rows), self.labels)

    # A WekaModel would ask its classifier, whose sums may round to the other side of a tie.
    classify = Model.classify
    first_change = Model.first_change

    def size(self) -> dict[str, float]:
        return self.model.size()

    def graph(self) -> Graph | None:
        return self.model.graph()

    def copy(self, *, frozen: bool = False) -> Any:
        twin = recalibrated(self.model.copy(frozen=frozen), self.recalibration)
        twin.chosen, twin.training = self.chosen, self.training
        return twin

    def __str__(self) -> str:
        return f"{str(self.model).rstrip()}\n\n{self.recalibration}\n"

    def __reduce__(self) -> tuple[Any, ...]:
        state = {"chosen": self.chosen, "training": self.training}
        return recalibrated, (self.model, self.recalibration), state


class CalibratedWekaModel(CalibratedModel, WekaModel):
    """A CalibratedModel of WEKA's, which is saved as a Stacking."""

    model: WekaModel

    def __init__(self, model: WekaModel, recalibration: Recalibration) -> None:
        super().__init__(model, recalibration)
        self.scheme = model.scheme

    @cached_property
    def classifier(self) -> Classifier:  # type: ignore[override]
        """The model and its curves, in plain WEKA."""
        curves = self.recalibration.curves
        expressions = {self.labels.index(label): curves[label].expression() for label in curves}
        kept = json.dumps(self.recalibration.to_dict())
        return stacked(self.model.classifier, self.labels, expressions, kept)


def recalibrated(model: Model, recalibration: Recalibration) -> CalibratedModel:
    """The model with its probabilities corrected."""
    if isinstance(model, WekaModel):
        return CalibratedWekaModel(model, recalibration)
    return CalibratedModel(model, recalibration)


def with_saved_recalibration(model: WekaModel) -> WekaModel:
    """A model that was just loaded, taken apart again if it was saved with a recalibration."""
    parts = unstacked(model.classifier)
    if parts is None:
        return model
    classifier, kept = parts
    try:
        recalibration = Recalibration.read(json.loads(kept))
        recalibration.risks(np.eye(len(model.labels)), model.labels)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise DataError(f"The model's recalibration cannot be read: {shorten(kept)}") from None
    inner = WekaModel(model.header, scheme_of(classifier.model), classifier)
    return CalibratedWekaModel(inner, recalibration)
