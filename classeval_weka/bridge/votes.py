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


def around(scheme: Scheme, members: Sequence[Classifier], *, is_cost_sensitive: bool) -> Classifier:
    """The model of the scheme: a Vote of several members, or the one; perhaps inside the costs."""
    with jvm.java_errors(FitError):
        model = members[0].model
        if len(members) > 1:
            model = build(scheme.part("W") if is_cost_sensitive else scheme)
            model.setClassifiers([member.model for member in members])
        if is_cost_sensitive:
            model, inner = build(scheme), model
            model.setClassifier(inner)
    return Classifier(model, members[0].header)
