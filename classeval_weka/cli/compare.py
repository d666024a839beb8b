from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from classeval_weka.cli import console
from classeval_weka.cli.files import a_file
from classeval_weka.cli.groups import OUTPUT, SCORING, TESTS, argument, option
from classeval_weka.cli.options import (
    Filters,
    Java,
    Keep,
    Reading,
    Schemes,
    Scoring,
    Splits,
    Steps,
    Threshold,
)
from classeval_weka.cli.output import Publishing, Showing
from classeval_weka.cli.run_options import Asking
from classeval_weka.display.writers.exports import (
    check_export_path,
    csv_text,
    export,
    export_text,
    write_table,
)
from classeval_weka.errors import require
from classeval_weka.questions.compare.document import comparison_document
from classeval_weka.questions.compare.question import CompareQuestion
from classeval_weka.questions.compare.result import Comparison
from classeval_weka.study.definition import Study
from classeval_weka.study.inputs import file_inputs, results_inputs
from classeval_weka.study.stored import holds_results, read_results

_LAYOUTS = ("table", "csv", "markdown", "latex")


def _content(comparisons: Sequence[Comparison]) -> dict[str, Any]:
    """The keys of the first measure, and with several measures, all under `comparisons`."""
    each = [comparison.to_dict() for comparison in comparisons]
    return each[0] if len(each) == 1 else each[0] | {"comparisons": each}


def _hard_rows_csv(comparison: Comparison) -> str:
    listed = comparison.listed_rows
    header = next((rows.header for rows in listed.values()), [])
    lines = [[data, *line] for data, rows in listed.items() for line in rows.lines]
    return csv_text(["data", *header], lines)


def compare_command(
    data: Annotated[
        list[str],
        argument("Data sets; or a store, an Experimenter file or a CSV of scores.", "DATA..."),
    ],
    *,
    schemes: Schemes = None,
    steps: Steps = None,
    number: Annotated[
        int | None,
        option(
            "Which of a store's comparisons, from 1. Default: the latest.", "--study", metavar="N"
        ),
    ] = None,
    splits: Splits,
    scoring: Scoring,
    threshold: Threshold = None,
    stat: Annotated[
        str | None,
        option(
            "per-repeat-t (default), corrected-t (the Experimenter's), paired-t, 5x2cv, mcnemar, "
            "delong, corrected-delong or bayesian.",
            metavar="TEST",
            under=TESTS,
        ),
    ] = None,
    alpha: Annotated[
        float | None, option("The significance level. Default: 0.05.", under=TESTS)
    ] = None,
    rope: Annotated[
        float | None,
        option("For bayesian: differences that do not matter. Default: 0.01, or 1 %.", under=TESTS),
    ] = None,
    across: Annotated[
        str | None, option("Across data sets: wilcoxon or friedman.", metavar="TEST", under=TESTS)
    ] = None,
    post_hoc: Annotated[
        str | None,
        option("After friedman: nemenyi (default) or holm.", metavar="TEST", under=TESTS),
    ] = None,
    lower_is_better: Annotated[
        bool,
        option("For imported scores that are errors or costs.", "--lower-is-better", under=SCORING),
    ] = False,
    layout: Annotated[
        str,
        option(
            "Print csv, markdown or latex in place of the tables.",
            "--format",
            metavar="FORMAT",
            under=OUTPUT,
        ),
    ] = "table",
    exports: Annotated[
        list[Path] | None,
        option(
            "Write a .csv, .md or .tex table, or an .arff for the Experimenter.",
            "--export",
            metavar="FILE",
            under=OUTPUT,
        ),
        a_file(),
    ] = None,
    errors: Annotated[
        bool, option("List the rows that every scheme gets wrong.", "--errors", under=OUTPUT)
    ] = False,
    save_errors: Annotated[
        Path | None,
        option("The same, and save them as CSV.", metavar="FILE", under=OUTPUT),
        a_file("CSV"),
    ] = None,
    keep: Keep = None,
    showing: Showing,
    publishing: Publishing,
    filters: Filters = None,
    reading: Reading,
    asking: Asking,
    java: Java,
) -> int:
    """Compare schemes with the first, on the same splits. Default: 10 x 10-fold.

    Examples:
      classeval compare iris labor -c J48 -c NaiveBayes --repeats 2
      classeval compare labor -c "C4.5: J48" -c "3-NN: IBk -K 3" --measure accuracy --measure auc
      classeval compare scores.csv --stat paired-t
    """
    require(layout in _LAYOUTS, f"--format must be table, csv, markdown or latex, not {layout!r}.")
    require(layout == "table" or not showing.json, "--json and --format cannot be used together.")
    for path in exports or ():
        check_export_path(path)
    question = CompareQuestion(
        stat=stat,
        alpha=alpha,
        rope=rope,
        across=across,
        post_hoc=post_hoc,
        keep=tuple(keep or ()),
        errors=errors or bool(save_errors),
    )

    def show(comparisons: Sequence[Comparison]) -> None:
        showing.show(
            lambda: _content(comparisons),
            lambda: [comparison_document(each) for each in comparisons],
            None if layout == "table" else export_text(comparisons, layout),
        )
        for path in exports or ():
            export(comparisons, path)
        if save_errors:
            write_table(save_errors, _hard_rows_csv(comparisons[0]))
        publishing.write(comparisons)

    if schemes and not holds_results(data[0]):
        require(number is None, "--study chooses among the comparisons of a store.")
        require(
            not lower_is_better,
            "--lower-is-better is for imported scores; a measure knows its own direction.",
        )
        study = Study(
            data=reading.sources(data, filters),
            learners=schemes,
            steps=steps,
            threshold=threshold,
            resampling=splits.splitting(),
            questions=question,
            **scoring.fields(),
        )
        return asking.ask(study, showing, lambda found: show(found.comparisons), resumable=True)
    require(
        len(data) == 1,
        "Name the schemes with -c, such as -c J48 -c IBk; or give one file of results.",
    )
    console.check_overwriting(
        *results_inputs(data[0]), *file_inputs("the cost matrix", scoring.cost)
    )
    results = read_results(data[0], schemes or (), study=number, **reading.settings())
    require(
        not (splits.splitting() or steps or filters or threshold or asking != Asking()),
        "These results exist already, so options to split, filter, decide or run have no effect.",
    )
    # These go by name, so that the results give them their meaning.
    kept = [*results.about.get("imported_scores", ()), *([] if scoring.cost else ["cost"])]
    scores = Study(**scoring.fields())
    names = scores.measures or (["cost"] if scoring.cost else [])
    measures = [name if name in kept else scores.measure(name) for name in names]
    show(
        question.of_results(
            results, measures, positive=scoring.positive, lower_is_better=lower_is_better
        )
    )
    return int(bool(results.failures))
