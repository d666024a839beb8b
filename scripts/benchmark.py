#!/usr/bin/env python3
"""Measure classeval against a plain python-weka-wrapper3 loop, on the same Java.

Run it on an idle machine: .venv/bin/python scripts/benchmark.py [PART ...]
Both sides of every ratio must give the same results, or the script fails.
"""

import argparse
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import classeval_weka as cw
from classeval_weka.bridge import jvm, settings
from classeval_weka.measures.measure_function.settings import Detail
from classeval_weka.measures.measure_function.thesis_method import lattice_simplicity
from classeval_weka.tuning.grid_files import as_grid

ROOT = Path(__file__).resolve().parent.parent
SEGMENT = ROOT / "tests" / "fixtures" / "data" / "segment-challenge.arff"
COMMAND = [sys.executable, "-m", "classeval_weka"]
# For each data set: the epoch counts' divisor, and the (depth, width) pairs of the slice.
BP_SLICES = {
    "iris": (50, [(1, 3), (3, 7), (5, 11)]),
    "lymph": (100, [(1, 7), (3, 11), (5, 17)]),
    "soybean": (500, [(2, 27)]),
}
# A child inherits its parent's peak memory, so a small process starts the one that is measured.
LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stderr=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - started, peak, file=sys.stderr)
"""
SAMPLED_EVERY = {"knn": 7, "svm": 7}
"""The wrapper's loop runs every so-manyth configuration, and its time is scaled up."""


def path_of(name: str) -> Path:
    return SEGMENT if name == "segment-challenge" else ROOT / "data" / f"{name}.arff"


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def check(is_same: bool, what: str) -> None:
    if not is_same:
        sys.exit(f"The two sides differ on {what}.")


def report(work: str, figure: str, detail: str) -> None:
    print(f"{work:<44}{figure:>12}   {detail}", flush=True)


