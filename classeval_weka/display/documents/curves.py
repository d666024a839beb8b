"""The Document of `curve`."""

from functools import partial

from classeval_weka.analysis.curves import Curves
from classeval_weka.display.document import (
    Document,
    Panel,
    Table,
    failure_blocks,
    provenance,
    software_line,
)
from classeval_weka.display.plots import score_plots
from classeval_weka.support.rounding import fixed, trimmed


def curves_document(curves: Curves) -> Document:
    """Each scheme's score at each point, and from where to where it goes."""
    results, lines = curves.results, curves.lines
    measure = curves.measure.title(results.trials[0].labels)
    document = Document(
        f"{curves.kind.capitalize()} curve on {results.trials[0].data}",
        provenance=provenance(results),
    )
    design = results.trials[-1].resampling
    if curves.kind != "incremental":
        # The description ends with the last point's share.
        design = design.rsplit(", ", 1)[0]
    document.subtitle = [design, *software_line(results.weka_version, results.shortcuts)]
    rows = [
        [trimmed(points[0].x, 3), *(f"{fixed(p.mean)} ({fixed(p.sd)})" for p in points)]
        for points in zip(*(line.points for line in lines), strict=True)
    ]
    over = (
        "the orders of the rows, counting all rows seen so far"
        if curves.kind == "incremental"
        else "the splits"
    )
    header = [curves.x_name.capitalize(), *(line.label for line in lines)]
    document.blocks = [
        Table(measure, header, rows, (), f"Mean (standard deviation) over {over}."),
        *failure_blocks(results),
    ]
    for line in lines:
        change = f"goes from {fixed(line.points[0].mean)} to {fixed(line.points[-1].mean)}"
        if curves.kind == "time":
            change += f", growing like the number of rows to the power {fixed(line.growth, 1)}"
        document.conclusion.append(f"The {measure} of {line.label} {change}.")
    document.panels = [Panel(f"{curves.kind} curve", partial(score_plots.curves, curves))]
    return document
