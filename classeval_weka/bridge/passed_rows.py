"""Runs a FilteredClassifier's steps alone, and keeps what its classifier would be given."""

from dataclasses import dataclass
from functools import lru_cache

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.construction import build, scheme_of
from classeval_weka.bridge.instances import adopted, to_instances
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.turns import turn_of
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError
from classeval_weka.support.arrays import Ints


@dataclass(frozen=True)
class Habits:
    """What decides how a FilteredClassifier treats the classifier behind its steps."""

    is_random: bool
    takes_row_weights: bool
    takes_attribute_weights: bool
    predicts_in_batches: bool


@lru_cache(maxsize=4096)
def habits_of(scheme: Scheme) -> Habits:
    """Asks an untrained classifier."""
    classifier = build(scheme)

    def is_a(interface: str) -> bool:
        return isinstance(classifier, jvm.java(f"weka.core.{interface}"))

    return Habits(
        is_a("Randomizable"),
        is_a("WeightedInstancesHandler"),
        is_a("WeightedAttributesHandler"),
        is_a("BatchPredictor") and bool(classifier.implementsMoreEfficientBatchPrediction()),
    )


@dataclass(frozen=True)
class Passed:
    """One split as it comes out of the steps."""

    data: Dataset
    """The training rows, and then the test rows."""
    training_rows: int
    seed: int
    """What the FilteredClassifier drew for a classifier that takes a seed."""
    has_row_weights: bool
    has_attribute_weights: bool
    selected: list[str] | None
    """What an attribute selection among the steps kept."""

    def as_run(self, classifier: Scheme) -> Scheme | None:
        """The scheme with the seed that it is given. None if WEKA would resample for it."""
        habits = habits_of(classifier)
        if self.has_row_weights and not habits.takes_row_weights:
            return None
        if self.has_attribute_weights and not habits.takes_attribute_weights:
            return None
        return _with_seed(classifier, self.seed) if habits.is_random else classifier

    def suits(self, classifier: Scheme) -> bool:
        """Whether the classifier can learn from the training rows, by its own account."""
        table = jvm.java("weka.core.Instances")(to_instances(self.data), 0, self.training_rows)
        with jvm.java_errors(FitError):
            return bool(build(classifier).getCapabilities().test(table))


def _with_seed(scheme: Scheme, seed: int) -> Scheme | None:
    """The scheme with another seed, or None if its options do not carry its seed."""
    classifier = build(scheme)
    classifier.setSeed(seed)
    seeded = scheme_of(classifier)
    return seeded if build(seeded).getSeed() == classifier.getSeed() else None


def pass_through(filtered: Scheme, data: Dataset, train: Ints, test: Ints) -> Passed | None:
    """The rows of a split as the classifier behind the steps gets them.

    None if the steps drop a test row, or leave text, which one table cannot hold for both.
    """
    model, table = build(filtered), to_instances(data, train)
    header = jvm.java("weka.core.Instances")(table, 0)
    with jvm.java_errors(FitError):
        record = jvm.java("classeval.StepRecorder").behind(model, table, to_instances(data, test))
    if record.trainingRows == 0 or record.rows.size() != record.trainingRows + len(test):
        return None
    if any(map(record.rows.checkForAttributeType, _types_with_text())):
        return None
    return Passed(
        adopted(record.rows, data.name),
        int(record.trainingRows),
        int(record.getSeed()),
        bool(record.hasRowWeights),
        bool(record.hasAttributeWeights),
        Classifier(model, header, turn=turn_of(filtered)).selected_attributes(),
    )


def _types_with_text() -> tuple[int, int]:
    attribute = jvm.java("weka.core.Attribute")
    return attribute.STRING, attribute.RELATIONAL
