"""`evaluate`: one learner on one data set, with the Explorer's numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from classeval_weka.analysis.calibration import Calibration
from classeval_weka.analysis.decision import Decision, Estimate
from classeval_weka.analysis.evidence import Evidence
from classeval_weka.analysis.guessing import Guess
from classeval_weka.analysis.net_benefit import NetBenefit
from classeval_weka.analysis.risks import Risks
from classeval_weka.analysis.rows import Rows, tested_rows
from classeval_weka.analysis.scores import Score, Scoring
from classeval_weka.analysis.subgroups import Subgroup, subgroups
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.display.paper_parts import (
    Sentence,
)
from classeval_weka.errors import require
from classeval_weka.learners.base import Model
from classeval_weka.learners.cutoff import Cutoff
from classeval_weka.learners.fitted import Fitted
from classeval_weka.measures import by_name, counts, intervals
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.positive import positive_label, required_positive
from classeval_weka.measures.predictions import Predictions
from classeval_weka.measures.thresholds import ThresholdTable, fixed_threshold, threshold_table
from classeval_weka.questions.evaluate.document import evaluation_document
from classeval_weka.questions.evaluate.figures import evaluation_figures
from classeval_weka.questions.evaluate.label_figures import (
    class_columns,
)
from classeval_weka.questions.evaluate.record import results_inside_folds
from classeval_weka.questions.evaluate.risk_sentences import gives_risks
from classeval_weka.questions.evaluate.run import EvaluationRun
from classeval_weka.running.runner import Runner
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.lists import as_list
from classeval_weka.support.plain_data import strict
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Evaluation(EvaluationRun, Answer):
    """What `evaluate` returns: one learner's predictions on one data set, and their figures.

    Figures are pooled over all predictions, as in the Explorer, unless they say otherwise.
    `accuracy`, `confusion`, `by_class` and `predictions` are the Explorer's own. Everything else
    follows the threshold, and has any filter that learns from the class inside the folds.

    Every figure comes from `results`. A store holds no data and no learner, so a reopened
    evaluation has no `data`, `learner`, `resampling` or `model`; `trial` names them.
    """

    keep: tuple[str, ...] = field(default=(), kw_only=True, repr=False)
    """The columns of the data that `rows` copies, unless told otherwise."""

    def __repr__(self) -> str:
        return f"<Evaluation of {self.trial.label} on {self.trial.data}: {self.trial.resampling}>"

    @cached_property
    def inside_folds(self) -> Evaluation | None:
        """The evaluation with a leaking filter of the whole file in each training set, if any."""
        if self.record.inside_folds is None:
            return None
        results = results_inside_folds(self.results, self.record.inside_folds)
        return Evaluation(results, self.live and self.live.inside_folds, keep=self.keep)

    @property
    def judged(self) -> Evaluation:
        """The evaluation to conclude from: this one, unless a filter leaks."""
        return self.inside_folds or self

    @property
    def positive_label(self) -> str | None:
        """The label that sensitivity and two-class curves speak of: by default the rarer of two."""
        if self.positive is None and self.decision:
            return self.decision.positive
        return positive_label(self.labels, self.positive) or self.judged.trial.rarer

    @cached_property
    def evidence(self) -> Evidence:
        """What the splits can tell about the learner, for intervals and tests."""
        evidence = Evidence.of(self.trial, self.groups)
        if self.leaking_filters:
            return replace(evidence, obstacle="The filter has seen the test rows.")
        return evidence

    @cached_property
    def decision(self) -> Decision | None:
        """What the threshold made of the test rows, if there is one."""
        return Decision.of(self.judged.trial, self.judged.evidence, self.cost)

    @cached_property
    def risks(self) -> Risks | None:
        """The probabilities of the positive class beside the outcomes, if there is such a class."""
        if self.positive_label is None:
            return None
        risks = Risks.of(self.judged.decided, self.positive_label, self.judged.evidence)
        return risks if len(risks) else None

    @cached_property
    def calibration(self) -> Calibration | None:
        """How far the `risks` are right."""
        return None if self.risks is None else Calibration.of(self.risks)

    @cached_property
    def net_benefit(self) -> NetBenefit | None:
        """The worth of acting on the `risks`, at each threshold."""
        return None if self.risks is None else NetBenefit.of(self.risks)

    @cached_property
    def subgroups(self) -> list[Subgroup]:
        """The figures within each group of the columns that `by` named."""
        judged, label = self.judged, self.positive_label
        return [
            group
            for division in judged.record.outline.divisions
            for group in subgroups(
                judged.decided,
                division,
                label,
                judged.evidence,
                is_grouped=judged.trial.is_grouped,
                gives_risks=gives_risks(self),
            )
        ]

    @cached_property
    def recalibration(self) -> str | None:
        """The method by which the learner recalibrated its probabilities, if it did."""
        return self.judged.trial.chosen[0].get("calibration")

    def thresholds(
        self, positive: str | None = None, at: ArrayLike | None = None
    ) -> ThresholdTable:
        """The counts and rates of the pooled predictions at every threshold, or at those given.

        To pick a threshold here and quote its figures flatters; a rule avoids that.
        """
        label = required_positive(self.labels, positive or self.positive_label)
        return threshold_table(self.judged.predictions, label, self.cost, at)

    def _measure(self, measure: str | Measure) -> Measure:
        """Completed by this evaluation's cost matrix, settings and positive class."""
        asked = {chosen.name: chosen for chosen in self.measures}
        if isinstance(measure, str) and measure in asked:
            measure = asked[measure]
        positive = self.decision.positive if self.decision else self.positive
        settings = {"matrix": self.cost} if measure == "cost" else {}
        return self.judged.trial.bound(by_name.measure(measure, positive=positive, **settings))

    def title(self, measure: str | Measure) -> str:
        """The measure's name for a reader, with the label that it speaks of."""
        return self._measure(measure).title(self.labels)

    @cached_property
    def model(self) -> Model:
        """The model of all rows, trained when first asked for. It holds the data's filters."""
        if self.inside_folds and self.recalibration:
            # Rows that a filter has balanced beforehand would teach the curve the wrong shares.
            return self.inside_folds.model
        from classeval_weka.analysis.whole_model import whole_model

        runner = self._live("model").runner or Runner()
        learner = self.learner.bound(self.resampling, self.data)
        rows = self.prepared
        if len(rows) > len(self.data):
            rows = rows.take(np.arange(len(self.data)))
        with runner.working():
            (model,) = runner.train([(learner, rows)], plain_weka=True).models
        if isinstance(learner, Fitted):
            return model
        trained_on = replace(rows, origin=self.data.origin) if rows is not self.data else rows
        return whole_model(model, trained_on, self.positive, self.groups)

    def score(self, measure: str | Measure) -> float:
        """The value of any measure, such as "kappa" or "recall:yes", without training again.

        If there is a threshold, its decisions are scored. A measure that needs the Model must
        have been among `evaluate`'s `measures`.
        """
        if self.inside_folds:
            return self.inside_folds.score(measure)
        chosen = self._measure(measure)
        if chosen.function:
            self._check(chosen)
            return chosen.function(self.decided)
        kept = next(self.trial.each_record()).scores
        require(
            set(chosen.stored) <= set(kept),
            f"{chosen.name} must be measured while the models exist: evaluate again with "
            f"{spell('measures', [chosen.name])}.",
            parameter="measures",
        )
        return self.trial.score(chosen)

    @property
    def accuracy(self) -> float:
        """The share of the predictions that are right, from 0 to 1."""
        self._check(by_name.measure("accuracy"))
        return counts.accuracy(self.predictions)

    def _check(self, measure: Measure) -> None:
        if self.live:
            measure.check(self.data)
        is_suited = measure.needs not in (
            ("numbers",) if self.labels else ("labels", "probabilities")
        )
        complaint = f"The measure {measure.name} does not suit the class of {self.trial.data}."
        require(is_suited, complaint, parameter="measure")

    @property
    def confusion(self) -> Floats:
        """Sums of weights: a row for each actual label, a column for each predicted one."""
        return self.predictions.confusion

    @cached_property
    def by_class(self) -> dict[str, Floats]:
        """The columns of the Explorer's table by class, each with a value for each label."""
        return class_columns(self.predictions) if self.labels else {}

    @cached_property
    def bootstrap(self) -> intervals.BootstrapEstimates | None:
        """The out-of-bag, .632 and .632+ accuracies, if the resampling was a bootstrap."""
        if self.inside_folds:
            return self.inside_folds.bootstrap
        if len(self.results) < 2:
            return None
        samples = (record.predictions for record in self.trial.each_record() if record.predictions)
        return intervals.bootstrap_estimates(samples, self.results.trials[1].predictions())

    @property
    def usual_measure(self) -> Measure:
        """The measure of `estimate`: accuracy, or rmse for a numeric class."""
        return self.results.default_measure(self.trial)

    def _by_split(self, measure: Measure) -> tuple[Scoring, Score]:
        judged = self.judged
        scoring = Scoring.of(judged.trial, measure, judged.evidence)
        return scoring, scoring.one(judged.trial, self.trial.label)

    @cached_property
    def _usual_by_split(self) -> tuple[Scoring, Score]:
        return self._by_split(self.usual_measure)

    def over_splits(self, measure: str | Measure | None = None) -> dict[str, Any]:
        """Mean, deviation and 95 % interval of the splits' own scores.

        Without a measure, those are accuracies, or rmse for a numeric class.
        """
        if measure is None:
            scoring, score = self._usual_by_split
        else:
            scoring, score = self._by_split(self._measure(measure))
        return {
            "measure": scoring.measure.name,
            "splits": len(score.defined),
            "mean": score.mean,
            "sd": score.sd,
            "interval": list(scoring.interval(score)),
        }

    @cached_property
    def estimate(self) -> Estimate:
        """The accuracy to expect on new rows, or the rmse of a numeric class, with its interval."""
        value = self.score(self.usual_measure)
        if not self.labels:
            return Estimate(value, self.judged.evidence.of_rmse(self.judged.decided))
        scoring, score = self._usual_by_split
        return Estimate(
            value, scoring.evidence.of_mean(score.folds, scoring.measure, self.judged.decided)
        )

    def _guess_by(self, scoring: Scoring, score: Score) -> Guess | None:
        pooled = Guess.pooled(self.judged.trial, scoring.measure)
        tested = Guess.against([score], scoring)
        if pooled is None or tested is None:
            return pooled
        return replace(pooled, marks=tested.marks).unless(self.results.doubts)

    @cached_property
    def guess(self) -> Guess | None:
        """What always guessing scores by the measure of `estimate`, and the test against it."""
        return self._guess_by(*self._usual_by_split)

    @cached_property
    def cost_guess(self) -> Guess | None:
        """What always guessing costs, and the test against it, if there is a cost matrix."""
        return None if self.cost is None else self._guess_by(*self._by_split(self._measure("cost")))

    def to_dict(self) -> dict[str, Any]:
        """Every figure as strict JSON, under the command line's keys. What is undefined is None."""
        plain: dict[str, Any] = strict(self.figures)
        return plain | {"wrong_rows": self.rows().to_dicts()} if self.errors else plain

    @cached_property
    def figures(self) -> dict[str, Any]:
        """The figures of `to_dict`, with NaN for what is undefined."""
        return evaluation_figures(self)

    def rows(self, *, keep: str | Sequence[str] = (), errors: bool | None = None) -> Rows:
        """A line for each prediction. If there is a threshold, `predicted` follows it.

        `keep` adds columns of the data, such as an ID, even if they were dropped. `errors` leaves
        the wrong rows only, the most confident first; for a numeric class, the furthest off.
        Both are by default as `evaluate` was told.
        """
        if self.inside_folds:
            return self.inside_folds.rows(keep=keep, errors=errors)
        errors = self.errors if errors is None else errors
        return self._rows(self.decided, keep, errors=errors)

    def _rows(
        self,
        entries: Predictions,
        keep: str | Sequence[str],
        *,
        errors: bool,
        only: Ints | None = None,
    ) -> Rows:
        data, numbers = self.prepared if self.live else None, self.record.outline.row_numbers
        rows = tested_rows(self.trial, data, entries, errors=errors, only=only, row_numbers=numbers)
        return rows.keeping(keep or self.keep)

    def cell(
        self,
        actual: str | Sequence[str],
        predicted: str | Sequence[str],
        *,
        keep: str | Sequence[str] = (),
        threshold: float | None = None,
        positive: str | None = None,
    ) -> Rows:
        """The rows in one cell of `confusion`, or of the matrix that a fixed threshold gives.

        Several labels on either side give the rows of all their cells.
        """
        entries = self.predictions
        if threshold is not None:
            label = required_positive(self.labels, positive or self.positive_label)
            entries = entries.under(Cutoff(label, fixed_threshold(threshold)))
        down, across = (
            [entries.position(x) for x in as_list(side)] for side in (actual, predicted)
        )
        in_cell = np.flatnonzero(np.isin(entries.actual, down) & np.isin(entries.predicted, across))
        are_wrong = set(down).isdisjoint(across)
        return self._rows(entries, keep, errors=are_wrong, only=in_cell)

    def prediction_rows(self) -> tuple[list[str], list[list[Any]]]:
        """The header and the lines of `rows()`."""
        rows = self.rows()
        return rows.header, rows.lines

    def to_frame(
        self, *, keep: str | Sequence[str] = (), errors: bool | None = None
    ) -> pd.DataFrame:
        """The `rows()` as a data frame. If the data came as a frame, this one has its index."""
        return self.rows(keep=keep, errors=errors).to_frame()

    def document(self) -> Document:
        """The Explorer's figures, how uncertain they are, and the plots of the predictions."""
        return evaluation_document(self)

    def method_sentences(self) -> Iterator[Sentence]:
        """What was evaluated, on what and how."""
        from classeval_weka.questions.evaluate.method_sentences import method_sentences

        return method_sentences(self)

    def card(self) -> list[Document]:
        """The model card: a summary, the participants, performance, the model and TRIPOD+AI."""
        from classeval_weka.questions.evaluate.card import model_card

        return model_card(self)
