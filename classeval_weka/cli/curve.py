from typing import Annotated

from classeval_weka.analysis.curves import KINDS
from classeval_weka.analysis.sweeps.metrics import is_quantity
from classeval_weka.cli.groups import option
from classeval_weka.cli.options import Data, Java, Reading, Running, Schemes, Scoring
from classeval_weka.cli.output import Showing
from classeval_weka.cli.splitting import Splitting
from classeval_weka.display.documents.curves import curves_document
from classeval_weka.errors import listing, require
from classeval_weka.study.curve_tracing import curve
from classeval_weka.tuning.values import parse_values


def curve_command(
    data: Data,
    *,
    schemes: Schemes = None,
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
    splitting: Splitting,
    showing: Showing,
    running: Running,
    scoring: Scoring,
    reading: Reading,
    java: Java,
) -> int:
    """Learning curves, robustness to noise and missing values, and time over rows."""
    require(bool(schemes), "Name a scheme with -c, such as -c J48.")
    shares = None if points is None else parse_values("--points", points)
    require(all(map(is_quantity, shares or ())), f"--points must be numbers, not {points!r}.")
    is_stream = kind == "incremental"
    require(
        not is_stream or set(splitting.given) <= {"repeats", "seed"},
        "An incremental curve takes --repeats and --seed only.",
    )
    dataset = reading.load(data)
    resampling = splitting.resampling(reading, [dataset], repeats=10 if is_stream else 1)
    with running.options() as options:
        found = curve(
            dataset,
            schemes,
            resampling,
            kind=kind,
            points=shares,
            measure=scoring.chosen(),
            **options,
        )
        showing.show(found.to_dict, lambda: curves_document(found))
        return int(bool(found.results.failures))
