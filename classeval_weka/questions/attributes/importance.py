"""Permutation importance: how much a score suffers when an attribute is shuffled."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.guessing import Guess
from classeval_weka.analysis.scores import Scoring
from classeval_weka.data.dataset import Dataset
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document, plural
from classeval_weka.display.paper_parts import (
    Sentence,
    design_in_prose,
    in_prose,
)
from classeval_weka.learners.base import Model
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.attributes.document import importance_document
from classeval_weka.questions.attributes.shuffled import shuffled_outputs
from classeval_weka.resampling.base import Split
from classeval_weka.running.about import Kept
from classeval_weka.running.records import Fold, Record
from classeval_weka.running.results import Results, Trial
from classeval_weka.support.arrays import Floats, Ints, floats
from classeval_weka.support.plain_data import strict

if TYPE_CHECKING:
    import pandas as pd


def seed_of(test: Ints) -> int:
    """The seed of a split's own shuffles, which follows from its test rows."""
    return zlib.crc32(test.astype("<i4").tobytes())


def _orders(rows: int, shuffles: int, seed: int) -> Iterator[Ints]:
    """The orders that scikit-learn's permutation_importance draws from that random_state."""
    random = np.random.RandomState(np.random.RandomState(seed).randint(2**31, dtype=np.int64))
    step, order = np.arange(rows), np.arange(rows)
    for _ in range(shuffles):
        random.shuffle(step)
        order = order[step]
        yield order


@dataclass(frozen=True, kw_only=True)
class Shuffling(Measure):
    """Collects how much worse `scored` gets on a split's test rows, for each shuffled attribute.

    Under its own name it keeps the score with nothing shuffled.
    """

    scored: Measure
    shuffles: int

    @classmethod
    def of(cls, scored: Measure, shuffles: int) -> Shuffling:
        """The shuffling that is scored by a measure of predictions."""
        return cls(name=_name(scored.name), needs="model", scored=scored, shuffles=shuffles)

    def ingredients(self) -> tuple[object, ...]:
        terms = ["undefined is no skill"] if self.scored.no_skill is not None else []
        if self.scored.needs_two_labels:
            terms.append("of two labels or more")
        if self.scored.name == "brier":
            terms.append("of one label")
        return (self.scored, by_name.describe(self.scored), self.shuffles, *terms)

    def check(self, data: Dataset) -> None:
        self.scored.check(data)

    def collect_on(self, model: Model, data: Dataset, split: Split) -> dict[str, float]:
        fold, test = Fold.of(data, split), data.take(split.test)
        # Predicting can change a model, and the split's own predictions are yet to be made.
        model = model.copy()

        def score(output: Floats) -> float:
            predictions = fold.predictions(data.labels, output).under(model.cutoff)
            return self.scored.better(self.scored.score(predictions))

        whole = model.probabilities(test)
        intact = score(whole)
        orders = list(_orders(len(test), self.shuffles, seed_of(split.test)))
        drops = {self.name: self.scored.better(intact)}
        for place, shuffle in product(range(len(data.features)), range(self.shuffles)):
            # Nothing, or NaN if the score is undefined.
            drops[_entry(self.name, place, shuffle)] = intact - intact
        for index, shuffle, output in shuffled_outputs(model, test, orders, whole):
            place = index - (index > data.class_index)
            drops[_entry(self.name, place, shuffle)] = intact - score(output)
        return drops


def _name(scored: str) -> str:
    return f"{scored} before shuffling"


def _entry(name: str, place: int, shuffle: int) -> str:
    return f"{name}, drop {shuffle} of attribute {place}"


class Shuffles(Kept):
    """What was shuffled, how often, and what scored it."""

    attributes: dict[str, list[str]]
    """The names of the attributes, by each data set's fingerprint."""
    shuffles: int
    measures: tuple[dict[str, Any], ...]
    """Each measure as `by_name.describe` gives it, with its title."""


class ImportanceRecord(Kept):
    """The importances' part of the RunRecord."""

    importance: Shuffles


@dataclass(frozen=True, eq=False)
class Drop:
    """How much worse the score got with one attribute shuffled. Below 0, it got better."""

    attribute: str
    drops: Floats = field(repr=False)
    """A row for each split and a column for each shuffle; NaN where the score is undefined."""

    @property
    def _known(self) -> Floats:
        return self.drops[np.isfinite(self.drops)]

    @property
    def mean(self) -> float:
        """The mean drop over all splits and shuffles."""
        return float(self._known.mean()) if self._known.size else math.nan

    @property
    def sd(self) -> float:
        """The standard deviation over all splits and shuffles."""
        return float(self._known.std()) if self._known.size else math.nan

    @property
    def worse_in(self) -> int:
        """The number of splits in which shuffling made the score worse, on average."""
        return int((self.drops.sum(axis=1) > 1e-12).sum())


