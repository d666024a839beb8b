"""The Document of `inspect`."""

from classeval_weka.data.inspection import Inspection
from classeval_weka.display.document import (
    Document,
    Table,
    plural,
)
from classeval_weka.support.rounding import fixed, trimmed


def inspection_document(inspection: Inspection) -> Document:
    """The attributes, the balance of the classes, and what was assumed."""
    found = inspection.to_dict()
    sparse = ", sparse" if found["sparse"] else ""
    document = Document(
        f"{found['data']}: {plural(found['rows'], 'row')}, "
        f"{plural(len(found['attributes']), 'attribute')} and the class{sparse}"
    )
    document.subtitle = [
        f"Relation: {found['relation']}",
        f"Content fingerprint: {found['fingerprint']}",
    ]
    entries = sorted(
        [*found["attributes"], found["class_attribute"]], key=lambda entry: entry["index"]
    )
    rows = [
        [
            str(e["index"]),
            e["name"],
            e["type"] + " (class)" * (e["name"] == found["class"]),
            str(e["missing"]),
            str(e["distinct"]),
            e["values"],
        ]
        for e in entries[:200]
    ]
    more = f"{len(entries) - 200:,} more are listed by --json." if len(entries) > 200 else ""
    document.blocks.append(
        Table(
            "Attributes",
            ["", "Name", "Type", "Missing", "Distinct", "Values"],
            rows,
            (1, 2, 5),
            more,
        )
    )
    if counts := found["class_counts"]:
        total = sum(counts.values()) or 1
        balance = [
            [name, trimmed(n), f"{fixed(100 * n / total, 1)} %"] for name, n in counts.items()
        ]
        document.blocks.append(
            Table(f"Class {found['class']}", ["Label", "Rows", "Share"], balance)
        )
    document.blocks.append(
        f"{plural(found['missing'], 'missing value')}; "
        f"{plural(found['duplicates'], 'duplicate row')}."
    )
    for title, key in (("Assumed", "notes"), ("Warnings", "warnings")):
        if found[key]:
            document.blocks.append(Table(title, [""], [[text] for text in found[key]]))
    return document
