"""LogitBoost and AdditiveRegression: the columns are sorted once for all their stumps or trees."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from classeval_weka.bridge import kernels
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.resampling.base import Split
from classeval_weka.shortcuts import rounds
from classeval_weka.shortcuts.base import Shortcut, traits_of
from classeval_weka.support.arrays import Floats, Ints

_FLAGS = {
    "weka.classifiers.meta.LogitBoost": {*"PLHZOESIW", "use-estimated-priors"},
    "weka.classifiers.meta.AdditiveRegression": set("SIAW"),
}


@lru_cache(maxsize=1024)
def _is_covered(scheme: Scheme) -> bool:
    """Every member must learn from all the rows, in their order."""
    if not scheme.flags <= _FLAGS[scheme.name] or scheme.get("P") not in ("100", None):
        return False
    member = scheme.part("W")
    if member.name == "weka.classifiers.trees.REPTree":
        return {"P"} <= member.flags <= set("PMVNSLI")
    return member.name == "weka.classifiers.trees.DecisionStump" and not member.flags


class RankedBoosting(Shortcut):
    """WEKA boosts and predicts; only the growing of each member is replaced."""

    name = "ranked boosting"
    covers = (
        "LogitBoost without -Q or -P, and AdditiveRegression, over DecisionStump or REPTree -P, on "
        "dense data"
    )

    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        covered = (
            scheme.name in _FLAGS
            and rounds.rounds_of(scheme) > 0
            and traits_of(data).has_flat_columns
            and _is_covered(scheme)
        )
        return scheme.without("I") if covered else None

    def train(self, scheme: Scheme, data: Dataset, rows: Ints) -> Classifier | None:
        return kernels.train_booster(scheme, data, rows)

    def test_all(
        self, schemes: Sequence[Scheme], data: Dataset, split: Split
    ) -> Sequence[Floats | None]:
        longest, counts = max(schemes, key=rounds.rounds_of), rounds.counts(schemes)
        tested = kernels.test_booster(longest, counts, data, split.train, split.test)
        return rounds.for_each(schemes, tested)

    def quickened(self, scheme: Scheme) -> Scheme:
        return rounds.with_few_rounds(scheme)
