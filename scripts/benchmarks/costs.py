"""Memory, and how the cost grows with the job."""

import json
import re
import sys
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
    one_core,
    our_sweep,
    report,
    timed,
    wall_timed,
    weka_command,
    wrapper_classifier,
    wrapper_data,
    wrapper_loop,
    write_table,
)
from classeval_weka.bridge import jvm


def cores() -> None:
    data = cw.load("lymph")
    schemes = [f"MultilayerPerceptron -N 3500 -H {width},{width}" for width in (7, 9, 11, 13, 15)]
    our_sweep(data, ["MultilayerPerceptron -H 11,11"])
    (one, alone), (two, together) = (
        wall_timed(partial(our_sweep, data, schemes, jobs)) for jobs in (1, 2)
    )
    check(alone == together, "two cores")
    report(
        "Two cores against one, networks on lymph",
        f"{one / two:.2f} x",
        f"{one:.1f} s against {two:.1f} s",
    )


def growth() -> None:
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


def loading() -> None:
    script = "import sys, time, classeval_weka as cw; cw.load; t = time.process_time(); "
    script += "cw.load(sys.argv[1]); print(time.process_time() - t)"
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


def large_grids() -> None:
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


def leave_one_out() -> None:
    with tempfile.TemporaryDirectory() as folder, weka_command() as weka_words:
        write_table(path := Path(folder, "rows.arff"), 5000)
        theirs = ["weka.classifiers.rules.ZeroR", "-t", str(path), "-x", "5000", "-v", "-o"]
        weka, _, printed = in_child([*weka_words, *theirs])
        own, _, found = in_child(
            [*COMMAND, "evaluate", str(path), "-c", "ZeroR", "--loo", "--json"]
        )
    correct = re.findall(r"^Correctly Classified Instances +(\d+)", printed, re.MULTILINE)[-1]
    check(json.loads(found)["correct"] == int(correct), "leave-one-out")
    report(
        "Leave-one-out, ZeroR on 5,000 rows, whole command",
        f"{own / weka:.2f} x",
        f"{own:.1f} s; WEKA's command line {weka:.1f} s",
    )


def bootstrap() -> None:
    with tempfile.TemporaryDirectory() as folder:
        lines = (f"{row},c{row % 26}\n" for row in range(20_000))
        (path := Path(folder, "rows.csv")).write_text("x,class\n" + "".join(lines))
        words = ["evaluate", str(path), "-c", "NaiveBayes", "--bootstrap", "200"]
        seconds, megabytes, _ = in_child([*COMMAND, *words])
    detail = f"NaiveBayes, {seconds:.0f} s; the probabilities alone are 292 MB"
    report("200 bootstrap samples of 20,000 rows, 26 classes", f"{megabytes:.0f} MB", detail)


ROWS: dict[str, Row] = {
    "cores": cores,
    "growth": growth,
    "loading": loading,
    "large-grids": large_grids,
    "loo": leave_one_out,
    "bootstrap": bootstrap,
}
