"""Measures by name, and the description under which a store keeps one."""

from dataclasses import asdict, fields
from typing import Any

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import UsageError, listing, require, shorten, suggestion
from classeval_weka.measures.catalogue import MEASURES, ClassMeasure, CostMeasure, cost_measure
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.measure_function.as_measure import MdmfMeasure, mdmf_measure
from classeval_weka.measures.measure_function.heuristics import restored_heuristics
from classeval_weka.measures.measure_function.settings import Detail, Weights
from classeval_weka.support.spelling import spell

NAMES = (*MEASURES, "cost", "mdmf")
_SETTINGS = {
    "cost": ["matrix"],
    "mdmf": [*(f.name for f in (*fields(Weights), *fields(Detail))), "heuristics"],
}


def measure(name: str | Measure, *, positive: str | None = None, **settings: Any) -> Measure:
    """A built-in Measure, such as "kappa", or "recall:yes" for one label.

    `positive` is the label to speak of, for "sensitivity", "specificity", "precision", "recall",
    "f_measure", "auc" and "prc_area". "cost" takes `matrix`. "mdmf" takes the weights a0, a1, a2,
    k1 and k2, and `method`, `exact`, `square_size`, `radius_step`, `rough` and `heuristics`.

    >>> measure("sensitivity", positive="bad").title(["good", "bad"])
    'sensitivity of bad'
    """
    if isinstance(name, Measure):
        require(not settings, "A Measure has its settings already; give its name instead.")
        return name.with_positive(positive)
    require(
        isinstance(name, str),
        f"A measure is a name such as 'kappa', or a Measure(name=..., function=...), not "
        f"{shorten(repr(name))}.",
        parameter="measure",
    )
    kind, colon, label = name.partition(":")
    found = _built_in(kind.lower().replace("-", "_"), settings)
    if not colon:
        return found.with_positive(positive)
    if not isinstance(found, ClassMeasure):
        raise UsageError(f"The measure {kind} is not one of a single label.", parameter="measure")
    return found.of(label)


def _built_in(kind: str, settings: dict[str, Any]) -> Measure:
    if kind not in NAMES:
        hint = suggestion(kind, NAMES)
        raise UsageError(
            f"There is no measure {kind!r}.{hint} There are: {listing(NAMES, 99)}.",
            parameter="measure",
        )
    known = _SETTINGS.get(kind, ())
    if strays := [name for name in settings if name not in known]:
        takes = f"takes {listing(known)}" if known else "takes no settings"
        raise UsageError(f"The measure {kind} {takes}, not {listing(strays)}.")
    if kind == "mdmf":
        weights = {f.name: settings.pop(f.name) for f in fields(Weights) if f.name in settings}
        heuristics = settings.pop("heuristics", ())
        return mdmf_measure(Weights(**weights), Detail(**settings), heuristics)
    if kind == "cost":
        has_matrix = settings.get("matrix") is not None
        require(has_matrix, f"The measure cost needs a matrix ({spell('cost')}).", parameter="cost")
        return cost_measure(settings["matrix"])
    return MEASURES[kind]


def chosen_measure(given: str | Measure | None, data: Dataset) -> Measure:
    """The measure given, or else accuracy; for a numeric class, rmse."""
    return measure(given or ("accuracy" if data.labels else "rmse"))


def describe(chosen: Measure) -> dict[str, Any]:
    """Plain data from which `restore` builds a built-in measure again."""
    settings: dict[str, Any] = {}
    if isinstance(chosen, MdmfMeasure):
        settings = asdict(chosen.weights) | asdict(chosen.detail)
        if chosen.heuristics:
            settings["heuristics"] = [each.describe() for each in chosen.heuristics]
    elif isinstance(chosen, CostMeasure):
        settings = {"matrix": chosen.matrix}
    elif isinstance(chosen, ClassMeasure) and chosen.label and ":" not in chosen.name:
        settings = {"positive": chosen.label}
    return {"name": chosen.name, "settings": settings}


def restore(described: dict[str, Any] | None) -> Measure | None:
    """The measure that a store describes.

    None for a measure of the user's own, which a store cannot hold.
    """
    if not described or described["name"].partition(":")[0] not in NAMES:
        return None
    return measure(described["name"], **restored_settings(described))


def restored_settings(described: dict[str, Any]) -> dict[str, Any]:
    """The keywords of `measure`, from what `describe` gave."""
    settings = dict(described["settings"])
    if "heuristics" in settings:
        settings["heuristics"] = restored_heuristics(settings["heuristics"])
    return settings
