"""Measures by name, and the description under which a store keeps one."""

from dataclasses import asdict, fields
from typing import Any

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import UsageError, listing, require, suggestion
from classeval_weka.measures.catalogue import MEASURES, ClassMeasure, CostMeasure, cost_measure
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.measure_function.as_measure import MdmfMeasure, mdmf_measure
from classeval_weka.measures.measure_function.settings import Detail, Weights

NAMES = (*MEASURES, "cost", "mdmf")


def measure(name: str | Measure, **settings: Any) -> Measure:
    """A built-in Measure, such as "kappa", or "recall:yes" for one label.

    "cost" takes `matrix`. "mdmf" takes the weights a0, a1, a2, k1 and k2, and `method`, `exact`,
    `square_size` and `radius_step`.
    """
    if isinstance(name, Measure):
        return name
    kind, colon, label = name.partition(":")
    kind = kind.lower().replace("-", "_")
    if kind not in NAMES:
        hint = suggestion(kind, NAMES)
        raise UsageError(f"There is no measure {kind!r}.{hint} There are: {listing(NAMES, 99)}.")
    if kind == "mdmf":
        weights = {f.name: settings.pop(f.name) for f in fields(Weights) if f.name in settings}
        found: Measure = mdmf_measure(Weights(**weights), Detail(**settings))
    elif kind == "cost":
        require(settings.get("matrix") is not None, "The measure cost needs a matrix (--cost).")
        found = cost_measure(settings["matrix"])
    else:
        require(not settings, f"The measure {kind} takes no settings.")
        found = MEASURES[kind]
    if not colon:
        return found
    if not isinstance(found, ClassMeasure):
        raise UsageError(f"The measure {kind} is not one of a single label.")
    return found.of(label)


def chosen_measure(given: str | Measure | None, data: Dataset) -> Measure:
    return measure(given or ("accuracy" if data.labels else "rmse"))


def describe(chosen: Measure) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    if isinstance(chosen, MdmfMeasure):
        settings = asdict(chosen.weights) | asdict(chosen.detail)
    elif isinstance(chosen, CostMeasure):
        settings = {"matrix": chosen.matrix}
    return {"name": chosen.name, "settings": settings}


def restore(described: dict[str, Any] | None) -> Measure | None:
    """None for a measure of the user's own, which a store cannot hold."""
    if not described or described["name"].partition(":")[0] not in NAMES:
        return None
    return measure(described["name"], **described["settings"])
