"""NaiveBayes: each estimator remembers its answers, since probes ask for the same values."""

from collections.abc import Hashable, Sequence

from classeval_weka.bridge import kernels
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.shortcuts.base import Shortcut, traits_of
from classeval_weka.support.arrays import Ints


class RememberedEstimates(Shortcut):
    """WEKA trains and predicts; only an estimate that was just made is not made again."""

    name = "remembered estimates"
    covers = "MDMF's probes and the pictures of NaiveBayes, with or without -K, on numbers"

    def family(self, scheme: Scheme, data: Dataset) -> Hashable | None:
        covered = (
            scheme.name == "weka.classifiers.bayes.NaiveBayes"
            and scheme.flags <= {"K"}
            and any(attribute.is_number for attribute in data.features)
            and traits_of(data).is_table
        )
        return scheme if covered else None

    def pays(self, schemes: Sequence[Scheme], data: Dataset) -> bool:
        """Whether the shortcut gains in testing, which it never does: test rows are too few."""
        return False

    def train(self, scheme: Scheme, data: Dataset, rows: Ints) -> Classifier | None:
        return kernels.with_remembered_estimates(Classifier.train(scheme, data, rows))
