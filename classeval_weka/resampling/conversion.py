"""Whatever a user passes for a resampling becomes a Resampling."""

from numbers import Integral
from typing import TypeAlias

from classeval_weka.errors import UsageError, shorten
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.resampling.scikit import SklearnSplits, Splitter

ResamplingSource: TypeAlias = Resampling | int | Splitter | None


def as_resampling(source: ResamplingSource, default: Resampling | None = None) -> Resampling:
    """The Resampling that a source stands for.

    A number is that many folds. None is `default`, or else 10-fold cross-validation.
    """
    if source is None:
        return default or CrossValidation()
    if isinstance(source, Resampling):
        return source
    if isinstance(source, type) and (issubclass(source, Resampling) or hasattr(source, "split")):
        name = source.__name__
        raise UsageError(
            f"{name} is a class; the resampling is what calling it gives: {name}(...).",
            parameter="resampling",
        )
    if isinstance(source, Integral) and not isinstance(source, bool):
        return CrossValidation(int(source))
    if isinstance(source, Splitter):
        return SklearnSplits(source)
    raise UsageError(
        "A resampling is a number of folds, a Resampling such as CrossValidation(10) or "
        f"PercentageSplit(66), or a scikit-learn splitter; not {shorten(repr(source))}.",
        parameter="resampling",
    )
