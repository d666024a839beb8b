"""What every row of the benchmark needs: data, clocks, and the loop that it is set against."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

import classeval_weka as cw
from classeval_weka.bridge import jvm, settings

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = [ROOT / "data", ROOT / "tests" / "fixtures" / "data"]
"""Where data sets are looked for. --data adds to it."""
COMMAND = [sys.executable, "-m", "classeval_weka"]
# A child inherits its parent's peak memory, so a small process starts the one that is measured.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stderr=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)
"""

Row: TypeAlias = Callable[[], None]
"""Measures one thing, and prints a line or a few."""


class NoSuchData(Exception):
    """A row needs a data set that the project does not hold."""


def path_of(name: str) -> Path:
    for folder in FOLDERS:
        if (path := folder / f"{name}.arff").exists():
            return path
    raise NoSuchData(f"needs {name}.arff; name its folder with --data")


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The CPU seconds of all threads, Java's compiler and collector among them, and the result."""
    started = time.process_time()
    result = work()
    return time.process_time() - started, result


def wall_timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """By the clock on the wall, which means something only on an idle machine."""
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def check(is_same: bool, what: str) -> None:
    if not is_same:
        sys.exit(f"The two sides differ on {what}.")


def report(work: str, figure: str, detail: str) -> None:
    print(f"{work:<52}{figure:>12}   {detail}", flush=True)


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


def wrapper_loop(data: Any, classifiers: list[Any], folds: int = 10) -> list[float]:
    from weka.classifiers import Evaluation
    from weka.core.classes import Random

    correct = []
    for classifier in classifiers:
        evaluation = Evaluation(data)
        evaluation.crossvalidate_model(classifier, data, folds, Random(1))
        correct.append(evaluation.correct)
    return correct


def our_sweep(data: cw.Dataset, schemes: list[str], jobs: int = 1) -> list[float]:
    scores = cw.sweep(data, cw.Grid.of(schemes), jobs=jobs).rows[0].scores
    return (scores * len(data)).round().tolist()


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


def write_texts(path: Path, rows: int = 1500, words: int = 6000) -> None:
    """Word counts as a sparse ARFF file. Words follow Zipf's law, and each topic favours some."""
    random = np.random.default_rng(1)
    shares = random.lognormal(sigma=0.7, size=(2, words)) / np.arange(10, words + 10)
    declared = "".join(f"@attribute word{index} numeric\n" for index in range(words))
    with path.open("w") as stream:
        stream.write(f"@relation texts\n{declared}@attribute topic {{a,b}}\n@data\n")
        for topic in random.integers(2, size=rows):
            length = random.integers(30, 130)
            counts = random.multinomial(length, shares[topic] / shares[topic].sum())
            cells = [f"{index} {counts[index]}" for index in np.flatnonzero(counts)]
            stream.write("{" + ",".join([*cells, f"{words} b"] if topic else cells) + "}\n")


def in_child(words: list[str]) -> tuple[float, float, str]:
    """CPU seconds, peak megabytes and output."""
    ran = subprocess.run(
        [sys.executable, "-c", LAUNCHER, *words], capture_output=True, text=True, check=True
    )
    seconds, peak = map(float, ran.stderr.split())
    return seconds, peak / (1024**2 if sys.platform == "darwin" else 1024), ran.stdout


@contextmanager
def weka_command() -> Iterator[list[str]]:
    """The start of WEKA's own command line, on the same Java and with a home of its own."""
    java = Path(jvm.system_property("java.home"), "bin", "java")
    with tempfile.TemporaryDirectory() as home:
        opens = "--add-opens=java.base/java.lang=ALL-UNNAMED"
        yield [str(java), opens, f"-DWEKA_HOME={home}", "-cp", str(settings.weka_jar())]
