"""A learner as plain data: what a flag, a study file and a form all say."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from classeval_weka.errors import SchemeError, shorten
from classeval_weka.learners.base import Learner
from classeval_weka.learners.recalibration import METHODS
from classeval_weka.measures.cost_matrix import CostLike
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.thresholds import Rule
from classeval_weka.support.settings import Settings, made, setting
from classeval_weka.support.spelling import check_parameter
from classeval_weka.tuning.values import flat_parameters

_OPTION = re.compile(r'(^|\s)-[A-Za-z]|\w="')


@dataclass(frozen=True)
class Recipe(Settings):
    """Describes a learner, and needs no JVM until it is built. The fields are a study file's keys.

    >>> Recipe.parse("C4.5: J48 -C 0.1").to_dict()
    {'scheme': 'J48 -C 0.1', 'name': 'C4.5'}
    """

    scheme: str
    """A WEKA classifier and its options. A word such as `K=1:15` is tuned, as if in `tune`."""
    name: str | None = setting("What tables and plots call it.")
    steps: Sequence[str] = setting(
        "WEKA filters that run inside each training set, in order.", (), flags=("--step",)
    )
    tune: Mapping[str, Any] = setting('The values to choose among, such as {"K": "1:15"}.', {})
    inner_cv: int = setting(
        "The folds into which a training set is cut again, to choose.", 5, label="Inner folds", ge=2
    )
    sample: int | None = setting("Try only this many combinations, drawn at random.", ge=1)
    sample_seed: int = setting("The seed of that draw.", 1, ge=0)
    tune_by: str | None = setting(
        "The measure to choose by.", label="Choose by", usual="the study's first"
    )
    threshold: float | str | None = setting(
        'A number, or a rule such as "youden", in place of the study\'s threshold.'
    )
    calibrate: str | None = setting(
        "How the probabilities are recalibrated, in place of the study's way.", choices=METHODS
    )
    cases: Sequence[Mapping[str, Any]] = setting(
        "Values to choose among that go together, such as a kernel and its own options.", ()
    )
    budget: float | None = setting("The seconds that choosing may take in each fit.", gt=0)
    _builder: ClassVar[Callable[..., Learner]]
    """What a recipe builds takes recipes in turn, so this package's `__init__` supplies it."""

    def __post_init__(self) -> None:
        super().__post_init__()
        is_text = isinstance(self.scheme, str) and bool(self.scheme.strip())
        check_parameter("scheme", is_text, 'must be text such as "J48 -C 0.1".')
        is_name = self.name is None or bool(self.name.strip())
        check_parameter("name", is_name, "must be text that is not blank.")
        if self.threshold is not None:
            Rule.parse(self.threshold)
        object.__setattr__(self, "tune", flat_parameters(self.tune))
        object.__setattr__(self, "cases", tuple(map(flat_parameters, self.cases)))

    @classmethod
    def parse(cls, text: str) -> Recipe:
        """Reads a scheme, perhaps named. The name ends at the first `: ` before any option."""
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
        given = {name: list(v) if isinstance(v, tuple) else v for name, v in made(self).items()}
        return {"scheme": self.scheme, **given}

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
