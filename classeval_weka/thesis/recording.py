"""The runs behind Table 4.6, and the compact file that keeps them.

The file is gzipped JSON, a line for each row of the table. A configuration is its scheme, its
seed, and a bit for each instance in file order (1 is right), packed and in base 64.
"""

from __future__ import annotations

import gzip
import json
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from classeval_weka.data.loading import load
from classeval_weka.data.readers.text import reading
from classeval_weka.errors import DataError, FitError
from classeval_weka.questions.sweep.metrics import Metrics, corrected_best_accuracy
from classeval_weka.questions.sweep.question import sweep_pairings
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.resampling.java_random import JavaRandom
from classeval_weka.running.plan import Pairing
from classeval_weka.running.runner import Runner
from classeval_weka.support.arrays import Bools, Floats, floats
from classeval_weka.support.bundled import DATA_SETS, bundled_path
from classeval_weka.support.output_files import writing
from classeval_weka.tuning.thesis_grids import THESIS_GRIDS

FORMAT = 1
RECORDED = bundled_path("data/table-4.6.jsonl.gz")
_ABOUT = ("algorithm", "data", "fingerprint", "weka_version", "grid_size")
GRIDS = {"SVM": "svm", "C4.5": "c45-rep", "C4.5-valid": "c45", "BP": "bp", "KNN": "knn"}


@dataclass(frozen=True, eq=False)
class Runs:
    """One row of the table: an algorithm's configurations on one data set."""

    algorithm: str
    data: str
    fingerprint: str
    weka_version: str
    grid_size: int
    schemes: Sequence[str]
    seeds: Sequence[int]
    right: Bools

    @property
    def name(self) -> str:
        """The row's name in the table, such as KNN/iris."""
        return f"{self.algorithm}/{self.data}"

    @property
    def is_sample(self) -> bool:
        """Whether some configurations of the grid were left out."""
        return len(self.schemes) < self.grid_size

    @property
    def scores(self) -> Floats:
        """The accuracy of each configuration."""
        return floats(self.right.mean(axis=1))

    @property
    def metrics(self) -> Metrics:
        """The row's p1, p2, s1 and s2."""
        return Metrics.of(self.scores)

    @cached_property
    def p2_corrected(self) -> float:
        """The best accuracy, less what picking the best of many adds to it."""
        return corrected_best_accuracy(floats(self.right), np.ones(self.right.shape))


def row_pairings(algorithm: str, data: str) -> list[Pairing]:
    """The whole grid of one row, each configuration with its own seed."""
    dataset = load(bundled_path(f"data/{data}.arff"))
    return sweep_pairings(
        [dataset], [THESIS_GRIDS[GRIDS[algorithm]]], CrossValidation(), vary_seeds=True
    )


def some_widths(pairings: Sequence[Pairing], count: int) -> list[Pairing]:
    """The pairings of `count` widths at every depth, drawn with seed 1.

    Each keeps its seed in the full grid.
    """
    settings = [pairing.tags["parameters"] for pairing in pairings]
    widths, random = np.unique([setting["width"] for setting in settings]), JavaRandom(1)
    drawn = {
        depth: random.shuffled(widths)[:count] for depth in sorted({s["depth"] for s in settings})
    }
    return [
        pairing
        for pairing, s in zip(pairings, settings, strict=True)
        if s["width"] in drawn[s["depth"]]
    ]


def compute_runs(
    algorithm: str, data: str, widths: int | None, runner: Runner
) -> tuple[Runs, tuple[str, ...]]:
    """The row, and the shortcuts that it took."""
    everything = row_pairings(algorithm, data)
    pairings = some_widths(everything, widths) if widths and algorithm == "BP" else everything
    results = runner.fit(pairings, [])
    right = np.zeros((len(pairings), len(pairings[0].data)), bool)
    for place, trial in enumerate(results):
        if trial.status != "ok":
            raise FitError(f"{trial.label} failed on {data}: {trial.error}")
        pooled = trial.predictions()
        right[place, pooled.rows] = pooled.actual == pooled.predicted
    about = (pairings[0].data.fingerprint, results.weka_version or "", len(everything))
    schemes, seeds = [t.scheme for t in results], [t.seed or 0 for t in results]
    return Runs(algorithm, data, *about, schemes, seeds, right), results.shortcuts


def _from_line(line: str) -> Runs:
    entry = json.loads(line)
    if entry["format"] > FORMAT:
        raise ValueError("it is from a newer classeval")
    schemes, seeds, packed = zip(*entry["configurations"], strict=True)
    bits = [
        np.unpackbits(np.frombuffer(b64decode(text), np.uint8), count=entry["rows"])
        for text in packed
    ]
    about = {key: entry[key] for key in _ABOUT}
    return Runs(**about, schemes=schemes, seeds=seeds, right=np.array(bits, bool))


def read_runs(path: Path | None = None) -> dict[str, Runs]:
    """The rows of a recording by name, by default of the bundled one."""
    path = path or RECORDED
    with reading(path), gzip.open(path, "rt", encoding="utf-8") as lines:
        try:
            return {runs.name: runs for runs in map(_from_line, lines)}
        except (ValueError, KeyError, TypeError) as error:
            raise DataError(f"{path} is not a recording of Table 4.6: {error}") from None


def _as_line(runs: Runs) -> str:
    packed = [b64encode(np.packbits(row).tobytes()).decode() for row in runs.right]
    entry = {key: getattr(runs, key) for key in _ABOUT}
    configurations = list(zip(runs.schemes, runs.seeds, packed, strict=True))
    return json.dumps(
        {"format": FORMAT, **entry, "rows": runs.right.shape[1], "configurations": configurations}
    )


def record_runs(runs: Runs, path: Path) -> None:
    """Adds the row to the file, in place of an earlier one."""
    kept = (read_runs(path) if path.exists() else {}) | {runs.name: runs}
    names = [f"{algorithm}/{data}" for algorithm in GRIDS for data in DATA_SETS]
    text = "".join(_as_line(kept[name]) + "\n" for name in names if name in kept)
    with writing(path) as temporary:
        temporary.write_bytes(gzip.compress(text.encode(), mtime=0))
