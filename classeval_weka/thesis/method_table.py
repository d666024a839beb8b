"""Every evaluation method that the package implements, as each declares itself."""

from dataclasses import asdict, dataclass
from typing import Any

from classeval_weka.bridge.settings import declared_version
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document, Table
from classeval_weka.measures import by_name, intervals, ranking
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.measure_function import components
from classeval_weka.questions.curve import result as curves
from classeval_weka.questions.theory import bounds, mdl
from classeval_weka.resampling import bootstrap, cross_validation, holdout
from classeval_weka.shortcuts import equivalence
from classeval_weka.shortcuts.selection import SHORTCUTS
from classeval_weka.support.declaration import Method
from classeval_weka.support.plain_data import strict
from classeval_weka.support.spelling import spell

METHODS = (
    intervals.SAMPLE_ERROR,
    cross_validation.METHOD,
    bootstrap.METHOD,
    components.METHOD,
    bounds.SRM,
    bounds.VC_BOUND,
    ranking.ROC,
    ranking.AUC,
    mdl.METHOD,
    holdout.METHOD,
    ranking.LIFT,
    curves.METHOD,
    bounds.PAC,
)
_KEY = (
    "Type: T tests on the training data, E on held-out data. Target: A algorithms, C classifiers, "
    "_n only those of one family. Metric: A accuracy, C complexity, M cost, S similarity."
)
_DETAILS = ("formula", "range", "undefined", "source")


@dataclass(frozen=True)
class MethodTable(Answer):
    """The evaluation `methods` and `measures` on offer, and what each of the `shortcuts` covers."""

    methods: tuple[Method, ...]
    measures: tuple[Measure, ...]
    shortcuts: dict[str, str]
    weka_version: str

    def to_dict(self) -> dict[str, Any]:
        """What the command prints as JSON. An unbounded end of a range is None."""
        keys = ("name", "higher_is_better", "needs", *_DETAILS)
        return {
            "methods": [asdict(method) for method in self.methods],
            "measures": [{key: strict(getattr(m, key)) for key in keys} for m in self.measures],
            "shortcuts": self.shortcuts,
            "weka_version": self.weka_version,
        }

    def document(self, *, details: bool = False) -> Document:
        """The two tables. `details` adds each entry's formula, undefined cases and source."""
        document = Document("Evaluation methods, as in the thesis's Table 2.2")
        document.blocks = [_methods_table(self.methods), _measures_table(self.measures)]
        if details:
            document.blocks += [*map(_details, self.methods), *map(_details, self.measures)]
        else:
            more = f"{spell('details', True)} adds each formula, undefined case and source."
            document.conclusion.append(more)
        return document


def _methods_table(listed: tuple[Method, ...]) -> Table:
    rows = [[f"{m.name} ({m.abbreviation})", m.type, m.target, m.metric, m.usage] for m in listed]
    return Table("Methods", ["Method", "Type", "Target", "Metric", "Command"], rows, range(5), _KEY)


def _measures_table(listed: tuple[Measure, ...]) -> Table:
    rows = [
        [
            m.name,
            "higher" if m.higher_is_better else "lower",
            "{:g} to {:g}".format(*m.range),
            m.needs,
        ]
        for m in listed
    ]
    header, caption = (
        ["Name", "Better", "Range", "Needs"],
        "recall:LABEL and its kin score one label.",
    )
    return Table(f"Measures, for {spell('measure')}", header, rows, range(4), caption)


def _details(entry: Method | Measure) -> Table:
    values = {key: getattr(entry, key) for key in _DETAILS}
    rows = [[key, value] for key, value in values.items() if isinstance(value, str)]
    return Table(entry.name, ["", ""], rows, (0, 1))


def methods() -> MethodTable:
    """List the evaluation methods, the measures and the shortcuts. This starts no Java.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> cw.methods().methods[0].abbreviation
    'SE'
    """
    measures = tuple(
        by_name.measure(name, matrix=[[0]]) if name == "cost" else by_name.measure(name)
        for name in by_name.NAMES
    )
    shortcuts = {shortcut.name: shortcut.covers for shortcut in SHORTCUTS}
    shortcuts[equivalence.NAME] = equivalence.COVERS
    return MethodTable(METHODS, measures, shortcuts, declared_version())
