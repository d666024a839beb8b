"""The table of a logistic regression's odds ratios."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from classeval_weka.display.document import Table
from classeval_weka.support.rounding import fixed

if TYPE_CHECKING:
    from classeval_weka.learners.training import OddsRatio, OddsRatios

_MOST_IN_SIGHT = 80


def _texts(ratio: OddsRatio) -> list[str]:
    """The ratio and its ends, with enough digits to tell them from 1 and from each other."""
    figures = [ratio.value, *ratio.interval]
    furthest = max((abs(each - 1) for each in figures if math.isfinite(each)), default=0)
    decimals = min(12, max(3, 1 - math.floor(math.log10(furthest)))) if furthest else 3
    return [f"{x:.3g}" if x < 0.01 or x >= 1e5 else fixed(x, decimals) for x in figures]


def odds_ratio_table(found: OddsRatios) -> Table:
    """A line for each attribute or label, and for each pair of classes if there are several."""
    pairs = dict.fromkeys(f"{ratio.label} against {ratio.other}" for ratio in found.ratios)
    columns = {
        "Odds of": [f"{ratio.label} against {ratio.other}" for ratio in found.ratios],
        "Attribute": [ratio.attribute for ratio in found.ratios],
        "Change": [ratio.change for ratio in found.ratios],
    }
    title = "Odds ratios"
    if len(pairs) == 1:
        title += f" of {columns.pop('Odds of')[0]}"
    text_columns, texts = range(len(columns)), [_texts(ratio) for ratio in found.ratios]
    columns["Odds ratio"] = [value for value, _, _ in texts]
    lacking = [math.isnan(ratio.interval[0]) for ratio in found.ratios]
    if not all(lacking):
        columns["95 % interval"] = [
            "none" if lacks else f"{low} to {high}"
            for (_, low, high), lacks in zip(texts, lacking, strict=True)
        ]
    caption = " ".join(["Each ratio holds the other attributes as they are.", *found.remarks])
    rows, is_long = list(zip(*columns.values(), strict=True)), len(texts) > _MOST_IN_SIGHT
    return Table(title, list(columns), rows, text_columns, caption, is_long, collapsed=is_long)
