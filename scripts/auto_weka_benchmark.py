"""The test error of `choose` on the splits of Auto-WEKA (Thornton et al. 2013), as a table.

The folder holds NAME_train.arff and NAME_test.arff for each data set, perhaps gzipped. Each search
is a command of its own, timed from outside, so leave the machine idle.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import classeval_weka as cw

DEFAULTS = ("J48", "RandomForest")


def splits_in(folder: Path) -> Iterator[tuple[str, Path, Path]]:
    """The name, the training file and the test file of each data set."""
    for train in sorted(folder.glob("*_train.arff*")):
        name, _, ending = train.name.rpartition("_train")
        yield name, train, train.with_name(f"{name}_test{ending}")


def chosen(train: Path, test: Path, budget: float) -> tuple[dict, float]:
    """What `choose` prints as JSON, and the wall time of the command, the saving included."""
    with tempfile.TemporaryDirectory() as folder:
        words = ["choose", train, "--test", test, "--budget", budget, "--json"]
        words += ["--save-model", Path(folder, "best.model")]
        started = time.monotonic()
        command = [sys.executable, "-m", "classeval_weka", *map(str, words)]
        done = subprocess.run(command, stdout=subprocess.PIPE, check=True)
        return json.loads(done.stdout), time.monotonic() - started


def print_row(*cells: object) -> None:
    """One row of a Markdown table."""
    texts = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)


def main() -> None:
    """Prints a row for each data set, with errors in per cent, and their means."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--budget", type=float, default=120)
    given = parser.parse_args()
    warnings.simplefilter("ignore", cw.Note)
    splits = list(splits_in(given.folder))
    if not splits:
        parser.error(f"{given.folder} has no file named like car_train.arff.")
    print_row("Data", *DEFAULTS, "`choose`", "It expected", "Seconds", "Winner")
    print_row("---", *["--:"] * (len(DEFAULTS) + 3), "---")
    errors = []
    for name, train, test in splits:
        found, seconds = chosen(train, test, given.budget)
        plain = [cw.evaluate(train, scheme, test=test).accuracy for scheme in DEFAULTS]
        errors.append([100 * (1 - each) for each in (*plain, found["test"]["accuracy"])])
        estimate = found["estimate"]
        value, high, low = (100 * (1 - x) for x in (estimate["value"], *estimate["interval"]))
        expected = f"{value:.1f} ({low:.1f} to {high:.1f})"
        print_row(name, *errors[-1], expected, round(seconds), found["winner"]["label"])
    print_row("Mean", *map(mean, zip(*errors, strict=True)), "", "", "")


if __name__ == "__main__":
    main()
