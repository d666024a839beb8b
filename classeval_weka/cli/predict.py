from pathlib import Path
from typing import Annotated

from classeval_weka.cli import console
from classeval_weka.cli.files import a_file
from classeval_weka.cli.groups import option, option_of
from classeval_weka.cli.options import Data, Java, Reading, TrainedOn, TrustModel
from classeval_weka.cli.output import Showing
from classeval_weka.data.files import data_inputs
from classeval_weka.display.document import plural
from classeval_weka.display.writers.exports import csv_text, write_table
from classeval_weka.questions.predict.question import PredictQuestion, predict
from classeval_weka.study.inputs import model_inputs
from classeval_weka.support.events import note
from classeval_weka.support.spelling import check_parameter, spell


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
        str | None, option("The label that --threshold and --explain speak of.", metavar="LABEL")
    ] = None,
    keep: Annotated[list[str] | None, option_of(PredictQuestion, "keep")] = None,
    errors: Annotated[bool, option_of(PredictQuestion, "errors")] = False,
    row: Annotated[list[int] | None, option_of(PredictQuestion, "row")] = None,
    explain: Annotated[bool, option_of(PredictQuestion, "explain")] = False,
    dependence: Annotated[list[str] | None, option_of(PredictQuestion, "dependence")] = None,
    background: Annotated[str | None, option_of(PredictQuestion, "background")] = None,
    samples: Annotated[int, option_of(PredictQuestion, "samples")] = PredictQuestion.samples,
    seed: Annotated[int, option_of(PredictQuestion, "seed")] = PredictQuestion.seed,
    output: Annotated[
        Path | None,
        option("Write the CSV here, not to the terminal.", "-o", "--output", metavar="FILE"),
        a_file("CSV"),
    ] = None,
    showing: Showing,
    reading: Reading,
    java: Java,
) -> None:
    """Predict new rows with a saved model, and say why. They need no class column.

    Examples:
      classeval evaluate iris -c J48 --save-model iris.model
      classeval predict iris --model iris.model --trust-model -o labelled.csv
      classeval predict iris --model iris.model --trust-model --errors --keep petalwidth
      classeval predict iris --model iris.model --trust-model --explain --row 71 --plot why.png
    """
    others = data_inputs(background, "the background")
    console.check_overwriting(*data_inputs(data), *model_inputs(model, trained_on), *others)
    has_plots = f"needs {spell('explain', True)} or {spell('dependence')}."
    check_parameter("plot", bool(explain or dependence or not showing.plot), has_plots)
    is_seen = f"goes with {spell('plot')}, {spell('report')} or {spell('json')}."
    is_shown = bool(showing.plot or showing.report or showing.json)
    check_parameter("dependence", is_shown or not dependence, is_seen)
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
        row=row or (),
        explain=explain,
        dependence=dependence or (),
        background=background,
        samples=samples,
        seed=seed,
        **reading.settings(*of_the_schema),
    )
    if explain:
        note(found.about_effects)
    text = csv_text(*found.prediction_rows())
    if output:
        write_table(output, text)
        written = plural(len(found.rows), "wrong prediction" if errors else "prediction")
        text = f"Wrote {written} to {output}.\n"
    showing.show(found.to_dict, found.document, None if showing.details else text)
