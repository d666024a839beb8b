"""Curves that turn a model's probabilities into risks that came true."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from classeval_weka.support.arrays import Floats, floats, ratios
from classeval_weka.support.logistic import expit, logit

METHODS = {"logistic": "Logistic", "isotonic": "Isotonic"}
"""The ways to recalibrate, each with its title."""


def _term(value: float) -> str:
    """A number as WEKA's expressions read it."""
    return f"({np.format_float_positional(value, trim='0')})"


@dataclass(frozen=True)
class LogisticCurve:
    """A straight line from the logit of the probability to the logit of the risk."""

    intercept: float
    slope: float
    bound: float
    """A probability counts as no nearer to 0 or 1 than this."""

    def __call__(self, given: Floats) -> Floats:
        bounded = np.clip(given, self.bound, 1 - self.bound)
        return expit(self.intercept + self.slope * logit(bounded))

    def expression(self) -> str:
        """The curve for WEKA's MathExpression."""
        low, high = _term(self.bound), _term(1 - self.bound)
        bounded = f"ifelse(A < {low}, {low}, ifelse(A > {high}, {high}, A))"
        line = f"{_term(self.intercept)} + {_term(self.slope)} * log({bounded} / (1 - {bounded}))"
        return f"1 / (1 + exp(0 - ({line})))"

    def lines(self, label: str) -> list[str]:
        """The curve for a reader."""
        return [
            f"logit(risk of {label}) = {self.intercept:.6g} + {self.slope:.6g} * logit(p)",
            f"where p is the model's p({label}), kept at least {self.bound:.3g} from 0 and 1",
        ]


@dataclass(frozen=True)
class IsotonicCurve:
    """Straight lines between points that never fall. The curve is level beyond its ends."""

    given: tuple[float, ...]
    risks: tuple[float, ...]

    def __call__(self, given: Floats) -> Floats:
        return floats(np.interp(given, self.given, self.risks))

    def expression(self) -> str:
        """The curve for WEKA's MathExpression: its lowest risk, and each rise on top of that."""
        terms = [_term(self.risks[0])]
        for place in np.flatnonzero(np.diff(self.risks)):
            start, end = map(_term, self.given[place : place + 2])
            between = f"(A - {start}) / ({end} - {start})"
            share = f"ifelse(A <= {start}, 0, ifelse(A >= {end}, 1, {between}))"
            terms.append(f"{_term(self.risks[place + 1] - self.risks[place])} * {share}")
        return " + ".join(terms)

    def lines(self, label: str) -> list[str]:
        """The curve for a reader."""
        points = zip(self.given, self.risks, strict=True)
        return [
            f"The model's p({label}), and the risk; in between, straight lines",
            *(f"{given:12.6g}  {risk:12.6g}" for given, risk in points),
        ]


Curve = LogisticCurve | IsotonicCurve


@dataclass(frozen=True)
class Recalibration:
    """A curve for one of two labels, or else one for each label, with the risks scaled to sum 1."""

    method: str
    curves: Mapping[str, Curve]

    def to_dict(self) -> dict[str, Any]:
        """The recalibration as plain data."""
        curves = {label: asdict(curve) for label, curve in self.curves.items()}
        return {"method": self.method, "curves": curves}

    @classmethod
    def read(cls, plain: Mapping[str, Any]) -> Recalibration:
        """The recalibration that `to_dict` was taken from."""

        def curve(fields: Mapping[str, Any]) -> Curve:
            if plain["method"] == "logistic":
                return LogisticCurve(**{name: float(value) for name, value in fields.items()})
            return IsotonicCurve(**{name: tuple(map(float, x)) for name, x in fields.items()})

        return cls(plain["method"], {label: curve(x) for label, x in plain["curves"].items()})

    def risks(self, probabilities: Floats, labels: tuple[str, ...]) -> Floats:
        """The recalibrated probabilities. A row that the model declined stays so."""
        risks = np.zeros(probabilities.shape)
        for label, curve in self.curves.items():
            place = labels.index(label)
            risks[:, place] = curve(probabilities[:, place])
        if len(labels) == 2:
            risks[:, 1 - place] = 1 - risks[:, place]
        else:
            risks = ratios(risks, risks.sum(axis=1, keepdims=True))
        return np.where((probabilities > 0).any(axis=1, keepdims=True), risks, 0.0)

    def __str__(self) -> str:
        lines = [line for label, curve in self.curves.items() for line in curve.lines(label)]
        if len(self.curves) > 1:
            lines.append("The risks of a row are then scaled to add up to 1.")
        return "\n".join([f"{METHODS[self.method]} recalibration", *lines])
