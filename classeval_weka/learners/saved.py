"""Loads the models that WEKA or `WekaModel.save` wrote."""

from pathlib import Path

from classeval_weka.bridge import model_files, resolution
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.instances import from_instances, to_instances
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.readers.text import reading, too_large
from classeval_weka.errors import DataError, require
from classeval_weka.learners.weka import WekaModel
from classeval_weka.support import limits
from classeval_weka.support.events import note


def load_model(path: Path | str, *, trust: bool = False, like: Dataset | None = None) -> WekaModel:
    """Load a .model file. `like` gives the schema if the file, like WEKA's oldest, has none."""
    require(
        trust,
        "A .model file is a serialised Java object, and loading one can run code. If you trust "
        f"the source of {path}, pass --trust-model (in Python, trust=True).",
    )
    with reading(path):
        if Path(path).stat().st_size > limits.FILE_BYTES:
            raise too_large(path, limits.FILE_BYTES)
        model, header = model_files.deserialise(Path(path).read_bytes(), str(path))
    if header is not None:
        data = from_instances(header.stringFreeStructure(), Path(path).stem)
        model_files.note_filters(path, data.relation, "" if like is None else like.relation)
    elif like is None:
        raise DataError(f"{path} does not say which attributes its model was trained on.")
    else:
        note(f"{path} has no header, so its attributes are taken to be those of {like.name}.")
        data = like
    return WekaModel(data, resolution.scheme_of(model), Classifier(model, to_instances(data)))
