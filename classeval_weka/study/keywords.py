"""How a call of a function becomes a Study: each keyword goes to the class that declares it."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from classeval_weka.data.loading import DataSource
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.errors import require
from classeval_weka.learners.base import Model
from classeval_weka.resampling.conversion import ResamplingSource
from classeval_weka.running.options import RunOptions
from classeval_weka.study.definition import Study
from classeval_weka.study.mdmf_settings import MdmfSettings
from classeval_weka.study.question import Question
from classeval_weka.study.registry import BUILT_IN, is_question, question_kind
from classeval_weka.study.sources import Source, as_sources
from classeval_weka.study.splitting import Splitting
from classeval_weka.support.arrays import Floats
from classeval_weka.support.settings import settings_of
from classeval_weka.support.spelling import check_keywords, check_parameter, spell_command
from classeval_weka.tuning.conversion import LearnerSource

OneData: TypeAlias = "DataSource | Source"
SomeData: TypeAlias = "OneData | Sequence[OneData] | Mapping[str, OneData]"
SomeLearners: TypeAlias = LearnerSource | Sequence[LearnerSource] | Mapping[str, LearnerSource]
SomeSubjects: TypeAlias = SomeLearners | Model | Sequence[LearnerSource | Model]
CostMatrix: TypeAlias = str | Path | Sequence[Sequence[float]] | Floats
_Function = TypeVar("_Function", bound=Callable[..., Any])

_OF_SOURCES = ("class_attribute", "filters")
_OF_STUDIES = ("steps", "positive", "threshold", "calibrate", "cost", "heuristics")
_OF_RUNS = ("runner", *RunOptions.__annotations__)
_SHARED_KEYWORDS = """\
**options
    The command's other flags, as keywords: those of `Splitting`, such as `cv` and `repeats`, if
    it splits the rows; `steps`, `positive`, `threshold`, `calibrate` and `cost` (see `Study`);
    `class_attribute` and `filters` (see `Source`); those of `ReadOptions` and of `Runner`; or a
    `runner` of yours."""


def _is_given(value: object) -> bool:
    return bool(value) if isinstance(value, tuple) else value is not None


def given_among(options: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """The named keywords that were given a value."""
    return {name: options[name] for name in names if _is_given(options.get(name))}


def _refuse_y_for_learners(data: Any, learners: Any) -> None:
    """scikit-learn's functions take X and y as two arguments."""
    is_y = getattr(data, "ndim", None) == 2 and getattr(learners, "shape", None) == (len(data),)
    require(not is_y, "X and y go together as the first argument: (X, y).", parameter="data")


def question_from(kind: type[Question], options: Mapping[str, Any]) -> Any:
    """The question whose own settings are among the keywords."""
    return kind(**given_among(options, kind.own_settings()))


def _study(kind: type[Question], data: Any, options: Mapping[str, Any], **study: Any) -> Study:
    own = kind.own_settings()
    of_splitting = list(settings_of(Splitting)) if kind.resamples else []
    of_mdmf = [name for name in settings_of(MdmfSettings) if name not in own]
    of_mdmf = of_mdmf if "mdmf" in kind.heeds else []
    of_reading = settings_of(ReadOptions)
    shared = [*of_splitting, *of_mdmf, *_OF_STUDIES, *_OF_SOURCES, *of_reading, *_OF_RUNS]
    check_keywords(options, [*own, *shared])
    _refuse_y_for_learners(data, study.get("learners"))
    if splitting := given_among(options, of_splitting):
        complaint = f"cannot go with {next(iter(splitting))}=. Give one or the other."
        check_parameter("resampling", study.get("resampling") is None, complaint)
        study["resampling"] = Splitting(**splitting)
    if weights := given_among(options, of_mdmf):
        study["mdmf"] = MdmfSettings(**weights)
    of_sources = given_among(options, _OF_SOURCES)
    if reading := given_among(options, of_reading):
        of_sources["reading"] = reading
    return Study(
        data=as_sources(data, **of_sources),
        questions=question_from(kind, options),
        **given_among(options, _OF_STUDIES),
        **study,
    )


def answers_to(
    kind: type[Question], data: Any, options: Mapping[str, Any], **study: Any
) -> list[Any]:
    """Builds the Study of one function call, and runs it. `study` holds more of its fields."""
    built = _study(kind, data, options, **study)
    require(
        kind.takes_several_data_sets or len(built.data) == 1,
        f"{spell_command(kind.key)} takes one data set, not {len(built.data)}; a Study takes "
        "several.",
        parameter="data",
    )
    return built.run(**given_among(options, _OF_RUNS)).answers


def with_keywords_of(kind: type[Question], *without: str) -> Callable[[_Function], _Function]:
    """Puts a question's settings into the signature and the docstring of its function.

    The function takes them in `**options`. The docstring needs a section "Parameters".
    """

    def decorate(function: _Function) -> _Function:
        signature = inspect.signature(function)
        *explicit, rest = signature.parameters.values()
        added = [
            declared
            for name, declared in kind.own_settings().items()
            if name not in (*signature.parameters, *without)
        ]
        keyword = inspect.Parameter.KEYWORD_ONLY
        keywords = [inspect.Parameter(each.name, keyword, default=each.default) for each in added]
        function.__signature__ = signature.replace(parameters=[*explicit, *keywords, rest])  # type: ignore[attr-defined]
        indented = {"initial_indent": "    ", "subsequent_indent": "    "}
        entries = [f"{s.name}\n{textwrap.fill(s.full_help, 96, **indented)}" for s in added]  # type: ignore[arg-type]
        head, heading, examples = inspect.cleandoc(function.__doc__ or "").partition(
            "\n\nExamples\n"
        )
        function.__doc__ = "\n".join([head, *entries, _SHARED_KEYWORDS]) + heading + examples
        return function

    return decorate


def _function_of(kind: type[Question]) -> Callable[..., Any]:
    """The function of a question that has none of its own. It gives the first answer."""

    def ask(
        data: SomeData,
        schemes: SomeSubjects | None = None,
        resampling: ResamplingSource | None = None,
        *,
        measure: str | None = None,
        **options: object,
    ) -> Any:
        study = {"learners": schemes, "resampling": resampling, "measures": measure}
        return answers_to(kind, data, options, **study)[0]

    ask.__name__ = ask.__qualname__ = kind.key
    ask.__doc__ = f"{inspect.getdoc(kind)}\n\nParameters\n----------"
    return with_keywords_of(kind)(ask)


def added_function(name: str) -> Callable[..., Any] | None:
    """The function of the question that another package has added under this name, if any."""
    is_added = name not in BUILT_IN and is_question(name)
    return _function_of(question_kind(name)) if is_added else None
