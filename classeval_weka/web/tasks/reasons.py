"""Why a finished prediction gave a row its answer, and how that moves with one attribute."""

from dataclasses import dataclass

from classeval_weka.display.document import Table
from classeval_weka.display.writers.figures import svg_bytes
from classeval_weka.errors import UsageError
from classeval_weka.learners.saved import load_model
from classeval_weka.questions.predict.document import reasons_table
from classeval_weka.questions.predict.question import predict
from classeval_weka.web.entries import RunEntry
from classeval_weka.web.repeat_texts import MODEL_FILE
from classeval_weka.web.run_folder import RunFolder
from classeval_weka.web.tasks.terms import naming_files_in


@dataclass(frozen=True)
class Reasons:
    """What the page shows of one row, or of all."""

    table: Table | None
    columns: list[str]
    """The attributes that can be varied."""
    column: str | None
    pictures: dict[str, bytes]
    """The plots as SVG, each under what it shows."""


def reasons(folder: RunFolder, run: RunEntry, row: int | None, column: str | None) -> Reasons:
    """The effects in a row, and its curve for an attribute: by default, the one that did most.

    Without a row, the curves are those of all rows.
    """
    settings = dict(run.request)
    settings.update(row=() if row is None else row, explain=row is not None)
    with naming_files_in(folder.inputs):
        # The model is one that a worker trained and saved; no page can bring one.
        model = load_model(folder.inputs / MODEL_FILE, trust=True)
        found = predict(model.copy(), folder.inputs / settings.pop("file"), **settings)
    columns = [a.name for a in found.data.features if a.is_number or a.type == "nominal"]
    table, pictures, usual = None, {}, columns
    if row is not None:
        table = reasons_table(found)
        pictures[f"The effects in row {row}"] = svg_bytes(found.document().panels[0])
        usual = [name for name, _, _ in found.reasons(0) if name in columns]
    if column := column or next(iter(usual), None):
        try:
            moved = predict(model, found.data, row=settings["row"], dependence=column)
            pictures[f"How it moves with {column}"] = svg_bytes(moved.document().panels[0])
        except UsageError as error:
            # An attribute that never varied has no curve, and the effects stand without one.
            if error.parameter != "background":
                raise
    return Reasons(table, columns, column, pictures)
