"""The batches among which the portfolio is chosen. A list holds values that share their work."""

from typing import Any


def batch(algorithm: str, **values: Any) -> dict[str, Any]:
    """One entry of a portfolio."""
    return {"algorithm": algorithm, **values}


NEIGHBOURS = {"k": [1, 3, 5, 9, 15, 25, 40], "weighting": ["", "-I"]}
EPOCHS = [10, 25, 60, 150]
_USUAL = [batch("neighbours", **NEIGHBOURS), batch("forest", trees=[100], share="log", leaf=1)]
FIRST = {
    "labels": [
        batch("tree", confidence=[0.01, 0.05, 0.25], leaf=2),
        batch("bayes", numbers=""),
        batch("logistic", ridge=1e-8),
        *_USUAL,
    ],
    "numbers": [batch("model-tree", leaf=4), batch("linear-selected"), *_USUAL],
}
"""The batches with WEKA's best-known defaults. What tuning gains is counted from the best of
them, so they go first, and even a short search has met them."""
FOR_BOTH = [
    *(batch("neighbours-selected", **NEIGHBOURS, kept=kept) for kept in (5, 20)),
    batch("forest", trees=[100], share=0.33, leaf=3),
    batch("forest", trees=[100], share="root", leaf=8),
    batch("committee", trees=[50], share="log"),
    batch("boosted-trees", rounds=[10, 25, 50], rate=0.3, depth=3),
    batch("boosted-trees", rounds=[10, 25, 50], rate=0.1, depth=6),
    batch("network", epochs=EPOCHS, hidden=10, rate=0.3, momentum=0.2),
    batch("network", epochs=EPOCHS, hidden=25, rate=0.03, momentum=0.7),
]
FOR_LABELS = [
    *FIRST["labels"],
    batch("rule"),
    batch("rules"),
    batch("bayes", numbers="-D"),
    batch("logistic", ridge=1),
    batch("simple-logistic", rounds=40),
    batch("svm-linear", cost=[0.1, 1, 10]),
    *(batch("svm-rbf", cost=[0.3, 3, 30], width=width, scaling=1) for width in (0.1, 1)),
    *(batch("svm-rbf", cost=[0.3, 3, 30], width=width, scaling=0) for width in (0.3, 3)),
    batch("svm-polynomial", cost=[1, 10, 100], degree=3),
    batch("forest-selected", trees=[100], kept=20),
    batch("boosted-stumps", rounds=[10, 25, 50], rate=1),
    batch("adaboost", rounds=[10, 25]),
    *FOR_BOTH,
]
FOR_NUMBERS = [
    *FIRST["numbers"],
    batch("tree", leaf=2),
    batch("linear", ridge=1),
    batch("process", noise=0.1, width=0.1, scaling=1),
    batch("process", noise=0.3, width=1, scaling=1),
    batch("svm-rbf", cost=1, width=0.3, scaling=1),
    batch("bagged-model-trees", trees=10),
    *FOR_BOTH,
]
FOR_TEXT = [
    batch("words-bayes", words=3000),
    batch("words-svm", cost=0.1, words=3000),
    batch("counts"),
    batch("counts-svm", cost=1),
    batch("counts-forest", trees=[100], kept=150),
]
"""The package has no texts, so these are not measured. They go first wherever there are words."""
