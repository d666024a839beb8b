"""How learners stand against always guessing, which is ZeroR on the same splits."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from classeval_weka.analysis.scores import Guesser, Score, Scoring
from classeval_weka.analysis.significance.design import Design
from classeval_weka.analysis.significance.paired import holm, verdict_of
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.predictions import Predictions
from classeval_weka.running.results import Trial
from classeval_weka.support.arrays import Floats, floats, ratios

_VISIBLE_LEAD = 0.025
"""The share of a measure's range by which a fixed answer must beat ZeroR for that to be said."""


def _best_fixed_answer(entries: Predictions, measure: Measure) -> tuple[Guesser, str]:
    """The one answer for all rows that the measure likes best, and what to call it.

    ZeroR can be far too easy to beat. It knows no costs and no positive class, and it leans away
    from the rows that were held out, so that under leave-one-out it can get every row wrong.
    """
    known = entries.labelled
    if not entries.labels or measure.judges_probabilities(entries.labels):
        overall = ratios(known.weights @ known.targets, known.total)
        return Guesser(overall), "the test rows' " + ("class shares" if entries.labels else "mean")
    guessers = [Guesser(floats(row)) for row in np.eye(len(entries.labels))]
    scores = [measure.better(measure.trying(guesser(known))) for guesser in guessers]
    best = int(np.argmax(np.nan_to_num(scores, nan=-np.inf)))
    return guessers[best], entries.labels[best]


def _can_guess(trial: Trial, measure: Measure) -> bool:
    has_predictions = trial.status == "ok" and next(trial.each_record()).predictions is not None
    return has_predictions and measure.function is not None


@dataclass(frozen=True)
class Guess:
    """What always guessing scores, and which learners differ from that significantly."""

    score: float
    """The score of ZeroR."""
    fixed_score: float | None = None
    """The score of the best single answer, `fixed_answer`, where that visibly beats ZeroR."""
    fixed_answer: str = ""
    marks: dict[str, str] = field(default_factory=dict)
    """The mark of each tested learner, by label: v if it beats guessing, * if it is worse."""

    @classmethod
    def _of(cls, score: float, fixed_score: float, answer: str, measure: Measure) -> Guess | None:
        if math.isnan(score):
            return None
        low, high = measure.range
        scale = high - low if math.isfinite(high - low) else 2 * abs(score)
        if measure.better(fixed_score - score) > _VISIBLE_LEAD * scale:
            return cls(score, fixed_score, answer)
        return cls(score)

    @classmethod
    def pooled(cls, trial: Trial, measure: Measure) -> Guess | None:
        """The score of guessing over all of a trial's predictions, with no test."""
        if not _can_guess(trial, measure):
            return None
        entries, measure = trial.predictions(), trial.bound(measure)
        fixed, answer = _best_fixed_answer(entries, measure)
        scores = measure.trying(entries.guessed), measure.trying(fixed(entries))
        return cls._of(*scores, answer, measure)

    @classmethod
    def against(
        cls, scores: Sequence[Score], scoring: Scoring, alpha: float = 0.05
    ) -> Guess | None:
        """The mean score of guessing over the splits, and each learner's test against it.

        None for a measure of models or of time, and for scores that come without predictions.
        """
        scored = [score for score in scores if len(score.defined)]
        if not scored or not _can_guess(scored[0].trial, scoring.measure):
            return None
        trial, is_left_out = scored[0].trial, np.isnan(scored[0].folds)
        rival, answer = _best_fixed_answer(trial.predictions(), scoring.measure)
        zero_r, fixed = (
            replace(guess, folds=np.where(is_left_out, np.nan, guess.folds))
            for guess in (scoring.one(trial, "", g) for g in (Guesser(), rival))
        )
        guess = cls._of(zero_r.mean, fixed.mean, answer, scoring.measure)
        test = Design.of(trial, scoring.measure).against_guessing()
        if guess is None or test is None or scoring.evidence.obstacle:
            return guess
        tested = [score for score in scored if not score.trial.is_misjudged_by(scoring.measure)]

        def signed_p(rival: Score) -> Floats:
            """Holm's p-values, below 0 for a learner that is behind."""
            verdicts = [verdict_of(test, rival, score, scoring) for score in tested]
            adjusted = np.maximum(holm(floats([verdict.p for verdict in verdicts])), 1e-300)
            return floats(np.copysign(adjusted, [verdict.statistic for verdict in verdicts]))

        marks = {}
        for score, first, second in zip(tested, signed_p(zero_r), signed_p(fixed), strict=True):
            if 0 < first <= alpha and 0 < second <= alpha:
                marks[score.label] = "v"
            elif -alpha <= first < 0:
                marks[score.label] = "*"
            elif not math.isnan(first):
                marks[score.label] = ""
        return replace(guess, marks=marks)

    def unless(self, flaws: Sequence[str]) -> Guess:
        """The guess without its marks if there are flaws, since a flaw can have made the wins."""
        return replace(self, marks={}) if flaws else self
