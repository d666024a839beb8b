"""Results: the trials of one study, read from a store as they are needed. Needs no JVM."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import chain
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.errors import DataError, FitError, StoreError, UsageError, listing
from classeval_weka.learners.cutoff import Cutoff
from classeval_weka.measures import by_name
from classeval_weka.measures.bare_labels import BareLabels
from classeval_weka.measures.catalogue import MEASURES
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.positive import rarer_place
from classeval_weka.measures.predictions import Predictions
from classeval_weka.migrations.older_fields import Upgraded
from classeval_weka.migrations.run_records import current_trial
from classeval_weka.running.about import RunRecord
from classeval_weka.running.records import Fold, Outcome, Record, Status
from classeval_weka.running.store import Store
from classeval_weka.support.arrays import Floats, floats
from classeval_weka.support.overwriting import Input

if TYPE_CHECKING:
    import pandas as pd

_MOST_HELD_VALUES = 100_000
_RECORD_VALUES = 100
"""A record's own objects take as much memory as about so many probabilities."""


@dataclass(frozen=True, eq=False)
class Trial:
    """One learner on one data set under one resampling: a Record for each split.

    `scheme` has every setting of the learner, and `label` is its short name. A pickle or a deep
    copy holds the records themselves, and needs no store.
    """

    store: Store = field(repr=False)
    data: str
    scheme: str
    label: str
    resampling: str
    kind: str
    design: str = field(repr=False)
    learner: str = field(repr=False)
    seed: int | None = None
    fingerprint: str = field(default="", repr=False)
    labels: tuple[str, ...] = field(default=(), repr=False)
    tags: dict[str, Any] = field(default_factory=dict, repr=False)
    is_grouped: bool = field(default=False, repr=False)
    """Rows belong together in groups, so they are not independent."""
    is_time_ordered: bool = field(default=False, repr=False)
    collected: dict[str, str] = field(default_factory=dict, repr=False)
    """The settings of each of the user's measures that looked at the models, by its name."""
    rarer: str | None = field(default=None, repr=False)
    """The rarer of the data's two labels, which is the positive class unless another is named."""

    def __post_init__(self) -> None:
        self.store.read_by(self)

    def __copy__(self) -> Trial:
        return replace(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Trial.restored, (self.store.excerpt(self.learner, self.design), self.about())

    def about(self) -> dict[str, Any]:
        """The trial without its records, as plain data."""
        return {f.name: getattr(self, f.name) for f in fields(self) if f.name != "store"}

    @classmethod
    def restored(cls, store: Store, about: dict[str, Any]) -> Trial:
        """The trial that `about` was taken from."""
        settings = current_trial(about)
        settings["labels"] = tuple(about["labels"])
        trial = cls(store, **settings)
        return trial if "rarer" in about else replace(trial, rarer=trial._rarer_in_training())

    def _rarer_in_training(self) -> str | None:
        """The rarer label of a trial that was kept without the class shares of its whole data."""
        if len(self.labels) != 2:
            return None
        folds = (fold for fold, _ in self.store.read(self.learner, self.design))
        return self.labels[rarer_place(sum((fold.baseline for fold in folds), np.zeros(2)))]

    def records(self) -> list[Record]:
        """A record for each split, in order, read from the store."""
        return list(self.each_record())

    def each_record(self) -> Iterator[Record]:
        """The records one by one, so that large predictions are not all in memory at once."""
        held: list[Record] = vars(self).get("_held", [])
        if held:
            return iter(held)
        return (self._record(*pair) for pair in self.store.read(self.learner, self.design))

    def hold_records(self) -> None:
        """Keeps the records at hand for an analysis that reads them often, if they are small."""
        if "_held" in vars(self) or self.status != "ok":
            return
        records, size = [], 0
        for record in self.each_record():
            records.append(record)
            size += _RECORD_VALUES + (
                record.predictions.probabilities.size if record.predictions else 0
            )
            if size > _MOST_HELD_VALUES:
                records = []
                break
        vars(self)["_held"] = records

    def _record(self, fold: Fold, outcome: Outcome) -> Record:
        predictions = None
        if outcome.probabilities is not None:
            predictions = fold.predictions(self.labels, outcome.probabilities)
            predictions = predictions.under(Cutoff.among(outcome.chosen))
        return Record(
            split=fold.key,
            repeat=fold.repeat,
            fold=fold.fold,
            train_size=fold.train_size,
            test_size=fold.test_size,
            status=outcome.status,
            error=outcome.error,
            scores=outcome.scores,
            predictions=predictions,
            chosen=outcome.chosen,
            collected=self.collected,
            origin=outcome.origin,
        )

    @property
    def chosen(self) -> list[dict[str, Any]]:
        """What each split's fit chose: a winner, attributes or a threshold. Often empty."""
        return [outcome.chosen for outcome in self.store.outcomes(self.learner, self.design)]

    @cached_property
    def _state(self) -> tuple[Status, str | None]:
        outcomes = self.store.outcomes(self.learner, self.design)
        for status in ("failed", "timeout"):
            if bad := next((outcome for outcome in outcomes if outcome.status == status), None):
                return bad.status, bad.error
        if not outcomes or any(outcome.status == "missing" for outcome in outcomes):
            return "missing", "The run has not finished."
        return "ok", None

    @property
    def status(self) -> Status:
        """ok only if every fit is."""
        return self._state[0]

    @property
    def error(self) -> str | None:
        """Why the status is not ok."""
        return self._state[1]

    def predictions(self) -> Predictions:
        """All splits' predictions, pooled. Where a fit chose a threshold, it decides the labels."""
        if self.status != "ok":
            raise FitError(f"{self.label} on {self.data}: {self.error}")
        parts = (record.predictions for record in self.each_record() if record.predictions)
        if (first := next(parts, None)) is None:
            raise DataError(f"The results of {self.label} hold scores, but no predictions.")
        return Predictions.pooled(chain([first], parts))

    def bound(self, measure: str | Measure) -> Measure:
        """The measure as it applies to this trial's data, with its positive class settled."""
        return by_name.measure(measure).bound(self.labels, self.rarer)

    def title(self, measure: str | Measure) -> str:
        """The measure's name for a reader, with the label that it speaks of here."""
        return self.bound(measure).title(self.labels)

    def fold_scores(self, measure: str | Measure) -> Floats:
        """One score a split, as in the Experimenter: NaN if the fit failed or it is undefined."""
        measure = self.bound(measure)
        return floats([record_score(record, measure) for record in self.each_record()])

    def score(self, measure: str | Measure) -> float:
        """Pooled over the splits if the measure is one of predictions, else their mean.

        A score that the learner leaves undefined counts as no skill: see `Measure.score`.
        """
        measure = self.bound(measure)
        records = self.records()
        if not records or any(record.status != "ok" for record in records):
            return math.nan
        parts = [record.predictions for record in records if record.predictions]
        if measure.function and parts:
            return measure.score(Predictions.pooled(parts))
        return float(np.mean([record_score(record, measure) for record in records]))

    @cached_property
    def bare_labels(self) -> BareLabels | None:
        """Set if the learner gives labels and no probabilities; it says what would give some."""
        if self.status != "ok":
            return None
        schemes = [entry.get("scheme", self.scheme) for entry in self.chosen]
        parts = (record.predictions for record in self.each_record() if record.predictions)
        return BareLabels.of(max(dict.fromkeys(schemes), key=schemes.count), parts)

    def is_misjudged_by(self, measure: Measure) -> bool:
        """Whether the measure is one of probabilities, and the learner gives none."""
        # Imported results do not name their labels.
        is_of_probabilities = measure.needs == "probabilities" or (
            measure.reads_probabilities and (self.labels or "accuracy" in self._first_scores)
        )
        return bool(is_of_probabilities) and self.bare_labels is not None

    @property
    def _first_scores(self) -> dict[str, float]:
        first = next(self.each_record(), None)
        return {n: v for n, v in (first.scores if first else {}).items() if not math.isnan(v)}


_LOSS_WORDS = frozenset(
    [
        "error",
        "errors",
        "err",
        "loss",
        "logloss",
        "cost",
        "costs",
        "time",
        "runtime",
        "seconds",
        "millis",
        "incorrect",
        "unclassified",
        "false",
        "fpr",
        "fnr",
        "size",
        "mse",
        "rmse",
        "rmsle",
        "mae",
        "mape",
        "rae",
        "rrse",
        "brier",
    ]
)


def imported_measure(name: str) -> Measure:
    """The built-in measure of that name, or a bare one whose name hints at its direction."""
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}
    namesake = MEASURES.get(name.lower())
    # scikit-learn's neg_log_loss and its kin are losses with the sign turned.
    is_named_a_loss = bool(words & _LOSS_WORDS) and not words & {"neg", "negated"}
    is_loss = not namesake.higher_is_better if namesake else is_named_a_loss
    bare = Measure(
        name=name, higher_is_better=not is_loss, range=(-math.inf, math.inf), undefined="no score"
    )
    return MEASURES.get(name, bare)


