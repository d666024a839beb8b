"""`mdmf`: the thesis's measure function of several classifiers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from classeval_weka.data.dataset import Dataset, find_column
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.fitted import Fitted
from classeval_weka.measures.measure_function.components import Components
from classeval_weka.measures.measure_function.settings import Weights
from classeval_weka.questions.mdmf.result import MdmfRecord, MdmfStudy, WholeModelMdmf
from classeval_weka.resampling.holdout import TrainingSet
from classeval_weka.running.about import RunRecord, describe_run
from classeval_weka.running.plan import Pairing, Plan
from classeval_weka.running.records import Outcome
from classeval_weka.running.results import Results
from classeval_weka.running.runner import Runner
from classeval_weka.study.keywords import (
    OneData,
    SomeSubjects,
    answers_to,
    with_keywords_of,
)
from classeval_weka.study.mdmf_settings import MdmfSettings, weight_keywords, weights_and_detail
from classeval_weka.study.question import Question, Work
from classeval_weka.study.setup import Setup, suited_pairings
from classeval_weka.support.events import as_one_task
from classeval_weka.support.settings import setting
from classeval_weka.support.spelling import check_parameter


@dataclass(frozen=True, kw_only=True)
class MdmfQuestion(Question, MdmfSettings):
    """MDMF of each learner, trained on all the rows of each data set. See `mdmf`."""

    key = "mdmf"
    answers_key = "mdmf"
    resamples = False
    takes_measures = "none"
    heeds = ("steps", "model")
    title = "MDMF"
    purpose = "Decision spaces, ranked by your own weights"
    help = "Measure classifiers by subset fit, similarity and simplicity."
    examples = ('iris -c "J48 -U" -c "J48 -R"', "weather -c J48 -c NaiveBayes --a2 0.3")
    command = f"{__package__}.command:MdmfCommand"

    axes: tuple[str, ...] = setting(
        "The two attributes over which decision spaces are drawn.",
        (),
        shape=tuple[str | int, ...],
        label="Attributes to draw",
        usual="the best two",
        separator=",",
        metavar="X,Y",
    )

    def settings_used(self, setup: Setup) -> set[str]:
        """The study's weights hold unless the question has its own."""
        return {"mdmf"}

    def learner_settings(self) -> dict[str, Any]:
        """MeasureBased optimises what is measured."""
        return self.mdmf_settings()

    def plan(self, setup: Setup) -> Iterator[Work]:
        """One ranking for each data set."""
        weights, detail = weights_and_detail(
            setup.study.mdmf.mdmf_settings() | self.mdmf_settings()
        )
        for data in setup.datasets:
            pairings = _pairings(data, setup.subjects)
            if self.axes:
                names = [attribute.name for attribute in pairings[0].data.features]
                columns = {find_column(names, axis) for axis in self.axes}
                are_two = len(columns) == len(self.axes) == 2
                check_parameter("axes", are_two, "needs two different attributes.")
            settled = replace(
                detail, method=min(detail.method_for(pairing.data) for pairing in pairings)
            )
            measure = WholeModelMdmf.of(weights, settled, setup.study.heuristics)
            own = MdmfRecord(**measure.kept_settings, axes=self.axes)
            about = setup.about([pairings[0].data], own)
            yield Work(pairings, [measure], partial(_measured, pairings, measure, about))

    @classmethod
    def reopen(cls, results: Results) -> list[MdmfStudy]:
        """The stored study. A store keeps the components, but no model to draw."""
        return [MdmfStudy.of(results)]


def _pairings(data: Dataset, subjects: Sequence[Learner | Model]) -> list[Pairing]:
    learners = [subject for subject in subjects if isinstance(subject, Learner)]
    to_train = iter(suited_pairings([data], learners, TrainingSet()))
    return [
        _of_model(subject, data) if isinstance(subject, Model) else next(to_train)
        for subject in subjects
    ]


def _of_model(model: Model, data: Dataset) -> Pairing:
    model, data = model.meeting(data)
    return Pairing(data, Fitted(model), TrainingSet())


def _measured(
    pairings: Sequence[Pairing], measure: WholeModelMdmf, about: RunRecord, runner: Runner
) -> list[MdmfStudy]:
    """The study of some pairings.

    Each model is probed here, not in a worker, so that one probing can use every core.
    """
    plan = Plan(pairings, [measure], replace(runner.options, retry_failed=True), runner.store)
    steps = list(plan.steps())
    pairs = [(step.task.learners[0], plan.datasets[step.task.fingerprint]) for step in steps]
    fresh: dict[str, tuple[Model, Components]] = {}
    # The training is one part, and each model has two: its similarity and its simplicity.
    with as_one_task("Measuring", 1 + 2 * len(steps)):
        trained = runner.train(pairs)
        for step, (learner, data), model in zip(steps, pairs, trained.models, strict=True):
            components = measure.measured(model, data, runner.options.jobs, warn=True)
            probabilities = model.copy().probabilities(data)
            outcome = Outcome("ok", None, measure.scores(components), probabilities, model.chosen)
            plan.keep([(step, [outcome])])
            fresh[plan.key(learner)] = model, components
    computed = sum(trial.learner in fresh for trial in plan.trials)
    about = about.changed(**describe_run(plan.versions, runner.options.command))
    used = tuple(sorted(trained.shortcuts))
    results = Results(plan.trials, about, computed, len(pairings) - computed, used)
    results.keep()
    found = MdmfStudy.of(results)
    measured = []
    for entry, pairing, trial in zip(found.measured, pairings, results, strict=True):
        kept, components = fresh.get(trial.learner, (None, entry.components))
        measured.append(replace(entry, pairing=pairing, trained=kept, components=components))
    return [replace(found, measured=measured)]


@with_keywords_of(MdmfQuestion)
def mdmf(
    data: OneData,
    schemes: SomeSubjects,
    *,
    weights: Weights | None = None,
    **options: object,
) -> MdmfStudy:
    """Judge classifiers by the thesis's multi-dimensional measure function.

    It needs no test rows. It rewards fitting the training rows and keeping decision borders far
    from them, and it charges for the number of borders.

    Parameters
    ----------
    data
        A file, a bundled set's name, a Dataset, a data frame, or `(X, y)`.
    schemes
        One learner, or a list or dict of them. Each is trained on all the data. A Model is
        measured as it is.
    weights
        The `Weights` of the components; by default the thesis's. `reweighted` changes them later.
        Further components are given as `heuristics`, each a `Heuristic`.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> found = cw.mdmf("iris", ["J48 -U", "J48 -R"])
    >>> [round(score, 2) for score in found.scores]
    [1.09, 1.1]
    """
    options = weight_keywords(weights) | options
    found: list[MdmfStudy] = answers_to(MdmfQuestion, data, options, learners=schemes)
    return found[0]
