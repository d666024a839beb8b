from pathlib import Path
from typing import Annotated, Any

from classeval_weka.cli.groups import option
from classeval_weka.cli.options import (
    Cost,
    Data,
    Filters,
    Java,
    Jobs,
    Mdmf,
    ModelFile,
    Reading,
    Schemes,
    TrustModel,
    measures,
)
from classeval_weka.cli.output import Showing, check_target
from classeval_weka.cli.splitting import Splitting
from classeval_weka.display.documents.evaluation import evaluation_document
from classeval_weka.display.escaping import visible
from classeval_weka.display.writers.exports import csv_text
from classeval_weka.errors import require
from classeval_weka.learners.saved import load_model
from classeval_weka.learners.weka import WekaModel
from classeval_weka.study.evaluating import evaluate
from classeval_weka.support.events import note
from classeval_weka.support.writing import write_text
from classeval_weka.weka_gui.explorer_text import explorer_text


def evaluate_command(
    data: Data,
    *,
    schemes: Schemes = None,
    splitting: Splitting,
    filters: Filters = None,
    cost: Cost = None,
    measure: Annotated[
        list[str] | None, option("A further measure. Repeat for more.", "--measure", metavar="NAME")
    ] = None,
    layout: Annotated[
        str, option("weka prints the Explorer's buffer.", "--format", metavar="summary|weka")
    ] = "summary",
    entropy: Annotated[
        bool, option("With --format weka: add the entropy measures.", "--entropy")
    ] = False,
    predictions: Annotated[
        Path | None, option("Save the predictions as CSV.", metavar="FILE")
    ] = None,
    save_model: Annotated[
        Path | None, option("Save the model of all rows for the Explorer.", metavar="FILE")
    ] = None,
    model: ModelFile = None,
    trust_model: TrustModel = False,
    showing: Showing,
    jobs: Jobs = None,
    reading: Reading,
    mdmf: Mdmf,
    java: Java,
) -> None:
    """Evaluate one scheme on plain WEKA, with the Explorer's numbers."""
    require(
        len(schemes or ()) + bool(model) == 1,
        "Name one scheme with -c, such as -c J48, or one --model. `classeval compare` takes "
        "several.",
    )
    require(layout in ("summary", "weka"), f"--format must be summary or weka, not {layout!r}.")
    require(
        layout == "summary" or not showing.json, "--json and --format weka cannot be used together."
    )
    require(
        layout == "weka" or not entropy,
        "--entropy goes with --format weka; otherwise use --measure information_score.",
    )
    for target in (predictions, save_model):
        check_target(target, data, splitting.test, model, cost)
    chosen = measures(measure or [], cost, mdmf)
    dataset = reading.load(data, filters_follow=bool(filters))
    subject: Any
    if model:
        require(
            set(splitting.given) <= {"test"} and not (filters and splitting.test),
            "A saved model is tested on all of DATA, or on --test FILE.",
        )
        subject, resampling = load_model(model, trust=trust_model, like=dataset), None
        if not filters:
            dataset = reading.load_like(splitting.test or data, subject.header)
    else:
        subject, resampling = (schemes or [])[0], splitting.resampling(reading, [dataset])
    target_class = reading.class_attribute if filters else None
    found = evaluate(
        dataset,
        subject,
        resampling,
        class_attribute=target_class,
        filters=filters or (),
        cost=cost,
        measures=chosen,
        jobs=jobs,
    )
    text = visible(explorer_text(found, entropy=entropy), keep="\n\t") if layout == "weka" else None
    showing.show(found.to_dict, lambda: evaluation_document(found), text)
    if predictions:
        write_text(predictions, csv_text(*found.prediction_rows()))
        if any(".instance." in part for part in found.data.relation.split("-")[1:]) and filters:
            note("A filter changed the rows, so the row numbers count the filtered data.")
    if save_model:
        assert isinstance(found.model, WekaModel)
        found.model.save(save_model)
