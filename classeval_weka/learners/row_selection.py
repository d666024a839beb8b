"""Learners that choose which of their training rows to learn from, a batch at a time."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import UsageError
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.wrapper import WrappingLearner
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.events import check_cancelled, note

STRATEGIES = {"active": "least confident", "windowing": "windowing", "random": "random"}
"""How rows are chosen, and what tables call that."""
_BATCH_SHARE = 0.02


def budget(share: float, rows: float) -> int:
    """How many of the training rows a stage may use."""
    return max(1, round(share * rows))


class _Stages(Model):
    """The model of each stage. Test rows come once for each, one run after the other."""

    def __init__(self, data: Dataset, name: str, models: Sequence[Model], used: list[int]) -> None:
        super().__init__(data, name)
        self._models = models
        self.chosen = {"rows_used": used}

    def _test(self, data: Dataset, rows: Ints | None) -> Floats:
        assert rows is not None
        runs = zip(self._models, np.split(rows, len(self._models)), strict=True)
        return np.vstack([model.copy().probabilities(data, run) for model, run in runs])

    def _probabilities(self, points: Floats) -> Floats:
        raise UsageError("The stages of a curve are not one model.")

    def copy(self, *, frozen: bool = False) -> _Stages:
        return self


class SelectingLearner(WrappingLearner):
    """Starts from a random share of its rows, and adds more until each further share is reached.

    "active" adds the rows whose likeliest label has the lowest probability, without a look at
    their classes. "windowing" adds rows that the model gets wrong, and stops when there are none.
    "random" adds any. With one seed, all three start from the same rows.
    """

    def __init__(
        self, learner: Learner, strategy: str, shares: Sequence[float], batch: int | None, seed: int
    ) -> None:
        settings = f"{strategy}, shares {list(shares)}, batch {batch}, seed {seed}"
        super().__init__(learner, f"{learner.name} [{settings}]")
        self.strategy, self.shares, self.batch, self.seed = strategy, tuple(shares), batch, seed

    def around(self, learner: Learner) -> SelectingLearner:
        return SelectingLearner(learner, self.strategy, self.shares, self.batch, self.seed)

    def needs_labels(self) -> bool:
        return True

    def _wanted(self, model: Model, data: Dataset, pool: Ints, batch: int) -> Ints:
        """Places in the pool, the most wanted first. The pool is shuffled, which breaks ties."""
        if self.strategy == "random":
            return np.arange(len(pool))
        # Predicting can change a model, and this one may yet be tested.
        probe = model.copy()
        if self.strategy == "windowing":
            return np.flatnonzero(probe.predict(data.take(pool)) != data.y[pool])[:batch]
        confidence = np.nan_to_num(probe.probabilities(data, pool)).max(axis=1)
        if len(pool) > 1 and (confidence == 1).all():
            note(
                f"At some steps {self.learner.label} is sure of every row, so the rows that it "
                "asks for there are random ones."
            )
        return np.argsort(confidence, kind="stable")[:batch]

    def fit(self, data: Dataset, rows: Ints | None = None) -> Model:
        rows = np.arange(len(data)) if rows is None else rows
        budgets = [budget(share, len(rows)) for share in self.shares]
        batch = self.batch or budget(_BATCH_SHARE, len(rows))
        # The rows enter the seed, so that the folds do not all start from the same places.
        waiting = np.random.default_rng([abs(self.seed), *rows.tolist()]).permutation(len(rows))
        waiting = waiting[~np.isnan(data.y[rows[waiting]])]
        taken, waiting = waiting[: budgets[0]], waiting[budgets[0] :]
        model = self.learner.fit(data, rows[np.sort(taken)])
        models, used = [], []
        for allowed in budgets:
            while len(taken) < allowed and len(waiting):
                check_cancelled()
                wanted = self._wanted(model, data, rows[waiting], batch)
                if not len(wanted):
                    break
                wanted = wanted[: allowed - len(taken)]
                taken, waiting = np.append(taken, waiting[wanted]), np.delete(waiting, wanted)
                # In the training set's own order, so that all of it gives the plain model.
                model = self.learner.fit(data, rows[np.sort(taken)])
            models.append(model)
            used.append(len(taken))
        return _Stages(data, self.name, models, used)
