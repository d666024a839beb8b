"""The Documents of the theoretical methods."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from classeval_weka.display.document import (
    Document,
    Panel,
    Table,
    joined,
    software_line,
)
from classeval_weka.questions.theory import plots
from classeval_weka.support.arrays import are_tied
from classeval_weka.support.rounding import fixed, trimmed

if TYPE_CHECKING:
    from classeval_weka.questions.theory.mdl import DescriptionLengths
    from classeval_weka.questions.theory.risk import RiskBounds


def _choice(found: RiskBounds) -> str:
    chosen = found.chosen
    if chosen is None:
        return "Every bound is infinite, so structural risk minimisation has no choice."
    names = [bound.label for bound in found.bounds if are_tied(bound.bound, chosen.bound)]
    verdict = "picks" if len(names) == 1 else "finds a tie between"
    caveat = ", though even that is vacuous" if chosen.vacuous else ""
    return (
        f"Structural risk minimisation {verdict} {joined(names)}, with the bound "
        f"{fixed(chosen.bound)}{caveat}."
    )


def bounds_document(found: RiskBounds) -> Document:
    """The bounds; and of a nested family, the model with the lowest."""
    nested = found.is_nested
    document = Document(
        f"{'Structural risk minimisation' if nested else 'VC bounds'} on {found.data}"
    )
    document.subtitle = [
        f"{found.rows} rows; each bound holds with probability {1 - found.delta:g}"
    ]
    document.subtitle += software_line(found.weka_version, found.shortcuts)
    rows = [
        [
            b.label,
            fixed(b.training_error),
            trimmed(b.vc_dimension),
            fixed(b.confidence),
            fixed(b.bound),
            "vacuous" if b.vacuous else "",
            f"{b.basis}: {b.reason}",
        ]
        for b in found.bounds
    ]
    caption = (
        "A vacuous bound is 1 or more, and says nothing. Only an exact dimension makes a bound a "
        "guarantee."
    )
    header = [
        "Scheme",
        "Training error",
        "VC dimension",
        "Confidence",
        "Bound",
        "",
        "The dimension is",
    ]
    document.blocks.append(Table("Bounds on the true error", header, rows, (0, 5, 6), caption))
    if nested:
        document.conclusion = [_choice(found)]
    document.panels = [Panel("structural risk", partial(plots.risk_bounds, found))]
    return document


def lengths_document(lengths: DescriptionLengths) -> Document:
    """The two parts of each code, and which code is the shortest."""
    rows = [
        [
            e.label,
            fixed(e.model_bits, 1),
            str(e.exceptions),
            fixed(e.exception_bits, 1),
            fixed(e.total_bits, 1),
        ]
        for e in lengths
    ]
    table = Table(
        "Two-part code",
        ["Scheme", "Model bits", "Exceptions", "Exception bits", "Total bits"],
        rows,
    )
    fewest = min(entry.total_bits for entry in lengths)
    names = [entry.label for entry in lengths if are_tied(entry.total_bits, fewest)]
    verdict = "describes the classes in" if len(names) == 1 else "tie for"
    conclusion = [f"{joined(names)} {verdict} the fewest bits."] if len(lengths) > 1 else []
    return Document(f"Description lengths on {lengths.data}", conclusion=conclusion, blocks=[table])
