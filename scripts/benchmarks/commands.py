"""Whole commands, cold, against WEKA's own command line on the same Java."""

import json
import re
import shlex
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import classeval_weka as cw
from benchmarks.timing import (
    COMMAND,
    Row,
    check,
    in_child,
    path_of,
    report,
    weka_command,
    write_texts,
)

EVALUATIONS = {
    "iris": "J48",
    "segment-challenge": "RandomForest",
    "hypothyroid": "RandomForest",
    "vehicle": "MultilayerPerceptron",
    "credit-g": "SMO -M -V 5",
}


def against_weka(path: Path, scheme: str, pairs: int) -> None:
    """Each side runs once unmeasured, and then they take turns, so that both meet the same load."""
    name, *options = shlex.split(scheme)
    ours = [*COMMAND, "evaluate", str(path), "-c", scheme]
    with weka_command() as weka_words:
        theirs = [*weka_words, cw.WekaLearner(name).scheme.name, "-t", str(path), "-o", "-v"]
        theirs += options
        printed, found = in_child(theirs)[2], in_child([*ours, "--json"])[2]
        correct = re.findall(r"^Correctly Classified Instances +(\d+)", printed, re.MULTILINE)[-1]
        check(json.loads(found)["correct"] == int(correct), f"{scheme} on {path.stem}")
        runs = [(in_child(theirs)[0], in_child(ours)[0]) for _ in range(pairs)]
    weka, own = np.median(runs, axis=0)
    report(
        f"evaluate {path.stem}, {scheme}",
        f"{weka / own:.2f} x",
        f"{own:.2f} s; WEKA's command line {weka:.2f} s",
    )


def evaluation(name: str, pairs: int) -> None:
    against_weka(path_of(name), EVALUATIONS[name], pairs)


def sparse_text(pairs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_texts(path := Path(folder, "texts.arff"))
        against_weka(path, "NaiveBayesMultinomial", pairs)


def importance() -> None:
    """In two folds, since J48 takes minutes over ten. The fewer fits hide less of our own cost."""
    with tempfile.TemporaryDirectory() as folder:
        write_texts(path := Path(folder, "texts.arff"))
        evaluating, shuffling = (
            in_child([*COMMAND, command, str(path), "-c", "J48", "--cv", "2"])[0]
            for command in ("evaluate", "attributes")
        )
    report(
        "Permutation importance against evaluate, J48 on texts",
        f"{shuffling / evaluating:.2f} x",
        f"{shuffling:.1f} s against {evaluating:.1f} s",
    )


def rows(pairs: int) -> dict[str, Row]:
    named: dict[str, Row] = {
        f"evaluate/{name}": partial(evaluation, name, pairs) for name in EVALUATIONS
    }
    return named | {"evaluate/text": partial(sparse_text, pairs), "importance": importance}
