"""Whether a printed figure is a value, as WEKA prints it or as someone rounded it for a report."""

import math
from collections.abc import Mapping

from classeval_weka.weka_gui.buffer import Figures, number

CORRECT, INCORRECT = "Correctly Classified Instances", "Incorrectly Classified Instances"
SHARE = " (%)"
_SUMMARY_DECIMALS, _TABLE_DECIMALS = 4, 3
_NOISE = 1e-9


def decimals(text: str) -> int:
    """How many digits follow the point."""
    return len(text.partition(".")[2])


def _is_count(name: str) -> bool:
    return name.endswith("Instances") or name.startswith("Confusion matrix")


def _is_rounding(name: str, text: str, value: float, most: int, *, may_be_cut: bool) -> bool:
    """Whether a printed figure is a rounding of the value.

    `most` is the number of decimals that WEKA prints.
    """
    theirs, kept = number(text), decimals(text)
    last_half = 10.0**-most / 2 + _NOISE
    may_be_whole = name.endswith(SHARE) or (abs(value) >= 2 and not _is_count(name))
    if kept >= most or "E" in text or not (kept or may_be_whole):
        return abs(theirs - value) <= last_half
    is_cut = may_be_cut and kept > 0 and 0 <= abs(value) - abs(theirs) < 10.0**-kept - last_half
    return abs(theirs - value) <= 10.0**-kept / 2 + last_half or (is_cut and theirs * value >= 0)


def disagreeing(figures: Figures, values: Mapping[str, float]) -> list[str]:
    """The names of the figures that are not those values. One without a value is passed over.

    In a summary that has lost all of WEKA's decimals, digits may be cut off instead of rounded.
    A count that stands without its share may be the share.
    """
    summary = figures.summary
    is_retyped = all(decimals(text) != _SUMMARY_DECIMALS for text in summary.values())
    found = []
    for name, text in figures.named().items():
        if math.isnan(values.get(name, math.nan)) or math.isnan(number(text)):
            continue
        readings = [(name, values[name])]
        if name + SHARE in values and name + SHARE not in summary:
            share = values[name + SHARE]
            readings += [(name + SHARE, share), ("", share / 100)]
        most = _SUMMARY_DECIMALS if name in summary else _TABLE_DECIMALS
        may_be_cut = is_retyped and name in summary
        if not any(_is_rounding(n, text, v, most, may_be_cut=may_be_cut) for n, v in readings):
            found.append(name)
    return found
