"""The helper's inner loops for MultilayerPerceptron, IBk and J48."""

from collections.abc import Iterator, Sequence

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classifier import Classifier, as_matrix
from classeval_weka.bridge.instances import to_instances
from classeval_weka.bridge.resolution import build
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError
from classeval_weka.support.arrays import Floats, Ints


def train_network(
    scheme: Scheme, data: Dataset, rows: Ints | None, epochs: Sequence[int]
) -> Iterator[Classifier]:
    """The one network as it stands after each rising epoch count. Ends early if it diverges."""
    network, table = build(scheme), to_instances(data, rows)
    with jvm.java_errors(FitError):
        classifier = Classifier(network, jvm.java("weka.core.Instances")(table, 0))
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


def prune_for_each(
    unpruned: Scheme, schemes: Sequence[Scheme], data: Dataset, rows: Ints
) -> Iterator[Classifier]:
    """Each J48 scheme's model, from the one tree that `unpruned` grows."""
    grown = Classifier.train(unpruned, data, rows)
    with jvm.java_errors(FitError):
        tree = jvm.java("classeval.GrownTree")(grown.model)
        for scheme in schemes:
            model = build(scheme)
            tree.pruneInto(model)
            yield Classifier(model, grown.header)
