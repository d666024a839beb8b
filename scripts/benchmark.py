#!/usr/bin/env python3
"""Measure classeval against WEKA's command line, its Experimenter and a loop, on the same Java.

Run it on an idle machine. Both sides of every ratio must give the same results, or it fails.
"""

import argparse
import os
import platform
import warnings
from pathlib import Path

from benchmarks import commands, costs, everyday, experimenter, thesis, timing, workbench

import classeval_weka as cw
from classeval_weka.bridge import jvm, settings
from classeval_weka.bridge.class_archive import finish_archive


def all_rows(whole: bool = False, pairs: int = 0) -> dict[str, timing.Row]:
    studies = experimenter.ROWS | everyday.rows() | thesis.rows(whole)
    return commands.rows(pairs) | studies | costs.ROWS | workbench.ROWS


def is_meant(row: str, word: str) -> bool:
    return word in (row, row.partition("/")[0])


def start_java() -> None:
    # With a heap size given, Java sizes its generations itself, as it would for the wrapper.
    os.environ[settings.VARIABLES["heap"]] = "4g"
    java = jvm.system_property("java.version")
    del os.environ[settings.VARIABLES["heap"]]
    # The first command that is run makes the archive of classes, as it would for a user.
    finish_archive()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Java {java}, WEKA {jvm.weka_version()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = f"a row, or all that start with one word: {', '.join(all_rows())}"
    parser.add_argument("rows", nargs="*", metavar="ROW", help=names)
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="a folder of more ARFF files")
    parser.add_argument("--whole", action="store_true", help="loop over every configuration")
    parser.add_argument("--pairs", type=int, default=5, help="how often whole commands are timed")
    arguments = parser.parse_args()
    rows, words = all_rows(arguments.whole, arguments.pairs), arguments.rows
    if unknown := [word for word in words if not any(is_meant(row, word) for row in rows)]:
        parser.error(f"there is no row {', '.join(unknown)}")
    if arguments.data:
        timing.FOLDERS.append(arguments.data)
    warnings.simplefilter("ignore", cw.Note)
    start_java()
    for name in [row for word in words for row in rows if is_meant(row, word)] or rows:
        try:
            rows[name]()
        except timing.NoSuchData as missing:
            timing.report(name, "skipped", str(missing))


if __name__ == "__main__":
    main()
