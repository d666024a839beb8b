"""The Documents of `curve` and of the theoretical methods."""

from collections.abc import Sequence
from functools import partial

from classeval_weka.analysis.theory.mdl import DescriptionLength
from classeval_weka.analysis.theory.risk import RiskBounds
from classeval_weka.display.document import (
    Document,
    Panel,
    Table,
    software_line,
)
from classeval_weka.display.plots import score_plots
from classeval_weka.support.rounding import fixed, trimmed


def bounds_document(found: RiskBounds, *, nested: bool = False) -> Document:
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
            "vacuous" * b.vacuous,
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
    if nested and (chosen := found.chosen):
        caveat = ", though even that is vacuous" * chosen.vacuous
        document.conclusion = [
            f"Structural risk minimisation picks {chosen.label}, with the bound "
            f"{fixed(chosen.bound)}{caveat}."
        ]
    elif nested:
        document.conclusion = [
            "Every bound is infinite, so structural risk minimisation has no choice."
        ]
    document.panels = [Panel("structural risk", partial(score_plots.risk_bounds, found))]
    return document


def mdl_document(data: str, lengths: Sequence[DescriptionLength]) -> Document:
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
    title = f"Description lengths on {data}" if data else "Description lengths"
    best = min(lengths, key=lambda entry: entry.total_bits)
    conclusion = [f"{best.label} describes the classes in the fewest bits."] * (len(lengths) > 1)
    return Document(title, conclusion=conclusion, blocks=[table])


def lengths_document(lengths: Sequence[DescriptionLength]) -> Document:
    """What `description_lengths` returns, which does not name its data."""
    return mdl_document("", lengths)
