"""Loads the models that WEKA or `WekaModel.save` wrote."""

from dataclasses import asdict
from pathlib import Path

from classeval_weka.bridge import model_files
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.readers.text import reading, too_large
from classeval_weka.errors import require
from classeval_weka.learners.cutoff import Cutoff
from classeval_weka.learners.weka import WekaModel
from classeval_weka.support import limits
from classeval_weka.support.spelling import spell


def load_model(path: Path | str, *, trust: bool = False, like: Dataset | None = None) -> WekaModel:
    """Load a .model file. `like` gives the schema if the file, like WEKA's oldest, has none."""
    require(
        trust,
        "A .model file is a serialised Java object, and loading one can run code. If you trust "
        f"the source of {path}, pass {spell('trust', True)}.",
        parameter="trust",
    )
    with reading(path):
        if Path(path).stat().st_size > limits.FILE_BYTES:
            raise too_large(path, limits.FILE_BYTES)
        content = Path(path).read_bytes()
    data, scheme, classifier = model_files.read(content, path, like)
    model = WekaModel(data, scheme, classifier)
    if cutoff := Cutoff.marked_in(data.relation, data.labels):
        model.chosen = model.chosen | asdict(cutoff)
    return model
