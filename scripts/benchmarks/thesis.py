"""The grids of the thesis, and the probes of its measure function."""

import statistics
from functools import partial
from typing import Any

import numpy as np

import classeval_weka as cw
from benchmarks.timing import (
    Row,
    check,
    one_core,
    our_sweep,
    path_of,
    report,
    timed,
    wrapper_classifier,
    wrapper_data,
    wrapper_loop,
)
from classeval_weka.measures.measure_function.settings import Detail
from classeval_weka.measures.measure_function.thesis_method import lattice_simplicity
from classeval_weka.tuning.grid_files import as_grid

# For each data set: the epoch counts' divisor, and the (depth, width) pairs of the slice.
BP_SLICES = {
    "iris": (50, [(1, 3), (3, 7), (5, 11)]),
    "lymph": (100, [(1, 7), (3, 11), (5, 17)]),
    "soybean": (500, [(2, 27)]),
}
SAMPLED_EVERY = {"knn": 7, "svm": 7}
"""The wrapper's loop runs every so-manyth configuration, and its time is scaled up."""


def grid_schemes(grid: str, name: str) -> list[str]:
    configurations = as_grid(grid).configurations(cw.load(path_of(name)))
    if grid != "bp":
        return [configuration.scheme for configuration in configurations]
    divisor, shapes = BP_SLICES[name]
    return [
        c.scheme.replace(f"-N {c.parameters['epochs']}", f"-N {c.parameters['epochs'] // divisor}")
        for c in configurations
        if (c.parameters["depth"], c.parameters["width"]) in shapes
    ]


def grid_ratio(grid: str, name: str, whole: bool) -> float:
    schemes, step = grid_schemes(grid, name), 1 if whole else SAMPLED_EVERY.get(grid, 1)
    data, theirs = cw.load(path_of(name)), wrapper_data(path_of(name))
    classifiers = [wrapper_classifier(scheme) for scheme in schemes[::step]]
    # Start-up apart: both sides run once before the clock does.
    wrapper_loop(theirs, classifiers[:2] + classifiers[-1:] * (grid != "bp"))
    our_sweep(data, schemes[:: 1 if grid in ("bp", "knn") else 10])
    with one_core():
        slow, expected = timed(partial(wrapper_loop, theirs, classifiers))
        fast, found = timed(partial(our_sweep, data, schemes))
    check(found[::step] == expected, f"{grid} on {name}")
    slow *= len(schemes) / len(classifiers)
    report(
        f"{grid} grid on {name}",
        f"{slow / fast:.1f} x",
        f"{len(schemes)} configurations: {slow:.1f} s against {fast:.2f} s",
    )
    return slow / fast


def grids(grid: str, names: list[str], whole: bool) -> None:
    ratios = [grid_ratio(grid, name, whole) for name in names]
    if len(ratios) > 1:
        report(f"{grid} grid, geometric mean", f"{statistics.geometric_mean(ratios):.1f} x", "")


def wrapper_probes(classifier: Any, data: Any, points: np.ndarray) -> list[float]:
    from weka.core.dataset import Instance

    labels = []
    for point in points.tolist():
        instance = Instance.create_instance([*point, np.nan])
        instance.dataset = data
        labels.append(classifier.classify_instance(instance))
    return labels


def probes() -> None:
    iris, theirs = cw.load("iris"), wrapper_data(path_of("iris"))
    maxima = iris.X.max(axis=0)
    points = np.random.default_rng(1).random((20_000, 4)) * maxima
    for scheme in ("J48", "MultilayerPerceptron", "IBk", "IBk -K 10", "NaiveBayes"):
        classifier = wrapper_classifier(scheme)
        classifier.build_classifier(theirs)
        study = cw.mdmf(iris, scheme, square_size=0.05, radius_step=0.005)
        model = study.measured[0].model
        check(model.predict(points).tolist() == wrapper_probes(classifier, theirs, points), scheme)
        with one_core():
            slow, _ = timed(partial(wrapper_probes, classifier, theirs, points))
            fast, found = timed(
                partial(lattice_simplicity, model, maxima, Detail(square_size=0.02, exact=True), 1)
            )
        theirs_a_second, ours = len(points) / slow, found.queries / fast
        report(
            f"MDMF probes on iris, {scheme}",
            f"{ours / theirs_a_second:.0f} x",
            f"{theirs_a_second:,.0f} against {ours:,.0f} a second",
        )


def rows(whole: bool) -> dict[str, Row]:
    """With `whole`, the wrapper's loop runs every configuration."""
    return {
        "bp": partial(grids, "bp", ["iris", "lymph", "soybean"], whole),
        "knn": partial(grids, "knn", ["segment-challenge"], whole),
        "svm": partial(grids, "svm", ["zoo", "lymph"], whole),
        "c45": partial(grids, "c45", ["soybean"], whole),
        "probes": probes,
    }
