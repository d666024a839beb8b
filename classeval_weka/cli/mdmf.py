from dataclasses import asdict
from typing import Annotated

from classeval_weka.cli.groups import OUTPUT, option
from classeval_weka.cli.options import (
    Data,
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
from classeval_weka.questions.mdmf.question import MdmfQuestion
from classeval_weka.study.definition import Study


def mdmf_command(
    data: Data,
    *,
    schemes: Schemes = None,
    steps: Steps = None,
    model: ModelFile = None,
    trust_model: TrustModel = False,
    trained_on: TrainedOn = None,
    settings: Mdmf,
    axes: Annotated[
        str | None,
        option("The two attributes of the decision spaces.", metavar="X,Y", under=OUTPUT),
    ] = None,
    showing: Showing,
    filters: Filters = None,
    reading: Reading,
    asking: Asking,
    java: Java,
) -> int:
    """Measure classifiers by subset fit, similarity and simplicity.

    Examples:
      classeval mdmf iris -c "J48 -U" -c "J48 -R"
      classeval mdmf weather -c J48 -c NaiveBayes --a2 0.3
    """
    require(bool(schemes or model), "Name a scheme with -c, such as -c J48, or a --model.")
    is_drawn = bool(showing.plot or showing.report)
    require(is_drawn or not axes, "--axes goes with --plot or --report.")
    study = Study(
        data=reading.sources([data], filters),
        learners=schemes,
        steps=steps,
        model=model,
        trained_on=trained_on,
        trust=trust_model,
        questions=MdmfQuestion(axes=tuple(axes.split(",")) if axes else (), **asdict(settings)),
    )
    return asking.answer(study, showing)
