"""Brings the fields of what an earlier release stored up to today's."""

import dataclasses
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

from classeval_weka.migrations.pickling import find, lasting_fields, lasting_name

Fields: TypeAlias = dict[str, Any]


def _built_in_measure(fields: Fields) -> Fields:
    """A built-in measure has gained fields that say how it is averaged and judged."""
    if "no_skill" in fields:
        return fields
    name, label = fields["name"].partition(":")[0], fields.get("label")
    today = find("MEASURES").get(name)
    held = [(fields.get(key), getattr(today, key, None)) for key in ("function", "by_class")]
    if not any(old is not None and old is new for old, new in held):
        return fields
    return dict(vars(today.of(label) if ":" in fields["name"] else today.with_positive(label)))


def _tuned_learner(fields: Fields) -> Fields:
    if "_descriptions" in fields:
        return fields
    labels = tuple(candidate.label for candidate in fields["candidates"])
    return {"_follows_class": False, "_descriptions": labels} | fields


def _scikit_learner(fields: Fields) -> Fields:
    return {"_unseeded": fields["estimator"]} | fields


def _measured(fields: Fields) -> Fields:
    """The first release kept the model and its data, and no learner."""
    if "data" not in fields:
        return fields
    pairing = object.__new__(find("Pairing"))
    vars(pairing).update(data=fields["data"], learner=None, resampling=None, tags={})
    return fields | {"pairing": pairing, "trained": fields["model"]}


def _with_record(fields: Fields) -> Fields:
    """What was known of a run used to be a dict."""
    return fields | {"about": find("RunRecord").read(fields.get("about", {}))}


def _mdmf_study(fields: Fields) -> Fields:
    """The first release kept no Results, and did not say how closely it had probed."""
    if fields.get("results") is not None:
        return fields
    known = {"detail": {"method": fields["method"]}, "weights": vars(fields["weights"])}
    return fields | {"results": find("Results")([], known | fields["about"])}


def _risk_bounds(fields: Fields) -> Fields:
    """The first release kept no Results."""
    if fields.get("results") is not None:
        return fields
    return fields | {"results": find("Results")([], {})}


def _sweep_question(fields: Fields) -> Fields:
    """The default judgements were a value of `ahp`, where any value now asks for the ranking."""
    was_default = fields.get("ahp") == "p1/p2=1, p1/s1=3, p1/s2=3, p2/s1=3, p2/s2=3, s1/s2=1"
    return fields | {"ahp": None} if was_default else fields


class KeptLearner:
    """A released pickle of a reopened evaluation holds one, which is dropped."""


class KeptResampling:
    """A released pickle of a reopened evaluation holds one, which is dropped."""


def _evaluation(fields: Fields) -> Fields:
    """An evaluation held its settings beside its Results, whose record may lack them."""
    if "data" not in fields or fields.get("is_reopened"):
        return fields
    pairing = find("Pairing")(fields["data"], fields["learner"], fields["resampling"])
    results, cost = fields["results"], fields.get("cost")
    about = results.about.changed(
        outline=find("Outline").of(pairing).to_dict(),
        data=results.about.data or [find("data_summary")(pairing.data, ())],
        cost=None if cost is None else cost.tolist(),
        positive=fields.get("positive"),
        errors=fields.get("errors", False),
    )
    live = find("LiveRun")(pairing, fields.get("measures", ()), fields.get("runner"))
    return fields | {"results": dataclasses.replace(results, about=about), "live": live}


_UPGRADES: dict[str, Callable[[Fields], Fields]] = {
    "ClassMeasure": _built_in_measure,
    "Evaluation": _evaluation,
    "MdmfStudy": _mdmf_study,
    "Measure": _built_in_measure,
    "Measured": _measured,
    "ModelView": _with_record,
    "Results": _with_record,
    "RiskBounds": _risk_bounds,
    "SklearnLearner": _scikit_learner,
    "SweepQuestion": _sweep_question,
    "TunedLearner": _tuned_learner,
}
"""The upgrade of each class's fields, by its lasting name.

Each leaves today's fields alone. A new field with a default needs none.
"""


def _made_defaults(kind: Any) -> Fields:
    """The defaults that the class itself cannot hold, since each object needs its own."""
    makers = {field.name: field.default_factory for field in dataclasses.fields(kind)}
    return {name: make() for name, make in makers.items() if make is not dataclasses.MISSING}


def _upgraded(kind: type, fields: Fields) -> Fields:
    name = next(filter(None, map(lasting_name, kind.__mro__)), "")
    return _UPGRADES[name](fields) if name in _UPGRADES else fields


class Upgraded:
    """A base for a class that has stayed in its released module, and whose fields have changed."""

    def __setstate__(self, fields: Fields) -> None:
        vars(self).update(_upgraded(type(self), vars(self) | fields))


@cache
def released_class(name: str) -> type:
    """What a released pickle gets for a class that has moved. Its objects become today's."""
    today: type = find(name)
    if not dataclasses.is_dataclass(today):
        return today

    def set_state(thing: object, fields: Fields) -> None:
        fields = _made_defaults(today) | _upgraded(today, fields)
        vars(thing).update(lasting_fields(today, fields))
        object.__setattr__(thing, "__class__", today)

    return type(name, (today,), {"__setstate__": set_state})
