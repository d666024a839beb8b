"""A learner's score on each split, with a rule for the splits on which it is undefined.

A split that the learner leaves undefined, as by never calling a class, counts as no skill. One that
the test rows leave undefined is left out for every learner alike.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np

from classeval_weka.analysis.evidence import USUAL_FOLDS, Evidence, Interval
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.predictions import Predictions
from classeval_weka.running.results import Trial
from classeval_weka.support.arrays import Floats, floats, ratio, sample_deviation


@dataclass(frozen=True, eq=False)
class Guesser:
    """A stand-in for a learner that always guesses: as ZeroR does, or one `fixed` output."""

    fixed: Floats | None = None

    def __call__(self, entries: Predictions) -> Predictions:
        return entries.guessed if self.fixed is None else entries.always(self.fixed)


@dataclass(frozen=True, eq=False)
class Score:
    """One learner's scores on one data set. They are undefined if any fit failed."""

    trial: Trial
    label: str
    folds: Floats
    """A score for each split; NaN where the split is left out."""
    test_to_train: float
    without_skill: int = 0
    """How many splits count as no skill, since the learner left the measure undefined."""
    guesser: Guesser | None = field(default=None, repr=False)
    """The guesser whose scores on the trial's splits these are, if they are not a learner's."""
    weka_folds: Floats | None = field(default=None, repr=False)
    """Each split's score as WEKA prints it, if that was worked out on the way."""

    @property
    def defined(self) -> Floats:
        """The splits' scores, without those that are left out."""
        return self.folds[~np.isnan(self.folds)]

    @property
    def mean(self) -> float:
        """The mean over the splits."""
        return ratio(self.defined.sum(), len(self.defined))

    @property
    def sd(self) -> float:
        """The sample standard deviation over the splits."""
        return sample_deviation(self.defined)

    def pooled(self) -> Predictions:
        """The predictions behind the scores."""
        entries = self.trial.predictions()
        return self.guesser(entries) if self.guesser else entries


@dataclass(frozen=True, eq=False)
class Scoring:
    """Scores the learners that met one data set's splits, by one measure."""

    measure: Measure
    evidence: Evidence
    has_predictions: bool
    test_to_train: float
    merges: bool = False
    """Each split tests one row, which has no kappa or ROC area. So they are scored in ten parts."""

    @classmethod
    def of(cls, trial: Trial, measure: Measure, evidence: Evidence | None = None) -> Scoring:
        """The scoring of that trial's splits."""
        evidence, first = evidence or Evidence.of(trial), next(trial.each_record())
        has_predictions = first.predictions is not None and measure.function is not None
        merges = (
            has_predictions
            and not measure.counts_hits
            and first.test_size == 1
            and evidence.overlap.side_by_side > USUAL_FOLDS
        )
        test_to_train = evidence.overlap.test_to_train
        if merges:
            evidence = replace(evidence, overlap=evidence.overlap.in_parts(USUAL_FOLDS))
        return cls(trial.bound(measure), evidence, has_predictions, test_to_train, merges)

    def _parts(self, trial: Trial) -> Iterator[Predictions]:
        if not self.merges:
            yield from (record.predictions for record in trial.each_record() if record.predictions)
            return
        for _, records in groupby(trial.each_record(), lambda record: record.repeat):
            rows = [record.predictions for record in records if record.predictions]
            yield from (
                Predictions.pooled(rows[start::USUAL_FOLDS]) for start in range(USUAL_FOLDS)
            )

    def as_in_weka(self, score: Score) -> Score:
        """The Experimenter's scores, which leave out each learner's own undefined splits."""
        if score.weka_folds is None:
            return self._as_recorded(score.trial, score.label)
        return Score(score.trial, score.label, score.weka_folds, self.test_to_train)

    def _as_recorded(self, trial: Trial, label: str) -> Score:
        folds = trial.fold_scores(self.measure)
        folds = folds if trial.status == "ok" else folds * np.nan
        return Score(trial, label, folds, self.test_to_train, weka_folds=folds)

    def one(self, trial: Trial, label: str, guesser: Guesser | None = None) -> Score:
        """One learner's scores, or with a `guesser`, those of guessing on its splits."""
        trial.hold_records()
        if not self.has_predictions or trial.status != "ok":
            return self._as_recorded(trial, label)
        assert self.measure.function
        pairs: list[tuple[float, float]] = []
        for part in map(guesser, self._parts(trial)) if guesser else self._parts(trial):
            if guesser:
                pairs.append((self.measure.trying(part),) * 2)
            else:
                value = self.measure.function(part)
                pairs.append((value, self.measure.settled(value, part)))
        in_weka, folds = floats(pairs).T
        without_skill = int((np.isnan(in_weka) & ~np.isnan(folds)).sum())
        kept = None if self.merges else in_weka
        return Score(trial, label, folds, self.test_to_train, without_skill, guesser, kept)

    def all(self, trials: Sequence[Trial], labels: Sequence[str]) -> list[Score]:
        """Each learner's scores, over the same splits."""
        scores = list(map(self.one, trials, labels))
        if not self.has_predictions:
            scores = self._with_no_skill(scores)
        # A measure of the model, such as its leaves, may be undefined for a learner altogether.
        scored = [score for score in scores if len(score.defined)]
        if not scored:
            return scores
        is_left_out = np.any([np.isnan(score.folds) for score in scored], axis=0)
        return [
            replace(s, folds=np.where(is_left_out, np.nan, s.folds)) if s in scored else s
            for s in scores
        ]

    def _with_no_skill(self, scores: list[Score]) -> list[Score]:
        """Imported scores, with the score of no skill in the splits where only some are undefined.

        Where another learner has a score, the rows are not to blame.
        """
        if self.measure.no_skill is None:
            return scores
        is_possible = np.any([~np.isnan(score.folds) for score in scores], axis=0)
        filled = []
        for score in scores:
            lacks = np.isnan(score.folds) & is_possible & (score.trial.status == "ok")
            folds = np.where(lacks, self.measure.no_skill, score.folds)
            is_unfinished = not len(score.defined)
            counted = replace(score, folds=folds, without_skill=int(lacks.sum()))
            filled.append(score if is_unfinished else counted)
        return filled

    def interval(self, score: Score) -> Interval:
        """The 95 % interval of what the learner scores on new rows."""
        needs_rows = self.has_predictions and self.measure.counts_hits and len(score.defined)
        entries = score.pooled() if needs_rows else None
        return self.evidence.of_mean(score.folds, self.measure, entries)
