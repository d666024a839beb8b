"""An attribute selection in the layout of the Explorer's Select attributes tab."""

import math

from classeval_weka.bridge.evaluation_text import number_text, sorted_places
from classeval_weka.errors import require
from classeval_weka.questions.attributes.selection import AttributeSelection


def _scheme_line(name: str, scheme: str) -> str:
    return f"{name:<14}{scheme}{'' if ' ' in scheme else ' '}"


def _run_information(selection: AttributeSelection) -> str:
    about, names = selection.record, selection.names
    mode = "evaluate on all training data"
    if selection.folds:
        mode = f"{selection.splits}-fold cross-validation"
    lines = [
        "=== Run information ===",
        "",
        _scheme_line("Evaluator:", selection.evaluator),
        _scheme_line("Search:", selection.search),
        f"Relation:     {about.relation}",
        f"Instances:    {about.rows}",
        f"Attributes:   {len(names)}",
        *(" " * 14 + n for n in (names if len(names) < 100 else ["[list of attributes omitted]"])),
        f"Evaluation mode:    {mode}",
    ]
    return "\n".join(lines) + "\n\n"


def _ranks(selection: AttributeSelection, width: int) -> list[str]:
    by_name = {entry.attribute: entry for entry in selection.folds if entry.rank > 0}
    names = selection.names
    lines = ["average merit      average rank  attribute"]
    # The class takes part in WEKA's sort, and so has a say in the order of ties.
    for place in sorted_places([by_name[n].rank if n in by_name else 0.0 for n in names]):
        if entry := by_name.get(names[place]):
            merit = f"{number_text(entry.merit, 6, 3)} +-{number_text(entry.merit_sd, 6, 3)}"
            rank = f"{number_text(entry.rank, width + 2, 1)} +-{number_text(entry.rank_sd, 5, 2)}"
            lines.append(f"{merit}   {rank}  {number_text(place + 1, width, 0)} {entry.attribute}")
    return lines


def _counts(selection: AttributeSelection, width: int) -> list[str]:
    numbers = {name: number for number, name in enumerate(selection.names, 1)}
    lines, splits = ["number of folds (%)  attribute"], selection.splits
    for entry in selection.folds:
        count = number_text(entry.selected_in, 12, 0)
        percent = number_text(entry.selected_in / splits * 100, 3, 0)
        number = number_text(numbers[entry.attribute], width, 0)
        lines.append(f"{count}({percent} %)  {number} {entry.attribute}")
    return lines


def folds_text(selection: AttributeSelection) -> str:
    """WEKA's table of a cross-validated selection."""
    about, trial = selection.record, selection.resampled
    require(
        trial is not None and about.has_wekas_folds,
        "The Select attributes tab has a layout only for all rows, or for one cross-validation.",
        parameter="resampling",
    )
    assert trial
    design = f"{selection.splits} fold cross-validation"
    if about.is_stratified:
        design += " (stratified),"
    width = int(math.log(len(selection.names)) + 1)
    table = _ranks(selection, width) if selection.is_ranked_in_folds else _counts(selection, width)
    heading = f"\n\n=== Attribute selection {design} seed: {trial.seed} ===\n\n"
    return heading + "".join(f"{line}\n" for line in table)


def selection_text(selection: AttributeSelection) -> str:
    """The buffer that the Explorer would print."""
    body = folds_text(selection) if selection.folds else selection.text
    return f"{_run_information(selection)}{body}\n"
