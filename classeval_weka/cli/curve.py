from typing import Annotated

from classeval_weka.analysis.curves import KINDS
from classeval_weka.cli.groups import option
from classeval_weka.cli.options import (
    Data,
    Filters,
    Java,
    Reading,
    Schemes,
    Scoring,
    Splits,
    Steps,
)
from classeval_weka.cli.output import Showing
from classeval_weka.cli.running import Asking
from classeval_weka.errors import listing
from classeval_weka.study.curve_tracing import CurveQuestion
from classeval_weka.study.definition import Study


def curve_command(
    data: Data,
    *,
    schemes: Schemes = None,
    steps: Steps = None,
    kind: Annotated[
        str, option(f"{listing(KINDS)}. Default: learning.", "--kind", metavar="KIND")
    ] = "learning",
    points: Annotated[
        str | None,
        option(
            "Shares of the rows, or of the values spoiled: 0.1,0.5,1 or 0:0.5:0.1.",
            metavar="SHARES",
        ),
    ] = None,
    splits: Splits,
    scoring: Scoring,
    showing: Showing,
    filters: Filters = None,
    reading: Reading,
    asking: Asking,
    java: Java,
) -> int:
    """Learning curves, robustness to noise and missing values, and time over rows.

    Examples:
      classeval curve iris -c J48 -c NaiveBayes --points 0.2,0.5,1
      classeval curve iris -c IBk --kind class-noise
    """
    scoring.require_one_measure("curve")
    study = Study(
        data=reading.sources([data], filters),
        learners=schemes,
        steps=steps,
        resampling=splits.splitting(),
        questions=CurveQuestion(kind=kind, points=points),
        **scoring.fields(),
    )
    return asking.answer(study, showing, resumable=True)
