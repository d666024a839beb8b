from pathlib import Path
from typing import Annotated

from classeval_weka.bridge.filters import filter_names
from classeval_weka.cli.files import a_file
from classeval_weka.cli.groups import OUTPUT, option
from classeval_weka.cli.options import (
    Data,
    Filters,
    Java,
    Keep,
    ModelFile,
    Reading,
    Schemes,
    Scoring,
    Splits,
    Steps,
    Threshold,
    TrainedOn,
    TrustModel,
)
from classeval_weka.cli.output import Showing
from classeval_weka.cli.run_options import Asking
from classeval_weka.display.writers.exports import csv_text, write_table
from classeval_weka.errors import require
from classeval_weka.learners.weka import WekaModel
from classeval_weka.questions.evaluate.document import evaluation_document
from classeval_weka.questions.evaluate.question import EvaluateQuestion
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.study.definition import Study
from classeval_weka.study.findings import Findings
from classeval_weka.support.events import note
from classeval_weka.tuning.measure_based.text import is_measure_based
from classeval_weka.weka_gui.explorer_text import explorer_text


def evaluate_command(
    data: Data,
    *,
    schemes: Schemes = None,
    steps: Steps = None,
    model: ModelFile = None,
    trust_model: TrustModel = False,
    trained_on: TrainedOn = None,
    splits: Splits,
    scoring: Scoring,
    threshold: Threshold = None,
    layout: Annotated[
        str,
        option(
            "weka prints the Explorer's buffer.", "--format", metavar="summary|weka", under=OUTPUT
        ),
    ] = "summary",
    entropy: Annotated[
        bool, option("With --format weka: add the entropy measures.", "--entropy", under=OUTPUT)
    ] = False,
    predictions: Annotated[
        Path | None,
        option("Save the predictions as CSV.", metavar="FILE", under=OUTPUT),
        a_file("CSV"),
    ] = None,
    keep: Keep = None,
    errors: Annotated[
        bool,
        option("List the wrong rows only, the most confident first.", "--errors", under=OUTPUT),
    ] = False,
    save_model: Annotated[
        Path | None,
        option("Save the model of all rows for the Explorer.", metavar="FILE", under=OUTPUT),
        a_file("a model"),
    ] = None,
    showing: Showing,
    filters: Filters = None,
    reading: Reading,
    asking: Asking,
    java: Java,
) -> int:
    """Evaluate one scheme, with the numbers of the Explorer's Classify tab.

    Examples:
      classeval evaluate iris -c J48
      classeval evaluate labor -c "IBk -K 3" --cv 5 --measure auc
      classeval evaluate iris -c J48 --split 66 --format weka
      classeval evaluate labor -c Logistic --positive bad --threshold youden --errors
    """
    require(
        len(schemes or ()) + bool(model) == 1,
        "Name one scheme with -c, such as -c J48, or one --model. `classeval compare` takes "
        "several.",
    )
    require(layout in ("summary", "weka"), f"--format must be summary or weka, not {layout!r}.")
    as_weka = layout == "weka"
    require(not (as_weka and showing.json), "--json and --format weka cannot be used together.")
    require(
        as_weka or not entropy,
        "--entropy goes with --format weka; otherwise use --measure information_score.",
    )
    require(bool(predictions) or errors or not keep, "--keep goes with --predictions or --errors.")
    study = Study(
        data=reading.sources([data], filters),
        learners=schemes,
        steps=steps,
        model=model,
        trained_on=trained_on,
        trust=trust_model,
        resampling=splits.splitting(),
        threshold=threshold,
        questions=EvaluateQuestion(keep=tuple(keep or ()), errors=errors),
        **scoring.fields(),
    )
    require(
        not save_model or not any(map(is_measure_based, study.learners)),
        "A .model file holds WEKA's classifiers only. Pickle a MeasureBased model from Python.",
    )

    def show(findings: Findings) -> None:
        found: Evaluation = findings.answers[0]
        text = explorer_text(found, entropy=entropy) if as_weka else None
        if as_weka and found.decision:
            note("The Explorer's buffer takes no threshold; --format summary shows the decisions.")
        showing.show(found.to_dict, lambda: evaluation_document(found), text)
        if predictions:
            write_table(predictions, csv_text(*found.prediction_rows()))
            if filters and any(".instance." in name for name in filter_names(found.data.relation)):
                note("A filter changed the rows, so the row numbers count the filtered data.")
        if save_model:
            assert isinstance(found.model, WekaModel)
            found.model.save(save_model)

    return asking.ask(study, showing, show)