def record_score(record: Record, measure: Measure) -> float:
    """A record's score, or NaN if the fit failed. One that it does not hold is an error."""
    if record.status != "ok":
        return math.nan
    if record.predictions and measure.function:
        return measure.function(record.predictions)
    if not record.predictions and not set(measure.stored or [measure.name]) <= set(record.scores):
        raise DataError(
            f"These results have no {measure.name}. They have: {listing(record.scores)}."
        )
    if record.collected and record.collected.get(measure.name) not in (None, measure.settings):
        raise UsageError(
            f"These results have {measure.name} with {record.collected[measure.name]}, not with "
            f"{measure.settings}. It needs the models, so run again with this measure.",
            parameter="measure",
        )
    return measure.from_scores(record.scores)


@dataclass(frozen=True, eq=False)
class Results(Upgraded):
    """The trials of one study. Iterate over them, or take `to_frame`.

    Results pickle and copy, so they can come back from joblib or be kept without their store.
    """

    trials: Sequence[Trial]
    about: RunRecord
    """The study's kind, settings, command, date and software versions."""
    computed: int = 0
    """Trials for which this run fitted something."""
    reused: int = 0
    shortcuts: tuple[str, ...] = ()
    inputs: tuple[Input, ...] = field(default=(), repr=False)
    """The files that this run read. No export replaces one."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "about", RunRecord.read(self.about))

    def keep(self) -> None:
        """Lists the results in their store, in place of an earlier run of the same study."""
        store = self.trials[0].store
        if store.path is None:
            return
        trials = [trial.about() for trial in self]
        store.add_study(self.about.identity, self.about.to_dict(), trials)
        store.settle()

    def __iter__(self) -> Iterator[Trial]:
        return iter(self.trials)

    def __len__(self) -> int:
        return len(self.trials)

    def __repr__(self) -> str:
        return f"<Results of {len(self)} trials>"

    @property
    def weka_version(self) -> str | None:
        """The version of WEKA that ran; None if no learner was WEKA's."""
        return self.about.versions.get("WEKA")

    @property
    def notes(self) -> list[str]:
        """What was assumed, or deserved a look, while the study ran."""
        return list(self.about.notes)

    @property
    def flaws(self) -> list[str]:
        """What makes the scores worthless, though they were computed rightly, as sentences."""
        return list(self.about.flaws or ())

    @property
    def doubts(self) -> list[str]:
        """Why no win over guessing may be claimed: the flaws, or that none were looked for."""
        return ["This run did not look for flaws."] if self.about.flaws is None else self.flaws

    @property
    def failures(self) -> list[Trial]:
        """The trials of which a fit failed, timed out or has not run."""
        return [trial for trial in self.trials if trial.status != "ok"]

    def to_frame(self, *measures: str | Measure | Sequence[str | Measure]) -> pd.DataFrame:
        """A row for each data set, learner, split and measure, as in `to_frame("kappa", "auc")`.

        By default the measure is accuracy, or for a numeric class rmse.
        """
        import pandas as pd

        chosen = [
            self.measure(measure)
            for given in measures
            for measure in ([given] if isinstance(given, str | Measure) else given)
        ]
        rows = [
            (t.data, t.label, t.seed, r.repeat, r.fold, r.status, m.name, record_score(r, m))
            for t in self.trials
            for r in t.records()
            for m in map(t.bound, chosen or [self.default_measure(t)])
        ]
        names = ["data", "scheme", "seed", "repeat", "fold", "status", "measure", "value"]
        return pd.DataFrame(rows, columns=names)

    def measure(self, name: str | Measure, positive: str | None = None, **changes: Any) -> Measure:
        """The measure of that name, with the study's settings, such as costs and positive class.

        `positive` replaces the study's positive class, and `changes` other settings of the measure.
        """
        settings: dict[str, Any] = {"positive": self.about.positive}
        if isinstance(name, str):
            if name in self.about.imported_scores:
                return imported_measure(name)
            if name == "cost":
                settings["matrix"] = self.about.cost
            settings |= self._settings_of(name)
        if positive is not None:
            settings["positive"] = positive
        return by_name.measure(name, **(settings | changes))

    def _settings_of(self, name: str) -> dict[str, Any]:
        for described in (*self.about.scored_by, *self.about.measures):
            if described["name"] == name:
                return by_name.restored_settings(described)
        return {}

    def default_measure(self, trial: Trial) -> Measure:
        """The score that was imported, or else accuracy; for a numeric class, rmse."""
        if name := self.about.imported_score:
            return imported_measure(name)
        return MEASURES["accuracy" if trial.labels else "rmse"]

    def _repr_html_(self) -> str:
        grouped = self.to_frame().groupby(["data", "scheme", "measure"], sort=False)["value"]
        return grouped.agg(["count", "mean", "std"]).to_html(
            max_rows=40, float_format="{:.4f}".format
        )


def _opened(path: Path | str, only: int | None) -> list[Results]:
    with closing(Store(path, create=False)) as store:
        studies = store.studies()
        if not studies:
            raise StoreError(f"The store {path} holds no study yet.")
        if only is not None:
            if not (isinstance(only, Integral) and -len(studies) <= only < len(studies)):
                raise StoreError(
                    f"The store {path} holds {len(studies)} studies; there is no index {only!r}.",
                    parameter="study",
                )
            studies = [studies[only]]
        return [
            Results([Trial.restored(store, trial) for trial in trials], RunRecord.read(about))
            for about, trials in studies
        ]


def open_studies(path: Path | str) -> list[Results]:
    """Every study in a store, oldest first. The file is not kept open."""
    return _opened(path, None)


def open_results(path: Path | str, study: int = -1) -> Results:
    """A study from a store: the latest, or the one at that index. The file is not kept open."""
    return _opened(path, study)[0]
