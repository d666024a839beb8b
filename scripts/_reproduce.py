"""What the reproduce_paper scripts share. They run under any Python, with or without .venv."""

import argparse
import importlib.util
import subprocess
import sys
from pathlib import Path


def reproduce(description: str | None, default_folder: str, arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", nargs="?", default=default_folder)
    parser.add_argument("-o", "--output", "--out", help="the folder, as an option")
    for flag in ("--jobs", "--data", "--algorithm"):
        parser.add_argument(flag, action="append", default=[], help="as in classeval reproduce")
    given, rest = parser.parse_known_args()
    is_installed = importlib.util.find_spec("classeval_weka") is not None
    launcher = [str(Path(__file__).with_name("classeval"))]
    command = [sys.executable, "-m", "classeval_weka"] if is_installed else launcher
    for name in ("jobs", "data", "algorithm"):
        rest += [f"--{name}={value}" for value in getattr(given, name)]
    folder = given.output or given.folder
    sys.exit(subprocess.call([*command, "reproduce", *arguments, "--output", folder, *rest]))
