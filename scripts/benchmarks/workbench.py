"""How soon the workbench answers, by the clock, in Chromium against a real server."""

import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from benchmarks.timing import COMMAND, Row, check, report, wall_timed, write_table

if TYPE_CHECKING:
    from playwright.sync_api import Page

TRIES = 5
ENDLESS = "MultilayerPerceptron -N 2000000000"


@contextmanager
def first_page() -> Iterator["Page"]:
    """Of a new workspace."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        words = [*COMMAND, "serve", "--workspace", folder, "--port", "0", "--no-browser"]
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                address = server.stdout.readline().decode().strip()
                browser = playwright.chromium.launch(executable_path=program)
                page = browser.new_page(base_url=address)
                page.set_default_timeout(600_000)
                page.goto(address)
                yield page
            finally:
                server.kill()


def seconds_of(work: Callable[[], object]) -> float:
    return wall_timed(work)[0]


def until(page: "Page", clicked: str, shown: str) -> float:
    """The seconds from a click until something shows. Both are selectors."""
    target = page.locator(clicked).first
    target.wait_for()
    return seconds_of(
        lambda: (target.dispatch_event("click"), page.locator(shown).first.wait_for())
    )


def said(work: str, seconds: float, most: float | None = None) -> None:
    verdict = "" if most is None else f"{'within' if seconds <= most else 'OVER'} {most:g} s"
    report(work, f"{seconds:.2f} s", verdict)


def let_it_finish(page: "Page") -> None:
    """The report waits for the last picture."""
    page.request.get(f"{page.url}/files/report.html", timeout=600_000)


def j48_on_iris(page: "Page") -> float:
    page.goto("/new?data=iris&learners=1")
    seconds = until(page, ".launch .primary", ".headline")
    check("96.00 %" in page.inner_text(".headline"), "J48's accuracy on iris")
    let_it_finish(page)
    return seconds


def answers() -> None:
    with first_page() as page:
        first, *warm = (j48_on_iris(page) for _ in range(1 + TRIES))
        said("Workbench: the first J48 on iris", first)
        said("Workbench: J48 on iris, warm", statistics.median(warm), 1)
        page.request.post("/learners/new", form={"scheme": ENDLESS})
        page.goto("/new?data=iris&learners=9")
        until(page, ".launch .primary", "h2:text('Fitting')")
        medians = [
            statistics.median(seconds_of(partial(page.request.get, path)) for _ in range(2 * TRIES))
            for path in ("/", "/runs", "/new?data=iris", "/learners/5", "/runs/1", page.url)
        ]
        said("Workbench: the slowest of six pages during a run", max(medians), 0.2)
        said("Workbench: cancel an endless fit", until(page, ".progress button", ".notice"), 2)


def write_wide_table(path: Path) -> None:
    values = np.random.default_rng(1).normal(size=(500, 1000)).round(3)
    lines = [",".join([*map(str, row), "yes" if row[0] > 0 else "no"]) for row in values.tolist()]
    path.write_text("\n".join([",".join([*(f"x{n}" for n in range(1000)), "class"]), *lines]))


def large_file(name: str, write: Callable[[Path], None]) -> None:
    with tempfile.TemporaryDirectory() as folder, first_page() as page:
        write(path := Path(folder, "large.csv"))
        j48_on_iris(page)
        page.goto("/")

        def upload() -> None:
            page.set_input_files("[type=file]", path)
            page.locator(".attribute").first.wait_for()

        said(f"Workbench, {name}: from the file to its page", seconds_of(upload))
        said(f"Workbench, {name}: that page again", seconds_of(page.reload))
        page.get_by_label("Learner").select_option(label="NaiveBayes")
        said(f"Workbench, {name}: NaiveBayes", until(page, ".quick .primary", ".headline"))
        let_it_finish(page)
        said(f"Workbench, {name}: the rows of a cell", until(page, "[data-cell]", ".cell"))
        threshold = partial(page.goto, f"{page.url}/threshold")
        said(f"Workbench, {name}: the threshold's page", seconds_of(threshold))


ROWS: dict[str, Row] = {
    "workbench/answers": answers,
    "workbench/long": partial(large_file, "100,000 rows", partial(write_table, rows=100_000)),
    "workbench/wide": partial(large_file, "1,000 columns", write_wide_table),
}
