"""Take it along: what repeats a run, and the files that it can become."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from starlette.responses import FileResponse, Response

from classeval_weka.display.document import Panel
from classeval_weka.display.writers.figures import file_name
from classeval_weka.display.writers.pages import svg_address
from classeval_weka.display.writers.report import report_html
from classeval_weka.web.activities import OTHER_KINDS
from classeval_weka.web.entries import RunEntry
from classeval_weka.web.pages.runs import attachment, awaited, finished, show_run
from classeval_weka.web.pages.visits import Routes, Visit
from classeval_weka.web.repeat_texts import MODEL_FILE, repetition
from classeval_weka.web.run_folder import EXPLORER_TEXT
from classeval_weka.web.tasks import evaluation_tabs
from classeval_weka.web.workbench import Workbench
from classeval_weka.web.workspace import Missing

routes = Routes()
_BYTES = "application/octet-stream"


@dataclass(frozen=True)
class Offer:
    """One download."""

    title: str
    purpose: str


_OFFERS = {
    "report.html": Offer("Report", "One page with every table and plot. It works offline."),
    "study.toml": Offer("Study file", "Repeats the run with classeval run."),
    "inputs.zip": Offer("Input files", "The files that the command reads, with any study file."),
    "paper.zip": Offer("Paper folder", "LaTeX tables, figures, methods, the study and its data."),
    "predictions.csv": Offer("Predictions", "Each row's prediction and probabilities."),
    MODEL_FILE: Offer("Model", "Trained on all rows. The Explorer opens it."),
    EXPLORER_TEXT: Offer("Explorer's text", "The result buffer, as WEKA prints it."),
    "table.csv": Offer("Scores", "For a spreadsheet."),
    "table.tex": Offer("Main table", "For LaTeX."),
    "figures.json": Offer("All figures", "Unrounded, as the command prints them with --json."),
}


def _offers(bench: Workbench, run: RunEntry) -> dict[str, Offer]:
    folder = bench.run_folder(run)
    names = {
        "report.html",
        *folder.shown().files,
        *(path.name for path in folder.outputs.iterdir()),
    }
    if run.kind not in OTHER_KINDS:
        names |= {"study.toml", "paper.zip"}
    if folder.inputs.is_dir() and any(folder.inputs.iterdir()):
        names.add("inputs.zip")
    return {name: offer for name, offer in _OFFERS.items() if name in names}


@routes.get("/runs/{number:int}/along")
def along_page(visit: Visit, number: int) -> Response:
    """The command, the Python, and the downloads."""
    run = finished(visit, number)
    return show_run(
        visit,
        "along.html",
        run,
        repeat=repetition(visit.bench.run_folder(run).repeating(run)),
        offers=_offers(visit.bench, run),
    )


def _zipped(files: Mapping[str, bytes | Path]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content.read_bytes() if isinstance(content, Path) else content)
    return packed.getvalue()


def _report(bench: Workbench, run: RunEntry) -> bytes:
    folder = bench.run_folder(run)
    shown = folder.shown()

    def embedded(panel: Panel) -> str:
        return svg_address(
            awaited(bench, run.number, folder.picture(shown.number_of(panel))).read_bytes()
        )

    return report_html(shown.all_documents, embedded).encode(errors="replace")


def _made(bench: Workbench, run: RunEntry, name: str) -> bytes | None:
    """The downloads that are put together when they are asked for."""
    folder = bench.run_folder(run)
    study_file = repetition(folder.repeating(run)).study_file
    study = {"study.toml": study_file.encode(errors="replace")} if study_file else {}
    if name == "report.html":
        return _report(bench, run)
    if name == "paper.zip":
        return _zipped(bench.ask(evaluation_tabs.paper, folder, run))
    if name == "inputs.zip":
        return _zipped({**study, **{path.name: path for path in folder.inputs.iterdir()}})
    return study.get(name)


@routes.get("/runs/{number:int}/files/{name}")
def download(visit: Visit, number: int, name: str) -> Response:
    """The name only picks among the offers. It is never part of a path as it came."""
    bench, run = visit.bench, finished(visit, number)
    offered = next((each for each in _offers(bench, run) if each == name), None)
    if offered is None:
        raise Missing("This run has no such file.")
    # The commands on the page name these two.
    saved_as = (
        offered if offered in ("study.toml", MODEL_FILE) else f"{file_name(run.title)}-{offered}"
    )
    headers = attachment(saved_as)
    if (content := _made(bench, run, offered)) is not None:
        return Response(content, 200, headers, _BYTES)
    path = awaited(bench, number, bench.run_folder(run).outputs / offered)
    return FileResponse(path, 200, headers, _BYTES)
