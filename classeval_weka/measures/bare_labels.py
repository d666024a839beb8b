"""Learners that give a label and no probabilities, which a measure of probabilities misjudges.

Plain SMO's ROC area is that of one point of a curve. WEKA prints it, and so do we, but it says
nothing about how well a support vector machine ranks the rows.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import SchemeError
from classeval_weka.measures.predictions import Predictions

_PASS_ON_THEIR_CLASSIFIERS_OUTPUT = frozenset(
    {
        "AttributeSelectedClassifier",
        "CVParameterSelection",
        "CostSensitiveClassifier",
        "FilteredClassifier",
        "InputMappedClassifier",
        "RandomizableFilteredClassifier",
        "WeightedInstancesHandlerWrapper",
    }
)
_ESTIMATE_PROBABILITIES = frozenset(
    {
        *("BayesNet", "NaiveBayes", "NaiveBayesMultinomial", "NaiveBayesUpdateable"),
        *("DecisionStump", "J48", "LMT", "REPTree", "RandomForest", "JRip", "PART", "ZeroR"),
        *("IBk", "Logistic", "SimpleLogistic"),
    }
)
"""Schemes whose outputs are estimates, even if on easy data they are all 0 or 1."""
_ANOTHER_SCHEME = "Schemes such as Logistic and RandomForest give them."


def _innermost(text: str) -> Scheme | None:
    """The classifier whose output a scheme gives; None for a learner that is not WEKA's."""
    try:
        scheme = Scheme.parse(text)
        while scheme.simple_name in _PASS_ON_THEIR_CLASSIFIERS_OUTPUT and scheme.get("W"):
            if scheme.simple_name == "CostSensitiveClassifier" and "M" in scheme.flags:
                break
            scheme = scheme.part("W")
    except SchemeError:
        return None
    return scheme


def _advice_for(scheme: Scheme) -> str | None:
    """What would give probabilities, if the scheme's options say that it gives none."""
    match scheme.simple_name:
        case "SMO" if "M" not in scheme.flags:
            return "SMO -M (buildCalibrationModels) gives them."
        case "LibSVM" if "B" not in scheme.flags:
            return "LibSVM -B (probabilityEstimates) gives them."
        case "LibLINEAR" if "P" not in scheme.flags:
            return "LibLINEAR -S 0 -P (probabilityEstimates) gives them."
        case "SGD" if scheme.get("F") in (None, "0"):
            return "SGD -F 1 (the log loss) gives them."
        case "SGDText" if scheme.get("F") in (None, "0") and not any(
            flag.startswith("output") for flag in scheme.flags
        ):
            return "SGDText -F 1 (the log loss) gives them."
        case "IBk" if scheme.get("K") in (None, "1"):
            return "More neighbours, such as IBk -K 15, give them."
        case "CostSensitiveClassifier" if "M" in scheme.flags:
            return "CostSensitiveClassifier gives them without -M (minimizeExpectedCost)."
        case "OneR":
            return _ANOTHER_SCHEME
    return None


@dataclass(frozen=True)
class BareLabels:
    """The finding that a learner gives labels and no probabilities."""

    advice: str
    """A sentence that names the option, or the scheme, that gives probabilities."""

    @classmethod
    def declared(cls, scheme: str) -> BareLabels | None:
        """The finding for a scheme whose class and options tell it, before any fit."""
        innermost = _innermost(scheme)
        advice = _advice_for(innermost) if innermost else None
        return cls(advice) if advice else None

    @classmethod
    def of(cls, scheme: str, tested: Iterable[Predictions]) -> BareLabels | None:
        """The bare labels of any learner that is certain of every row, and yet gets some wrong."""
        if declared := cls.declared(scheme):
            return declared
        innermost = _innermost(scheme)
        if innermost and innermost.simple_name in _ESTIMATE_PROBABILITIES:
            return None
        is_ever_wrong = False
        for part in tested:
            if not part.labels or ((part.probabilities > 0) & (part.probabilities < 1)).any():
                return None
            is_ever_wrong |= bool((part.scored.actual != part.scored.predicted).any())
        return cls(_ANOTHER_SCHEME) if is_ever_wrong else None
