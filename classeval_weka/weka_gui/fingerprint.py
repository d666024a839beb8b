"""Whether the figures that agree single out one run, among those of all seeds and settings."""

from collections.abc import Sequence

import numpy as np

from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.weka_gui.buffer import Figures, number
from classeval_weka.weka_gui.differences import AREAS, Difference
from classeval_weka.weka_gui.precision import decimals

RELATIVE_ERRORS = {
    "Relative absolute error": "Mean absolute error",
    "Root relative squared error": "Root mean squared error",
}
"""The figures with the most digits, and the error that each is a multiple of."""
_FEWEST_GRADES = 12
SHIFT_OF_A_BASELINE = 0.02
"""The share by which other folds can move a relative error whose own error stays the same."""


def is_graded(evaluation: Evaluation) -> bool:
    """Whether a run's predictions take many values.

    With few distinct predictions, two runs often have the same errors on other rows.
    """
    return len(np.unique(evaluation.predictions.probabilities.round(3))) >= _FEWEST_GRADES


def is_singled_out(
    theirs: Figures, ours: Figures, differences: Sequence[Difference], evaluation: Evaluation
) -> bool:
    """Whether no other run could agree in what agrees here, and differ in what differs."""
    exact = [
        name
        for name in RELATIVE_ERRORS
        if decimals(text := theirs.summary.get(name, "")) >= 2 and text == ours.summary.get(name)
    ]
    names = {difference.figure for difference in differences}
    if not exact or not names:
        return False
    if is_graded(evaluation):
        # Two rows can swap their predictions, which keeps the errors and changes the ranking.
        is_ranking = all(name.startswith(AREAS) for name in names)
        return len(names) <= 2 or (len(exact) == len(RELATIVE_ERRORS) and not is_ranking)
    if len(exact) == len(RELATIVE_ERRORS):
        return len(names) == 1 or bool(names.intersection(RELATIVE_ERRORS.values()))
    (other,) = RELATIVE_ERRORS.keys() - exact
    their_other, our_other = (number(side.summary.get(other)) for side in (theirs, ours))
    is_moved = abs(their_other - our_other) > SHIFT_OF_A_BASELINE * our_other
    return other in names and is_moved and names <= {other, RELATIVE_ERRORS[other]}
