"""What an attribute evaluator and a search found, on all rows and in each training set."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.display.paper_parts import (
    Entrant,
    Sentence,
)
from classeval_weka.questions.attributes.document import selection_document
from classeval_weka.running.about import Kept
from classeval_weka.running.results import Results, Trial
from classeval_weka.support.plain_data import strict

if TYPE_CHECKING:
    import pandas as pd


class Selecting(Kept):
    """How attributes were selected, and from what."""

    evaluator: str
    search: str
    ranked_by: str
    makes_attributes: bool
    """Whether the evaluator makes new attributes, as principal components are."""
    relation: str
    rows: int
    names: tuple[str, ...]
    class_name: Annotated[str, Field(alias="class")]
    has_wekas_folds: bool
    is_stratified: bool

    @property
    def features(self) -> list[str]:
        """The names without the class."""
        return [name for name in self.names if name != self.class_name]


class SelectionRecord(Kept):
    """A selection's part of the RunRecord."""

    selection: Selecting


@dataclass(frozen=True)
class Merit:
    """One line of a ranking."""

    attribute: str
    merit: float


@dataclass(frozen=True)
class OverFolds:
    """How one attribute fared over the training sets. Merits and ranks are NaN if none ranked."""

    attribute: str
    selected_in: int
    merit: float
    merit_sd: float
    rank: float
    """The mean place in the ranking, from 1."""
    rank_sd: float


def _merits(chosen: dict[str, Any]) -> list[Merit]:
    ranking = chosen.get("ranking", ())
    return [Merit(name, math.nan if merit is None else merit) for name, merit in ranking]


def _mean_and_sd(values: Sequence[float], count: int) -> tuple[float, float]:
    """The mean and deviation by WEKA's own steps, since its third decimal can depend on them."""
    if not values:
        return math.nan, math.nan
    total = squares = 0.0
    for value in values:
        total += value
        squares += value * value
    mean = total / count
    variance = (squares - mean * mean * count) / count
    return mean, 0.0 if variance <= 0 else math.sqrt(variance)


def _over_folds(trial: Trial, names: Sequence[str]) -> list[OverFolds]:
    splits = trial.chosen
    kept = Counter(name for chosen in splits for name in chosen.get("attributes", ()))
    merits, ranks = defaultdict(list), defaultdict(list)
    for chosen in splits:
        for rank, entry in enumerate(_merits(chosen), 1):
            merits[entry.attribute].append(entry.merit)
            ranks[entry.attribute].append(rank)
    return [
        OverFolds(
            name,
            kept[name],
            *_mean_and_sd(merits[name], len(splits)),
            *_mean_and_sd(ranks[name], len(splits)),
        )
        for name in names
    ]


@dataclass(frozen=True, eq=False)
class AttributeSelection(Answer):
    """What `select_attributes` found, with the numbers of the Explorer's Select attributes tab."""

    selected: list[str]
    """The attributes that were chosen on all rows, without the class."""
    ranking: list[Merit]
    """Each `attribute` with its `merit` on all rows, best first. Empty if nothing ranked them."""
    folds: list[OverFolds]
    """The attributes over the training sets, if the rows were split.

    Each `attribute`, in the data's order, has the number of sets that it was `selected_in`, and its
    mean `merit` and `rank` with their deviations.
    """
    evaluator: str
    search: str
    merit: float | None
    """The merit of the selected subset, if the evaluator judges subsets."""
    ranked_by: str | None
    """The evaluator behind `ranking`."""
    text: str = field(repr=False)
    """What WEKA prints of the selection on all rows."""
    results: Results = field(repr=False)

    @classmethod
    def of(cls, results: Results) -> AttributeSelection:
        """The first trial selected on all rows. The others are tagged with their parts."""
        about, whole = results.about.part(SelectionRecord).selection, results.trials[0]
        by_part = {trial.tags.get("part"): trial for trial in results}
        (chosen,) = whole.chosen
        ranking = _merits(by_part.get("ranking", whole).chosen[0])
        return cls(
            selected=chosen.get("attributes", []),
            ranking=ranking,
            folds=_over_folds(by_part["folds"], about.features) if "folds" in by_part else [],
            evaluator=about.evaluator,
            search=about.search,
            merit=chosen.get("merit"),
            ranked_by=about.ranked_by if ranking else None,
            text=chosen.get("text", ""),
            results=results,
        )

    @cached_property
    def record(self) -> Selecting:
        """What the store keeps of the selection's settings and data."""
        return self.results.about.part(SelectionRecord).selection

    @property
    def data(self) -> str:
        """The name of the data set."""
        return self.results.trials[0].data

    @property
    def names(self) -> list[str]:
        """All the data's attributes, the class included, as WEKA numbers them from 1."""
        return list(self.record.names)

    @property
    def features(self) -> list[str]:
        """The names without the class."""
        return self.record.features

    @property
    def resampled(self) -> Trial | None:
        """The selections in the training sets, if the rows were split."""
        return next((t for t in self.results if t.tags.get("part") == "folds"), None)

    @property
    def splits(self) -> int:
        """How many training sets `folds` sums up."""
        return len(self.resampled.chosen) if self.resampled else 0

    @property
    def is_ranked_in_folds(self) -> bool:
        """Whether `folds` has merits and ranks."""
        return any(not math.isnan(entry.rank) for entry in self.folds)

    @property
    def best_over_folds(self) -> list[OverFolds]:
        """The entries of `folds` by mean rank, or else by how often each was selected."""
        if self.is_ranked_in_folds:
            return sorted((e for e in self.folds if e.rank > 0), key=lambda entry: entry.rank)
        return sorted(self.folds, key=lambda entry: -entry.selected_in)

    def to_frame(self) -> pd.DataFrame:
        """A row for each attribute, the best first: its merit, and whether it was selected.

        If the rows were split, `selected_in` counts the training sets that selected it.
        """
        import pandas as pd

        merits = {entry.attribute: entry.merit for entry in self.ranking}
        names = list(dict.fromkeys([*merits, *self.selected, *self.features]))
        columns: dict[str, list[Any]] = {
            "attribute": names,
            "merit": [merits.get(name, math.nan) for name in names],
            "selected": [name in self.selected for name in names],
        }
        if counts := {entry.attribute: entry.selected_in for entry in self.folds}:
            columns["selected_in"] = [counts[name] for name in names]
        return pd.DataFrame(columns)

    def to_dict(self) -> dict[str, Any]:
        """The JSON that `classeval attributes` prints."""
        content: dict[str, Any] = {
            "data": self.data,
            "evaluator": self.evaluator,
            "search": self.search,
            "selected": self.selected,
            "merit": self.merit,
            "ranked_by": self.ranked_by,
            "ranking": [asdict(entry) for entry in self.ranking],
        }
        if self.resampled:
            content["resampling"] = self.resampled.resampling
            content["splits"] = self.splits
            content["folds"] = [asdict(entry) for entry in self.folds]
        content["weka_version"] = self.results.weka_version
        return {key: strict(value) for key, value in content.items()}

    def document(self) -> Document:
        """The ranking, the selected attributes, and how stable they are."""
        return selection_document(self)

    def method_sentences(self) -> Iterator[Sentence]:
        """What judged the attributes, and on which rows."""
        selector = self.results.trials[0].label
        where = "on all rows"
        if self.resampled:
            where += f", and in each training set of {self.resampled.resampling}"
        yield (f"The attributes of {self.data} were judged by {selector}, {where}.",)

    def entrants(self) -> list[Entrant]:
        """No learner, since an evaluator is not one."""
        return []
