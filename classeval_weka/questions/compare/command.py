"""What `classeval compare` does beyond the usual: results that exist, and tables to export."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from classeval_weka.display.writers.exports import csv_text, write_table
from classeval_weka.errors import require
from classeval_weka.paper.export import check_export_path, export, export_text
from classeval_weka.questions.compare.question import CompareQuestion
from classeval_weka.questions.compare.result import Comparison
from classeval_weka.questions.compare.stored import compare_stored, holds_results
from classeval_weka.study.command import Call, Command, Existing
from classeval_weka.study.inputs import file_inputs, results_inputs
from classeval_weka.support.headings import OUTPUT, SCORING
from classeval_weka.support.settings import made, setting
from classeval_weka.support.spelling import check_parameter, spell


def _hard_rows_csv(comparison: Comparison) -> str:
    listed = comparison.listed_rows
    header = next((rows.header for rows in listed.values()), [])
    lines = [[data, *line] for data, rows in listed.items() for line in rows.lines]
    return csv_text(["data", *header], lines)


@dataclass(frozen=True, kw_only=True)
class CompareCommand(Command):
    """The command `compare`."""

    data_help = "Data sets; or a store, an Experimenter file or a table of scores."
    several_key = "comparisons"

    study: int | None = setting(
        "Which of a store's comparisons, from 1.", usual="the latest", metavar="N"
    )
    lower_is_better: bool = setting(
        "For imported scores that are errors or costs.", False, group=SCORING
    )
    format: str = setting(
        "What to print.",
        "table",
        choices=("table", "csv", "markdown", "latex"),
        metavar="FORMAT",
        group=OUTPUT,
    )
    export: tuple[str, ...] = setting(
        "Write a .csv, .md or .tex table, or an .arff for the Experimenter.",
        (),
        metavar="FILE",
        group=OUTPUT,
        writes="",
    )
    save_errors: str | None = setting(
        "Save the rows that every scheme gets wrong as CSV.",
        metavar="FILE",
        group=OUTPUT,
        writes="CSV",
    )

    def question_settings(self) -> dict[str, Any]:
        return {"errors": True} if self.save_errors else {}

    def checked(self, call: Call) -> Call:
        if self.format != "table":
            call.require_no_json(self.format)
        for path in self.export:
            check_export_path(path, Comparison)
        return call

    def existing(self, call: Call) -> Existing | None:
        if call.schemes and not holds_results(call.paths[0]):
            check_parameter(
                "study", self.study is None, "chooses among the comparisons of a store."
            )
            imported = "is for imported scores; a measure knows its own direction."
            check_parameter("lower_is_better", not self.lower_is_better, imported)
            return None
        require(
            len(call.paths) == 1,
            f"Name the schemes with {spell('schemes')}, such as {spell('schemes', 'J48')} "
            f"{spell('schemes', 'IBk')}; or give one file of results.",
        )
        cost = file_inputs("the cost matrix", call.shared.get("cost"))
        return Existing([*results_inputs(call.paths[0]), *cost], partial(self._stored, call))

    def _stored(self, call: Call) -> list[Comparison]:
        assert isinstance(call.question, CompareQuestion)
        idle = dict(call.shared)
        measures, positive = idle.pop("measures", ()), idle.pop("positive", None)
        cost, weights = idle.pop("cost", None), idle.pop("mdmf", None)
        splitting = made(call.splitting) if call.splitting else {}
        return compare_stored(
            call.question,
            call.paths[0],
            call.schemes,
            study=self.study,
            measures=measures,
            positive=positive,
            cost=cost,
            mdmf=made(weights) if weights else {},
            lower_is_better=self.lower_is_better,
            reading=call.reading,
            idle=idle | splitting | dict(call.run_options) | dict(call.of_sources),
        )

    def text(self, answers: Sequence[Comparison], call: Call) -> str | None:
        return None if self.format == "table" else export_text(answers, self.format)

    def write(self, answers: Sequence[Comparison], call: Call) -> None:
        for path in self.export:
            export(answers, path)
        if self.save_errors:
            write_table(self.save_errors, _hard_rows_csv(answers[0]))
