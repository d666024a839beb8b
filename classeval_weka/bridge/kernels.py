"""The helper's inner loops for MultilayerPerceptron, IBk, SMO, J48, NaiveBayes and ensembles."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classifier import Classifier, as_matrix
from classeval_weka.bridge.instances import to_instances
from classeval_weka.bridge.resolution import build
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.turns import turn_of
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError
from classeval_weka.support.arrays import Floats, Ints


@lru_cache(maxsize=256)
def _options(scheme: Scheme) -> Any:
    """The Java object of a scheme of which only the options are read, so that fits share it."""
    return build(scheme)


def _untrained(scheme: Scheme, data: Dataset, rows: Ints | None) -> tuple[Classifier, Any]:
    """The scheme's classifier, and the Instances that it is to learn from."""
    table = to_instances(data, rows)
    header = jvm.java("weka.core.Instances")(table, 0)
    return Classifier(build(scheme), header, turn=turn_of(scheme)), table


def train_network(
    scheme: Scheme, data: Dataset, rows: Ints | None, epochs: Sequence[int]
) -> Iterator[Classifier]:
    """The one network as it stands after each rising epoch count. Ends early if it diverges."""
    classifier, table = _untrained(scheme, data, rows)
    network = classifier.model
    with jvm.java_errors(FitError):
        trainer = jvm.java("classeval.NetworkTrainer")(network, table)
        for count in epochs:
            if not trainer.trainUntil(count):
                return
            yield classifier
        network.done()


def with_flat_network(trained: Classifier) -> Classifier:
    with jvm.java_errors(FitError):
        predictor = jvm.java("classeval.NetworkPredictor")(trained.model, trained.header)
    return Classifier(trained.model, trained.header, predictor)


def with_flat_neighbours(trained: Classifier) -> Classifier:
    with jvm.java_errors(FitError):
        predictor = jvm.java("classeval.NeighbourPredictor")(trained.model)
    return Classifier(trained.model, trained.header, predictor)


def with_remembered_estimates(trained: Classifier) -> Classifier:
    """A trained NaiveBayes, made quicker at points that share values."""
    remembering = jvm.java("classeval.RememberedEstimator")
    with jvm.java_errors(FitError):
        predictor = remembering.predictorOf(trained.model, trained.header)
    return Classifier(trained.model, trained.header, predictor)


def vote_for_each(flat: Classifier, points: Floats, schemes: Sequence[Scheme]) -> list[Floats]:
    """The distributions that each IBk scheme gives, from the flat search of any one of them."""
    ibk = jvm.java("weka.classifiers.lazy.IBk")
    codes = {"I": int(ibk.WEIGHT_INVERSE), "F": int(ibk.WEIGHT_SIMILARITY)}
    ks = [int(scheme.get("K") or 1) for scheme in schemes]
    weightings = [
        next((codes[flag] for flag in codes if flag in scheme.flags), int(ibk.WEIGHT_NONE))
        for scheme in schemes
    ]
    with jvm.java_errors(FitError):
        all_ = flat.predictor.distributionsForEach(
            jvm.doubles(points), len(points), jvm.ints(ks), jvm.ints(weightings)
        )
    return list(as_matrix(all_, flat.width).reshape(len(schemes), len(points), flat.width))


def prune_for_each(grown: Classifier, schemes: Sequence[Scheme]) -> Iterator[Classifier]:
    """Each J48 scheme's model, from one unpruned tree that has kept its rows."""
    with jvm.java_errors(FitError):
        tree = jvm.java("classeval.GrownTree")(grown.model)
        for scheme in schemes:
            model = build(scheme)
            tree.pruneInto(model)
            yield Classifier(model, grown.header, turn=grown.turn)


def train_tree(scheme: Scheme, data: Dataset, rows: Ints) -> Classifier | None:
    """J48 over ranked columns. None if a value is missing or a weight is a fraction."""
    tree, table = _untrained(scheme, data, rows)
    with jvm.java_errors(FitError):
        return tree if jvm.java("classeval.TreeTrainer").train(tree.model, table) else None


def train_forest(scheme: Scheme, data: Dataset, rows: Ints) -> Classifier | None:
    """RandomForest over ranked columns. None if a bag has no row with a class."""
    forest, table = _untrained(scheme, data, rows)
    with jvm.java_errors(FitError):
        return forest if jvm.java("classeval.WekaForest").train(forest.model, table) else None


def test_forest(
    scheme: Scheme, counts: Sequence[int], data: Dataset, train: Ints, test: Ints
) -> list[Floats] | None:
    """A RandomForest's test probabilities at each rising number of trees. None as in training."""
    tables = (to_instances(data, train), to_instances(data, test))
    with jvm.java_errors(FitError):
        found = jvm.java("classeval.ForestTrainer").test(
            _options(scheme), jvm.ints(counts), *tables
        )
    return None if found is None else [as_matrix(flat, len(data.labels)) for flat in found]


def with_first_members(committee: Classifier, counts: Sequence[int]) -> Iterator[Classifier]:
    """The one trained ensemble, as it predicts when only so many of its members vote."""
    for count in counts:
        committee.model.setNumIterations(count)
        yield committee


def boost(scheme: Scheme, data: Dataset, rows: Ints, counts: Sequence[int]) -> Iterator[Classifier]:
    """The one booster as it stands after each rising number of rounds, or when it stopped."""
    booster, table = _untrained(scheme, data, rows)
    with jvm.java_errors(FitError):
        booster.model.initializeClassifier(table)
        done, goes_on = 0, True
        for count in counts:
            while goes_on and done < count:
                goes_on = bool(booster.model.next())
                done += 1
            yield booster


def train_booster(scheme: Scheme, data: Dataset, rows: Ints) -> Classifier:
    """A booster whose stumps or trees have grown over columns that were sorted once."""
    booster, table = _untrained(scheme, data, rows)
    with jvm.java_errors(FitError):
        jvm.java("classeval.Boosting").train(booster.model, table)
    return booster


def test_booster(
    scheme: Scheme, counts: Sequence[int], data: Dataset, train: Ints, test: Ints
) -> list[Floats]:
    """Such a booster's test output after each rising number of rounds."""
    tables = (to_instances(data, train), to_instances(data, test))
    with jvm.java_errors(FitError):
        found = jvm.java("classeval.Boosting").test(build(scheme), jvm.ints(counts), *tables)
    return [as_matrix(flat, max(1, len(data.labels))) for flat in found]


def with_cache_size(trained: Classifier, buckets: int) -> Classifier:
    """A trained SMO whose options name this size of kernel cache. Predicting uses no cache."""
    trained.model.getKernel().setCacheSize(buckets)
    return trained


def test_machines(
    scheme: Scheme, costs: Mapping[Scheme, Sequence[float]], data: Dataset, train: Ints, test: Ints
) -> list[Floats] | None:
    """The test probabilities of an SMO scheme with each kernel in turn, and each of its costs.

    None if a number in training is not finite.
    """
    kernels = [_options(kernel) for kernel in costs]
    values = [jvm.doubles(each) for each in costs.values()]
    tables = (to_instances(data, train), to_instances(data, test))
    with jvm.java_errors(FitError):
        found = jvm.java("classeval.Machines").test(build(scheme), kernels, values, *tables)
    return None if found is None else [as_matrix(flat, len(data.labels)) for flat in found]
