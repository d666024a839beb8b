"""Steps run once for each split, whatever follows them."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

import numpy as np

from classeval_weka.bridge.classes import FILTERED, PREPROCESSING
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.passed_rows import Passed, habits_of, pass_through
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.turns import may_share_state
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError
from classeval_weka.resampling.base import Split
from classeval_weka.shortcuts.base import Shortcut
from classeval_weka.support.arrays import Floats, Ints


@lru_cache(maxsize=4096)
def _classifier_of(scheme: Scheme) -> Scheme:
    return scheme.part("W")


def _tested_plainly(scheme: Scheme, data: Dataset, split: Split) -> Floats | None:
    """Plain WEKA's output for a split.

    None leaves it to the whole FilteredClassifier to fail in its own words.
    """
    try:
        return Classifier.train(scheme, data, split.train).test(data, split.test)
    except FitError:
        return None


Tester = Callable[[Sequence[Scheme], Dataset, Split], Sequence[Floats | None]]
"""Gives the test probabilities of any schemes by shortcuts; None for each that has none."""


class SharedSteps(Shortcut):
    """WEKA's own FilteredClassifier runs the steps, and its classifiers learn from what is left."""

    name = "shared steps"
    covers = (
        "WEKA classifiers behind the same steps, each with its own shortcut, unless it predicts "
        "in batches as LogitBoost does"
    )
    gives_models = False

    def __init__(self, paying: Callable[[Sequence[Scheme], Dataset], Shortcut | None]) -> None:
        """`paying` finds the shortcut of a classifier behind the steps."""
        self._paying = paying

    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        covered = (
            scheme.name == FILTERED
            and scheme.flags == set("FSW")
            and not may_share_state(str(scheme))
            and _classifier_of(scheme).simple_name not in PREPROCESSING
            and not habits_of(_classifier_of(scheme)).predicts_in_batches
        )
        return (scheme.get("F"), scheme.get("S")) if covered else None

    def pays(self, schemes: Sequence[Scheme], data: Dataset) -> bool:
        return len(schemes) > 1 or self._paying([_classifier_of(schemes[0])], data) is not None

    def test_all(
        self, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> Sequence[Floats | None]:
        """The test probabilities, with plain WEKA behind the steps.

        The other shortcuts have self-checks of their own.
        """
        return self.test_with(lambda some, *_: [None] * len(some), schemes, data, split)[0]

    def test_with(
        self, tester: Tester, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> tuple[list[Floats | None], list[str] | None]:
        """The test probabilities of each scheme, and the attributes that the steps selected."""
        passed = pass_through(schemes[0], data, split.train, split.test)
        if passed is None:
            return [None] * len(schemes), None
        as_run = [passed.as_run(_classifier_of(scheme)) for scheme in schemes]
        found = _tested(tester, [scheme for scheme in dict.fromkeys(as_run) if scheme], passed)
        return [found[scheme] if scheme else None for scheme in as_run], passed.selected

    def agrees_with_weka(self, schemes: Sequence[Scheme], data: Dataset, rows: Ints) -> bool:
        brief = []
        for scheme in (schemes[0], schemes[-1]):
            classifier = _classifier_of(scheme)
            if shortcut := self._paying([classifier], data):
                classifier = shortcut.quickened(classifier)
            brief.append(scheme.with_part("W", classifier))
        return super().agrees_with_weka(brief, data, rows)


def _tested(tester: Tester, schemes: list[Scheme], passed: Passed) -> dict[Scheme, Floats | None]:
    rows = np.arange(len(passed.data))
    split = Split(rows[: passed.training_rows], rows[passed.training_rows :])
    found = dict(zip(schemes, tester(schemes, passed.data, split), strict=True))
    for scheme in schemes:
        # Like FilteredClassifier, ask first: not every classifier refuses what it cannot handle.
        if found[scheme] is None and passed.suits(scheme):
            found[scheme] = _tested_plainly(scheme, passed.data, split)
    return found
