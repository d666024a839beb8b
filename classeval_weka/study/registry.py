"""The registry of questions. A line here gives a question its command, section and activity.

Another package adds one through the entry point group `classeval_weka.questions`.
"""

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, TypeVar

from classeval_weka.errors import require

if TYPE_CHECKING:
    from classeval_weka.study.question import Question

_Kind = TypeVar("_Kind", bound="type[Question]")
# Named, not imported, so that a command loads only the question that it asks.
BUILT_IN = {
    "evaluate": "evaluate.question:EvaluateQuestion",
    "choose": "choose.question:ChooseQuestion",
    "compare": "compare.question:CompareQuestion",
    "sweep": "sweep.question:SweepQuestion",
    "curve": "curve.question:CurveQuestion",
    "attributes": "attributes.question:AttributesQuestion",
    "mdmf": "mdmf.question:MdmfQuestion",
    "criteria": "criteria.question:CriteriaQuestion",
    "show": "show.question:ShowQuestion",
    "predict": "predict.question:PredictQuestion",
    "vc": "theory.question:VcQuestion",
    "srm": "theory.question:SrmQuestion",
    "mdl": "theory.question:MdlQuestion",
}
OTHER_COMMANDS = (
    *("serve", "run", "inspect", "schemes", "convert", "predict", "verify", "reproduce"),
    *("report", "pac", "methods", "packages", "doctor"),
)
"""The commands that are not made from a Question. Each is NAME_command in the module cli.NAME."""
_registered: dict[str, "type[Question]"] = {}


def register_question(kind: _Kind) -> _Kind:
    """Adds a Question of your own, for this process. It may be used as a decorator.

    Its `key` then names a function of this package, a command and a section of a study file. For
    the installed command and the workbench, name the class in your package's entry points instead,
    in the group `classeval_weka.questions`.
    """
    taken = {*BUILT_IN, *OTHER_COMMANDS, *resolve_name("classeval_weka.api:__all__")}
    require(kind.key not in taken, f"The key {kind.key!r} is taken by a command or a function.")
    _registered[kind.key] = kind
    return kind


@cache
def _installed() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group="classeval_weka.questions")}


def question_keys() -> list[str]:
    """The key of each question, in the order of the help."""
    return list(dict.fromkeys([*BUILT_IN, *_installed(), *_registered]))


def is_question(key: str) -> bool:
    """Whether a question has that key. Other packages are searched only if none of ours has."""
    return key in BUILT_IN or key in question_keys()


def question_kind(key: str) -> "type[Question]":
    """The class of the questions with that key."""
    if key in _registered:
        return _registered[key]
    name = f"classeval_weka.questions.{BUILT_IN[key]}" if key in BUILT_IN else _installed()[key]
    kind: type[Question] = resolve_name(name)
    return kind
