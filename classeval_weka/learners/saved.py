"""Loads the models that WEKA or `WekaModel.save` wrote."""

from __future__ import annotations

import os
from dataclasses import asdict
from pathlib import Path

from classeval_weka.bridge import model_files
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import DataSource, as_dataset, load
from classeval_weka.data.readers.text import reading, too_large
from classeval_weka.errors import require
from classeval_weka.learners.calibrated import with_saved_recalibration
from classeval_weka.learners.cutoff import Cutoff
from classeval_weka.learners.filtered import FilteredWekaModel
from classeval_weka.learners.weka import WekaModel
from classeval_weka.support import limits
from classeval_weka.support.spelling import spell


def load_model(
    path: Path | str, *, trust: bool = False, like: DataSource | None = None
) -> WekaModel:
    """Load a .model file. `like` is its training data, for a file that does not say its schema."""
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
    saved = model_files.read(content, path, None if like is None else _training_data(like))
    model = with_saved_recalibration(WekaModel(saved.header, saved.scheme, saved.classifier))
    if saved.filters:
        model = FilteredWekaModel(saved.filters, model)
    if saved.appendix:
        from classeval_weka.learners.training import Training

        model.training = Training.from_bytes(saved.appendix, path)
    if cutoff := Cutoff.marked_in(saved.relation, model.labels):
        model.chosen = model.chosen | asdict(cutoff)
    return model


def _training_data(like: DataSource) -> Dataset:
    """A model's training data.

    A file is read as the GUI reads it, since the model was trained on that.
    """
    return load(like, reader="weka") if isinstance(like, str | os.PathLike) else as_dataset(like)
