"""What an evaluation ran, and the predictions that came of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import StoreError
from classeval_weka.learners.base import Learner
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.predictions import Predictions
from classeval_weka.questions.evaluate.record import EvaluationRecord
from classeval_weka.resampling.base import Resampling
from classeval_weka.running.about import DataSummary
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results, Trial
from classeval_weka.running.runner import Runner
from classeval_weka.support.arrays import Floats, Ints, floats
from classeval_weka.support.events import note


@dataclass(frozen=True, eq=False)
class LiveRun:
    """What only the run itself has, and no store keeps."""

    pairing: Pairing
    measures: Sequence[Measure] = ()
    """The measures that were asked for, the user's own among them."""
    runner: Runner | None = None
    """Trains the model, under the study's time limit and isolation."""
    inside_folds: LiveRun | None = None


@dataclass(frozen=True, eq=False)
class EvaluationRun:
    """The settings and the predictions from which an Evaluation works out its figures."""

    results: Results = field(repr=False)
    live: LiveRun | None = field(default=None, repr=False)

    @property
    def is_reopened(self) -> bool:
        """Whether the evaluation comes from a store."""
        return self.live is None

    def _live(self, wanted: str) -> LiveRun:
        if self.live is None:
            raise StoreError(
                f"A store keeps predictions, but no {wanted}. `trial` names the data, the learner "
                "and the resampling; for more, evaluate again."
            )
        return self.live

    @property
    def data(self) -> Dataset:
        """The data set, as the learner got it."""
        return self._live("data").pairing.data

    @property
    def learner(self) -> Learner:
        """The learner that was evaluated."""
        return self._live("learner").pairing.learner

    @property
    def resampling(self) -> Resampling:
        """How the rows were split."""
        return self._live("resampling").pairing.resampling

    @property
    def runner(self) -> Runner | None:
        """The Runner that trains `model`."""
        return self.live.runner if self.live else None

    @cached_property
    def record(self) -> EvaluationRecord:
        """What the store keeps of the evaluation's settings."""
        return self.results.about.part(EvaluationRecord)

    @property
    def summary(self) -> DataSummary:
        """The data set's name, class and counts."""
        return self.results.about.data[0]

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels of the class; none if it is a number."""
        return self.trial.labels

    @property
    def plain_label(self) -> str:
        """The learner's short name, without its threshold."""
        return self.record.outline.label or self.trial.label

    @property
    def positive(self) -> str | None:
        """The positive class as it was given; see `positive_label`."""
        return self.results.about.positive

    @property
    def errors(self) -> bool:
        """Whether the wrong rows were asked for: `rows` gives those, and reports list them."""
        return self.record.errors

    @cached_property
    def cost(self) -> Floats | None:
        """The cost matrix, with a row for each actual label."""
        matrix = self.results.about.cost
        return None if matrix is None else floats(matrix)

    @cached_property
    def measures(self) -> Sequence[Measure]:
        """The further measures that were asked for. A store cannot hold the user's own."""
        if self.live:
            return self.live.measures
        restored = {each["name"]: by_name.restore(each) for each in self.results.about.measures}
        for name in (name for name, measure in restored.items() if measure is None):
            note(f"A store cannot hold your own measure {name!r}, so it is left out.")
        return [measure for measure in restored.values() if measure]

    @property
    def leaking_filters(self) -> list[str]:
        """The filters of the whole file that have seen the test rows' classes, or copied rows."""
        return list(self.record.leaking)

    @property
    def trial(self) -> Trial:
        """The record of each split."""
        return self.results.trials[0]

    @cached_property
    def prepared(self) -> Dataset:
        """The data set whose rows the predictions count."""
        return self.resampling.prepare(self.data)

    @cached_property
    def groups(self) -> Ints | None:
        """Each row's group, if the resampling keeps groups together."""
        groups = self.record.outline.groups
        return None if groups is None else np.array(groups)

    @cached_property
    def predictions(self) -> Predictions:
        """All splits' predictions, pooled. As in the Explorer, the most probable label wins."""
        return self.decided.under(None)

    @cached_property
    def decided(self) -> Predictions:
        """The pooled predictions with the labels of the threshold, if there is one."""
        return self.trial.predictions()

    @property
    def attribute_count(self) -> int:
        """How many attributes the data has besides the class."""
        return self.summary.attributes
