from pathlib import Path
from typing import Annotated

from classeval_weka.cli.files import a_file
from classeval_weka.cli.groups import OUTPUT, SCORING, argument, option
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
from classeval_weka.display.writers.exports import FORMATS, export
from classeval_weka.questions.sweep.ahp import DEFAULT_JUDGEMENTS
from classeval_weka.questions.sweep.question import SweepQuestion
from classeval_weka.study.definition import Study
from classeval_weka.study.findings import Findings
from classeval_weka.support.output_files import check_ending
from classeval_weka.tuning.grid_files import is_grid_name
from classeval_weka.tuning.values import parse_parameters


def sweep_command(
    data: Annotated[list[str], argument("Files, or bundled sets such as iris.", "DATA...")],
    *,
    grid: Annotated[
        list[str] | None,
        option(
            "knn, svm, bp, c45, c45-rep, a .toml file or a .txt list. Repeat for more.",
            "--grid",
            metavar="GRID",
        ),
    ] = None,
    schemes: Schemes = None,
    steps: Steps = None,
    parameters: Annotated[
        list[str] | None,
        option(
            'An option of -c to vary: "K=1:40", "U=true,false", "K.G=0.01:1:x10".',
            "-p",
            "--parameter",
            metavar="NAME=VALUES",
        ),
    ] = None,
    sample: Annotated[
        int | None, option("Draw this many configurations from each grid.", metavar="N")
    ] = None,
    sample_seed: Annotated[int, option("The seed of that draw. Default: 1.", metavar="S")] = 1,
    vary_seeds: Annotated[
        bool, option("Give each configuration folds of its own.", "--vary-seeds")
    ] = False,
    analyse: Annotated[
        bool,
        option(
            "Fit more, for the noise floor, the default and nested cross-validation.",
            "--analyse",
            "--analyze",
        ),
    ] = False,
    ahp: Annotated[
        str,
        option(
            f'The six judgements. Default: "{DEFAULT_JUDGEMENTS}".',
            metavar="JUDGEMENTS",
            under=SCORING,
        ),
    ] = DEFAULT_JUDGEMENTS,
    exported: Annotated[
        Path | None,
        option(
            "Write every configuration's score as CSV.", "--export", metavar="FILE", under=OUTPUT
        ),
        a_file(),
    ] = None,
    splits: Splits,
    scoring: Scoring,
    showing: Showing,
    filters: Filters = None,
    reading: Reading,
    asking: Asking,
    java: Java,
) -> int:
    """Score every configuration of a grid: how much does tuning matter?

    Examples:
      classeval sweep iris -c IBk -p K=1:15
      classeval sweep iris labor --grid knn --sample 10
    """
    scoring.require_one_measure("sweep")
    # "--grid knn svm" leaves svm among the data sets.
    more = [word for word in data[1:] if grid and is_grid_name(word)]
    data, grids = [word for word in data if word not in more], (*(grid or ()), *more)
    if exported and exported.suffix.lower() not in FORMATS:
        check_ending(exported, "CSV")
    question = SweepQuestion(
        grid=grids,
        learners=tuple(schemes or ()),
        parameters=parse_parameters(parameters or ()),
        sample=sample,
        sample_seed=sample_seed,
        vary_seeds=vary_seeds,
        analyse=analyse,
        ahp=ahp,
    )
    study = Study(
        data=reading.sources(data, filters),
        steps=steps,
        resampling=splits.splitting(),
        questions=question,
        **scoring.fields(),
    )

    def show(findings: Findings) -> None:
        showing.show_result(findings.answers[0])
        if exported:
            export(findings.answers[0], exported)

    return asking.ask(study, showing, show, resumable=True)
