"""The keywords that the functions share, and how a call becomes a Study."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeAlias

from classeval_weka.data.loading import DataSource
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.errors import require
from classeval_weka.learners.base import Model
from classeval_weka.measures.measure_function.heuristics import Heuristic
from classeval_weka.running.options import RunOptions
from classeval_weka.running.runner import Runner
from classeval_weka.study.definition import Study
from classeval_weka.study.question import Question
from classeval_weka.study.sources import Source, as_sources
from classeval_weka.support.arrays import Floats
from classeval_weka.support.spelling import check_keywords, spell_command
from classeval_weka.tuning.conversion import LearnerSource

OneData: TypeAlias = "DataSource | Source"
SomeData: TypeAlias = "OneData | Sequence[OneData] | Mapping[str, OneData]"
SomeLearners: TypeAlias = LearnerSource | Sequence[LearnerSource] | Mapping[str, LearnerSource]
SomeSubjects: TypeAlias = SomeLearners | Model | Sequence[LearnerSource | Model]
CostMatrix: TypeAlias = str | Path | Sequence[Sequence[float]] | Floats

_READING = [option.name for option in fields(ReadOptions)]
_OF_SOURCES = ("class_attribute", "filters")
_OF_STUDIES = ("steps", "positive", "threshold", "cost", "heuristics")


class TrainingOptions(RunOptions, total=False):
    """The keywords of every function that trains.

    `steps`, `positive` and `threshold` are those of `Study`, and `runner` is a `Runner` of yours
    to use. The rest are a new Runner's. The keywords of `load`, such as `drop`, work too.
    """

    runner: Runner
    steps: Sequence[str]
    positive: str
    threshold: float | str


class StudyOptions(TrainingOptions, total=False):
    """Those of `TrainingOptions`, `class_attribute`, `filters`, `cost` and `heuristics`."""

    class_attribute: str | int
    filters: Sequence[str]
    cost: CostMatrix
    heuristics: Heuristic | Sequence[Heuristic]


def _is_given(value: object) -> bool:
    return bool(value) if isinstance(value, tuple) else value is not None


def _refuse_y_for_learners(data: Any, learners: Any) -> None:
    """scikit-learn's functions take X and y as two arguments."""
    is_y = getattr(data, "ndim", None) == 2 and getattr(learners, "shape", None) == (len(data),)
    require(not is_y, "X and y go together as the first argument: (X, y).", parameter="data")


def answers_to(
    question: Question, data: Any, options: Mapping[str, Any], **study: Any
) -> list[Any]:
    """Builds the Study of one function call, and runs it. `study` holds more of its fields."""
    check_keywords(options, [*StudyOptions.__annotations__, *_READING])
    _refuse_y_for_learners(data, study.get("learners"))

    def among(names: Sequence[str]) -> dict[str, Any]:
        return {name: options[name] for name in names if _is_given(options.get(name))}

    settings = among(_OF_SOURCES)
    if reading := among(_READING):
        settings["reading"] = reading
    shared = {name: options[name] for name in _OF_STUDIES if name in options}
    built = Study(data=as_sources(data, **settings), questions=(question,), **shared, **study)
    require(
        question.takes_several_data_sets or len(built.data) == 1,
        f"{spell_command(question.key)} takes one data set, not {len(built.data)}; a Study takes "
        "several.",
        parameter="data",
    )
    return built.run(**among(["runner", *RunOptions.__annotations__])).answers
