"""An Evaluation in the Explorer's layout."""

import math
import time
from collections.abc import Iterator

from classeval_weka.bridge.evaluation_text import cost_text, evaluation_text
from classeval_weka.measures import by_name
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.resampling.cross_validation import CrossValidation, LeaveOneOut
from classeval_weka.resampling.holdout import PercentageSplit
from classeval_weka.running.plan import Pairing
from classeval_weka.running.runner import Runner
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.rounding import trimmed

_TESTED_ON = {
    "train": ("training set", "training data"),
    "holdout": ("test split", "test split"),
    "test": ("test set", "supplied test set"),
}


def _test_mode(evaluation: Evaluation) -> str:
    resampling = evaluation.resampling
    if isinstance(resampling, CrossValidation | LeaveOneOut) and resampling.repeats == 1:
        return f"{resampling.count(evaluation.data)}-fold cross-validation"
    if isinstance(resampling, PercentageSplit) and resampling.repeats == 1:
        return f"split {resampling.percent}% train, remainder test"
    supplied = "user supplied test set:  size unknown (reading incrementally)"
    return {"train": "evaluate on training data", "test": supplied}.get(
        resampling.kind, str(resampling)
    )


def _run_information(evaluation: Evaluation) -> str:
    data, scheme = evaluation.prepared, evaluation.learner.without_threshold().name
    names = data.names if len(data.names) < 100 else ["[list of attributes omitted]"]
    lines = [
        "=== Run information ===",
        "",
        f"Scheme:       {scheme}{'' if ' ' in scheme else ' '}",
        f"Relation:     {data.relation}",
        f"Instances:    {len(evaluation.data)}",
        f"Attributes:   {len(data.names)}",
        *(" " * 14 + name for name in names),
        f"Test mode:    {_test_mode(evaluation)}",
    ]
    if evaluation.cost is not None:
        lines += ["Evaluation cost matrix:", cost_text(evaluation.cost)]
    return "\n".join(lines) + "\n\n"


def tested_folds(evaluation: Evaluation) -> Iterator[tuple[Ints, Ints, Floats]]:
    """Each split's training rows, test rows and output, for WEKA to score."""
    pairs = zip(
        evaluation.resampling.splits(evaluation.data), evaluation.trial.records(), strict=True
    )
    return ((s.train, s.test, r.predictions.probabilities) for s, r in pairs if r.predictions)


def figures_text(evaluation: Evaluation, *, entropy: bool = False, coverage: bool = False) -> str:
    """The summary and the two tables."""
    folds = tested_folds(evaluation)
    return evaluation_text(
        evaluation.prepared, folds, evaluation.cost, entropy=entropy, coverage=coverage
    )


def _seconds_to_test(evaluation: Evaluation) -> float:
    """Plain WEKA's time. A fit that took a shortcut has none, and is made again."""
    trial = evaluation.trial
    if any("test_seconds" not in record.scores for record in trial.records()):
        pairing = Pairing(evaluation.data, evaluation.learner, evaluation.resampling)
        runner = evaluation.runner or Runner()
        with runner.working():
            (trial,) = runner.fit([pairing], [by_name.measure("test_seconds")])
    return sum(record.scores.get("test_seconds", math.nan) for record in trial.records())


def explorer_text(evaluation: Evaluation, *, entropy: bool = False) -> str:
    """The buffer that the Explorer would print, with the model trained on all rows."""
    started = time.perf_counter()
    model = evaluation.model
    built = trimmed(time.perf_counter() - started, 2)
    if tested_on := _TESTED_ON.get(evaluation.resampling.kind):
        took = trimmed(_seconds_to_test(evaluation), 2)
        heading = (
            f"=== Evaluation on {tested_on[0]} ===\n\n"
            f"Time taken to test model on {tested_on[1]}: {took} seconds\n\n"
        )
    elif isinstance(evaluation.resampling, CrossValidation | LeaveOneOut):
        heading = f"=== {'Stratified c' if evaluation.data.labels else 'C'}ross-validation ===\n"
    else:
        heading = "=== Evaluation on held-out rows ===\n"
    return (
        f"{_run_information(evaluation)}=== Classifier model (full training set) ===\n\n{model}\n\n"
        f"Time taken to build model: {built} seconds\n\n"
        f"{heading}{figures_text(evaluation, entropy=entropy)}"
    )
