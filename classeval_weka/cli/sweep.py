from pathlib import Path
from typing import Annotated

from classeval_weka.analysis.sweeps.ahp import DEFAULT_JUDGEMENTS
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import Java, Reading, Running, Schemes, Scoring
from classeval_weka.cli.output import Showing, check_target, show_forecast
from classeval_weka.cli.splitting import Splitting
from classeval_weka.data.loading import as_datasets
from classeval_weka.display.documents.sweep import sweep_document
from classeval_weka.display.writers.exports import csv_text
from classeval_weka.errors import require
from classeval_weka.running.forecast import forecast
from classeval_weka.running.options import Options
from classeval_weka.study.sweeping import sweep, sweep_jobs
from classeval_weka.support.writing import write_text
from classeval_weka.tuning.grid import Grid
from classeval_weka.tuning.grid_files import as_grid, is_grid_name
from classeval_weka.tuning.values import parse_parameters


def _grids(named: list[str], schemes: list[str], parameters: list[str]) -> list[Grid]:
    require(bool(schemes) or not parameters, "-p needs a scheme to vary, given with -c.")
    require(bool(named or schemes), 'Give a grid, such as --grid knn, or -c IBk -p "K=1:40".')
    grids = [as_grid(name) for name in named]
    if parameters:
        return grids + [Grid.over(scheme, parse_parameters(parameters)) for scheme in schemes]
    return grids + ([Grid.of(schemes)] if schemes else [])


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
        str, option(f'The six judgements. Default: "{DEFAULT_JUDGEMENTS}".', metavar="JUDGEMENTS")
    ] = DEFAULT_JUDGEMENTS,
    export: Annotated[
        Path | None, option("Write every configuration's score as CSV.", metavar="FILE")
    ] = None,
    dry_run: Annotated[bool, option("Count the fits and estimate the time.", "--dry-run")] = False,
    splitting: Splitting,
    showing: Showing,
    running: Running,
    scoring: Scoring,
    reading: Reading,
    java: Java,
) -> int:
    """Score every configuration of a grid: how much does tuning matter?"""
    # "--grid knn svm" leaves svm among the data sets.
    more = [word for word in data[1:] if grid and is_grid_name(word)]
    data, named = [word for word in data if word not in more], [*(grid or ()), *more]
    check_target(export, *data, *named)
    grids = _grids(named, schemes or [], parameters or [])
    grids = grids if sample is None else [entry.sampled(sample, sample_seed) for entry in grids]
    datasets, chosen = as_datasets([reading.load(source) for source in data]), scoring.chosen()
    resampling = splitting.resampling(reading, datasets)
    if dry_run:
        jobs = sweep_jobs(datasets, grids, resampling, vary_seeds)
        show_forecast(showing, forecast(jobs, [chosen] if chosen else [], Options(**vars(running))))
        return 0
    with running.options() as options:
        found = sweep(
            datasets,
            grids,
            resampling,
            measure=chosen,
            vary_seeds=vary_seeds,
            analyse=analyse,
            judgements=ahp,
            **options,
        )
        showing.show(found.to_dict, lambda: sweep_document(found))
        if export:
            frame = found.to_frame()
            write_text(export, csv_text(list(frame.columns), frame.to_numpy().tolist()))
        return int(bool(found.results.failures))
