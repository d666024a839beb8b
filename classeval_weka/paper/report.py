"""`write_report`: any results as one HTML file."""

from pathlib import Path

from classeval_weka.display.writers.report import report_html
from classeval_weka.questions.answers import documents_of
from classeval_weka.study.inputs import inputs_of
from classeval_weka.support.output_files import check_ending, write_text
from classeval_weka.support.overwriting import check_output


def write_report(results: object, path: Path | str) -> None:
    """Write one HTML file that shows a result, or a list of results, and works offline.

    Parameters
    ----------
    results
        Whatever a function such as `evaluate`, `compare` or `verify` returned, the `Findings` of a
        Study, the `Results` of a store, or a list of these.
    path
        The file. It holds the tables, the plots, and the study file that repeats the run.
    """
    documents = documents_of(results)
    check_output(path, "write_report()", inputs_of(results))
    check_ending(path, "HTML")
    write_text(path, report_html(documents))
