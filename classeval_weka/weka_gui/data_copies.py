"""The differences that another copy of the data could make, with a few values changed.

A text names its data but does not state its values, and well-known sets exist in several versions.
"""

import math
from collections.abc import Sequence

from classeval_weka.weka_gui.buffer import Figures, number
from classeval_weka.weka_gui.differences import AREAS, Difference, is_slight
from classeval_weka.weka_gui.fingerprint import RELATIVE_ERRORS, SHIFT_OF_A_BASELINE, is_graded
from classeval_weka.weka_gui.precision import decimals
from classeval_weka.weka_gui.search import Attempt

_MEASURES = {
    "Mean absolute error": "mae",
    "Root mean squared error": "rmse",
    "Relative absolute error": "rae",
    "Root relative squared error": "rrse",
}
_OTHER_REAL_FIGURES = ("Correlation coefficient", "K&B", "Class complexity", "Complexity")
_SHIFT_OF_AN_ERROR = 0.05
"""The share by which a few changed values can move all the errors."""
_SHIFT_OF_AN_AREA = 0.01
_SHIFT_OF_AN_ESTIMATE = 0.1


def _factor(theirs: Figures, attempt: Attempt, name: str) -> tuple[float, float]:
    """The text's error as a multiple of the rerun's, and the most that rounding adds to that."""
    text, ours = theirs.summary.get(name, ""), attempt.evaluation.score(_MEASURES[name])
    if not ours > 0:
        return math.nan, math.nan
    return number(text) / ours, 0.5 * 10.0 ** -decimals(text) / ours


def _errors_move_together(theirs: Figures, attempt: Attempt, relative: str) -> bool:
    """Whether a relative error and its absolute error differ from the rerun's as one."""
    absolute = RELATIVE_ERRORS[relative]
    (other,) = RELATIVE_ERRORS.keys() - {relative}
    stated = [_factor(theirs, attempt, n) for n in (relative, absolute) if n in theirs.summary]
    is_small = all(abs(factor - 1) <= _SHIFT_OF_AN_ERROR + slack for factor, slack in stated)
    if len(stated) < 2:
        return is_small
    (first, first_slack), (second, second_slack) = stated
    gap = abs(first - second) - first_slack - second_slack
    if theirs.summary.get(other) == attempt.printed.summary.get(other):
        # The folds and the baseline are then the same.
        return gap <= 0
    return is_small and gap <= SHIFT_OF_A_BASELINE


def model_may_be_of_a_copy(lines: Sequence[Difference]) -> bool:
    """Whether several of a model's estimates have moved a little, and nothing else in it."""
    return len(lines) > 1 and all(is_slight(line, _SHIFT_OF_AN_ESTIMATE) for line in lines)


def may_be_of_a_copy(difference: Difference, theirs: Figures, attempt: Attempt) -> bool:
    """Whether a few other values in the data could give this difference from the attempt."""
    name = difference.figure
    for relative, absolute in RELATIVE_ERRORS.items():
        if name in (relative, absolute):
            return _errors_move_together(theirs, attempt, relative)
    if name.startswith(AREAS):
        gap = abs(number(difference.buffer) - number(difference.rerun))
        return gap <= _SHIFT_OF_AN_AREA and is_graded(attempt.evaluation)
    return name.startswith(_OTHER_REAL_FIGURES) and is_slight(difference)