@contextmanager
def one_core() -> Iterator[None]:
    """Java's compiler and collector threads get no core of their own either."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    allowed = os.sched_getaffinity(0)

    def pin(cores: set[int]) -> None:
        for thread in os.listdir("/proc/self/task"):
            with suppress(ProcessLookupError):
                os.sched_setaffinity(int(thread), cores)

    pin({min(allowed)})
    try:
        yield
    finally:
        pin(allowed)


def wrapper_data(path: Path) -> Any:
    from weka.core.converters import Loader

    data = Loader("weka.core.converters.ArffLoader").load_file(str(path))
    data.class_is_last()
    return data


def wrapper_classifier(scheme: str) -> Any:
    from weka.classifiers import Classifier

    parsed = cw.WekaLearner(scheme).scheme
    return Classifier(classname=parsed.name, options=list(parsed.options))


def wrapper_loop(data: Any, classifiers: list[Any]) -> list[float]:
    from weka.classifiers import Evaluation
    from weka.core.classes import Random

    correct = []
    for classifier in classifiers:
        evaluation = Evaluation(data)
        evaluation.crossvalidate_model(classifier, data, 10, Random(1))
        correct.append(evaluation.correct)
    return correct


def our_sweep(data: cw.Dataset, schemes: list[str], jobs: int = 1) -> list[float]:
    scores = cw.sweep(data, cw.Grid.of(schemes), jobs=jobs).rows[0].scores
    return (scores * len(data)).round().tolist()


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


def probes(whole: bool) -> None:
    iris, theirs = cw.load("iris"), wrapper_data(path_of("iris"))
    maxima = iris.X.max(axis=0)
    points = np.random.default_rng(1).random((20_000, 4)) * maxima
    for scheme in ("J48", "MultilayerPerceptron", "IBk", "IBk -K 10"):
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


def cores(whole: bool) -> None:
    data = cw.load("lymph")
    schemes = [f"MultilayerPerceptron -N 3500 -H {width},{width}" for width in (7, 9, 11, 13, 15)]
    our_sweep(data, ["MultilayerPerceptron -H 11,11"])
    (one, alone), (two, together) = (
        timed(partial(our_sweep, data, schemes, jobs)) for jobs in (1, 2)
    )
    check(alone == together, "two cores")
    report(
        "Two cores against one, networks on lymph",
        f"{one / two:.2f} x",
        f"{one:.1f} s against {two:.1f} s",
    )


def write_table(path: Path, rows: int) -> None:
    random = np.random.default_rng(1)
    values = random.normal(size=(rows, 19)).round(4)
    is_yes = values[:, :3].sum(axis=1) + random.normal(size=rows) > 0
    names = [f"x{index}" for index in range(19)]
    declared = "".join(f"@attribute {name} numeric\n" for name in names)
    with path.open("w") as stream:
        if path.suffix == ".arff":
            stream.write(f"@relation generated\n{declared}@attribute class {{no,yes}}\n@data\n")
        else:
            stream.write(",".join([*names, "class"]) + "\n")
        for row, yes in zip(values, is_yes, strict=True):
            stream.write(",".join(map(repr, row.tolist())) + (",yes\n" if yes else ",no\n"))


def growth(whole: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for scheme, rows in (
            ("J48", 1000),
            ("IBk -K 5", 500),
            ("MultilayerPerceptron -N 10", 1000),
            ("SMO", 500),
        ):
            times = []
            for count in (rows, rows, 10 * rows):
                write_table(path := Path(folder, "rows.arff"), count)
                theirs, data = wrapper_data(path), cw.load(path)
                with one_core():
                    slow, expected = timed(
                        partial(wrapper_loop, theirs, [wrapper_classifier(scheme)])
                    )
                    fast, found = timed(partial(our_sweep, data, [scheme]))
                check(found == expected, f"{scheme} on {count} rows")
                times.append((slow, fast))
            weka, ours = np.divide(times[2], times[1])
            report(
                f"Ten times the rows, {scheme}", f"{ours:.1f} x", f"WEKA's own growth: {weka:.1f} x"
            )


def in_child(words: list[str]) -> tuple[float, float, str]:
    """Wall seconds, peak megabytes and output."""
    ran = subprocess.run(
        [sys.executable, "-c", LAUNCHER, *words], capture_output=True, text=True, check=True
    )
    seconds, peak = map(float, ran.stderr.split())
    return seconds, peak / (1024**2 if sys.platform == "darwin" else 1024), ran.stdout


def loading(whole: bool) -> None:
    script = "import sys, time, classeval_weka as cw; cw.load; t = time.perf_counter(); "
    script += "cw.load(sys.argv[1]); print(time.perf_counter() - t)"
    with tempfile.TemporaryDirectory() as folder:
        for suffix, rows in ((s, r) for s in (".arff", ".csv") for r in (100_000, 1_000_000)):
            write_table(path := Path(folder, f"rows{suffix}"), rows)
            _, megabytes, seconds = in_child([sys.executable, "-c", script, str(path)])
            loader = jvm.java(
                f"weka.core.converters.{'ArffLoader' if suffix == '.arff' else 'CSVLoader'}"
            )()
            loader.setSource(jvm.java("java.io.File")(str(path)))
            theirs, table = timed(loader.getDataSet)
            check(table.size() == rows, str(path))
            detail = f"{float(seconds):.1f} s and {megabytes:.0f} MB; WEKA's loader {theirs:.1f} s"
            report(
                f"Loading {rows:,} x 20, {suffix[1:]}", f"{float(seconds) / theirs:.2f} x", detail
            )


def start_up(whole: bool) -> None:
    java = Path(str(jvm.java("java.lang.System").getProperty("java.home")), "bin", "java")
    with tempfile.TemporaryDirectory() as home:
        theirs = [
            str(java),
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            f"-DWEKA_HOME={home}",
            "-cp",
            str(settings.weka_jar()),
        ]
        theirs += ["weka.classifiers.trees.J48", "-t", str(path_of("iris"))]
        ours = [*COMMAND, "evaluate", "iris", "-c", "J48"]
        runs = [(in_child(theirs)[0], in_child(ours)[0]) for _ in range(9)]
    weka, own = np.median(runs, axis=0)
    report(
        "evaluate iris -c J48, whole command",
        f"{own / weka:.2f} x",
        f"{own:.2f} s; WEKA's command line {weka:.2f} s",
    )


def large_grids(whole: bool) -> None:
    runs = [
        in_child(
            [
                *COMMAND,
                "sweep",
                "iris",
                "-c",
                "J48",
                "-p",
                "C=0.005:0.5:0.005",
                "-p",
                f"M=1:{count}",
                "--json",
            ]
        )
        for count in (10, 100)
    ]
    detail = ", ".join(f"{seconds:.0f} s and {megabytes:.0f} MB" for seconds, megabytes, _ in runs)
    report("10,000 configurations against 1,000", f"{runs[1][0] / runs[0][0]:.1f} x", detail)


PARTS: dict[str, Callable[[bool], None]] = {
    "start-up": start_up,
    "bp": partial(grids, "bp", ["iris", "lymph", "soybean"]),
    "knn": partial(grids, "knn", ["segment-challenge"]),
    "svm": partial(grids, "svm", ["zoo", "lymph"]),
    "c45": partial(grids, "c45", ["soybean"]),
    "probes": probes,
    "cores": cores,
    "growth": growth,
    "loading": loading,
    "large-grids": large_grids,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}")
    parser.add_argument("--whole", action="store_true", help="loop over every configuration")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    warnings.simplefilter("ignore", cw.Note)
    # With a heap size given, Java sizes its generations itself, as it would for the wrapper.
    os.environ[settings.VARIABLES["heap"]] = "4g"
    java = jvm.java("java.lang.System").getProperty("java.version")
    del os.environ[settings.VARIABLES["heap"]]
    print(f"{platform.machine()}, {os.cpu_count()} cores, Java {java}, WEKA {jvm.weka_version()}")
    for name in arguments.parts or PARTS:
        PARTS[name](arguments.whole)


if __name__ == "__main__":
    main()
