"""What `choose` gives: a winner, and what to expect of it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.decision import Estimate
from classeval_weka.analysis.evidence import NO_INTERVAL
from classeval_weka.analysis.guessing import Guess
from classeval_weka.analysis.scores import Score, Scoring
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document, plural
from classeval_weka.display.paper_parts import Cite, Entrant, Sentence, design_in_prose, in_prose
from classeval_weka.errors import StoreError
from classeval_weka.learners.base import Model
from classeval_weka.measures import intervals
from classeval_weka.measures.catalogue import CostMeasure
from classeval_weka.measures.cost_matrix import read_cost_matrix
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.choose.document import choice_document
from classeval_weka.questions.choose.record import (
    FLATTERY,
    LUCK,
    STEP,
    STEPS,
    TEST,
    ChoiceRecord,
    Standing,
)
from classeval_weka.running.results import Results, Trial
from classeval_weka.support.arrays import Floats
from classeval_weka.support.plain_data import strict

if TYPE_CHECKING:
    import pandas as pd


def _range(measure: Measure, trial: Trial) -> tuple[float, float]:
    if not isinstance(measure, CostMeasure):
        return measure.range
    matrix = read_cost_matrix(measure.matrix, trial.labels)
    return float(matrix.min()), float(matrix.max())


def _estimate(scoring: Scoring, score: Score) -> Estimate:
    """Accuracy and a number's rmse are pooled, as in `evaluate`; others are the splits' mean."""
    measure, trial = scoring.measure, score.trial
    if measure.name == "rmse" and not trial.labels:
        value, ends = trial.score(measure), scoring.evidence.of_rmse(trial.predictions())
    else:
        value = trial.score(measure) if measure.counts_hits else score.mean
        ends = scoring.interval(score)
    value -= measure.better(trial.tags[FLATTERY])
    # Where the best was best by merit there was no luck, so the kinder end stays.
    (low, high), luck = ends, trial.tags[LUCK]
    figures = (value, low - luck, high) if measure.higher_is_better else (value, low, high + luck)
    value, low, high = np.clip(figures, *_range(measure, trial)).tolist()
    return Estimate(value, (low, high))


@dataclass(frozen=True, eq=False)
class Choice(Answer):
    """What `choose` returns: the `winner`, its `model`, an `estimate`, and the `leaderboard`.

    The estimate is of the whole procedure, and not the winner's own score, which flatters.
    """

    results: Results = field(repr=False)
    measure: Measure = field(repr=False)
    _model: Model | None = field(default=None, repr=False)

    def __repr__(self) -> str:
        return f"<Choice of {self.winner.label} on {self.trial.data}>"

    @cached_property
    def record(self) -> ChoiceRecord:
        """What the store keeps of the search."""
        return self.results.about.part(ChoiceRecord)

    @property
    def winner(self) -> Standing:
        """The winner's row. Its `scheme` is the WEKA line that trains `model`."""
        return self.record.winner

    @property
    def model(self) -> Model:
        """The winner, trained on all rows. It holds the data's filters."""
        if self._model is None:
            raise StoreError("A store keeps no model. Train `winner.scheme` again with `fit`.")
        return self._model

    @property
    def leaderboard(self) -> list[Standing]:
        """Every candidate: those that finished first, and the best of them first."""
        return list(self.record.leaderboard)

    @cached_property
    def _trials(self) -> dict[str, Trial]:
        return {trial.tags[STEP]: trial for trial in self.results}

    @property
    def trial(self) -> Trial:
        """The predictions of the whole procedure, each made without a look at its own row."""
        return self._trials["whole"]

    @property
    def measure_name(self) -> str:
        return self.measure.name

    @property
    def title(self) -> str:
        """The measure's name for a reader, with the label that it speaks of."""
        return self.trial.title(self.measure)

    @cached_property
    def _scoring(self) -> Scoring:
        return Scoring.of(self.trial, self.measure)

    @cached_property
    def _scores(self) -> dict[str, Score]:
        steps = [step for step in STEPS if step in self._trials]
        trials = [self._trials[step] for step in steps]
        return dict(zip(steps, self._scoring.all(trials, [t.label for t in trials]), strict=True))

    def _sober(self, step: str, less: str = FLATTERY) -> Score:
        score = self._scores[step]
        return replace(score, folds=score.folds - self.measure.better(score.trial.tags[less]))

    @cached_property
    def estimate(self) -> Estimate:
        """The score to expect on new rows, with its 95 % interval."""
        return _estimate(self._scoring, self._scores["whole"])

    @cached_property
    def guess(self) -> Guess | None:
        """What always guessing scores, and whether the procedure beats that."""
        tested = Guess.against([self._sober("whole", LUCK)], self._scoring)
        if tested is None:
            return None
        is_pooled = self.measure.counts_hits or not self.trial.labels
        shown = (Guess.pooled(self.trial, self.measure) if is_pooled else None) or tested
        return replace(shown, marks=tested.marks)

    @property
    def beats_guessing(self) -> bool | None:
        """Whether the procedure is shown to be better than guessing; None if that is untested.

        A test over a few folds is weak, so an interval that lies clear of guessing counts too.
        """
        guess, better = self.guess, self.measure.better
        if guess is None or self.results.doubts:
            return None
        rivals = [better(score) for score in (guess.score, guess.fixed_score) if score is not None]
        is_clear = all(better(end) > max(rivals) for end in self.estimate.interval)
        if not guess.marks and math.isnan(self.estimate.interval[0]):
            return None
        return is_clear or "v" in guess.marks.values()

    def _difference(self, by_split: Floats) -> Estimate:
        if np.isnan(by_split).all():
            return Estimate(math.nan, NO_INTERVAL)
        mean = float(np.nanmean(by_split))
        error, freedom = self._scoring.evidence.overlap.standard_error(by_split)
        reach = intervals.t_quantile(0.95, freedom) * error
        return Estimate(mean, (mean - reach, mean + reach))

    @cached_property
    def _gains_by_split(self) -> dict[str, Floats]:
        if len(self._scores) < len(STEPS):
            return {}
        sign, scores = self.measure.better(1.0), {step: self._sober(step) for step in STEPS}
        return {
            name: sign * (scores[after].folds - scores[before].folds)
            for name, (before, after) in zip(
                ("algorithm", "tuning", "combining"), pairwise(STEPS), strict=True
            )
        }

    @property
    def steps(self) -> dict[str, float]:
        """The mean score of the default tree, the best default, the best single, and the whole."""
        return {step: self._sober(step).mean for step in STEPS} if self._gains_by_split else {}

    @property
    def gains(self) -> dict[str, Estimate]:
        """What choosing the `algorithm`, `tuning` and `combining` each gained; more is better.

        It is empty if too few candidates finished to tell.
        """
        return {name: self._difference(each) for name, each in self._gains_by_split.items()}

    @property
    def what_mattered_more(self) -> str | None:
        """ "algorithm" or "tuning", if one gained significantly, and more than the other did."""
        gains = self._gains_by_split if self.beats_guessing and not self.record.untuned else {}
        for one, other in (("algorithm", "tuning"), ("tuning", "algorithm")) if gains else ():
            lead = self._difference(gains[one] - gains[other])
            if lead.interval[0] > 0 and self.gains[one].interval[0] > 0:
                return one
        return None

    @cached_property
    def test(self) -> dict[str, float] | None:
        """The winner's figures on the test file, which played no part in the choice."""
        trial = self._trials.get(TEST)
        if trial is None:
            return None
        names = ("accuracy", "error", "kappa") if trial.labels else ("rmse", "mae", "correlation")
        found = {name: trial.score(name) for name in names}
        if self.measure.function:
            found[self.measure.name] = trial.score(self.measure)
        return found | {"rows": len(trial.predictions().labelled.rows)}

    def to_dict(self) -> dict[str, Any]:
        """Every figure as strict JSON, under the command line's keys."""
        record = self.record
        figures: dict[str, Any] = strict(
            {
                "data": self.trial.data,
                "measure": self.measure.name,
                "resampling": self.trial.resampling,
                "winner": self.winner.model_dump(include={"label", "scheme", "score"})
                | {"members": record.members, "filters": self.results.about.data[0].filters},
                "estimate": asdict(self.estimate),
                "baseline": self.guess and {self.measure.name: self.guess.score},
                "beats_guessing": self.beats_guessing,
                "readable": record.readable and record.readable.model_dump(),
                "gains": {name: asdict(gain) for name, gain in self.gains.items()},
                "test": self.test,
                "leaderboard": [row.model_dump() for row in record.leaderboard],
                "budget": record.budget,
                "seconds": record.seconds,
                "ending": record.ending,
                "computed": self.results.computed,
                "reused": self.results.reused,
                "flaws": [*self.results.flaws, *record.test_flaws],
                "weka_version": self.results.weka_version,
            }
        )
        return figures

    def to_frame(self) -> pd.DataFrame:
        """The leaderboard as a data frame."""
        import pandas as pd

        return pd.DataFrame([row.model_dump() for row in self.leaderboard])

    def document(self) -> Document:
        """The advice, the winner's line, the leaderboard, and what each step gained."""
        return choice_document(self)

    def entrants(self) -> list[Entrant]:
        """The winner."""
        return [Entrant(self.winner.label, self.winner.scheme)]

    def method_sentences(self) -> Iterator[Sentence]:
        """How the winner was found, and how its score was estimated."""
        record, trial = self.record, self.trial
        tried = sum(row.splits > 0 for row in record.leaderboard) - (len(record.members) > 1)
        yield (
            f"A model for {trial.data} was chosen by {in_prose(self.title)} among "
            f"{plural(tried, 'configuration')} of WEKA's classifiers, which were evaluated "
            f"{design_in_prose(trial)}; {len(record.finalists):,} completed every split.",
        )
        if self.measure.function:
            yield (
                "Votes among these were built by greedy ensemble selection",
                Cite(("caruana2004ensemble",)),
                ", and a single model was preferred where it did as well.",
            )
        rest = ", and a bootstrap estimate of the remaining selection bias was subtracted"
        yield (
            "To estimate the performance of the whole procedure, each part of the held-out rows "
            f"was scored by the model chosen without it{rest if trial.tags[FLATTERY] else ''}.",
        )
