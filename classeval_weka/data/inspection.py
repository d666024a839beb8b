"""What `inspect` tells of a data set."""

from typing import Any

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.java_dates import format_date
from classeval_weka.data.review import count_duplicates, review
from classeval_weka.errors import listing


def _describe(data: Dataset, index: int) -> dict[str, Any]:
    attribute, column = data.attributes[index], data.column(index)
    distinct = np.unique(column[~np.isnan(column)])
    if not attribute.is_number:
        values = listing(attribute.labels, 6)
    else:
        ends = distinct[[0, -1]].tolist() if len(distinct) else []
        is_date = attribute.type == "date"
        values = " to ".join(
            format_date(v, attribute.date_format) if is_date else f"{v:g}" for v in ends
        )
    return {
        "index": index + 1,
        "name": attribute.name,
        "type": attribute.type,
        "labels": list(attribute.labels) if attribute.type == "nominal" else None,
        "missing": int(np.isnan(column).sum()),
        "distinct": len(distinct),
        "values": values,
    }


def inspection(data: Dataset) -> dict[str, Any]:
    described = [_describe(data, index) for index in range(len(data.attributes))]
    missing = sum(entry["missing"] for entry in described)
    counts = {label: float(data.weights[data.y == c].sum()) for c, label in enumerate(data.labels)}
    return {
        "data": data.name,
        "relation": data.relation,
        "fingerprint": data.fingerprint,
        "rows": len(data),
        "sparse": data.is_sparse,
        "class": data.class_attribute.name,
        "labels": list(data.labels) or None,
        "class_counts": counts or None,
        "class_attribute": described.pop(data.class_index),
        "attributes": described,
        "missing": missing,
        "duplicates": count_duplicates(data),
        "notes": list(data.notes),
        "warnings": review(data),
    }
