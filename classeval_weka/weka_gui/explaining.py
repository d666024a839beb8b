"""Says why a classifier's run does not reproduce, or could not be tried."""

import math

from classeval_weka.analysis.evaluation import Evaluation
from classeval_weka.errors import listing
from classeval_weka.support.rounding import trimmed
from classeval_weka.support.spelling import spell
from classeval_weka.weka_gui import matching
from classeval_weka.weka_gui.bench import Bench
from classeval_weka.weka_gui.buffer import Buffer, number
from classeval_weka.weka_gui.model_text import MODEL_TEXT
from classeval_weka.weka_gui.preparations import Prepared, Preparer
from classeval_weka.weka_gui.search import Search, is_near
from classeval_weka.weka_gui.spelling import recorded_filters
from classeval_weka.weka_gui.verification import Verification

_COSTS = {"Total Cost", "Average Cost"}
_OF_DENSITIES = ("Class complexity", "Complexity improvement", "Coverage of", "Mean rel. region")


def is_beyond_us(figure: str, evaluation: Evaluation) -> bool:
    """Costs without their matrix, and what needs the densities of a regression model."""
    if figure in _COSTS:
        return evaluation.cost is None
    return figure.startswith(_OF_DENSITIES) and not evaluation.data.labels


def _leave_out(found: Verification, evaluation: Evaluation) -> None:
    left_out = [name for name in found.buffer.figures.summary if is_beyond_us(name, evaluation)]
    found.compared -= len(left_out)
    if _COSTS & set(left_out):
        found.lacks("cost", f"The text has costs but no cost matrix. Give it with {spell('cost')}.")
    elif left_out:
        found.warnings.append(f"For a numeric class, these are not compared: {listing(left_out)}.")


def _spread(buffer: Buffer, outcome: Search) -> list[str]:
    figures = buffer.figures
    key = (
        "Root mean squared error" if figures.is_regression else "Correctly Classified Instances (%)"
    )
    held_out = [tried for tried in outcome.tried if tried.evaluation.resampling.kind != "train"]
    spread = [number(tried.printed.summary.get(key)) for tried in held_out]
    theirs = number(figures.summary.get(key))
    if len(spread) <= 2 or math.isnan(theirs):
        return []
    verdict = "outside that spread, so the data, the options or WEKA's version differ."
    if min(spread) <= theirs <= max(spread):
        verdict = (
            "within that spread, so another seed or row order could explain it "
            f"(see {spell('seeds')})."
        )
    return [
        f"None of {len(spread)} seeds and orders matches. Over them, {key} runs from "
        f"{trimmed(min(spread))} to {trimmed(max(spread))}; the buffer's {trimmed(theirs)} is "
        f"{verdict}"
    ]


def _of_figures(buffer: Buffer, outcome: Search) -> list[str]:
    names = {difference.figure for difference in outcome.best.differences}
    if names <= _COSTS:
        return [
            "Only the costs differ. A buffer rounds its cost matrix; pass the exact one with "
            f"{spell('cost')}."
        ]
    if names == {"K&B Relative Info Score"}:
        return ["Older versions of WEKA print this score summed over the instances, not as a mean."]
    if is_near(buffer, outcome.best.differences):
        return ["Nearly all else agrees, so these figures may have been mistyped or edited."]
    if spread := _spread(buffer, outcome):
        return spread
    if outcome.best.evaluation.resampling.kind == "test":
        return ["No seed plays a part, so the data, the test set or WEKA's version differ."]
    return ["The seed, the data, the options or WEKA's version differ."]


def explain(found: Verification, outcome: Search) -> None:
    """For a run that was repeated."""
    _leave_out(found, outcome.best.evaluation)
    if outcome.best.differences:
        found.explanations += _of_figures(found.buffer, outcome)
    if any(difference.figure.startswith(MODEL_TEXT) for difference in found.differences):
        found.explanations.append(
            "The model differs, which no seed of the folds can explain: the data's values or "
            "order differ, the text was edited, or another version of WEKA built or printed it."
        )
    if any(difference.figure == "Attribute names" for difference in found.differences):
        found.explanations.append(
            f"The buffer is of other data than {found.inferred['data']}, at least by the names of "
            "its attributes."
        )
    if found.differences and len(found.inferred["filters"]) < len(
        recorded_filters(found.buffer.relation)
    ):
        found.explanations.append(
            f"{found.inferred['data']} seems to have been saved after filtering, and WEKA saves "
            "numbers rounded to 6 decimals. Try the file from before the filters."
        )
    if found.inferred.get("test_filtering") == "on its own":
        found.warnings.append(
            f"{found.inferred['test']} was filtered on its own, apart from the training data. No "
            "single command repeats that."
        )


def ask_for_test(found: Verification, bench: Bench, complaint: str = "") -> None:
    """For a run on a supplied test set that is not among the files."""
    buffer: Buffer = found.buffer
    rows = buffer.figures.rows_tested
    name = f" {buffer.test_relation!r}" if buffer.test_relation else ""
    size = "" if math.isnan(rows) else f" of {rows:g} rows"
    given = "; ".join(f"{file.name} has {len(file.data)} rows" for file in bench.tests[:3])
    unfit = f" None that was given fits: {complaint.rstrip('.') or given}." if given else ""
    found.lacks(
        "test",
        f"This was evaluated on a supplied test set{name}{size}.{unfit} Name it with "
        f"{spell('test')}.",
    )


def _differs_in_label_order(buffer: Buffer, prepared: Prepared) -> bool:
    if [difference.figure for difference in prepared.differences] != ["Class labels"]:
        return False
    labels = sorted(buffer.figures.labels)
    return bool(labels) and any(sorted(a.labels) == labels for a in prepared.data.attributes)


def explain_no_run(found: Verification, preparer: Preparer, *, lacks_test: bool) -> None:
    """For a buffer that no form of the data fits, or whose scheme failed on those that do."""
    buffer: Buffer = found.buffer
    if lacks_test:
        ask_for_test(found, preparer.bench, str(next(iter(preparer.failures), "")))
        return
    if not preparer.made or any(prepared.can_run for prepared in preparer.made):
        raise preparer.failures[-1 if preparer.made else 0]
    closest_file = [p for p in preparer.made if p.file is preparer.made[0].file]
    nearest = min(closest_file, key=lambda prepared: len(prepared.differences))
    found.differences += nearest.differences
    found.inferred |= {"data": nearest.file.name, "filters": list(nearest.filters)}
    found.warnings += nearest.remarks
    contrasts = (f"{d.figure.lower()} {d.buffer} against {d.rerun}" for d in nearest.differences)
    other = f"The buffer is of other data than {nearest.file.name}: {'; '.join(contrasts)}."
    if nearest.file.is_table and _differs_in_label_order(buffer, nearest):
        found.lacks(
            "data",
            f"{nearest.file.name} has the class labels in another order than the run had. "
            "A table does not keep that order; name the ARFF file instead.",
        )
        return
    if matching.kinship(buffer, nearest.file.data):
        found.explanations.append(other)
        return
    name = (buffer.relation or "").partition("-weka.filters.")[0]
    wanted = f"the data set {name!r}" if name else "the data that it was run on"
    found.lacks("data", f"This needs {wanted}; name its file with {spell('data')}.")
    if len(preparer.bench.data) == 1:
        found.explanations.append(other)
    else:
        found.differences.clear()
        found.warnings.clear()
        found.inferred.clear()
