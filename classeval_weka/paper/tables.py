"""The tables that a paper needs beside each result's: data, learners and files."""

from statistics import mode

from classeval_weka.display.document import Table
from classeval_weka.display.paper_parts import (
    Entrant,
)
from classeval_weka.paper.runs import Runs

_COUNTS = ("rows", "attributes", "numeric", "nominal", "classes", "missing")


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
