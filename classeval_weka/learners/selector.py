"""Attribute selection dressed as a Learner, so that it is split, run and stored like any fit."""

from __future__ import annotations

from typing import Any

import numpy as np

from classeval_weka.bridge import attribute_selection, jvm
from classeval_weka.bridge.classes import EVALUATOR, SEARCH
from classeval_weka.bridge.classifier import handles, objection
from classeval_weka.bridge.resolution import brief
from classeval_weka.bridge.scheme import Scheme, join_options
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError, SchemeError
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.suitability import advice_on_unlabelled_rows
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.events import note
from classeval_weka.support.spelling import spell, spell_command


class _Selected(Model):
    """A model that has only `chosen`, and declines to predict any row."""

    def __init__(self, data: Dataset, name: str, chosen: dict[str, Any]) -> None:
        super().__init__(data, name)
        self.chosen = chosen

    def copy(self, *, frozen: bool = False) -> Model:
        return self

    def _declined(self, count: int) -> Floats:
        return np.zeros((count, len(self.labels))) if self.labels else np.full((count, 1), np.nan)

    def _probabilities(self, points: Floats) -> Floats:
        return self._declined(len(points))

    def _test(self, data: Dataset, rows: Ints | None) -> Floats:
        return self._declined(len(data if rows is None else rows))


class Selector(Learner):
    """An attribute evaluator with a search. By default the search is the one that suits it."""

    takes_steps = False

    def __init__(self, evaluator: str, search: str | None = None) -> None:
        self.evaluator = attribute_selection.resolve_evaluator(evaluator)
        singly = attribute_selection.scores_singly(self.evaluator)
        suited = "Ranker" if singly else "BestFirst"
        self.search = attribute_selection.resolve_search(search or suited)
        if singly != attribute_selection.is_ranker(self.search):
            judges = "each attribute on its own" if singly else "subsets of the attributes"
            raise SchemeError(
                f"{self.evaluator.simple_name} judges {judges}, so it does not go with "
                f"{self.search.simple_name}. Use {spell('search', suited)}.",
                parameter="search",
            )
        words = ("-s", str(self.search), *self.evaluator.options)
        self.name = f"{self.evaluator.name} {join_options(words)}"

    @property
    def brief_evaluator(self) -> Scheme:
        """The evaluator without its package and its defaults."""
        return brief(self.evaluator, EVALUATOR)

    @property
    def short_name(self) -> str:
        return f"{self.brief_evaluator} with {brief(self.search, SEARCH)}"

    @property
    def version(self) -> str:
        return f"WEKA {jvm.weka_version()}"

    def ingredients(self) -> tuple[object, ...]:
        return (self.evaluator, self.search)

    def needs_labels(self) -> bool:
        return not handles(self.evaluator, "NUMERIC_CLASS")

    def reads_text(self) -> bool:
        return handles(self.evaluator, "STRING_ATTRIBUTES")

    def check(self, data: Dataset) -> None:
        if reason := objection(self.evaluator, data):
            raise CapabilityError(
                f"{self.evaluator.simple_name} cannot judge the attributes of {data.name}: "
                f"{reason} {spell_command('schemes')} lists the evaluators that can.",
                parameter="evaluator",
            )
        if (self.evaluator.get("B") or "").endswith(".ZeroR"):
            note(
                f"{self.evaluator.simple_name} judges by ZeroR, which looks at no attribute. Name "
                f"a classifier: {spell('evaluator', f'{self.evaluator.simple_name} -B J48')}."
            )

    def fit(self, data: Dataset, rows: Ints | None = None) -> Model:
        with advice_on_unlabelled_rows():
            chosen = attribute_selection.select(self.evaluator, self.search, data, rows)
        return _Selected(data, self.name, chosen)
