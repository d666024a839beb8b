"""Paths and small helpers that the tests share."""

import contextlib
import io
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from classeval_weka.data.dataset import Attribute, Dataset

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
EXPLORER = FIXTURES / "weka-gui" / "explorer"
EXPERIMENTER = FIXTURES / "weka-gui" / "experimenter"
USER_FILES = FIXTURES / "user-files"
EXPLORER_RUNS = json.loads((EXPLORER / "index.json").read_text())
COMMAND = [sys.executable, "-m", "classeval_weka"]


def data_path(name):
    name = name.removesuffix(".arff").removesuffix(".numeric")
    bundled = ROOT / "data" / f"{name}.arff"
    return str(bundled if bundled.exists() else FIXTURES / "data" / f"{name}.arff")


@dataclass
class Ran:
    code: int
    out: str
    err: str

    def __post_init__(self):
        # A crash exits with 2 as a refusal does, and must not pass for one.
        assert "error: unexpected " not in self.err, self.err

    @property
    def printed(self):
        """The stdout of a command that must succeed. One that failed would lack any word."""
        assert (self.code, bool(self.out)) == (0, True), self.err
        return self.out

    @property
    def json(self):
        def refuse(constant):
            raise AssertionError(f"{constant} is not strict JSON")

        assert self.out, self.err
        return json.loads(self.out, parse_constant=refuse)


def cli(*arguments):
    """Runs the command line in this process, which shares one JVM among the tests."""
    from classeval_weka.cli.launch import main

    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = main([str(argument) for argument in arguments])
    return Ran(code, out.getvalue(), err.getvalue())


def spawn(*arguments, command=COMMAND, **options):
    words = [*command, *map(str, arguments)]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=900, **options)
    return Ran(done.returncode, done.stdout, done.stderr)


def python(code, **options):
    return spawn("-c", code, command=[sys.executable], **options)


def labelled(points, y, labels=("a", "b"), **more):
    features = [Attribute(f"x{index}") for index in range(points.shape[1])]
    target = Attribute("class", "nominal", labels)
    return Dataset((*features, target), np.column_stack([points, y]), **more)


def opened(browser, path, width=1280):
    """A report in the `browser` fixture. Errors and requests are kept in `problems`."""
    page = browser.new_context(offline=True, viewport={"width": width, "height": 800}).new_page()
    page.problems = []
    page.on("pageerror", lambda error: page.problems.append(error))
    page.on("console", lambda line: line.type != "error" or page.problems.append(line.text))
    page.on(
        "request",
        lambda request: (
            request.url.startswith(("file:", "data:")) or page.problems.append(request.url)
        ),
    )
    page.goto(path.as_uri())
    return page
