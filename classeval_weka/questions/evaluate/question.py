"""`evaluate`: one learner on one data set, with the Explorer's numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from classeval_weka.analysis.decision import warn_of_coarse_scores
from classeval_weka.bridge import jvm
from classeval_weka.bridge.leaks import leaking_names
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError, DataError, FitError, UsageError, listing, require
from classeval_weka.learners.base import Model
from classeval_weka.learners.fitted import Fitted
from classeval_weka.measures import by_name
from classeval_weka.measures.cost_matrix import read_cost_matrix
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.thresholds import Rule
from classeval_weka.questions.evaluate.record import (
    LEAKS,
    EvaluationRecord,
    GivenColumn,
)
from classeval_weka.questions.evaluate.recording import first_inside, record_of, run_record
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.questions.evaluate.run import LiveRun
from classeval_weka.resampling.base import Resampling, subjects_of
from classeval_weka.resampling.conversion import ResamplingSource
from classeval_weka.resampling.dependent import group_numbers
from classeval_weka.resampling.holdout import TrainingSet
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results, Trial
from classeval_weka.running.runner import Runner
from classeval_weka.study.keywords import (
    OneData,
    answers_to,
    with_keywords_of,
)
from classeval_weka.study.model_rows import study_rows_for
from classeval_weka.study.question import Question, Work
from classeval_weka.study.run_form import RunForm
from classeval_weka.study.setup import Setup, suited_pairings
from classeval_weka.study.sources import Source
from classeval_weka.study.splitting import Splitting
from classeval_weka.support.arrays import Ints
from classeval_weka.support.events import note
from classeval_weka.support.headings import OUTPUT, SCORING
from classeval_weka.support.settings import setting
from classeval_weka.support.spelling import check_parameter, spell, spell_command
from classeval_weka.tuning.calibrated import calibrating
from classeval_weka.tuning.conversion import LearnerSource
from classeval_weka.tuning.thresholded import deciding


@dataclass(frozen=True)
class _OnGivenRows(TrainingSet):
    kind = "test"
    subject: str = "a saved model"
    group: str | None = None

    def groups(self, data: Dataset) -> Ints | None:
        return subjects_of(data) if self.group is None else group_numbers(data, self.group)

    def __str__(self) -> str:
        return f"{self.subject} on all rows" + (f", grouped by {self.group}" if self.group else "")


@dataclass(frozen=True, kw_only=True)
class EvaluateQuestion(Question):
    """The Explorer's figures of each learner on each data set. See `evaluate`."""

    key = "evaluate"
    answers_key = "evaluations"
    takes_learners = "one"
    takes_measures = "several"
    heeds = (*Question.heeds, "threshold", "calibrate", "model")
    title = "Evaluate"
    purpose = "One learner, as in the Explorer's Classify tab"
    help = "Evaluate one scheme, with the numbers of the Explorer's Classify tab."
    examples = (
        "iris -c J48",
        'labor -c "IBk -K 3" --cv 5 --measure auc',
        "iris -c J48 --split 66 --format weka",
        "labor -c Logistic --positive bad --threshold youden --errors",
        "breast-cancer -c NaiveBayes --calibrate logistic --by menopause",
    )
    command = f"{__package__}.command:EvaluateCommand"
    run_forms = (
        RunForm(hides=("probability",)),
        RunForm(
            key="probabilities",
            title="Judge risks",
            purpose="Probabilities from any model, in a column of the data",
            learners="none",
            needs="probability",
        ),
    )

    probability: str | None = setting(
        "Judge the probabilities that this column holds, in place of a learner's.",
        shape=str | int,
        label="Column of probabilities",
        metavar="COLUMN",
        group=SCORING,
        in_form="shown",
    )
    by: tuple[str, ...] = setting(
        "Give the figures within each group of this column, even if it was dropped.",
        (),
        shape=tuple[str | int, ...],
        label="Subgroups by column",
        metavar="COLUMN",
        group=SCORING,
    )
    keep: tuple[str, ...] = setting(
        "A column to copy beside each row's prediction, even if it was dropped.",
        (),
        shape=tuple[str | int, ...],
        label="Columns to copy",
        metavar="COLUMN",
        group=OUTPUT,
        in_form="no",
    )
    errors: bool = setting(
        "List the wrong rows only, the most confident first.", False, group=OUTPUT, in_form="no"
    )

    def settings_used(self, setup: Setup) -> set[str]:
        """The study's settings that play a part.

        An evaluation reports the cost whenever there is a matrix.
        """
        return super().settings_used(setup) | {"cost"}

    def plan(self, setup: Setup) -> Iterator[Work]:
        """One evaluation for each pair of a data set and a learner."""
        for place, source in enumerate(setup.sources):
            if self.probability is not None:
                yield self._of_column(setup, source, self.probability)
                continue
            for subject in setup.subjects:
                if isinstance(subject, Model):
                    pairing = _testing_pairing(setup, place, source, subject)
                else:
                    (pairing,) = suited_pairings(
                        [setup.datasets[place]], [subject], setup.resampling
                    )
                pairings = _with_training_error(pairing)
                if not isinstance(subject, Model) and setup.leaking_filters(pairing.data):
                    pairings = _with_filters_inside(setup, pairing)
                yield self._work(setup, pairings)

    def _work(
        self, setup: Setup, pairings: list[Pairing], given: GivenColumn | None = None
    ) -> Work:
        first = pairings[0]
        if setup.study.cost is not None:
            read_cost_matrix(setup.study.cost, first.data.labels)
        for name in self.keep:
            first.resampling.prepare(first.data).cells(name)
        record = record_of(setup, pairings, given, by=self.by, errors=self.errors)
        return Work(pairings, setup.measures, partial(_evaluated, self, setup, pairings, record))

    def _of_column(self, setup: Setup, source: Source, column: str) -> Work:
        from classeval_weka.questions.evaluate.given_risks import RiskSource, given_risks

        # What a study sets at its top may be for its other questions.
        study, is_alone = setup.study, len(setup.study.questions) == 1
        is_trained = self.learners or (is_alone and (study.learners or study.model or study.steps))
        complaint = "judges a column, so it takes no scheme, step or model."
        check_parameter("probability", not is_trained, complaint)
        written, setup = RiskSource.of(source, column), setup.asking(self)
        setup.sources = [written.source]
        data, risks, given = given_risks(
            setup.datasets[0], column, study.positive, written.has_per_cent_signs
        )
        if names := leaking_names(setup.leaking_filters(data)):
            complaint = f"{listing(names)} would change the rows that the probabilities are of."
            raise UsageError(complaint, parameter="filters")
        learner = calibrating(risks, study.calibrate)
        learner = deciding(learner, study.threshold, risks.positive, study.cost)
        pairing = Pairing(data, learner, _for_a_column(setup, is_alone=is_alone))
        return self._work(setup, _with_training_error(pairing), given)

    @classmethod
    def reopen(cls, results: Results) -> list[Evaluation]:
        """Every figure, table and plot. A store holds no model, and no column to keep."""
        for trial in results.failures:
            raise FitError(f"{trial.label} did not finish on {trial.data}: {trial.error}")
        return [Evaluation(results)]


