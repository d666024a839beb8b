"""The Run form's test options: the ways to split the data, each with its few settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from classeval_weka.study.question import Question
from classeval_weka.study.splitting import Splitting
from classeval_weka.web.controls import Control
from classeval_weka.web.fields import controls_of


@dataclass(frozen=True)
class Mode:
    """One of the test options, as the Explorer calls them."""

    title: str
    fields: tuple[str, ...] = ()
    usual: Mapping[str, Any] = field(default_factory=dict)
    """The settings that choose this option, unless its fields say otherwise."""
    needs: str | None = None
    """The field that must be filled in."""

    @property
    def controls(self) -> list[Control]:
        """The controls under the option. Its title says enough, so only a choice keeps its hint."""
        return [
            replace(
                control,
                hint=control.hint if control.among else "",
                usual=str(self.usual.get(control.name, control.usual)),
            )
            for control in controls_of(Splitting, self.fields)
        ]


MODES = {
    "cv": Mode("Cross-validation", ("cv", "repeats", "seed")),
    "split": Mode(
        "Percentage split", ("split", "repeats", "seed", "preserve_order"), {"split": 66}
    ),
    "train": Mode("Use training set", (), {"train": True}),
    "test": Mode("Supplied test set", ("test",), needs="test"),
    "holdout": Mode("Stratified hold-out", ("holdout", "repeats", "seed"), {"holdout": 66}),
    "loo": Mode("Leave one out", (), {"loo": True}),
    "bootstrap": Mode("Bootstrap", ("bootstrap", "seed"), {"bootstrap": 100}),
    "group": Mode("Grouped folds", ("group", "cv", "repeats", "seed"), needs="group"),
    "time": Mode("In time order", ("time", "cv"), {"time_ordered": True}),
}
_IN_TURN = {"stream": Mode("Test each row, then learn it", ("repeats", "seed"))}
_UNTRAINED = {
    "given": Mode("All rows; in ten folds to recalibrate or pick a threshold", ("group",))
}


def modes_for(question: Question, *, judges_a_column: bool) -> dict[str, Mode]:
    """The test options that a question uses, the usual one first."""
    if judges_a_column:
        return _UNTRAINED
    return _IN_TURN if question.takes_rows_in_turn else MODES
