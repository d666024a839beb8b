"""Ensembles: one with fewer rounds is the start of one with more, so only the longest is built."""

from collections.abc import Hashable, Iterable, Sequence

from classeval_weka.bridge import kernels
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.reliance import STEADY
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.resampling.base import Split
from classeval_weka.shortcuts.base import Shortcut
from classeval_weka.support.arrays import Floats

FOREST = "weka.classifiers.trees.RandomForest"
_COMMITTEES = ("meta.Bagging", "meta.RandomCommittee", "meta.RandomSubSpace", "trees.RandomForest")
_BOOSTERS = ("meta.AdaBoostM1", "meta.LogitBoost", "meta.AdditiveRegression")


def _kind(scheme: Scheme) -> str:
    return scheme.name.removeprefix("weka.classifiers.")


def rounds_of(scheme: Scheme) -> int:
    """How many members the ensemble is to have."""
    return int(scheme.get("I") or 0)


def for_each(schemes: Sequence[Scheme], tested: Iterable[Floats]) -> list[Floats]:
    """Each scheme's test probabilities, from those at each of their `counts` in turn."""
    reached = dict(zip(counts(schemes), tested, strict=True))
    return [reached[rounds_of(scheme)] for scheme in schemes]


def counts(schemes: Sequence[Scheme]) -> list[int]:
    """The distinct numbers of rounds, rising."""
    return sorted(set(map(rounds_of, schemes)))


def with_few_rounds(scheme: Scheme) -> Scheme:
    """The scheme cut to a few rounds, for a self-check. Most pairs of counts stay different."""
    return scheme.with_option("I", str(2 + rounds_of(scheme) % 3))


class SharedRounds(Shortcut):
    """WEKA builds every member; the test rows are predicted at each number of rounds."""

    name = "shared rounds"
    covers = (
        "Bagging, RandomForest, RandomCommittee, RandomSubSpace, AdaBoostM1, LogitBoost and "
        "AdditiveRegression that differ only in -I, over WEKA's usual trees, rules and functions "
        "or NaiveBayes"
    )
    gives_models = False

    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        covered = (
            _kind(scheme) in (*_COMMITTEES, *_BOOSTERS)
            and (scheme.name == FOREST or _kind(scheme.part("W")) in STEADY)
            and scheme.get("num-slots") in ("1", None)
            and not scheme.flags & {"resume", "output-debug-info"}
            and rounds_of(scheme) > 0
        )
        return scheme.without("I") if covered else None

    def test_all(
        self, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> Sequence[Floats | None]:
        longest = max(schemes, key=rounds_of)
        if _kind(longest) in _BOOSTERS:
            stages = kernels.boost(longest, data, split.train, counts(schemes))
        else:
            committee = Classifier.train(longest, data, split.train)
            stages = kernels.with_first_members(committee, counts(schemes))
        return for_each(schemes, (stage.test(data, split.test) for stage in stages))

    def quickened(self, scheme: Scheme) -> Scheme:
        return with_few_rounds(scheme)
