"""Has WEKA's own Evaluation print kept predictions, so that the text is the Explorer's."""

from collections.abc import Iterable, Sequence
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.instances import to_instances
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError
from classeval_weka.support.arrays import Floats, Ints, floats


def _cost_matrix(cost: Floats) -> Any:
    matrix = jvm.java("weka.classifiers.CostMatrix")(len(cost))
    for row, values in enumerate(cost.tolist()):
        for column, value in enumerate(values):
            matrix.setElement(row, column, value)
    return matrix


def cost_text(cost: Floats) -> str:
    return str(_cost_matrix(cost).toString())


def number_text(value: float, width: int, decimals: int) -> str:
    """A number as WEKA's tables have it: lined up at the point, and without closing zeros."""
    return str(jvm.java("weka.core.Utils").doubleToString(float(value), width, decimals))


def sorted_places(values: Sequence[float]) -> list[int]:
    """The places of the values from the lowest up, with ties as WEKA's sort leaves them."""
    return list(map(int, jvm.java("weka.core.Utils").sort(jvm.doubles(floats(values)))))


def evaluation_text(
    data: Dataset,
    folds: Iterable[tuple[Ints, Ints, Floats]],
    cost: Floats | None,
    *,
    entropy: bool,
    coverage: bool = False,
) -> str:
    """The summary and the two tables, from each fold's training rows, test rows and output."""
    with jvm.java_errors(FitError):
        costs = None if cost is None else _cost_matrix(cost)
        evaluation = jvm.java("weka.classifiers.Evaluation")(to_instances(data), costs)
        if coverage:
            # List.of is ambiguous to JPype before 1.8.
            extras = jvm.java("java.util.Arrays").asList(jvm.strings(["coverage", "region size"]))
            evaluation.toggleEvalMetrics(extras)
        for train, test, probabilities in folds:
            evaluation.setPriors(to_instances(data, train))
            tested = to_instances(data, test)
            jvm.java("classeval.Testing").replay(evaluation, tested, jvm.doubles(probabilities))
        # The entropy of a numeric class needs the model's densities, which are not kept.
        parts = [evaluation.toSummaryString(entropy and bool(data.labels))]
        if data.labels:
            parts += [evaluation.toClassDetailsString(), evaluation.toMatrixString()]
    return "".join(f"{part}\n" for part in parts)
