"""Questions about the model file of a finished run."""

from pathlib import Path

from classeval_weka.bridge.filters import filter_names
from classeval_weka.learners.saved import load_model


def lacks_its_filters(path: Path) -> bool:
    """Whether the model learned from changed columns, and cannot change those of new rows."""
    model = load_model(path, trust=True)
    return not model.filters and any(".attribute." in name for name in filter_names(model.relation))
