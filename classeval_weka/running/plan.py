"""Turns pairings into the tasks that the store does not hold yet."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.origin import ARITHMETIC
from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.base import Learner
from classeval_weka.learners.fitted import Fitted
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.positive import rarer_label
from classeval_weka.resampling.base import Resampling
from classeval_weka.running.equipment import Equipment, may_use_java
from classeval_weka.running.identity import Keys
from classeval_weka.running.layout import Layout, check_room
from classeval_weka.running.options import Options
from classeval_weka.running.records import FITS_AT_ONCE, TIME_LIMIT, Outcome
from classeval_weka.running.results import Trial
from classeval_weka.running.store import Store
from classeval_weka.running.worker import Task, terms_in_force
from classeval_weka.shortcuts.selection import family, has_shortcut
from classeval_weka.support.content import Unidentifiable, content_digest
from classeval_weka.support.events import note
from classeval_weka.support.parallel import worker_count

_LARGEST_FAMILY = 256
_KEPT_ROW_NUMBERS = 40_000_000
"""The most row numbers of splits that are kept. Larger ones are made again for each learner."""


@dataclass(frozen=True, eq=False)
class Pairing:
    """One learner to try on one data set under one resampling. Its Trial keeps the `tags`."""

    data: Dataset
    learner: Learner
    resampling: Resampling
    tags: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # A learner that splits its rows again must keep to this design's groups or order.
        object.__setattr__(self, "learner", self.learner.bound(self.resampling, self.data))


@dataclass(frozen=True, eq=False)
class Step:
    """A task, and the keys of its design and its split."""

    task: Task
    design: str
    split: str


@dataclass
class _Design:
    """Some splits, and the learners that meet them, by key."""

    layout: Layout
    learners: dict[str, Learner] = field(default_factory=dict)


def _rarer_in_training(pairing: Pairing) -> str | None:
    """A trained model keeps its positive class, however common that is among new rows."""
    training = pairing.learner.model.training if isinstance(pairing.learner, Fitted) else None
    if training and len(pairing.data.labels) == 2 and training.positive in pairing.data.labels:
        return training.positive
    return rarer_label(pairing.data)


def _settings(resampling: Resampling) -> str:
    """A key for a resampling's settings.

    Within one plan, equal resamplings need to split the data only once.
    """
    try:
        return content_digest(resampling)
    except Unidentifiable:
        return str(id(resampling))


class Plan:
    """A Trial for each pairing, and the steps that fill them. Refuses at once what cannot run."""

    def __init__(
        self,
        pairings: Sequence[Pairing],
        measures: Sequence[Measure],
        options: Options,
        store: Store,
    ) -> None:
        self.options, self.store = options, store
        self.model_measures = tuple(measure for measure in measures if measure.needs == "model")
        # A shortcut's time is not the scheme's.
        self.plain = options.plain_weka or any(m.needs == "timing" for m in measures)
        self.datasets: dict[str, Dataset] = {}
        self._designs: dict[str, _Design] = {}
        layouts = self._lay_out(pairings, measures)
        self._keys = Keys(measures, store)
        self.trials = [
            self._add(pairing, layout) for pairing, layout in zip(pairings, layouts, strict=True)
        ]
        self.versions = frozenset(pairing.learner.version for pairing in pairings)
        self.skipped = 0
        """Fits that `steps` has so far found in the store."""
        self.has_unknown_origins = False
        """Whether one of those is a fit of Java's that does not say what computed it."""
        is_shared = store.path or options.scheduler
        self.equipment = Equipment.of(p.learner for p in pairings) if is_shared else None
        # Within a fit, the outer run has said it.
        if store.path and terms_in_force.get() is None:
            self._say_what_is_not_reused()

    def _say_what_is_not_reused(self) -> None:
        for name, reason in self._keys.doubts.items():
            note(f"Stored fits are not reused for {name}: {reason}.")
        latest = self.store.latest_origin()
        if self.equipment and latest and latest[ARITHMETIC] != self.equipment.origin[ARITHMETIC]:
            note(
                "The store has fits from a processor that rounds differently from this one. They "
                "stay in it, and are not reused here."
            )

    def _lay_out(self, pairings: Sequence[Pairing], measures: Sequence[Measure]) -> list[Layout]:
        """Each pairing's layout. All are sized before any is made."""
        known: dict[tuple[str, str], Layout] = {}
        resamplings = {id(pairing.resampling): pairing.resampling for pairing in pairings}
        settings = {place: _settings(resampling) for place, resampling in resamplings.items()}
        layouts = []
        for pairing in pairings:
            place = (pairing.data.fingerprint, settings[id(pairing.resampling)])
            if place not in known:
                prepared = self._prepared(pairing, measures)
                known[place] = Layout(pairing.data, prepared, pairing.resampling)
            layouts.append(known[place])
        # A dry run has a stand-in for the store that the options name.
        path = self.store.path or self.options.store
        check_room(
            fits=sum(layout.count for layout in layouts),
            records=sum(layout.trial_bytes for layout in layouts),
            folds=sum(layout.fold_bytes for layout in known.values()),
            store=None if path is None else Path(path).expanduser(),
        )
        room = _KEPT_ROW_NUMBERS
        for layout in known.values():
            is_small = layout.row_numbers <= room
            layout.make(keeps_splits=is_small)
            if is_small:
                room -= layout.row_numbers
        return layouts

    def _prepared(self, pairing: Pairing, measures: Sequence[Measure]) -> Dataset:
        prepared = pairing.resampling.prepare(pairing.data)
        if prepared.fingerprint not in self.datasets:
            for measure in measures:
                measure.check(prepared)
        return self.datasets.setdefault(prepared.fingerprint, prepared)

    def _add(self, pairing: Pairing, layout: Layout) -> Trial:
        data, resampling, key = pairing.data, pairing.resampling, self.key(pairing.learner)
        self._designs.setdefault(layout.key, _Design(layout)).learners[key] = pairing.learner
        return Trial(
            self.store,
            data=data.name,
            scheme=pairing.learner.name,
            label=pairing.learner.label,
            resampling=str(resampling),
            kind=resampling.kind,
            design=layout.key,
            learner=key,
            seed=resampling.first_seed,
            fingerprint=data.fingerprint,
            labels=data.labels,
            tags=pairing.tags,
            is_grouped=resampling.groups(data) is not None,
            is_time_ordered=resampling.is_time_ordered,
            collected=self._keys.settings,
            rarer=_rarer_in_training(pairing),
        )

    def key(self, learner: Learner) -> str:
        """The key under which the store keeps this plan's fits of the learner."""
        return self._keys.measured(learner)

    @property
    def fits(self) -> int:
        """Distinct pairs of a learner and a split, stored or not."""
        return sum(len(design.learners) * design.layout.count for design in self._designs.values())

    def steps(self, *, write: bool = True) -> Iterator[Step]:
        """The plan's steps, made lazily.

        They go family by family, so that an interrupted run has whole trials.
        """
        for key, design in self._designs.items():
            if write:
                self.store.add_folds(key, design.layout.folds)
            for members in self._families(design):
                yield from self._family_steps(design.layout, members)

    def keep(self, finished: Iterable[tuple[Step, Sequence[Outcome]]]) -> None:
        """Writes the outcomes of some steps, one for each learner of a step, in one commit."""
        entries = []
        for step, outcomes in finished:
            for learner, outcome in zip(step.task.learners, outcomes, strict=True):
                key, plain_key = self.key(learner), self._keys.plain(learner)
                if outcome.origin and not may_use_java(learner):
                    outcome = replace(outcome, origin={})
                if outcome.heap_megabytes:
                    outcome = replace(outcome, scores={FITS_AT_ONCE: self._fits_at_once})
                entries.append((key, step.split, outcome))
                if key != plain_key and outcome.status == "ok":
                    # Under the plain key, a score has only its name to say what it is.
                    scores = {} if self._keys.has_own_measures else outcome.scores
                    entries.append((plain_key, step.split, replace(outcome, scores=scores)))
        self.store.add_outcomes(entries)

    @property
    def _fits_at_once(self) -> int:
        """How many fits share one heap."""
        return 1 if self.options.in_processes else worker_count(self.options.jobs)

    def _is_finished(self, outcome: Outcome | None) -> bool:
        if outcome is None:
            return False
        if outcome.status == "ok":
            return True
        return not (self.options.retry_failed or self._has_more_room_than(outcome))

    def _has_more_room_than(self, failure: Outcome) -> bool:
        if failure.status == "timeout":
            limit = self.options.timeout
            return not limit or limit > failure.scores[TIME_LIMIT]
        heap = failure.heap_megabytes
        if heap is None:
            return False
        # The heap of a cluster's workers is not known here.
        if self.options.scheduler or jvm.heap_megabytes() > heap:
            return True
        return self._fits_at_once < failure.scores.get(FITS_AT_ONCE, float("inf"))

    def _families(self, design: _Design) -> Iterator[list[Learner]]:
        families: dict[Hashable, list[Learner]] = {}
        is_each_alone = self.plain or bool(self.model_measures)
        for key, learner in design.learners.items():
            kin = key if is_each_alone else family(learner, design.layout.prepared)
            families.setdefault(kin, []).append(learner)
        for members in families.values():
            for start in range(0, len(members), _LARGEST_FAMILY):
                yield members[start : start + _LARGEST_FAMILY]

    def _family_steps(self, layout: Layout, members: list[Learner]) -> Iterator[Step]:
        data, keys = layout.prepared, [fold.key for fold in layout.folds]
        waiting: dict[str, list[Learner]] = {}
        for learner in members:
            stored = self.store.states(self.key(learner), keys)
            for key in dict.fromkeys(keys):
                if not self._is_finished(stored.get(key)):
                    waiting.setdefault(key, []).append(learner)
                elif self.store.path and not stored[key].origin and may_use_java(learner):
                    self.has_unknown_origins = True
        self.skipped += len(members) * len(keys) - sum(map(len, waiting.values()))
        if not waiting:
            return
        plain = self.plain or (len(members) == 1 and not has_shortcut(members[0], data))
        for split, key in layout.splits():
            if learners := waiting.pop(key, None):
                task = Task(data.fingerprint, split, tuple(learners), self.model_measures, plain)
                yield Step(task, layout.key, key)