def _with_training_error(pairing: Pairing) -> list[Pairing]:
    """The bootstrap's .632 estimates need the error on the training set too."""
    if pairing.resampling.kind == "bootstrap" and pairing.data.labels:
        return [pairing, replace(pairing, resampling=TrainingSet())]
    return [pairing]


def _with_filters_inside(setup: Setup, pairing: Pairing) -> list[Pairing]:
    """The Explorer's way, which leaks, and then the way that does not, if there is one."""
    if pairing.resampling.kind in ("train", "test"):
        return setup.without_leaks([pairing])
    leaking = _with_training_error(replace(pairing, tags={LEAKS: True}))
    try:
        (inside,) = setup.without_leaks([pairing])
        inside.learner.check(inside.resampling.prepare(inside.data))
    except (CapabilityError, UsageError) as error:
        note(str(error))
        return leaking
    return leaking + _with_training_error(inside)


def _testing_pairing(setup: Setup, place: int, source: Source, model: Model) -> Pairing:
    """A model that is trained already meets all the rows of the data, or of the test file."""
    splitting = setup.splitting or Splitting()
    test = splitting.test if isinstance(splitting, Splitting) else None
    group = getattr(splitting, "group", None)
    require(
        splitting == Splitting(test=test, group=group) and not (source.filters and test),
        f"A model that is already trained is tested on all the data, or on {spell('test')}.",
        parameter="resampling",
    )
    model, data = study_rows_for(model, setup, place, test)
    if np.isnan(data.y).all():
        raise DataError(
            f"{data.name} has no row with a class; {spell_command('predict')} labels rows."
        )
    note("Relative errors and guessing go by the test data, as a model lacks its training rows.")
    return Pairing(data, Fitted(model), _OnGivenRows(group=group))


