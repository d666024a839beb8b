"""What `classeval curve` does beyond the usual: it shows a stored curve again."""

from dataclasses import dataclass

from classeval_weka.errors import require
from classeval_weka.questions.curve.question import CurveQuestion
from classeval_weka.study.command import Call, Command, Existing
from classeval_weka.study.stored import is_store, read_curve, reopen
from classeval_weka.support.overwriting import store_inputs
from classeval_weka.support.settings import setting
from classeval_weka.support.spelling import check_parameter, spell


@dataclass(frozen=True, kw_only=True)
class CurveCommand(Command):
    """The command `curve`."""

    data_help = "A data file or a bundled set; or a store that holds a curve."

    study: int | None = setting(
        "Which of a store's curves, from 1.", usual="the latest", metavar="N"
    )

    def existing(self, call: Call) -> Existing | None:
        (path,) = call.paths
        if not is_store(path):
            check_parameter("study", self.study is None, "chooses among the curves of a store.")
            return None
        asks = call.schemes or call.shared or call.splitting or "filters" in call.of_sources
        require(
            not (asks or call.run_options) and call.question == CurveQuestion(),
            "A stored curve is shown as it ran. To change it, name the data, and the store with "
            f"{spell('store')}.",
        )
        return Existing(store_inputs(path), lambda: reopen(read_curve(path, self.study)))
