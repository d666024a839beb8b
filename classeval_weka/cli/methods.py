from dataclasses import asdict
from typing import Annotated, Any

from classeval_weka.bridge.settings import declared_version
from classeval_weka.cli.groups import option
from classeval_weka.cli.options import Java
from classeval_weka.cli.output import Printing
from classeval_weka.display.document import Document, Table
from classeval_weka.measures import by_name
from classeval_weka.shortcuts import equivalence
from classeval_weka.shortcuts.selection import SHORTCUTS
from classeval_weka.thesis.method_table import METHODS

_KEY = (
    "Type: T tests on the training data, E on held-out data. Target: A algorithms, C classifiers, "
    "_n only those of one family. Metric: A accuracy, C complexity, M cost, S similarity."
)
_DETAILS = ("formula", "range", "undefined", "source")


def _content() -> dict[str, Any]:
    measures = [
        by_name.measure(name, **({"matrix": [[0]]} if name == "cost" else {}))
        for name in by_name.NAMES
    ]
    shown = ("name", "higher_is_better", "needs", *_DETAILS)
    return {
        "methods": list(map(asdict, METHODS)),
        "measures": [{key: getattr(measure, key) for key in shown} for measure in measures],
        "shortcuts": {s.name: s.covers for s in SHORTCUTS} | {equivalence.NAME: equivalence.COVERS},
        "weka_version": declared_version(),
    }


def _document(details: bool) -> Document:
    content = _content()
    methods = [
        [f"{m.name} ({m.abbreviation})", m.type, m.target, m.metric, m.usage] for m in METHODS
    ]
    measures = [
        [
            m["name"],
            "higher" if m["higher_is_better"] else "lower",
            "{:g} to {:g}".format(*m["range"]),
            m["needs"],
        ]
        for m in content["measures"]
    ]
    document = Document("Evaluation methods, as in the thesis's Table 2.2")
    document.blocks = [
        Table(
            "Methods", ["Method", "Type", "Target", "Metric", "Command"], methods, range(5), _KEY
        ),
        Table(
            "Measures, for --measure",
            ["Name", "Better", "Range", "Needs"],
            measures,
            range(4),
            "recall:LABEL and its kin score one label.",
        ),
    ]
    for entry in [*content["methods"], *content["measures"]] if details else ():
        rows = [[key, entry[key]] for key in _DETAILS if isinstance(entry[key], str)]
        document.blocks.append(Table(entry["name"], ["", ""], rows, (0, 1)))
    document.conclusion = (
        [] if details else ["--details adds each formula, undefined case and source."]
    )
    return document


def methods_command(
    *,
    details: Annotated[
        bool, option("Add formulas, undefined cases and sources.", "--details")
    ] = False,
    printing: Printing,
    java: Java,
) -> None:
    """List the evaluation methods and the measures."""
    printing.show(_content, lambda: _document(details))
