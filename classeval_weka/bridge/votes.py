"""A Vote or a CostSensitiveClassifier around members that are trained already.

Neither learns anything itself, so the result is the model that WEKA trains from the same line. But
the members can be trained side by side, and by the shortcuts.
"""

from collections.abc import Sequence

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.construction import build
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import FitError

VOTE = "weka.classifiers.meta.Vote"
COST_SENSITIVE = "weka.classifiers.meta.CostSensitiveClassifier"


def around(scheme: Scheme, members: Sequence[Classifier]) -> Classifier:
    """The model of the scheme, whose innermost classifiers are `members`, in their order."""
    if scheme.name != VOTE and len(members) == 1 and scheme.name != COST_SENSITIVE:
        return Classifier(members[0].model, members[0].header)
    with jvm.java_errors(FitError):
        model = build(scheme)
        if scheme.name == VOTE:
            model.setClassifiers([member.model for member in members])
        else:
            model.setClassifier(around(scheme.part("W"), members).model)
    return Classifier(model, members[0].header)
