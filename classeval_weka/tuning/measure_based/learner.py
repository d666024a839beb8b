"""The Learner, its settings, and the text that names it."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from numbers import Integral, Real
from typing import Any

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError, DataError, SchemeError, listing, suggestion
from classeval_weka.learners.base import Learner
from classeval_weka.learners.labels import spelled_params
from classeval_weka.measures.measure_function.components import Components, counted_rows
from classeval_weka.measures.measure_function.heuristics import (
    Heuristic,
    checked_heuristics,
    values_of,
)
from classeval_weka.measures.measure_function.settings import Detail, Weights
from classeval_weka.support.arrays import Ints
from classeval_weka.support.spelling import spell
from classeval_weka.tuning.measure_based.annealing import Annealing
from classeval_weka.tuning.measure_based.cells import Cell
from classeval_weka.tuning.measure_based.ground import Ground
from classeval_weka.tuning.measure_based.model import MeasureBasedModel
from classeval_weka.tuning.measure_based.partition import Part, components_of
from classeval_weka.tuning.measure_based.text import NAME, written_settings
from classeval_weka.tuning.values import parse_values

DEFAULTS: dict[str, Any] = {
    **asdict(Weights()),
    "method": "auto",
    "oblique": True,
    "iterations": 2000,
    "max_planes": 100,
    "seed": 1,
}
_WEIGHTS = [weight.name for weight in fields(Weights)]
_VERSION = f"{NAME} 1"
"""The search's version.

