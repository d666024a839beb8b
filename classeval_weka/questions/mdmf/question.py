"""`mdmf`: the thesis's measure function of several classifiers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, Unpack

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
from classeval_weka.study.keywords import OneData, SomeSubjects, StudyOptions, answers_to
from classeval_weka.study.mdmf_settings import MdmfSettings, weights_and_detail
from classeval_weka.study.question import Question, Work
from classeval_weka.study.setup import Setup, suited_pairings
from classeval_weka.support.events import titled
from classeval_weka.support.spelling import check_parameter


@dataclass(frozen=True, kw_only=True)
class MdmfQuestion(Question, MdmfSettings):
    """MDMF of each learner, trained on all the rows of each data set. See `mdmf`."""

    key = "mdmf"
    answers_key = "mdmf"
    resamples = False

    axes: tuple[str, ...] = ()
    """The two attributes over which decision spaces are drawn."""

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
        """A store keeps the components, but no model to draw."""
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
    """Each model is probed here, not in a worker, so that one probing can use every core."""
    plan = Plan(pairings, [measure], replace(runner.options, retry_failed=True), runner.store)
    steps = list(plan.steps())
    pairs = [(step.task.learners[0], plan.datasets[step.task.fingerprint]) for step in steps]
    trained = runner.train(pairs)
    fresh: dict[str, tuple[Model, Components]] = {}
    for step, (learner, data), model in zip(steps, pairs, trained.models, strict=True):
        with titled(learner.label):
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


def mdmf(
    data: OneData,
    schemes: SomeSubjects,
    *,
    method: str | None = None,
    exact: bool = False,
    square_size: float = 0.01,
    radius_step: float = 0.0005,
    rough: bool = False,
    weights: Weights | None = None,
    **options: Unpack[StudyOptions],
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
    method
        "thesis", for a few numeric attributes, or "general". By default, by the data.
    exact
        With the thesis's method: walk the whole lattice, not a sample of its lines.
    square_size
        With the thesis's method: the lattice's step, as a share of each attribute's maximum.
    radius_step
        With the thesis's method: the step of the search for the nearest border.
    rough
        The general method with far fewer predictions, for a classifier that predicts slowly.
    weights
        The `Weights` of the components; by default the thesis's. `reweighted` changes them later.
    **options
        `heuristics`, which are further components, each a `Heuristic`. `class_attribute`,
        `filters` and `steps` (see `evaluate`), the keywords of `load` and of `Runner`, or `runner`.
        A `timeout` limits the training, not the probing.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> found = cw.mdmf("iris", ["J48 -U", "J48 -R"])
    >>> [round(score, 2) for score in found.scores]
    [1.09, 1.1]
    """
    check_parameter("weights", isinstance(weights, Weights | None), "must be Weights(a2=0.2, ...).")
    question = MdmfQuestion(
        method=method,
        exact=exact,
        square_size=square_size,
        radius_step=radius_step,
        rough=rough or None,
        **(asdict(weights) if weights else {}),
    )
    found: list[MdmfStudy] = answers_to(question, data, options, learners=schemes)
    return found[0]
