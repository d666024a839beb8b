import math
from pathlib import Path
from typing import Annotated, Any

from classeval_weka.bridge import jvm
from classeval_weka.cli.groups import option
from classeval_weka.cli.options import Data, Java, Reading, TrustModel
from classeval_weka.cli.output import Printing, check_target
from classeval_weka.display.document import Document, plural
from classeval_weka.display.escaping import visible
from classeval_weka.display.writers.exports import csv_text
from classeval_weka.learners.base import most_probable
from classeval_weka.learners.saved import load_model
from classeval_weka.support.writing import write_text


def predict_command(
    data: Data,
    *,
    model: Annotated[
        Path,
        option(
            "A .model file saved by WEKA or by evaluate --save-model.", "--model", metavar="FILE"
        ),
    ],
    trust_model: TrustModel = False,
    output: Annotated[
        Path | None,
        option("Write the CSV here, not to the terminal.", "-o", "--output", metavar="FILE"),
    ] = None,
    printing: Printing,
    reading: Reading,
    java: Java,
) -> None:
    """Predict new rows with a saved model. They need no class column."""
    check_target(output, data, model)
    fitted = load_model(model, trust=trust_model)
    dataset = reading.load_like(data, fitted.header)
    probabilities, labels = fitted.probabilities(dataset), fitted.labels
    predicted: list[Any] = probabilities[:, 0].tolist()
    if labels:
        predicted = [
            math.nan if place < 0 else labels[place] for place in most_probable(probabilities)
        ]
    header = ["row", "predicted", *(f"p({label})" for label in labels)]
    rows = [
        [number, value, *shares[: len(labels)]]
        for number, value, shares in zip(
            dataset.row_numbers.tolist(), predicted, probabilities.tolist(), strict=True
        )
    ]
    text = csv_text(header, rows)
    if output:
        write_text(output, text)
    content = {
        "scheme": fitted.name,
        "labels": list(labels) or None,
        "predictions": [
            {"row": row[0], "predicted": row[1], "probabilities": row[2:] or None} for row in rows
        ],
        "weka_version": jvm.weka_version(),
    }
    wrote = Document(f"Wrote {plural(len(rows), 'prediction')} to {output}.")
    printing.show(lambda: content, lambda: wrote, None if output else visible(text, keep="\n"))
