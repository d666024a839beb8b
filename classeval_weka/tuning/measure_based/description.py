"""MeasureBased, described as WEKA describes its own schemes."""

from collections.abc import Mapping
from typing import Any

from classeval_weka.bridge.catalogue import SchemeEntry
from classeval_weka.bridge.description import Capabilities, Description, SchemeOption
from classeval_weka.bridge.properties import ValueKind
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError
from classeval_weka.support.spelling import check_parameter
from classeval_weka.tuning.measure_based.learner import DEFAULTS, parsed
from classeval_weka.tuning.measure_based.text import NAME
from classeval_weka.tuning.values import parse_values

_ABOUT = (
    "A tree of decision planes, tuned by simulated annealing to maximise the multi-dimensional "
    "measure function (MDMF). It is part of classeval-weka, not of WEKA."
)
_SETTINGS: dict[str, tuple[ValueKind, str]] = {
    "a0": ("number", "The weight of subset fit."),
    "a1": ("number", "The weight of similarity."),
    "a2": ("number", "The weight of simplicity."),
    "k1": ("number", "The weight of the similarity of rightly classified rows."),
    "k2": ("number", "The weight of the similarity of wrongly classified rows."),
    "method": ("choice", "MDMF's method. With auto, the training data decides."),
    "oblique": ("switch", "Whether a plane may combine several numeric attributes."),
    "iterations": ("integer", "The number of moves that are tried."),
    "max_planes": ("integer", "The most planes that the tree may have."),
    "seed": ("integer", "The seed of the search."),
}
_CAPABILITIES = Capabilities(
    ("Nominal attributes", "Numeric attributes", "Date attributes", "Missing values"),
    ("Nominal class", "Missing class values"),
    1,
)


def _option(name: str, value: Any) -> SchemeOption:
    kind, description = _SETTINGS[name]
    choices = ("auto", "thesis", "general") if kind == "choice" else ()
    return SchemeOption("", name, kind, DEFAULTS[name], value, description, description, choices)


def with_settings(text: str, values: Mapping[str, object]) -> str:
    """The text with every setting spelled out. A form gives the new values as text."""
    changes = {name: parse_values(name, str(v)) for name, v in values.items()}
    for name, own in changes.items():
        check_parameter(name, len(own) == 1, "takes one value here.")
    learner = parsed(text, lenient=True)[0]
    return learner.with_params(**{name: own[0] for name, own in changes.items()}).name


def described(text: str, data: Dataset | None) -> Description:
    """MeasureBased described as a scheme. The settings have names, but no flags."""
    learner, objection = parsed(text, lenient=True)[0], None
    try:
        if data is not None and not learner.problem:
            learner.check(data)
    except CapabilityError as error:
        objection = str(error)
    return Description(
        SchemeEntry(NAME, NAME, "classifier", "trees", _ABOUT, objection),
        learner.name,
        learner.short_name,
        tuple(_option(name, value) for name, value in learner.params.items()),
        _CAPABILITIES,
        (),
        learner.problem,
        None if data is None else data.name,
    )
