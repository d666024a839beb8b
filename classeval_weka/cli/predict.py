from pathlib import Path
from typing import Annotated

from classeval_weka.cli import console
from classeval_weka.cli.files import a_file
from classeval_weka.cli.groups import option, option_of
from classeval_weka.cli.options import Data, Java, Reading, TrainedOn, TrustModel
from classeval_weka.cli.output import Printing
from classeval_weka.data.files import data_inputs
from classeval_weka.display.document import Document, plural
from classeval_weka.display.writers.exports import csv_text, write_table
from classeval_weka.questions.evaluate.question import EvaluateQuestion
from classeval_weka.questions.predict.question import predict
from classeval_weka.study.inputs import model_inputs
from classeval_weka.support.headings import OUTPUT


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
    trained_on: TrainedOn = None,
    threshold: Annotated[
        str | None,
        option(
            "Predict the --positive label from this probability on. Default: the model's own.",
            metavar="T",
        ),
    ] = None,
    positive: Annotated[
        str | None, option("The label that --threshold speaks of.", metavar="LABEL")
    ] = None,
    keep: Annotated[list[str] | None, option_of(EvaluateQuestion, "keep")] = None,
    errors: Annotated[
        bool,
        option(
            "Leave the wrong rows only, the most confident first. Needs the class column.",
            "--errors",
            under=OUTPUT,
        ),
    ] = False,
    output: Annotated[
        Path | None,
        option("Write the CSV here, not to the terminal.", "-o", "--output", metavar="FILE"),
        a_file("CSV"),
    ] = None,
    printing: Printing,
    reading: Reading,
    java: Java,
) -> None:
    """Predict new rows with a saved model. They need no class column.

    Examples:
      classeval evaluate iris -c J48 --save-model iris.model
      classeval predict iris --model iris.model --trust-model -o labelled.csv
      classeval predict iris --model iris.model --trust-model --errors --keep petalwidth
    """
    console.check_overwriting(*data_inputs(data), *model_inputs(model, trained_on))
    of_the_schema = ("class_attribute", "drop", "nominal", "numeric", "string")
    found = predict(
        model,
        data,
        trust=trust_model,
        trained_on=trained_on,
        threshold=threshold,
        positive=positive,
        keep=keep or (),
        errors=errors,
        **reading.settings(*of_the_schema),
    )
    text = csv_text(*found.prediction_rows())
    if output:
        write_table(output, text)
    written = plural(len(found.rows), "wrong prediction" if errors else "prediction")
    wrote = Document(f"Wrote {written} to {output}.")
    printing.show(found.to_dict, lambda: wrote, None if output else text)
