"""Tells a scheme by the first line of its model, for a text that does not name it."""

import re
from collections.abc import Sequence

_TITLES = {
    r"AdaBoostM1:": "AdaBoostM1",
    r"Additive Regression$": "AdditiveRegression",
    r"All the base classifiers:": "Bagging RandomCommittee RandomSubSpace",
    r"AttributeSelectedClassifier:": "AttributeSelectedClassifier",
    r"Bagging with \d+ iterations": "Bagging",
    r"Bayes Network Classifier$": "BayesNet",
    r"Classification via Regression$": "ClassificationViaRegression",
    r"CostSensitiveClassifier using": "CostSensitiveClassifier",
    r"Cross-validated Parameter selection": "CVParameterSelection",
    r"Decision Stump$": "DecisionStump",
    r"Decision Table:": "DecisionTable",
    r"FilteredClassifier using": "FilteredClassifier",
    r"Gaussian Processes$": "GaussianProcesses",
    r"IB1 instance-based classifier": "IBk",
    r"InputMappedClassifier:": "InputMappedClassifier",
    r"J48 (un)?pruned tree": "J48",
    r"JRIP rules:": "JRip",
    r"KStar Beta": "KStar",
    r"Linear Regression Model$": "LinearRegression",
    r"Linear regression on ": "SimpleLinearRegression",
    r"Locally weighted learning$": "LWL",
    r"Logistic model tree$": "LMT",
    r"Logistic Regression with ridge": "Logistic",
    r"LogitBoost:": "LogitBoost",
    r"Loss function:": "SGD",
    r"M5 (un)?pruned \w+ rules": "M5Rules",
    r"M5 (un)?pruned \w+ tree": "M5P",
    r"MultiClassClassifier$": "MultiClassClassifier",
    r"MultiScheme selection": "MultiScheme",
    r"Naive Bayes Classifier": "NaiveBayes",
    r"PART decision list": "PART",
    r"RandomForest$|Random forest of": "RandomForest",
    r"RandomizableFilteredClassifier using": "RandomizableFilteredClassifier",
    r"RandomTree$": "RandomTree",
    r"Regression by discretization$": "RegressionByDiscretization",
    r"REPTree$": "REPTree",
    r"SGDText:": "SGDText",
    r"(Sigmoid|Linear) Node 0$": "MultilayerPerceptron",
    r"SimpleLogistic:": "SimpleLogistic",
    r"SMO$": "SMO",
    r"SMOreg$": "SMOreg",
    r"Stacking$": "Stacking",
    r"The independent (probability|frequency) of a class": "NaiveBayesMultinomial",
    r"Vote combines": "Vote",
    r"VotedPerceptron:": "VotedPerceptron",
    r"ZeroR predicts": "ZeroR",
}


def _is_one_rule(model: Sequence[str]) -> bool:
    """Whether a model is OneR's, which has no title: a name, a rule on each line, and a count."""
    return (
        len(model) > 2
        and model[0].endswith(":")
        and all("->" in line for line in model[1:-1])
        and model[-1].endswith("instances correct)")
    )


def schemes_titled(model: Sequence[str]) -> list[str]:
    """The classifiers whose models begin so. Later lines may be those of a base classifier."""
    if _is_one_rule(model):
        return ["OneR"]
    first = model[0] if model else ""
    return next((names.split() for title, names in _TITLES.items() if re.match(title, first)), [])


def from_title_on(lines: tuple[str, ...]) -> tuple[str, ...]:
    """A model without what was written above it, such as the command. Empty if none is known."""
    starts = (place for place in range(min(len(lines), 200)) if schemes_titled(lines[place:]))
    return lines[next(starts, len(lines)) :]