It goes up whenever the same settings would give another model, so that stores fit again.
"""
_SEARCHED_ROWS = 2000
_SEARCH_SAMPLES, _FINAL_SAMPLES = 512, 16_384


def _objection(name: str, value: Any) -> str | None:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if name in _WEIGHTS:
        return None if is_number and 0 <= value < math.inf else "must be a number, 0 or more"
    if name == "method":
        return None if value in ("auto", "thesis", "general") else "must be thesis, general or auto"
    if name == "oblique":
        return None if isinstance(value, bool) else "must be true or false"
    least = 0 if name == "seed" else 1
    is_count = is_number and isinstance(value, Integral) and int(value) >= least
    return None if is_count else f"must be a whole number from {least}"


class MeasureBased(Learner):
    """Learns by the measure function: the classifier with the highest MDMF that it can find.

    The classifier is a tree of decision planes. From one class everywhere, simulated annealing
    adds, moves, tilts and removes planes. As text it is "MeasureBased", or with settings
    "MeasureBased a2=0.01 oblique=false", wherever a scheme can stand.

    Parameters
    ----------
    weights
        The `Weights` of MDMF; by default the thesis's. `a0` to `k2` set single ones.
    heuristics
        Further components of your own, each a `Heuristic`. They are called at every step.
    **settings
        `a0`, `a1`, `a2`, `k1`, `k2`; `method` ("thesis", "general", or "auto" to choose by the
        data as `mdmf` does); `oblique` (False keeps the planes along the axes); `iterations`
        (2000 moves are tried); `max_planes` (100); and `seed` (1).

    Examples
    --------
    >>> import classeval_weka as cw
    >>> model = cw.fit("iris", cw.MeasureBased(max_planes=2, oblique=False, iterations=300))
    >>> len(model.rules), round(model.mdmf, 2)
    (3, 1.2)
    """

    def __init__(
        self,
        weights: Weights | None = None,
        *,
        heuristics: Sequence[Heuristic] = (),
        **settings: Any,
    ) -> None:
        if not isinstance(weights, Weights | None):
            raise SchemeError(f"{NAME} takes Weights(a2=0.2, ...), or settings such as a2=0.2.")
        self.heuristics = checked_heuristics(heuristics)
        self._settle(DEFAULTS | (asdict(weights) if weights else {}), settings)
        if self.problem:
            raise SchemeError(self.problem)

    def _settle(self, settings: Mapping[str, Any], changes: Mapping[str, Any]) -> None:
        for name in changes:
            if name not in DEFAULTS:
                raise SchemeError(
                    f"{NAME} has no setting {name}.{suggestion(name, DEFAULTS)} It has: "
                    f"{listing(DEFAULTS, 20)}."
                )
        self.settings = {**settings, **changes}
        if self.settings["method"] is None:
            self.settings["method"] = "auto"
        problems = [
            f"{NAME}: {name} {objection}, not {value!r}."
            for name, value in self.settings.items()
            if (objection := _objection(name, value))
        ]
        self.problem = problems[0] if problems else None
        self.name = self._spelled(self.settings)

    def _spelled(self, settings: dict[str, Any]) -> str:
        more = [f"{each.sign * each.weight:+g} {each.name}" for each in self.heuristics]
        return " ".join(filter(None, [NAME, spelled_params(settings), *more]))

    @property
    def short_name(self) -> str:
        """The learner's name, with the settings that are not at their defaults."""
        return self._spelled({k: v for k, v in self.settings.items() if v != DEFAULTS[k]})

    @property
    def stem(self) -> str:
        return NAME

    @property
    def version(self) -> str:
        """The version of the search."""
        return _VERSION

    def ingredients(self) -> tuple[object, ...]:
        """The heuristics' code, which the name does not hold as it does the settings."""
        return tuple(each.function for each in self.heuristics)

    def recipe_fields(self) -> dict[str, Any] | None:
        """The learner as a study file has it; None with a heuristic, which no file can hold."""
        return None if self.heuristics else {"scheme": self.short_name}

    def _params(self) -> dict[str, Any]:
        return dict(self.settings)

    def varied(self, params: Mapping[str, Any]) -> MeasureBased:
        """A copy of the learner with the given settings changed."""
        twin = MeasureBased(heuristics=self.heuristics)
        twin._settle(self.settings, params)
        return twin

    def default(self, varied: Sequence[str] = ()) -> MeasureBased:
        """MeasureBased with the thesis's weights, and no heuristic of the user's."""
        return MeasureBased()

    def _method_for(self, data: Dataset) -> str:
        method = self.settings["method"]
        return Detail(method=None if method == "auto" else method).method_for(data)

    def check(self, data: Dataset) -> None:
        """MeasureBased takes what MDMF can measure, but for free text."""
        refusal = f"{NAME} cannot handle {data.name}"
        if texts := [a.name for a in data.features if not a.is_number and a.type != "nominal"]:
            raise CapabilityError(
                f"{refusal}: it needs numbers and labels. Leave out {listing(map(repr, texts))} "
                f"with {spell('drop')}, or convert with StringToWordVector as a step.",
                parameter="drop",
            )
        try:
            self._method_for(data)
        except DataError as error:
            raise CapabilityError(f"{refusal}. {error}") from None

    def fit(self, data: Dataset, rows: Ints | None = None) -> MeasureBasedModel:
        """The search sees a sample of many rows. All of them decide the leaves' classes."""
        if self.problem:
            raise SchemeError(self.problem)
        train = counted_rows(data if rows is None else data.take(rows))
        self.check(train)
        method, settings = self._method_for(train), self.settings
        weights = Weights(**{name: settings[name] for name in _WEIGHTS})

        def measured(tree: Part) -> Components:
            found = components_of(tree)
            if not self.heuristics:
                return found
            model = MeasureBasedModel(train, self, tree, method)
            return found.with_heuristics(values_of(self.heuristics, model, train))

        random = np.random.default_rng(settings["seed"])
        sample = np.sort(random.permutation(len(train))[:_SEARCHED_ROWS])
        search = Annealing(
            Ground(train, method, _SEARCH_SAMPLES, sample),
            lambda tree: measured(tree).mdmf(weights, self.heuristics),
            scale=weights.a0 + weights.a1 * (weights.k1 + weights.k2) / 2 or 1.0,
            random=random,
            oblique=settings["oblique"],
            max_planes=settings["max_planes"],
        )
        whole = Cell.whole(Ground(train, method, _FINAL_SAMPLES))
        tree = search.run(settings["iterations"]).moved_to(whole)
        model = MeasureBasedModel(train, self, tree, method)
        model.components = measured(tree)
        model.mdmf = model.components.mdmf(weights, self.heuristics)
        return model


def parsed(text: str, lenient: bool) -> tuple[Learner, dict[str, str]]:
    """The learner, and apart from it those of its words that give several values."""
    words = written_settings(text)
    values = {name: parse_values(name, given) for name, given in words.items()}
    fixed = {name: own[0] for name, own in values.items() if len(own) == 1}
    learner = MeasureBased().varied(fixed) if lenient else MeasureBased().with_params(**fixed)
    return learner, {name: given for name, given in words.items() if name not in fixed}
