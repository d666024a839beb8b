"""The rows that an evaluation tested, each with what was predicted for it."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from classeval_weka.errors import listing
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.web.entries import RunEntry
from classeval_weka.web.point_view import PointView
from classeval_weka.web.run_folder import RunFolder
from classeval_weka.web.tasks.evaluation_tabs import findings_for


def _verdict(actual: str, predicted: list[str | None]) -> str:
    wrong = [label or "nothing" for label in predicted if label != actual]
    if not wrong:
        return f"Rightly called {actual}."
    times = f", in {len(wrong)} of {len(predicted)} tests" if len(predicted) > 1 else ""
    return f"Wrongly called {listing(dict.fromkeys(wrong))}{times}."


def judged_points(folder: RunFolder, run: RunEntry) -> PointView:
    """A row that was tested several times counts as wrong if it was in most of them."""
    evaluation: Evaluation = findings_for(folder, run).answers[0].judged
    data, rows = evaluation.prepared, evaluation.rows(errors=False)
    calls: dict[int, list[str | None]] = defaultdict(list)
    for place, predicted in zip(rows.positions.tolist(), rows.columns["predicted"], strict=True):
        calls[place].append(predicted)
    places = [place for place in sorted(calls) if not np.isnan(data.y[place])]
    judged = [(data.labels[int(data.y[place])], calls[place]) for place in places]
    tested = data.take(np.array(places, np.int64))
    return PointView(
        replace(tested, origin=replace(tested.origin, filters=(), unfiltered=None)),
        np.array([2 * called.count(actual) < len(called) for actual, called in judged]),
        [_verdict(actual, called) for actual, called in judged],
    )
