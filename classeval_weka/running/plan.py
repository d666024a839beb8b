"""Turns jobs into the tasks that the store does not hold yet."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import require
from classeval_weka.learners.base import Learner
from classeval_weka.measures.measure import Measure
from classeval_weka.resampling.base import Resampling, Split
from classeval_weka.running.options import Options
from classeval_weka.running.records import TIME_LIMIT, Fold, Outcome, digest
from classeval_weka.running.results import Trial
from classeval_weka.running.store import Store
from classeval_weka.running.worker import Task
from classeval_weka.shortcuts.selection import family, has_shortcut
from classeval_weka.support import limits

_LARGEST_FAMILY = 256
_KEPT_ROW_NUMBERS = 20_000_000
"""Splits with more row numbers than this are made again for each learner, not kept."""


@dataclass(frozen=True, eq=False)
class Job:
    data: Dataset
    learner: Learner
    resampling: Resampling
    tags: dict[str, Any] = field(default_factory=dict)


def _identity(value: Any) -> str:
    if isinstance(value, Dataset):
        return value.fingerprint
    if is_dataclass(value):
        settings = [_identity(getattr(value, setting.name)) for setting in fields(value)]
        return f"{type(value).__name__}({','.join(settings)})"
    return repr(value)


def learner_key(learner: Learner, scores: Iterable[str] = ()) -> str:
    """Collecting scores can fail where the fit does not, so such fits have records of their own."""
    return digest(learner.name, learner.version, *sorted(scores))


@dataclass
class _Design:
    """One data set under one resampling, and the learners that meet it."""

    given: Dataset
    prepared: Dataset
    resampling: Resampling
    learners: dict[str, Learner] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Step:
    task: Task
    design: str
    split: str


class Plan:
    def __init__(
        self, jobs: Sequence[Job], measures: Sequence[Measure], options: Options, store: Store
    ) -> None:
        self.options, self.store = options, store
        self.model_measures = tuple(measure for measure in measures if measure.needs == "model")
        self.wanted_scores = {name for measure in measures for name in measure.stored}
        # A shortcut's time is not the scheme's.
        self.plain = options.plain_weka or any(m.needs == "timing" for m in measures)
        self.designs: dict[str, _Design] = {}
        self.datasets: dict[str, Dataset] = {}
        self.trials = [self._add(job, measures) for job in jobs]
        self.versions = frozenset(job.learner.version for job in jobs)
        self.skipped = 0
        """Fits that `steps` has so far found in the store."""

    def key(self, learner: Learner) -> str:
        return learner_key(learner, self.wanted_scores)

    def keep(self, finished: Iterable[tuple[Step, Sequence[Outcome]]]) -> None:
        """Writes the outcomes of some steps, one for each learner of a step, in one commit."""
        entries = []
        for step, outcomes in finished:
            for learner, outcome in zip(step.task.learners, outcomes, strict=True):
                entries.append((self.key(learner), step.split, outcome))
                if self.wanted_scores and outcome.status == "ok":
                    entries.append((learner_key(learner), step.split, outcome))
        self.store.add_outcomes(entries)

    def _add(self, job: Job, measures: Sequence[Measure]) -> Trial:
        data, resampling = job.data, job.resampling
        key = digest(data.fingerprint, _identity(resampling))
        if key not in self.designs:
            count = resampling.count(data)
            require(count <= limits.SPLITS, f"{count:,} splits pass the limit, {limits.SPLITS:,}.")
            prepared = resampling.prepare(data)
            if prepared.fingerprint not in self.datasets:
                for measure in measures:
                    measure.check(prepared)
                next(resampling.splits(data))
            prepared = self.datasets.setdefault(prepared.fingerprint, prepared)
            self.designs[key] = _Design(data, prepared, resampling)
        self.designs[key].learners[job.learner.name] = job.learner
        return Trial(
            self.store,
            data=data.name,
            scheme=job.learner.name,
            label=job.learner.label,
            resampling=str(resampling),
            kind=resampling.kind,
            design=key,
            learner=self.key(job.learner),
            seed=resampling.first_seed,
            fingerprint=data.fingerprint,
            labels=data.labels,
            tags=job.tags,
            is_grouped=resampling.groups(data) is not None,
            is_time_ordered=resampling.is_time_ordered,
        )

    @property
    def fits(self) -> int:
        return sum(len(d.learners) * d.resampling.count(d.given) for d in self.designs.values())

    def _is_finished(self, outcome: Outcome | None) -> bool:
        if outcome is None:
            return False
        if outcome.status == "ok":
            return True
        limit = self.options.timeout
        has_longer = outcome.status == "timeout" and (
            not limit or limit > outcome.scores[TIME_LIMIT]
        )
        return not (self.options.retry_failed or has_longer)

    def _families(self, design: _Design) -> Iterator[list[Learner]]:
        families: dict[Hashable, list[Learner]] = {}
        for name, learner in design.learners.items():
            alone = self.plain or self.model_measures
            families.setdefault(name if alone else family(learner, design.prepared), []).append(
                learner
            )
        for members in families.values():
            for start in range(0, len(members), _LARGEST_FAMILY):
                yield members[start : start + _LARGEST_FAMILY]

    def steps(self, *, write: bool = True) -> Iterator[Step]:
        """Lazily, and one family after another, so that an interrupted run has whole trials."""
        for key, design in self.designs.items():
            data, resampling = design.prepared, design.resampling
            is_small = len(data) * resampling.count(design.given) <= _KEPT_ROW_NUMBERS
            kept = list(resampling.splits(design.given)) if is_small else None
            folds = [Fold.of(data, split) for split in kept or resampling.splits(design.given)]
            if write:
                self.store.add_folds(key, folds)
            for members in self._families(design):
                splits = kept or resampling.splits(design.given)
                yield from self._family_steps(key, data, members, splits, [f.key for f in folds])

    def _family_steps(
        self,
        design: str,
        data: Dataset,
        members: list[Learner],
        splits: Iterable[Split],
        keys: list[str],
    ) -> Iterator[Step]:
        states = [self.store.states(self.key(learner), keys) for learner in members]
        plain = self.plain or (len(members) == 1 and not has_shortcut(members[0], data))
        for split, key in zip(splits, keys, strict=True):
            open_ = zip(members, states, strict=True)
            todo = tuple(learner for learner, s in open_ if not self._is_finished(s.get(key)))
            self.skipped += len(members) - len(todo)
            if todo:
                task = Task(data.fingerprint, split, todo, self.model_measures, plain)
                yield Step(task, design, key)
