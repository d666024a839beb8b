"""The HTML report: one file, with nothing to fetch."""

from base64 import b64encode
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from classeval_weka.analysis.comparison.design import Testing
from classeval_weka.analysis.comparison.summary import Comparison
from classeval_weka.analysis.curves import Curves
from classeval_weka.analysis.evaluation import Evaluation
from classeval_weka.analysis.mdmf_ranking import MdmfStudy
from classeval_weka.analysis.sweeps.summary import Sweep
from classeval_weka.display.document import Document, Panel, Table
from classeval_weka.display.documents.comparison import comparison_document
from classeval_weka.display.documents.curves import curves_document
from classeval_weka.display.documents.evaluation import evaluation_document
from classeval_weka.display.documents.mdmf import WEIGHT_NAMES, mdmf_document
from classeval_weka.display.documents.sweep import sweep_document
from classeval_weka.display.escaping import visible
from classeval_weka.display.writers.figures import svg_bytes
from classeval_weka.errors import UsageError
from classeval_weka.measures import by_name
from classeval_weka.running.results import Results
from classeval_weka.support.events import note
from classeval_weka.support.lists import as_list
from classeval_weka.support.writing import write_text


def _stored_document(results: Results) -> Document:
    described = results.about.get("measure")
    measure = by_name.restore(described) or results.default_measure(results.trials[0])
    if described and described["name"] != measure.name:
        note(
            f"A store cannot hold your own measure {described['name']!r}, so this shows "
            f"{measure.name}."
        )
    if results.about.get("kind") == "sweep":
        return sweep_document(Sweep(results, measure))
    return comparison_document(
        Comparison(results, measure, Testing(**results.about.get("testing", {})))
    )


def document_of(result: Any) -> Document:
    match result:
        case Document():
            return result
        case Evaluation():
            return evaluation_document(result)
        case Comparison():
            return comparison_document(result)
        case Sweep():
            return sweep_document(result)
        case MdmfStudy():
            return mdmf_document(result)
        case Curves():
            return curves_document(result)
        case Results():
            return _stored_document(result)
    raise UsageError(f"There is no report of {type(result).__name__}.")


def _image(panel: Panel) -> str:
    # As an image, an SVG can run no script, whatever its labels say.
    return "data:image/svg+xml;base64," + b64encode(svg_bytes(panel)).decode()


def _html(documents: Sequence[Document]) -> str:
    from jinja2 import Environment, StrictUndefined

    def shown(value: Any) -> Any:
        return visible(value, keep="\n") if type(value) is str else value

    assets = files(__package__) / "page"
    template, style, script = (
        (assets / f"report.{end}").read_text("utf-8") for end in ("html", "css", "js")
    )
    engine = Environment(
        autoescape=True, undefined=StrictUndefined, finalize=shown, trim_blocks=True
    )
    engine.filters["image"] = _image
    engine.tests["table"] = lambda block: isinstance(block, Table)
    page = engine.from_string(template)
    return page.render(documents=documents, style=style, script=script, weight_names=WEIGHT_NAMES)


def write_report(results: Any, path: Path | str) -> None:
    """Write the report of one result, or of a list of them."""
    write_text(path, _html([document_of(result) for result in as_list(results)]))
