from typing import Annotated

from classeval_weka.cli import console
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import (
    Filters,
    Java,
    Reading,
    Schemes,
    Scoring,
    Splits,
    Steps,
)
from classeval_weka.cli.output import Showing
from classeval_weka.cli.run_options import Asking
from classeval_weka.errors import listing, require
from classeval_weka.questions.curve.question import CurveQuestion
from classeval_weka.questions.curve.result import KINDS
from classeval_weka.study.definition import Study
from classeval_weka.study.stored import is_store, read_curve, reopen
from classeval_weka.support.overwriting import store_inputs


def curve_command(
    data: Annotated[
        str, argument("A data file or a bundled set; or a store that holds a curve.", "DATA")
    ],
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
    number: Annotated[
        int | None,
        option("Which of a store's curves, from 1. Default: the latest.", "--study", metavar="N"),
    ] = None,
    batch: Annotated[
        int | None,
        option("For active and windowing: rows added between fits. Default: 2 %.", metavar="ROWS"),
    ] = None,
    hypotheses: Annotated[
        float | None,
        option("For incremental's mistake bound: the size of a hypothesis space.", metavar="N"),
    ] = None,
    vc_dimension: Annotated[
        float | None, option("Or its VC dimension. Default: a linear classifier's.", metavar="H")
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
      classeval curve iris -c NaiveBayes --kind active --points 0.05:0.3:0.05
    """
    if is_store(data):
        asks = schemes or steps or filters or points or kind != "learning" or splits.splitting()
        require(
            not asks and scoring == Scoring() and asking == Asking(),
            "A stored curve is shown as it ran. To change it, name the data, and the store with "
            "--store.",
        )
        console.check_overwriting(*store_inputs(data))
        results = read_curve(data, number)
        showing.show_result(reopen(results)[0])
        return int(bool(results.failures))
    require(number is None, "--study chooses among the curves of a store.")
    scoring.require_one_measure("curve")
    study = Study(
        data=reading.sources([data], filters),
        learners=schemes,
        steps=steps,
        resampling=splits.splitting(),
        questions=CurveQuestion(
            kind=kind, points=points, batch=batch, hypotheses=hypotheses, vc_dimension=vc_dimension
        ),
        **scoring.fields(),
    )
    return asking.answer(study, showing, resumable=True)
