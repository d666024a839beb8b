"""Where a buffer and a rerun disagree."""

import math
import re
from dataclasses import dataclass

import numpy as np

from classeval_weka.measures import counts
from classeval_weka.measures.predictions import Predictions
from classeval_weka.questions.evaluate.label_figures import COLUMNS
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.support.arrays import Floats
from classeval_weka.weka_gui.buffer import WEIGHTED, Figures, number
from classeval_weka.weka_gui.precision import disagreeing

AREAS = ("ROC Area", "PRC Area")
_NUMBER = re.compile(r"(-?\d+\.\d+(?:E-?\d+)?)")


@dataclass(frozen=True)
class Difference:
    """One figure, as the buffer and the rerun print it. None stands where one of them lacks it."""

    figure: str
    buffer: str | None
    rerun: str | None


def is_slight(difference: Difference, share: float = 1e-3) -> bool:
    """Whether the two sides have the same words, and numbers within `share` of each other."""
    theirs, ours = (_NUMBER.split(side or "") for side in (difference.buffer, difference.rerun))
    return theirs[::2] == ours[::2] and all(
        math.isclose(float(their), float(own), rel_tol=share, abs_tol=1.5e-4)
        for their, own in zip(theirs[1::2], ours[1::2], strict=True)
    )


def class_figures(pooled: Predictions, columns: dict[str, Floats], fill: float) -> dict[str, float]:
    """The table by class under the names of `Figures.named`, with `fill` where it is undefined."""
    found: dict[str, float] = {}
    for column, values in columns.items():
        values = np.nan_to_num(values, nan=fill)
        found |= {
            f"{column} of {label}": v
            for label, v in zip(pooled.labels, values.tolist(), strict=True)
        }
        found[f"{column} of {WEIGHTED}"] = counts.weighted_average(pooled, values)
    return found


def _as_before_3_8(theirs: Figures, evaluation: Evaluation) -> dict[str, float]:
    """The figures by class as WEKA printed them before 3.8.2.

    An undefined rate was 0, in the averages too, and only an area could be `?`.
    """
    rates = [v for _, row in theirs.per_class for column, v in row.items() if column not in AREAS]
    if not rates or "?" in rates or not evaluation.data.labels:
        return {}
    exact = {column: evaluation.by_class[key] for column, key in COLUMNS.items()}
    return class_figures(evaluation.predictions, exact, fill=0.0)


def figure_differences(theirs: Figures, ours: Figures, evaluation: Evaluation) -> list[Difference]:
    """The figures of the text that are not ours, at the precision to which it gives them."""
    printed, old = ours.named(), _as_before_3_8(theirs, evaluation)
    values = {name: number(text) for name, text in printed.items()}
    # And 3.6, known by its lack of MCC, at times rounds an exact half the other way.
    is_3_6 = not theirs.has_column("MCC")
    values |= {name: v for name, v in old.items() if is_3_6 or printed.get(name) == "?"}
    wrong, found = set(disagreeing(theirs, values)), []
    for name, text in theirs.named().items():
        own = printed.get(name)
        is_unreadable = math.isnan(number(text)) or math.isnan(values.get(name, math.nan))
        if text != own and number(text) != number(own) and (name in wrong or is_unreadable):
            found.append(Difference(name, text, own))
    telling = ("UnClassified Instances", "Ignored Class Unknown Instances")
    is_whole = "Total Number of Instances" in theirs.summary and (
        theirs.per_class or theirs.confusion
    )
    return found + [
        Difference(n, None, printed[n])
        for n in telling
        if is_whole and n in printed and n not in theirs.summary
    ]
