"""`classeval show`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any

from classeval_weka.cli import console
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import (
    Filters,
    Java,
    Mdmf,
    ModelFile,
    Reading,
    Schemes,
    Steps,
    TrainedOn,
    TrustModel,
)
from classeval_weka.cli.output import Showing
from classeval_weka.cli.run_options import Asking
from classeval_weka.errors import require
from classeval_weka.learners.saved import load_model
from classeval_weka.questions.show.document import model_document
from classeval_weka.questions.show.model_plots import why_no_picture
from classeval_weka.questions.show.question import ShowQuestion
from classeval_weka.questions.show.result import ModelView
from classeval_weka.study.definition import Study
from classeval_weka.study.inputs import model_inputs
from classeval_weka.study.mdmf_settings import MdmfSettings
from classeval_weka.support.events import note


def _print(views: Sequence[ModelView], showing: Showing) -> None:
    def content() -> dict[str, Any]:
        each = [view.to_dict() for view in views]
        return each[0] | {"models": each} if len(each) > 1 else each[0]

    for view in views:
        if showing.plot and (reason := why_no_picture(view)):
            note(reason)
    showing.show(content, lambda: [model_document(view) for view in views])


def show_command(
    data: Annotated[
        str | None,
        argument("A data file, or a bundled set such as iris. A --model needs none.", "DATA"),
    ] = None,
    *,
    schemes: Schemes = None,
    steps: Steps = None,
    model: ModelFile = None,
    trust_model: TrustModel = False,
    trained_on: TrainedOn = None,
    depth: Annotated[int | None, option("Fold a tree below N tests.", metavar="N")] = None,
    boundaries: Annotated[
        bool, option("Plot the decision boundaries, even of a tree or a network.", "--boundaries")
    ] = False,
    axes: Annotated[
        str | None, option("Plot the boundaries over these two attributes.", metavar="X,Y")
    ] = None,
    settings: Mdmf,
    showing: Showing,
    filters: Filters = None,
    reading: Reading,
    asking: Asking,
    java: Java,
) -> int:
    """Print a model, and draw its tree, its network or its decision boundaries.

    Examples:
      classeval show iris -c J48 --plot tree.png
      classeval show soybean -c J48 --depth 2 --plot tree.pdf
      classeval show iris -c IBk -c Logistic --axes petallength,petalwidth --plot borders.svg
    """
    require(bool(schemes or model), "Name a scheme with -c, such as -c J48, or a --model.")
    is_drawn = bool(showing.plot or showing.report)
    require(
        is_drawn or not (axes or boundaries),
        "--boundaries and --axes go with --plot or --report.",
    )
    question = ShowQuestion(
        depth=depth, boundaries=boundaries, axes=tuple(axes.split(",")) if axes else ()
    )
    if data is None:
        require(model is not None and not schemes, "Name the DATA to train on, such as iris.")
        assert model is not None
        require(
            not (
                steps or filters or reading.settings() or asking != Asking() or settings != Mdmf()
            ),
            "The options for reading, steps, MDMF and running need DATA.",
        )
        console.check_overwriting(*model_inputs(model, trained_on))
        _print([question.view(load_model(model, trust=trust_model, like=trained_on))], showing)
        return 0
    study = Study(
        data=reading.sources([data], filters),
        learners=schemes,
        steps=steps,
        model=model,
        trained_on=trained_on,
        trust=trust_model,
        mdmf=MdmfSettings(**asdict(settings)),
        questions=question,
    )
    return asking.ask(study, showing, lambda findings: _print(findings.answers, showing))
