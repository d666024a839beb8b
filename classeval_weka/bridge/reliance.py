"""What a WEKA model's prediction can depend on, where WEKA's source leaves no doubt."""

from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.scheme import Scheme

STEADY = (
    *(f"trees.{name}" for name in ("DecisionStump", "J48", "LMT", "M5P", "RandomTree", "REPTree")),
    *(f"rules.{name}" for name in ("JRip", "OneR", "PART", "ZeroR")),
    *(f"functions.{name}" for name in ("LinearRegression", "Logistic", "SimpleLogistic", "SMO")),
    *("functions.SimpleLinearRegression", "functions.MultilayerPerceptron", "bayes.NaiveBayes"),
    *("bayes.NaiveBayesMultinomial", "trees.RandomForest"),
)
"""The classifiers that a prediction leaves as they were. IBk, for one, widens its ranges."""
_PARTS = (
    *(f"meta.{name}" for name in ("AdaBoostM1", "Bagging", "RandomCommittee")),
    *(
        f"functions.supportVector.{name}"
        for name in ("NormalizedPolyKernel", "PolyKernel", "Puk", "RBFKernel")
    ),
)


def is_steady(scheme: Scheme) -> bool:
    """Whether the scheme answers the same for a row, whatever it was asked before."""
    is_known = scheme.name.removeprefix("weka.classifiers.") in (*STEADY, *_PARTS)
    return is_known and all(is_steady(part) for _, part in scheme.parts())


def _field(owner: str, name: str) -> Any:
    field = jvm.java(owner).class_.getDeclaredField(name)
    field.setAccessible(True)
    return field


def attributes_read(classifier: Classifier) -> set[int] | None:
    """The positions of the attributes that a J48 tree tests. None for any other model."""
    tree, node = "weka.classifiers.trees.J48", "weka.classifiers.trees.j48.ClassifierTree"
    if type(classifier.model) is not jvm.java(tree):
        return None
    test_of, children_of = _field(node, "m_localModel"), _field(node, "m_sons")
    tested, waiting = set(), [_field(tree, "m_root").get(classifier.model)]
    while waiting:
        reached = waiting.pop()
        # A leaf's test is a NoSplit, which has no attribute.
        if hasattr(test := test_of.get(reached), "attIndex"):
            tested.add(int(test.attIndex()))
        waiting.extend(children_of.get(reached) or ())
    return tested
