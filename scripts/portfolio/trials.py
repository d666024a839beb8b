"""Cross-validates every batch of the pool on one data set."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import classeval_weka as cw
from classeval_weka.measures.by_name import chosen_measure
from classeval_weka.running.plan import Pairing
from classeval_weka.running.records import CPU_SECONDS
from classeval_weka.tuning.auto.candidates import Batch
from classeval_weka.tuning.auto.entrants import Entrant
from classeval_weka.tuning.auto.jury import Jury
from classeval_weka.tuning.auto.shape import Shape

FOLDS = 3


def entrants_of(entry: dict[str, Any], data: cw.Dataset, runner: cw.Runner) -> list[Entrant]:
    """The entrants of one batch that worked; none if the data rules it out."""
    shape = Shape.of(data)
    batch = Batch.read(entry, shape)
    if batch.objection(shape):
        return []
    candidates, folds = batch.candidates(shape), cw.CrossValidation(FOLDS)
    trials = runner.fit([Pairing(data, each.learner, folds) for each in candidates], [])
    return [
        Entrant(
            candidate,
            candidate.learner,
            records=dict(enumerate(trial.records())),
            seconds=sum(record.scores[CPU_SECONDS] for record in trial.records()),
        )
        for candidate, trial in zip(candidates, trials, strict=True)
        if trial.status == "ok" and np.isfinite(trial.predictions().probabilities).all()
    ]


@dataclass(frozen=True)
class Tried:
    """The entrants of each batch of a pool on one data set, and the jury of its folds."""

    by_batch: list[list[Entrant]]
    guess: Entrant
    jury: Jury

    @classmethod
    def on(cls, data: cw.Dataset, pool: list[dict[str, Any]], runner: cw.Runner) -> "Tried":
        """Makes the fits that the runner's store lacks."""
        (guess,) = entrants_of({"algorithm": "guess"}, data, runner)
        jury = Jury(guess.records, chosen_measure(None, data))
        return cls([entrants_of(entry, data, runner) for entry in pool], guess, jury)

    def loss(self, batches: list[int]) -> float:
        """The squared error of the vote among these batches, as a share of guessing's."""
        field = [self.guess, *(entrant for batch in batches for entrant in self.by_batch[batch])]
        vote = self.jury.vote(field)
        return float(self.jury.squares(vote).sum() / self.jury.squares([self.guess]).sum())