@dataclass(frozen=True, eq=False)
class Importance(Answer):
    """What `attribute_importance` found, for one learner and one measure."""

    importance: list[Drop]
    """Largest first: each `attribute` with its `mean`, `sd`, `worse_in` and all its `drops`."""
    measure: str
    title: str
    """The measure's name for a reader, with the label that it speaks of."""
    score: float
    """The mean of the splits' scores with nothing shuffled."""
    trial: Trial = field(repr=False)
    results: Results = field(repr=False)

    @classmethod
    def all_of(cls, results: Results) -> list[Importance]:
        """An Importance for each learner and measure."""
        about = results.about.part(ImportanceRecord).importance
        return [
            cls._of(results, trial, described) for trial in results for described in about.measures
        ]

    @classmethod
    def _of(cls, results: Results, trial: Trial, described: dict[str, str]) -> Importance:
        about, records = results.about.part(ImportanceRecord).importance, trial.records()
        name = _name(described["name"])

        def held(record: Record, entry: str) -> float:
            # The splits that did not fail would be a biased sample.
            return record.scores[entry] if trial.status == "ok" else math.nan

        drops = []
        for place, attribute in enumerate(about.attributes[trial.fingerprint]):
            entries = [_entry(name, place, shuffle) for shuffle in range(about.shuffles)]
            drops.append(Drop(attribute, floats([[held(r, e) for e in entries] for r in records])))
        drops.sort(key=lambda drop: math.inf if math.isnan(drop.mean) else -drop.mean)
        scores = [score for record in records if math.isfinite(score := held(record, name))]
        intact = float(np.mean(scores)) if scores else math.nan
        return cls(drops, described["name"], described["title"], intact, trial, results)

    @property
    def scored(self) -> Measure | None:
        """The measure itself; None for one of the user's own, which results cannot hold."""
        measures = self.results.about.part(ImportanceRecord).importance.measures
        described = next(each for each in measures if each["name"] == self.measure)
        return by_name.restore(described) if "settings" in described else None

    @property
    def guess(self) -> Guess | None:
        """How the learner stands against always guessing. One that does not beat it relies on
        nothing that matters."""
        if (measure := self.scored) is None:
            return None
        scoring = Scoring.of(self.trial, measure)
        return Guess.against([scoring.one(self.trial, self.trial.label)], scoring)

    @property
    def splits(self) -> int:
        """How many test sets were shuffled."""
        return len(self.importance[0].drops)

    @property
    def shuffles(self) -> int:
        """How often each attribute was shuffled in each test set."""
        return int(self.importance[0].drops.shape[1])

    @property
    def undefined_splits(self) -> int:
        """How many splits are left out, as the measure is undefined on their test rows."""
        return int((~np.isfinite(self.importance[0].drops)).all(axis=1).sum())

    def to_frame(self) -> pd.DataFrame:
        """A row for each attribute, the largest drop first."""
        import pandas as pd

        return pd.DataFrame(self._rows())

    @property
    def measure_name(self) -> str:
        """The name of the measure."""
        return self.measure

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"attribute": d.attribute, "mean": d.mean, "sd": d.sd, "worse_in": d.worse_in}
            for d in self.importance
        ]

    def to_dict(self) -> dict[str, Any]:
        """The JSON that `classeval attributes -c` prints."""
        content = {
            "data": self.trial.data,
            "scheme": self.trial.scheme,
            "label": self.trial.label,
            "resampling": self.trial.resampling,
            "status": self.trial.status,
            "error": self.trial.error,
            "measure": self.measure,
            "score": self.score,
            "splits": self.splits,
            "shuffles": self.shuffles,
            "importance": self._rows(),
            "weka_version": self.results.weka_version,
        }
        return {key: strict(value) for key, value in content.items()}

    def document(self) -> Document:
        """The drops, as a table and a plot."""
        return importance_document(self)

    def method_sentences(self) -> Iterator[Sentence]:
        """What an importance is, and how it was measured."""
        trial = self.trial
        yield (
            f"An attribute's importance to {trial.label} on {trial.data} is the mean worsening "
            f"of {in_prose(self.title)} over {plural(self.shuffles, 'shuffle')} of its "
            f"values in each test set, {design_in_prose(trial)}.",
        )
