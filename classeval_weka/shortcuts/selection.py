"""Finds the shortcut for a learner, and holds each to its self-check."""

import threading
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.weka import WekaLearner, WekaModel
from classeval_weka.resampling.base import Split
from classeval_weka.shortcuts import equivalence
from classeval_weka.shortcuts.base import CheckImpossible, Shortcut
from classeval_weka.shortcuts.bayes import RememberedEstimates
from classeval_weka.shortcuts.boosting import RankedBoosting
from classeval_weka.shortcuts.forest import RankedForest
from classeval_weka.shortcuts.kernel_cache import SizedKernelCache
from classeval_weka.shortcuts.neighbours import SharedNeighbours
from classeval_weka.shortcuts.network import NETWORK, FlatNetwork, epochs_of
from classeval_weka.shortcuts.pruning import SharedTree
from classeval_weka.shortcuts.rounds import SharedRounds
from classeval_weka.shortcuts.solver import FlatSolver
from classeval_weka.shortcuts.steps import SharedSteps
from classeval_weka.shortcuts.tree import RankedTree
from classeval_weka.support.arrays import Floats, Ints

SHORTCUTS: list[Shortcut] = [
    FlatNetwork(),
    SharedNeighbours(),
    FlatSolver(),
    SizedKernelCache(),
    SharedTree(),
    RankedTree(),
    RankedForest(),
    RankedBoosting(),
    SharedRounds(),
    RememberedEstimates(),
    SharedSteps(lambda schemes, data: _paying(schemes, data)),
]
"""The first that covers a scheme names its family. A later one serves a scheme that is alone."""
_verdicts: dict[Hashable, bool | None] = {}
"""Whether a self-check passed; None if it could not be made."""
_lock = threading.Lock()


def _essential(learner: Learner) -> Scheme | None:
    scheme = learner.weka_scheme()
    return None if scheme is None or learner.problem else equivalence.essential(scheme)


def _covering(scheme: Scheme, data: Dataset) -> list[Shortcut]:
    return [shortcut for shortcut in SHORTCUTS if shortcut.family(scheme, data) is not None]


def _paying(schemes: Sequence[Scheme], data: Dataset) -> Shortcut | None:
    """The shortcut for the distinct schemes of one family."""
    return next((s for s in _covering(schemes[0], data) if s.pays(schemes, data)), None)


def _family(scheme: Scheme, data: Dataset) -> Hashable:
    for shortcut in SHORTCUTS:
        if (shared := shortcut.family(scheme, data)) is not None:
            return shortcut.name, shared
    return scheme


def has_shortcut(learner: Learner, data: Dataset) -> bool:
    """Whether one helps this learner even without a family."""
    scheme = _essential(learner)
    return scheme is not None and _paying([scheme], data) is not None


def family(learner: Learner, data: Dataset) -> Hashable:
    """Learners of one family share work, and so travel in one task."""
    scheme = _essential(learner)
    return learner.name if scheme is None else _family(scheme, data)


def seed_group(learner: Learner) -> Hashable | None:
    """Networks that differ only in epochs share a seed, and so one run. Others share with none."""
    scheme = learner.weka_scheme()
    return scheme.without("N") if scheme and scheme.name == NETWORK else None


def shortened(learners: Sequence[Learner], steps: int) -> tuple[Learner, int] | None:
    """A network to time, cut to `steps` epochs, and the most epochs in its family."""
    schemes = [scheme for learner in learners if (scheme := learner.weka_scheme())]
    if not schemes or schemes[0].name != NETWORK:
        return None
    short = WekaLearner(schemes[0].with_option("N", str(steps)), lenient=True)
    return short, max(map(epochs_of, schemes))


def _has_a_class(data: Dataset, rows: Ints) -> bool:
    return not np.isnan(data.y[rows]).all()


def _same_on_a_few_rows(first: Scheme, second: Scheme, data: Dataset, rows: Ints) -> bool:
    shortcut = _paying([second], data)
    few = rows[:48]
    brief = (shortcut.quickened(scheme) if shortcut else scheme for scheme in (first, second))
    one, other = (Classifier.train(scheme, data, few).test(data, few) for scheme in brief)
    return np.array_equal(one, other, equal_nan=True)


