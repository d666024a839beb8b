"""What a Study holds, as its file's reader and writer know it."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from classeval_weka.errors import shorten
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.recalibration import METHODS
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.measure_function.heuristics import Heuristic, checked_heuristics
from classeval_weka.measures.thresholds import Rule
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.conversion import ResamplingSource, as_resampling
from classeval_weka.study.mdmf_settings import MdmfSettings
from classeval_weka.study.places import Origin
from classeval_weka.study.question import Question
from classeval_weka.study.registry import question_kind
from classeval_weka.study.sources import Source, as_sources
from classeval_weka.study.splitting import Splitting
from classeval_weka.support.foreign_text import text_of
from classeval_weka.support.headings import (
    SCORING,
)
from classeval_weka.support.lists import as_tuple
from classeval_weka.support.settings import setting
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.tuning.conversion import as_learner
from classeval_weka.tuning.recipe import Recipe

if TYPE_CHECKING:
    from classeval_weka.study.keywords import CostMatrix, SomeData, SomeSubjects


def _as_entry(given: Any, name: str | None = None) -> Recipe | Learner | Model:
    """A learner as a Study holds it.

    Text stays a Recipe, so that a Study of texts needs no JVM until it runs.
    """
    if isinstance(given, Model):
        return given
    if isinstance(given, str):
        given = Recipe(given) if name else Recipe.parse(given)
    if isinstance(given, Recipe):
        return replace(given, name=name) if name else given
    learner = as_learner(given)
    return learner.named(name) if name else learner


@dataclass(frozen=True, kw_only=True)
class StudyContents:
    """The fields of a `Study`, which describes them, and adds running, reading and writing."""

    title: str = setting("The heading of its reports.", "")
    data: tuple[Source, ...] = ()
    learners: tuple[Recipe | Learner | Model, ...] = setting(
        'A WEKA scheme, such as "J48 -C 0.1", or with a name: "C4.5: J48".',
        (),
        shape=tuple[str | Mapping[str, Any], ...],
        flags=("-c", "--classifier"),
        metavar="SCHEME",
    )
    steps: tuple[str, ...] = setting(
        "A filter that runs inside each training set.", (), flags=("--step",), metavar="FILTER"
    )
    resampling: Splitting | Resampling | None = None
    measures: tuple[str | Measure, ...] = setting(
        "What to score, such as auc. `classeval methods` lists them.",
        (),
        flags=("--measure",),
        metavar="NAME",
        group=SCORING,
    )
    positive: str | None = setting(
        "The label that scores, thresholds and curves speak of.",
        shape=str | int,
        label="Positive class",
        usual="the rarer of two",
        metavar="LABEL",
        group=SCORING,
    )
    threshold: float | str | None = setting(
        "Predict the positive class from this probability on. A number, or a rule that is applied "
        "inside each training set: youden, f_measure, cost, or such as sensitivity=0.95.",
        metavar="T",
        group=SCORING,
    )
    calibrate: str | None = setting(
        "Correct each learner's probabilities by a curve that is fitted inside each training set.",
        choices=METHODS,
        label="Recalibrate",
        usual="no",
        metavar="METHOD",
        group=SCORING,
    )
    cost: CostMatrix | None = setting(
        'A cost matrix, with a row for each actual class: "[0 1; 5 0]", or a file.',
        shape=str | tuple[tuple[float, ...], ...],
        label="Cost matrix",
        hint="A row for each actual class, such as [0 1; 5 0].",
        metavar="MATRIX",
        group=SCORING,
    )
    mdmf: MdmfSettings = field(default_factory=MdmfSettings)
    heuristics: tuple[Heuristic, ...] = ()
    model: str | None = setting("A .model file saved by WEKA.", metavar="FILE")
    trained_on: str | None = setting(
        "The training file of a model that does not say which attributes it has.", metavar="DATA"
    )
    trust: bool = setting(
        "Needed with a model: loading one can run code.", False, flags=("--trust-model",)
    )
    guarded: bool = False
    questions: tuple[Question, ...] = ()
    origin: Origin | None = field(default=None, repr=False, compare=False)
    """The file that it was read from, so that an error can say where."""

    if TYPE_CHECKING:
        # The constructor takes looser values than the fields hold.
        def __init__(
            self,
            *,
            title: str = ...,
            data: SomeData = ...,
            learners: SomeSubjects | None = ...,
            steps: Sequence[str] | None = ...,
            resampling: Splitting | ResamplingSource = ...,
            measures: Sequence[str | Measure] | Measure | None = ...,
            positive: str | None = ...,
            threshold: float | str | None = ...,
            calibrate: str | None = ...,
            cost: CostMatrix | None = ...,
            mdmf: MdmfSettings = ...,
            heuristics: Heuristic | Sequence[Heuristic] = ...,
            model: Path | str | None = ...,
            trained_on: Path | str | None = ...,
            trust: bool = ...,
            guarded: bool = ...,
            questions: Question | Sequence[Question] = ...,
            origin: Origin | None = ...,
        ) -> None: ...

    def __post_init__(self) -> None:
        learners, resampling = self.learners, self.resampling
        if isinstance(learners, Mapping):
            entries = tuple(_as_entry(entry, str(name)) for name, entry in learners.items())
        else:
            entries = tuple(map(_as_entry, as_tuple(learners)))
        if isinstance(resampling, int) and not isinstance(resampling, bool):
            resampling = Splitting(cv=resampling, repeats=1)
        elif not isinstance(resampling, Splitting | None):
            resampling = as_resampling(resampling)
        settled = {
            "data": as_sources(self.data),
            "learners": entries,
            "resampling": resampling,
            "steps": as_tuple(self.steps),
            "measures": as_tuple(self.measures),
            "heuristics": checked_heuristics(self.heuristics),
            "model": None if self.model is None else os.fspath(self.model),
            "trained_on": None if self.trained_on is None else os.fspath(self.trained_on),
            "questions": as_tuple(self.questions) or (question_kind("compare")(),),
        }
        for name, value in settled.items():
            object.__setattr__(self, name, value)
        has_use = self.trained_on is None or self.model is not None
        check_parameter("trained_on", has_use, f"has no effect without {spell('model')}.")
        if self.threshold is not None:
            Rule.parse(self.threshold)
        is_known = self.calibrate in (None, *METHODS)
        check_parameter("calibrate", is_known, f"must be {' or '.join(METHODS)}.")
        for question in self.questions:
            complaint = f"must be such as CompareQuestion(), not {shorten(text_of(question))}."
            check_parameter("questions", isinstance(question, Question), complaint)
