from dataclasses import fields
from typing import Annotated, Any

from classeval_weka.cli.groups import option
from classeval_weka.cli.options import (
    Data,
    Java,
    Jobs,
    Mdmf,
    ModelFile,
    PlainWeka,
    Reading,
    Schemes,
    TrustModel,
)
from classeval_weka.cli.output import Showing
from classeval_weka.display.documents.mdmf import mdmf_document
from classeval_weka.display.plots.mdmf_plots import plotted_axes
from classeval_weka.errors import require
from classeval_weka.learners.saved import load_model
from classeval_weka.measures.measure_function.settings import Weights
from classeval_weka.study.measuring import mdmf


def mdmf_command(
    data: Data,
    *,
    schemes: Schemes = None,
    settings: Mdmf,
    axes: Annotated[
        str | None, option("The two attributes of the decision spaces.", metavar="X,Y")
    ] = None,
    model: ModelFile = None,
    trust_model: TrustModel = False,
    showing: Showing,
    jobs: Jobs = None,
    plain_weka: PlainWeka = False,
    reading: Reading,
    java: Java,
) -> None:
    """Measure classifiers by subset fit, similarity and simplicity."""
    require(bool(schemes or model), "Name a scheme with -c, such as -c J48, or a --model.")
    require(
        not axes or bool(showing.plot or showing.report), "--axes goes with --plot or --report."
    )
    detail = settings.settings()
    weights = Weights(**{f.name: detail.pop(f.name) for f in fields(Weights) if f.name in detail})
    dataset, attributes = reading.load(data), axes.split(",") if axes else None
    if attributes:
        plotted_axes(dataset, attributes)
    subjects: list[Any] = [
        *(schemes or ()),
        *([load_model(model, trust=trust_model, like=dataset)] if model else ()),
    ]
    study = mdmf(dataset, subjects, weights=weights, jobs=jobs, plain_weka=plain_weka, **detail)
    showing.show(study.to_dict, lambda: mdmf_document(study, attributes))
