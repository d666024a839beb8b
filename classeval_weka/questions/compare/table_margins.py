"""Tells the rows and columns that sum up a table of scores from those that hold the scores."""

import re
from collections.abc import Sequence

import numpy as np

_STATISTIC = r"mean|average|avg|median|total|overall|gesamt\w*"
_OF_WHAT = r"(of\w+)?|ranks?|scores?|acc(uracy)?|value|result|general|général|geral|complessivo"
_SPREAD = r"std|sd|stdd?ev|standard(deviation|error)|variance"
_SUMMARY = re.compile(
    rf"(grand|sub|row|col|column|total|overall)?({_STATISTIC})({_OF_WHAT})"
    rf"|{_SPREAD}|ranks?|ranking|wins|losses|ties|wtl|count"
)
_SIDE_FIGURE = re.compile(
    r"(?i)(rank|std|sd|stdd?ev)[\W_].+|.+[\W_](rank|std|sd|stdd?ev)\W?|(\w+_)?(fit|score)_time"
)
_EXTREME = re.compile(r"max(imum)?|min(imum)?|best|worst")


def names_a_summary(plain: str) -> bool:
    """Whether a name, without case or punctuation, is such as Grand Total or Avg. rank."""
    return bool(_SUMMARY.fullmatch(plain))


def names_a_side_figure(name: str) -> bool:
    """Whether a column holds a rank, a spread or a timing that goes with the scores."""
    return bool(_SIDE_FIGURE.fullmatch(name))


def _last_digit(values: Sequence[float]) -> float:
    decimals = (len(f"{value:.6f}".rstrip("0").partition(".")[2]) for value in values)
    return 10.0 ** -max(decimals)


def sums_up(plain: str, values: Sequence[float], others: Sequence[Sequence[float]]) -> bool:
    """Whether a line is the mean or the sum of the others, or the extreme that its name says.

    All, Sum and Max may well be schemes, and a pivot table speaks its user's language, so only
    the numbers can tell.
    """
    own, rest = np.array(values), np.array(others)
    if len(rest) < 2 or len(own) < 2 or np.isnan(own).any() or np.isnan(rest).any():
        return False
    if _EXTREME.fullmatch(plain):
        return np.array_equal(own, rest.max(axis=0)) or np.array_equal(own, rest.min(axis=0))
    # Where the lines hardly differ, a true score would pass for their mean.
    digit = _last_digit(values)
    is_telling = np.count_nonzero(np.ptp(rest, axis=0) > 20 * digit) >= min(4, len(own))
    if not is_telling and plain not in ("all", "sum", "mean", "average", "avg"):
        return False
    is_mean = np.abs(own - rest.mean(axis=0)).max() <= digit
    return bool(is_mean or np.abs(own - rest.sum(axis=0)).max() <= digit * len(rest))
