"""Tables 4.1 to 4.4 of the thesis. The order of each grid fixes its seeds if they vary."""

from collections.abc import Callable
from typing import Any

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import UsageError
from classeval_weka.tuning.grid import Block, Grid
from classeval_weka.tuning.values import parse_values

_WEIGHTINGS = {"equal": "", "inverse": " -I", "similarity": " -F"}


def _block(make: Callable[[dict[str, Any]], str], **axes: Any) -> Block:
    return Block({name: parse_values(name, values) for name, values in axes.items()}, make)


def _neighbours(p: dict[str, Any]) -> str:
    return f"IBk -K {p['k']}{_WEIGHTINGS[p['weighting']]}"


def _knn(data: Dataset | None) -> list[Block]:
    return [_block(_neighbours, k="1:40", weighting=list(_WEIGHTINGS))]


def _radial(p: dict[str, Any]) -> str:
    return f'SMO -C {p["C"]} -K "RBFKernel -G {p["gamma"]}"'


def _polynomial(p: dict[str, Any]) -> str:
    lower_order = " -L" if p["lower_order"] else ""
    return f'SMO -C {p["C"]} -K "PolyKernel -E {p["exponent"]}{lower_order}"'


def _svm(data: Dataset | None) -> list[Block]:
    shared = {"C": "0.1:1:0.1"}
    return [
        _block(_radial, kernel="RBF", **shared, gamma="0.005:0.06:0.005"),
        _block(
            _polynomial,
            kernel="polynomial",
            **shared,
            exponent="0.5:2.5:0.5",
            lower_order="false,true",
        ),
    ]


def _network(p: dict[str, Any]) -> str:
    layers = ",".join([str(p["width"])] * p["depth"])
    return f"MultilayerPerceptron -N {p['epochs']} -H {layers}"


def _bp(data: Dataset | None) -> list[Block]:
    if data is None:
        raise UsageError(
            "The grid bp sizes its networks by the data, so a learner cannot hold it. Tune over "
            'a grid such as Grid.over("MultilayerPerceptron", {"H": "2:10", "N": "500,3500"}).'
        )
    middle = (max(1, len(data.labels)) + len(data.features)) // 2
    widths = sorted({max(1, width) for width in range(middle - 6, middle + 9, 2)})
    return [_block(_network, depth="1:5", width=widths, epochs="500:27500:3000")]


def _unpruned(p: dict[str, Any]) -> str:
    return f"J48 -U -M {p['min_leaf']}"


def _by_confidence(p: dict[str, Any]) -> str:
    return f"J48 -C {p['confidence']} -M {p['min_leaf']}{'' if p['raising'] else ' -S'}"


def _reduced_error(p: dict[str, Any]) -> str:
    return f"J48 -R -N {p['folds']} -M {p['min_leaf']}"


def _c45(data: Dataset | None) -> list[Block]:
    return [
        _block(_unpruned, pruning="none", min_leaf="1:4"),
        _block(
            _by_confidence,
            pruning="confidence",
            confidence="0.02:0.5:0.02",
            min_leaf="1:4",
            raising="true,false",
        ),
        _block(_reduced_error, pruning="reduced-error", min_leaf="1:4", folds="2:5"),
    ]


def _c45_reduced_error(data: Dataset | None) -> list[Block]:
    return [_block(_reduced_error, confidence="0.02:0.5:0.02", min_leaf="1:4", folds="2:5")]


THESIS_GRIDS = {
    grid.name: grid
    for grid in (
        Grid("knn", _knn),
        Grid("svm", _svm),
        Grid("bp", _bp),
        Grid("c45", _c45, "c45 is the 220 distinct configurations of Table 4.3 that WEKA accepts."),
        Grid(
            "c45-rep",
            _c45_reduced_error,
            "c45-rep is the reading of Table 4.3 that fits the published rows: reduced-error "
            "pruning only, each of its 16 configurations once for each (unused) confidence value.",
        ),
    )
}
