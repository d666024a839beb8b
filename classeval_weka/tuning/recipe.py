"""A learner as plain data: what a flag, a study file and a form all say."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields, replace
from numbers import Integral
from typing import Any, ClassVar

from classeval_weka.errors import SchemeError, shorten
from classeval_weka.learners.base import Learner
from classeval_weka.measures.cost_matrix import CostLike
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.thresholds import Rule
from classeval_weka.support.spelling import check_parameter
from classeval_weka.tuning.values import flat_parameters

_OPTION = re.compile(r'(^|\s)-[A-Za-z]|\w="')


def _is_whole(value: object, least: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least


@dataclass(frozen=True)
class Recipe:
    """Describes a learner, and needs no JVM until it is built. The fields are a study file's keys.

    >>> Recipe.parse("C4.5: J48 -C 0.1").to_dict()
    {'scheme': 'J48 -C 0.1', 'name': 'C4.5'}
    """

    scheme: str
    """A WEKA classifier and its options. A word such as `K=1:15` is tuned, as if in `tune`."""
    name: str | None = None
    """What tables and plots call it."""
    steps: Sequence[str] = ()
    """WEKA filters that run inside each training set, in order."""
    tune: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The values to choose among for each parameter, such as {"K": "1:15"}."""
    inner_cv: int = 5
    """The folds into which a training set is cut again, to choose."""
    sample: int | None = None
    """Try only this many combinations, drawn at random."""
    sample_seed: int = 1
    tune_by: str | None = None
    """The measure to choose by, if not the study's first."""
    threshold: float | str | None = None
    """A number, or a rule such as "youden", in place of the study's. See `ThresholdLearner`."""
    _builder: ClassVar[Callable[..., Learner]]
    """What a recipe builds takes recipes in turn, so this package's `__init__` supplies it."""

    def __post_init__(self) -> None:
        steps = (self.steps,) if isinstance(self.steps, str) else self.steps
        is_text = isinstance(self.scheme, str) and bool(self.scheme.strip())
        check_parameter("scheme", is_text, 'must be text such as "J48 -C 0.1".')
        is_name = self.name is None or (isinstance(self.name, str) and bool(self.name.strip()))
        check_parameter("name", is_name, "must be text that is not blank.")
        are_texts = isinstance(steps, Sequence) and all(isinstance(step, str) for step in steps)
        check_parameter("steps", are_texts, 'must be WEKA filters, such as ["Standardize"].')
        check_parameter(
            "tune", isinstance(self.tune, Mapping), "must give each parameter's values."
        )
        check_parameter("inner_cv", _is_whole(self.inner_cv, 2), "must be a whole number from 2.")
        is_count = self.sample is None or _is_whole(self.sample, 1)
        check_parameter("sample", is_count, "must be a whole number from 1.")
        check_parameter("sample_seed", _is_whole(self.sample_seed, 0), "must be a whole number.")
        check_parameter("tune_by", isinstance(self.tune_by, str | None), "must name a measure.")
        if self.threshold is not None:
            Rule.parse(self.threshold)
        object.__setattr__(self, "steps", tuple(steps))
        object.__setattr__(self, "tune", flat_parameters(self.tune))

    @classmethod
    def parse(cls, text: str) -> Recipe:
        """From a scheme, perhaps named: the name ends at the first `: ` before any option."""
        name, colon, scheme = text.partition(": ")
        if not colon or _OPTION.search(name.strip()):
            name, scheme = "", text
        elif not name.strip():
            raise SchemeError(
                f'{shorten(text)!r} has no name before its colon, as "C4.5: J48" has.'
            )
        if not scheme.strip():
            raise SchemeError(
                f'{shorten(text)!r} is not a scheme. Write a class and its options: "J48 -C 0.1".'
            )
        return cls(scheme.strip(), name.strip() or None)

    @classmethod
    def of(cls, learner: Learner) -> Recipe | None:
        """The recipe that builds this learner, or None if no file can describe it."""
        described = learner.recipe_fields()
        return None if described is None else cls(**described, name=learner.title)

    def after(self, steps: Sequence[str]) -> Recipe:
        """The recipe with these steps before its own."""
        return replace(self, steps=(*steps, *self.steps))

    def to_dict(self) -> dict[str, Any]:
        """The fields that are not at their defaults. `Recipe(**that)` is this recipe again."""
        found = {}
        for each in fields(self):
            value = getattr(self, each.name)
            if value != ({} if each.default is MISSING else each.default):
                found[each.name] = list(value) if isinstance(value, tuple) else value
        return found

    def build(
        self,
        measure: str | Measure | None = None,
        *,
        lenient: bool = False,
        cost: CostLike | None = None,
    ) -> Learner:
        """The learner. Unless `tune_by` says otherwise, tuning chooses by `measure`.

        `cost` is the matrix for the threshold "cost".
        """
        return Recipe._builder(self, measure, lenient, cost)