def _for_a_column(setup: Setup, *, is_alone: bool) -> Resampling:
    """All the rows at once, unless a calibration or a threshold is learnt from them."""
    study, splitting = setup.study, setup.splitting or Splitting()
    if study.calibrate or not (study.threshold is None or Rule.parse(study.threshold).is_fixed):
        complaint = f"cannot go with {spell('probability')}. Judge that file by itself."
        check_parameter("test", setup.resampling.kind != "test", complaint)
        return setup.resampling
    group = getattr(splitting, "group", None)
    require(
        splitting == Splitting(group=group) or not (is_alone or setup.question.resampling),
        f"Nothing is trained with {spell('probability')}, so the rows are not split. Only "
        f"{spell('group')} applies, or a {spell('threshold')} rule or {spell('calibrate')}.",
        parameter="resampling",
    )
    return _OnGivenRows("the given probabilities", group)


def _raise_failure(trial: Trial) -> None:
    outcomes = (outcome for _, outcome in trial.store.read(trial.learner, trial.design))
    if any(outcome.heap_megabytes for outcome in outcomes):
        raise jvm.heap_error()
    raise FitError(f"{trial.label} failed on {trial.data}: {trial.error}")


def _evaluated(
    question: EvaluateQuestion,
    setup: Setup,
    pairings: Sequence[Pairing],
    record: EvaluationRecord,
    runner: Runner,
) -> list[Evaluation]:
    data, study, inside = pairings[0].data, setup.study, first_inside(pairings)
    cost = None if study.cost is None else read_cost_matrix(study.cost, data.labels)
    about = run_record(setup, data, record).changed(
        measures=[by_name.describe(measure) for measure in setup.measures],
        cost=None if cost is None else cost.tolist(),
    )
    results = runner.fit(pairings, setup.measures, about, stop_at_failure=True)
    for trial in results.failures:
        _raise_failure(trial)
    live_inside = LiveRun(inside, setup.measures, runner) if inside else None
    live = LiveRun(pairings[0], setup.measures, runner, live_inside)
    evaluation = Evaluation(results, live, keep=question.keep)
    warn_of_coarse_scores(evaluation.trial)
    predicted = evaluation.predictions.predicted
    if never := [label for place, label in enumerate(data.labels) if place not in predicted]:
        plain = evaluation.plain_label
        how = " by the most probable label" if evaluation.decision else ""
        note(f"{plain} never predicts {listing(never)}{how}, so precision is undefined there.")
    return [evaluation]


@with_keywords_of(EvaluateQuestion)
def evaluate(
    data: OneData,
    scheme: LearnerSource | Model | None = None,
    resampling: ResamplingSource | None = None,
    *,
    measures: Sequence[str | Measure] = (),
    **options: object,
) -> Evaluation:
    """Evaluate one learner as the Explorer's Classify tab does, with the same numbers.

    Parameters
    ----------
    data
        A file, a bundled set's name, a Dataset, a data frame, or `(X, y)`.
    scheme
        A WEKA scheme such as "J48 -C 0.1", a Learner, or a scikit-learn classifier. A Model is
        not trained again: it is tested on all of the data. With `probability` there is none.
    resampling
        How the rows are split: a number of folds, a `Resampling` or a scikit-learn splitter. By
        default, 10-fold cross-validation with seed 1.
    measures
        Further measures to report. Those that need the model, such as "leaves", must be named.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> result = cw.evaluate("iris", "J48")
    >>> result.accuracy, round(result.score("kappa"), 2)
    (0.96, 0.94)
    """
    require(
        not isinstance(scheme, list | tuple | dict),
        f"{spell_command('evaluate')} takes one scheme; {spell_command('compare')} takes several.",
        parameter="scheme",
    )
    evaluations: list[Evaluation] = answers_to(
        EvaluateQuestion, data, options, learners=scheme, resampling=resampling, measures=measures
    )
    return evaluations[0]
