from pathlib import Path
from typing import Annotated, Any

from classeval_weka.analysis.comparison.experimenter import (
    is_experiment,
    read_experiment,
    save_experiment,
)
from classeval_weka.analysis.comparison.imported import read_scores
from classeval_weka.analysis.comparison.summary import Comparison
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import Java, Reading, Running, Schemes, Scoring
from classeval_weka.cli.output import Showing, check_target, show_forecast
from classeval_weka.cli.splitting import Splitting
from classeval_weka.data.loading import as_datasets, locate
from classeval_weka.display.documents.comparison import comparison_document, score_table
from classeval_weka.display.writers import exports
from classeval_weka.errors import listing, require
from classeval_weka.running.forecast import forecast
from classeval_weka.running.options import Options
from classeval_weka.running.results import Results, open_studies
from classeval_weka.running.store import is_sqlite
from classeval_weka.study.comparing import compare, comparison_jobs, default_design
from classeval_weka.support.writing import write_text
from classeval_weka.tuning.conversion import as_learner

_EXPORTS = {".csv": "csv", ".md": "markdown", ".tex": "latex", ".arff": "arff"}


def _as_text(comparison: Comparison, layout: str) -> str:
    if layout == "csv":
        frame = comparison.to_frame()
        return exports.csv_text(list(frame.columns), frame.to_numpy().tolist())
    return (exports.latex_text if layout == "latex" else exports.markdown_text)(
        score_table(comparison)
    )


def _existing_results(sources: list[str], reading: Reading) -> Results:
    path = locate(sources[0])
    is_data = len(sources) > 1 or (path.suffix.lower() == ".arff" and not is_experiment(path))
    require(
        not is_data, "Name the schemes with -c, such as -c J48 -c IBk; or give one file of results."
    )
    if is_sqlite(path):
        comparisons = [study for study in open_studies(path) if study.about["kind"] == "compare"]
        require(
            bool(comparisons),
            f"The store {path} holds no comparison; `classeval report` shows its sweeps.",
        )
        return comparisons[-1]
    return read_experiment(path) if is_experiment(path) else read_scores(path, **reading.settings())


def compare_command(
    data: Annotated[
        list[str],
        argument(
            "Data sets; or, without -c, a store, an Experimenter file or a CSV of scores.",
            "DATA...",
        ),
    ],
    *,
    schemes: Schemes = None,
    splitting: Splitting,
    stat: Annotated[
        str | None,
        option("corrected-t (default), paired-t, 5x2cv, mcnemar or bayesian.", metavar="TEST"),
    ] = None,
    alpha: Annotated[float, option("The significance level. Default: 0.05.")] = 0.05,
    rope: Annotated[
        float | None, option("For bayesian: differences that do not matter. Default: 0.01, or 1 %.")
    ] = None,
    across: Annotated[
        str | None, option("Across data sets: wilcoxon or friedman.", metavar="TEST")
    ] = None,
    post_hoc: Annotated[
        str | None, option("After friedman: nemenyi (default) or holm.", metavar="TEST")
    ] = None,
    lower_is_better: Annotated[
        bool, option("For imported scores that are errors or costs.", "--lower-is-better")
    ] = False,
    layout: Annotated[
        str,
        option(
            "Print csv, markdown or latex in place of the tables.", "--format", metavar="FORMAT"
        ),
    ] = "table",
    export: Annotated[
        list[Path] | None,
        option(
            "Write a .csv, .md or .tex table, or an .arff for the Experimenter.", metavar="FILE"
        ),
    ] = None,
    dry_run: Annotated[bool, option("Count the fits and estimate the time.", "--dry-run")] = False,
    showing: Showing,
    running: Running,
    scoring: Scoring,
    reading: Reading,
    java: Java,
) -> int:
    """Compare schemes with the first, on the same splits. Default: 10 x 10-fold."""
    require(
        layout in ("table", "csv", "markdown", "latex"),
        f"--format must be table, csv, markdown or latex, not {layout!r}.",
    )
    require(layout == "table" or not showing.json, "--json and --format cannot be used together.")
    for path in export or ():
        require(
            path.suffix.lower() in _EXPORTS,
            f"--export writes {listing(_EXPORTS)}, not {path.name}.",
        )
        check_target(path, *data, splitting.test)
    testing: dict[str, Any] = {
        "stat": stat,
        "alpha": alpha,
        "rope": rope,
        "across": across,
        "post_hoc": post_hoc,
        "lower_is_better": lower_is_better,
    }
    if not schemes:
        results = _existing_results(data, reading)
        require(
            not (splitting.given or dry_run or running.store),
            "These results exist already, so resampling options, --store and --dry-run have no "
            "effect.",
        )
        is_column = scoring.measure in results.about.get("imported_scores", ())
        measure = scoring.measure if is_column else scoring.chosen()
        found = compare(results, measure=measure, **testing)
    else:
        datasets, chosen = as_datasets([reading.load(source) for source in data]), scoring.chosen()
        folds, repeats = default_design(stat)
        resampling = splitting.resampling(
            reading, datasets, folds=folds, repeats=repeats, stratify=True
        )
        if dry_run:
            jobs = comparison_jobs(datasets, [as_learner(scheme) for scheme in schemes], resampling)
            show_forecast(
                showing, forecast(jobs, [chosen] if chosen else [], Options(**vars(running)))
            )
            return 0
        with running.options() as options:
            found = compare(datasets, schemes, resampling, measure=chosen, **testing, **options)
    showing.show(
        found.to_dict,
        lambda: comparison_document(found),
        None if layout == "table" else _as_text(found, layout),
    )
    for path in export or ():
        if (kind := _EXPORTS[path.suffix.lower()]) == "arff":
            save_experiment(found.results, path, found.measure)
        else:
            write_text(path, _as_text(found, kind))
    return int(bool(found.results.failures))
