"""Says why a classifier's run does not reproduce, or could not be tried."""

import math

from classeval_weka.errors import listing
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.support.spelling import spell
from classeval_weka.weka_gui import data_match
from classeval_weka.weka_gui.bench import Bench
from classeval_weka.weka_gui.buffer import Buffer, number
from classeval_weka.weka_gui.contradictions import Contradiction
from classeval_weka.weka_gui.evidence import Evidence
from classeval_weka.weka_gui.input_mapping import class_mismatch
from classeval_weka.weka_gui.preparations import Prepared, Preparer
from classeval_weka.weka_gui.scheme_recovery import recorded_filters
from classeval_weka.weka_gui.search import Attempt
from classeval_weka.weka_gui.verification import Verification

COSTS = {"Total Cost", "Average Cost"}
_OF_DENSITIES = ("Class complexity", "Complexity improvement", "Coverage of", "Mean rel. region")


def is_beyond_us(figure: str, evaluation: Evaluation) -> bool:
    """Whether a figure is a cost without its matrix, or needs a regression model's densities."""
    if figure in COSTS:
        return evaluation.cost is None
    return figure.startswith(_OF_DENSITIES) and not evaluation.data.labels


def _leave_out(found: Verification, evaluation: Evaluation) -> None:
    left_out = [name for name in found.buffer.figures.summary if is_beyond_us(name, evaluation)]
    found.compared -= len(left_out)
    if COSTS & set(left_out):
        found.lacks("cost", f"The text has costs but no cost matrix. Give it with {spell('cost')}.")
    elif left_out:
        found.warnings.append(f"For a numeric class, these are not compared: {listing(left_out)}.")


def remark_on(found: Verification, attempt: Attempt) -> None:
    """Says what was not compared in a run that was repeated, or not to the last digit."""
    _leave_out(found, attempt.evaluation)
    ours, differing = attempt.printed.summary, {d.figure for d in attempt.differences}
    rounded = [
        f"{text} for {ours[name]}"
        for name, text in found.buffer.figures.summary.items()
        if name not in differing and abs(number(text) - number(ours.get(name))) > 0
    ]
    if rounded and not differing:
        found.warnings.append(f"The text has rounded WEKA's figures: {listing(rounded)}.")
    if found.inferred.get("test_filtering") == "on its own":
        found.warnings.append(
            f"{found.inferred['test']} was filtered on its own, apart from the training data. No "
            "single command repeats that."
        )
    if found.inferred.get("test_filtering") == "mapped":
        found.warnings.append(
            f"{found.inferred['test']} does not fit the training data, and was mapped as by WEKA's "
            "InputMappedClassifier: what is absent or of another type counts as missing."
        )


def test_set_request(buffer: Buffer, tried: str) -> str:
    """The request for the test set, where one of our choosing does not reproduce the run."""
    return (
        f"{tried} was tried as the test set{_test_set_of(buffer)}, and does not give these "
        f"figures. Name the one that WEKA was given with {spell('test')}."
    )


def _test_set_of(buffer: Buffer) -> str:
    rows = buffer.figures.rows_tested
    name = f" {buffer.test_relation!r}" if buffer.test_relation else ""
    return name + ("" if math.isnan(rows) else f" of {rows:g} rows")


def _ask_for_test(found: Verification, bench: Bench, complaint: str) -> None:
    """Asks for the supplied test set of a run, which is not among the files."""
    given = "; ".join(f"{file.name} has {len(file.data)} rows" for file in bench.tests[:3])
    unfit = f" None that was given fits: {complaint.rstrip('.') or given}." if given else ""
    found.lacks(
        "test",
        f"This was evaluated on a supplied test set{_test_set_of(found.buffer)}.{unfit} Name it "
        f"with {spell('test')}.",
    )


def explain_unscored(found: Verification, preparer: Preparer) -> None:
    """Explains a run in which WEKA ignored every test row, as none had a class."""
    buffer: Buffer = found.buffer
    why = "Its class may be missing, or of another type than the model's."
    trained = [p.data.with_class(p.classes[0] + 1) for p in preparer.forms()][:1]
    for file in preparer.bench.tests or preparer.bench.data:
        mismatch = class_mismatch(file.data, trained[0]) if trained else None
        if mismatch and data_match.has_rows_tested(buffer, file.data):
            why = f"That is so with {file.name}: {mismatch}."
    found.lacks(
        "test",
        "WEKA ignored every row of the test set, as it does when none has a class that the model "
        f"knows, so there is no figure to check. {why}",
    )


def _miscounted(buffer: Buffer, prepared: Prepared) -> list[Contradiction]:
    """A run on all rows tests as many as it has. The file shows that no weights are at work."""
    rows = len(prepared.data)
    is_of_all_rows = buffer.mode in ("cv", "train") and not recorded_filters(buffer.relation)
    if is_of_all_rows and buffer.figures.rows_tested == rows != (buffer.instances or rows):
        return [Contradiction("Instances", str(buffer.instances), str(rows), "summary")]
    return []


def _differs_in_label_order(buffer: Buffer, prepared: Prepared) -> bool:
    if [difference.figure for difference in prepared.differences] != ["Class labels"]:
        return False
    labels = sorted(buffer.figures.labels)
    return bool(labels) and any(sorted(a.labels) == labels for a in prepared.data.attributes)


def explain_no_run(found: Verification, preparer: Preparer, *, lacks_test: bool) -> None:
    """Explains a buffer that no form of the data fits, or whose scheme failed on those that do."""
    buffer: Buffer = found.buffer
    if lacks_test:
        _ask_for_test(found, preparer.bench, str(next(iter(preparer.failures), "")))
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
    if data_match.kinship(buffer, nearest.file.data):
        against = (*found.evidence.contradictions, *_miscounted(buffer, nearest))
        found.evidence = Evidence(contradictions=against)
        found.lacks("data", f"{other} Name the file that WEKA was given with {spell('data')}.")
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
