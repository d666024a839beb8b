"""What `classeval evaluate` does beyond the usual: the Explorer's buffer, predictions, a model."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from classeval_weka.errors import require
from classeval_weka.learners.weka import WekaModel
from classeval_weka.questions.evaluate.question import EvaluateQuestion
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.study.command import Call, Command
from classeval_weka.support.events import note
from classeval_weka.support.headings import OUTPUT
from classeval_weka.support.plain_data import strict
from classeval_weka.support.settings import setting
from classeval_weka.support.spelling import check_parameter, spell, spell_command
from classeval_weka.tuning.measure_based.text import is_measure_based

_LOGISTIC = re.compile(r"(^|-W )weka\.classifiers\.functions\.Logistic\b")


@dataclass(frozen=True, kw_only=True)
class EvaluateCommand(Command):
    """The command `evaluate`."""

    format: str = setting(
        "weka prints the Explorer's buffer.",
        "summary",
        choices=("summary", "weka"),
        metavar="LAYOUT",
        group=OUTPUT,
    )
    entropy: bool = setting("Add the entropy measures to that buffer.", False, group=OUTPUT)
    predictions: str | None = setting(
        "Save the predictions as CSV.", metavar="FILE", group=OUTPUT, writes="CSV"
    )
    save_model: str | None = setting(
        "Save the model of all rows for the Explorer.",
        metavar="FILE",
        group=OUTPUT,
        writes="a model",
    )

    def checked(self, call: Call) -> Call:
        assert isinstance(call.question, EvaluateQuestion)
        is_column = call.question.probability is not None
        require(
            is_column or len(call.schemes) + ("model" in call.shared) == 1,
            f"Name one scheme with {spell('schemes')}, such as {spell('schemes', 'J48')}, or one "
            f"{spell('model')}, or a column with {spell('probability')}. "
            f"{spell_command('compare')} takes several.",
        )
        no_model = f"needs a model of WEKA's, and {spell('probability')} has none."
        check_parameter("save_model", not (is_column and self.save_model), no_model)
        check_parameter("format", not (is_column and self.format == "weka"), f"weka {no_model}")
        if self.format == "weka":
            call.require_no_json("weka")
        check_parameter(
            "entropy",
            self.format == "weka" or not self.entropy,
            f"goes with {spell('format', 'weka')}; otherwise use "
            f"{spell('measures', 'information_score')}.",
        )
        lists_rows = bool(self.predictions) or call.question.errors
        with_rows = f"goes with {spell('predictions')} or {spell('errors')}."
        check_parameter("keep", lists_rows or not call.question.keep, with_rows)
        require(
            not self.save_model or not any(map(is_measure_based, call.study().learners)),
            "A .model file holds WEKA's classifiers only. Pickle a MeasureBased model from Python.",
        )
        return call

    def is_resumable(self, call: Call) -> bool:
        return False

    def content(self, answer: Evaluation) -> dict[str, Any]:
        """The figures, and a Logistic's odds ratios, for which the model of all rows is trained."""
        schemes = [chosen.get("scheme", answer.trial.scheme) for chosen in answer.trial.chosen]
        if not any(map(_LOGISTIC.search, schemes)):
            return answer.to_dict()
        from classeval_weka.analysis.odds_ratios import odds_ratios_of

        found = odds_ratios_of(answer.model, answer.positive)
        return answer.to_dict() | {"odds_ratios": found and strict(asdict(found))}

    def text(self, answers: Sequence[Evaluation], call: Call) -> str | None:
        if self.format != "weka":
            return None
        from classeval_weka.weka_gui.explorer_text import explorer_text

        if answers[0].decision:
            shown = spell("format", "summary")
            note(f"The Explorer's buffer takes no threshold; {shown} shows the decisions.")
        text, training = explorer_text(answers[0], entropy=self.entropy), answers[0].model.training
        if training and training.odds_ratios:
            note(
                "WEKA's odds ratios are those of each label against the last. "
                f"{spell_command('show')} gives those of the positive class, with intervals."
            )
        return text

    def write(self, answers: Sequence[Evaluation], call: Call) -> None:
        (found,) = answers
        if self.predictions:
            from classeval_weka.display.writers.exports import csv_text, write_table

            write_table(self.predictions, csv_text(*found.prediction_rows()))
        if self.save_model:
            assert isinstance(found.model, WekaModel)
            found.model.save(self.save_model)
