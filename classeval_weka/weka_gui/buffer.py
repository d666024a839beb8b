"""A result buffer as a value. Figures stay text, exactly as precise as they were printed."""

import math
from dataclasses import dataclass, field

WEIGHTED = "Weighted Avg."


def number(text: str | None) -> float:
    """The value of a figure, or NaN if it has none."""
    try:
        return float(text or "nan")
    except ValueError:
        return math.nan


@dataclass(frozen=True)
class Figures:
    """One evaluation. Decimal commas have become points, and an undefined figure is "?"."""

    summary: dict[str, str] = field(default_factory=dict)
    per_class: list[tuple[str, dict[str, str]]] = field(default_factory=list)
    """A label, or WEIGHTED, and its columns by name."""
    confusion: list[tuple[str, list[str]]] = field(default_factory=list)

    @property
    def labels(self) -> list[str]:
        rows = self.confusion or self.per_class
        return [label for label, _ in rows if label != WEIGHTED]

    @property
    def is_regression(self) -> bool:
        return "Correlation coefficient" in self.summary

    @property
    def rows_tested(self) -> float:
        """The number of rows tested, those without a class too. NaN if the text does not say."""
        if "Total Number of Instances" not in self.summary:
            cells = [number(cell) for _, row in self.confusion for cell in row]
            return sum(cells) if cells else math.nan
        ignored = self.summary.get("Ignored Class Unknown Instances", "0")
        return number(self.summary["Total Number of Instances"]) + number(ignored)

    def has_column(self, name: str) -> bool:
        """Whether the table by class has it."""
        return any(name in columns for _, columns in self.per_class)

    def named(self) -> dict[str, str]:
        """Every figure under a name that says where it stands."""
        found = dict(self.summary)
        for label, columns in self.per_class:
            found |= {f"{column} of {label}": value for column, value in columns.items()}
        labels = [label for label, _ in self.confusion]
        for actual, row in self.confusion:
            for place, value in enumerate(row):
                predicted = labels[place] if place < len(labels) else f"column {place + 1}"
                found[f"Confusion matrix: {actual} classified as {predicted}"] = value
        return found


@dataclass(frozen=True, kw_only=True)
class Buffer:
    """One classifier's run. Whatever the text does not say is None or empty."""

    figures: Figures
    scheme: str | None = None
    relation: str | None = None
    instances: int | None = None
    attribute_count: int | None = None
    attributes: tuple[str, ...] = ()
    mode: str | None = None
    """The test mode: cv, split, train or test."""
    other_mode: str | None = None
    """A test mode that classeval has and WEKA lacks, such as grouped folds, as it was printed."""
    folds: int | None = None
    percent: float | None = None
    cost: tuple[tuple[float, ...], ...] = ()
    model: tuple[str, ...] = ()
    options: str | None = None
    """The command line's "Options:" line; its output never names the scheme."""
    on_training: Figures | None = None
    """The command line's "Error on training data", where other figures follow it."""
    is_reevaluation: bool = False
    """Whether the figures are from "Re-evaluate model on current test set".

    All else is then that of the run above.
    """
    test_relation: str | None = None
    """The relation name of the test set, which only a re-evaluation prints."""
    is_chosen: bool = False
    """Whether the scheme is the one that Auto-WEKA chose, with only the options that it set."""