@dataclass
class Shortcuts:
    """Takes shortcuts where they are covered and sound, and keeps account of it."""

    used: set[str] = field(default_factory=set)
    notes: set[str] = field(default_factory=set)
    chosen: dict[str, Any] = field(default_factory=dict)
    """The `Model.chosen` of each learner that `test_all` answered for."""
    source: Hashable = None
    """What the data was made from.

    Behind steps, each split has other data. One self-check serves all that have one source.
    """

    def _passes(
        self, name: str, scheme: Scheme, data: Dataset, check: Callable[[], bool], of: str = "test"
    ) -> bool:
        """Checks once in a process for each data set and choice of flags and parts."""
        parts = tuple((part.name, part.flags) for _, part in scheme.parts())
        key = (name, of, self.source or data.fingerprint, scheme.flags, parts)
        with _lock:
            if key not in _verdicts:
                try:
                    _verdicts[key] = check()
                except CheckImpossible:
                    _verdicts[key] = None
                except FitError:
                    _verdicts[key] = False
        if _verdicts[key] is False:
            self.notes.add(
                f"The shortcut '{name}' did not match plain WEKA in its self-check on {data.name}, "
                "so plain WEKA did the work. The results are not affected."
            )
        return bool(_verdicts[key])

    def _is_sound(
        self, shortcut: Shortcut, schemes: Sequence[Scheme], data: Dataset, rows: Ints
    ) -> bool:
        check = partial(shortcut.agrees_with_weka, schemes, data, rows)
        return _has_a_class(data, rows) and self._passes(shortcut.name, schemes[0], data, check)

    def _trains_soundly(
        self, shortcut: Shortcut, scheme: Scheme, data: Dataset, rows: Ints
    ) -> bool:
        check = partial(shortcut.model_agrees_with_weka, scheme, data, rows)
        is_possible = shortcut.gives_models and _has_a_class(data, rows)
        return is_possible and self._passes(shortcut.name, scheme, data, check, "model")

    def fit(self, learner: Learner, data: Dataset, rows: Ints) -> Model:
        """The model that `learner.fit` gives, by a shortcut if there is one."""
        scheme = _essential(learner)
        if scheme is None:
            return learner.fit(data, rows)
        for shortcut in _covering(scheme, data):
            is_usable = self._trains_soundly(shortcut, scheme, data, rows)
            if is_usable and (trained := shortcut.train(scheme, data, rows)):
                self.used.add(shortcut.name)
                return WekaModel(data, learner.weka_scheme() or scheme, trained)
        return learner.fit(data, rows)

    def test_all(
        self, learners: Sequence[Learner], data: Dataset, split: Split
    ) -> list[Floats | None]:
        """The test probabilities of one family; None for each that plain WEKA must run."""
        schemes = [scheme for scheme in map(_essential, learners) if scheme]
        distinct = list(dict.fromkeys(schemes))
        if not schemes or not self._may_merge(learners, schemes, data, split.train):
            return [None] * len(learners)
        found = self._test_family(distinct, data, split)
        if len(distinct) == 1 and len(schemes) > 1 and found[distinct[0]] is None:
            found[distinct[0]] = learners[0].fit(data, split.train).probabilities(data, split.test)
        if len(distinct) < len(schemes):
            self.used.add(equivalence.NAME)
        return [found[scheme] for scheme in schemes]

    def _test_family(
        self, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> dict[Scheme, Floats | None]:
        shortcut = _paying(schemes, data)
        if shortcut is None or not self._is_sound(shortcut, schemes, data, split.train):
            return dict.fromkeys(schemes)
        tested: Sequence[Floats | None]
        if isinstance(shortcut, SharedSteps):
            source = (data.fingerprint, shortcut.family(schemes[0], data))
            behind = Shortcuts(self.used, self.notes, source=source)
            tested, selected = shortcut.test_with(behind._test_any, schemes, data, split)
            self.chosen = {} if selected is None else {"attributes": selected}
        else:
            tested = shortcut.test_all(schemes, data, split)
        if any(probabilities is not None for probabilities in tested):
            self.used.add(shortcut.name)
        return dict(zip(schemes, tested, strict=True))

    def _test_any(
        self, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> list[Floats | None]:
        """Does what `test_all` does, for distinct schemes of any families."""
        families: dict[Hashable, list[Scheme]] = {}
        for scheme in schemes:
            families.setdefault(_family(scheme, data), []).append(scheme)
        found: dict[Scheme, Floats | None] = {}
        for members in families.values():
            with suppress(FitError):
                found |= self._test_family(members, data, split)
        return [found.get(scheme) for scheme in schemes]

    def _may_merge(
        self, learners: Sequence[Learner], schemes: Sequence[Scheme], data: Dataset, rows: Ints
    ) -> bool:
        """Checks the last of the learners that stand for the same scheme as an earlier one."""
        if len(set(schemes)) == len(schemes):
            return True
        twins = [place for place, scheme in enumerate(schemes) if schemes.index(scheme) < place]
        twin = learners[twins[-1]].weka_scheme()
        first = learners[schemes.index(schemes[twins[-1]])].weka_scheme()
        assert twin and first
        return self._passes(
            equivalence.NAME, twin, data, lambda: _same_on_a_few_rows(twin, first, data, rows)
        )
