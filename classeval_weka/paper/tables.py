"""The tables that a paper needs beside each measure's: data, learners, files, and an overview."""

from collections.abc import Sequence
from statistics import mode

from classeval_weka.display.document import Place, Table
from classeval_weka.paper.runs import Entrant, Runs
from classeval_weka.questions.compare.result import Comparison
from classeval_weka.questions.compare.tables import MEAN, MEAN_RANK, score_table

_COUNTS = ("rows", "attributes", "numeric", "nominal", "classes", "missing")
_ABBREVIATIONS = ("auc", "ece", "mae", "mcc", "mdmf", "npv", "ppv", "prc", "rae", "rmse", "rrse")


def in_prose(measure: str) -> str:
    """A measure's title as a paper spells it: AUC for auc, balanced accuracy in two words.

    >>> [in_prose(name) for name in ("auc", "balanced_accuracy", "f_measure")]
    ['AUC', 'balanced accuracy', 'F-measure']
    """
    name, blank, rest = measure.partition(" ")
    words = [word.upper() if word in _ABBREVIATIONS else word for word in name.split("_")]
    return " ".join(words).replace("f measure", "F-measure") + blank + rest


def as_heading(measure: str) -> str:
    """`in_prose`, with a capital."""
    text = in_prose(measure)
    return text[:1].upper() + text[1:]


def data_table(runs: Runs) -> Table:
    """The data sets as the learners got them. It has no rows if the results do not say."""
    rows = []
    for data in runs.data:
        counts = {name: f"{getattr(data, name):,}" for name in _COUNTS}
        if not data.classes:
            counts["classes"] = "numeric"
        rows.append([data.name, *counts.values(), data.class_name])
    header = ["Data", *(name.capitalize() for name in _COUNTS), "Class"]
    caption = "Attributes do not count the class. Missing is the number of unknown values."
    return Table("The data sets", header, rows, (0, len(header) - 1), caption)


def _settings(entrant: Entrant) -> str:
    if not entrant.winners:
        return entrant.scheme
    classes = " or ".join(scheme.partition(" ")[0] for scheme in entrant.schemes)
    # A tuned learner's name ends in a digest, which tells a reader nothing.
    text = f"{classes}: {entrant.scheme.partition(' #')[0]}"
    ranges = [
        f"{name} = {', '.join(map(str, values)) if isinstance(values, list) else values}"
        for name, values in entrant.grid.items()
    ]
    if ranges:
        text += f", over {'; '.join(ranges)}"
    if entrant.is_tuned:
        text += f". Most often chosen: {mode(entrant.winners)}"
    return text


def learner_table(runs: Runs) -> Table:
    """Each name with all its options. It has no rows if names are all that is known."""
    rows = [[entrant.label, _settings(entrant)] for entrant in runs.entrants]
    has_settings = any(label != settings for label, settings in rows)
    return Table("The learners", ["Name", "Scheme"], rows if has_settings else [], (0, 1))


def file_table(runs: Runs) -> Table:
    """Each input file with its checksum."""
    rows = [[file.path, file.sha256] for file in runs.inputs]
    return Table("The input files", ["File", "SHA-256"], rows, (0, 1))


def overview_table(comparisons: Sequence[Comparison]) -> Table:
    """All measures of one set of learners: their means and ranks, or the one data set's scores."""
    rows: list[list[str]] = []
    best: set[Place] = set()
    marks: dict[Place, str] = {}
    deviations: dict[Place, str] = {}
    names = list(comparisons[0].table)
    for comparison in comparisons:
        table = score_table(comparison)
        title = as_heading(table.title)
        title += "" if comparison.measure.higher_is_better else ", lower is better"
        wanted = {0: title} if len(names) == 1 else {}
        for row in range(table.first_summary, len(table.rows)):
            if table.rows[row][0] in (MEAN, MEAN_RANK):
                wanted[row] = f"{title}: {table.rows[row][0].lower()}"
        for row, name in wanted.items():
            best |= {(len(rows), column) for r, column in table.best if r == row}
            for ours, theirs in ((marks, table.marks), (deviations, table.deviations)):
                ours.update({(len(rows), c): text for (r, c), text in theirs.items() if r == row})
            rows.append([name, *table.rows[row][1:]])
    if len(names) == 1:
        caption = f"On {names[0]}. Deviations and marks are as in each measure's own table."
    else:
        caption = "Over the data sets on which every scheme has a score. Rank 1 is best."
    header = ["Measure", *comparisons[0].labels]
    return Table(
        "All measures", header, rows, caption=caption, best=best, marks=marks, deviations=deviations
    )
