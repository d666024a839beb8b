"""Any WEKA classifier as a scikit-learn estimator."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Self

import numpy as np

from classeval_weka.bridge.parameters import with_parameters
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.readers.frames import label_text
from classeval_weka.errors import DataError, missing_extra
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.support.arrays import Floats, floats

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_array, check_is_fitted, validate_data
except ImportError:
    raise missing_extra("WekaClassifier", "sklearn") from None


def _categories(frame: Any) -> dict[int, list[Any]]:
    """The values of each column of a data frame that does not hold numbers."""
    import pandas as pd

    found = {}
    for index in range(frame.shape[1]) if isinstance(frame, pd.DataFrame) else ():
        column = frame.iloc[:, index].infer_objects()
        if isinstance(column.dtype, pd.CategoricalDtype):
            found[index] = list(column.cat.categories)
        elif column.dtype.kind in "Ob":
            found[index] = list(column.dropna().unique())
    return found


class WekaClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`options` overrides single options of the scheme, such as {"C": 0.1} or {"K.G": 0.5}.

    Categorical, text and boolean columns of a data frame are nominal attributes. NaN, and a
    category that training did not have, are missing values.
    """

    def __init__(self, scheme: str = "J48", options: dict[str, Any] | None = None) -> None:
        self.scheme = scheme
        self.options = options

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _coded(self, X: Any) -> Any:
        if not self.categories_:
            return X
        import pandas as pd

        frame = pd.DataFrame(X).copy()
        for index, values in self.categories_.items():
            if index < frame.shape[1]:
                codes = pd.Index(values, dtype=object).get_indexer(
                    frame.iloc[:, index].astype(object)
                )
                frame.isetitem(index, np.where(codes < 0, np.nan, codes))
        return frame

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self.categories_ = _categories(X)
        X, y = validate_data(
            self, self._coded(X), y, dtype=np.float64, ensure_all_finite="allow-nan"
        )
        check_classification_targets(y)
        self.classes_, classes = np.unique(y, return_inverse=True)
        names = getattr(self, "feature_names_in_", [f"x{index}" for index in range(X.shape[1])])
        attributes = [Attribute(str(name)) for name in names]
        for index, values in self.categories_.items():
            labels = tuple(map(label_text, values))
            attributes[index] = replace(attributes[index], type="nominal", labels=labels)
        target = "class" + "_" * max((len(n) for n in names if n.startswith("class")), default=0)
        attributes.append(Attribute(target, "nominal", tuple(map(label_text, self.classes_))))
        weights = self._weights(sample_weight, len(X))
        data = Dataset(tuple(attributes), np.column_stack([X, classes]), weights=weights, name="X")
        learner = WekaLearner(with_parameters(Scheme.parse(self.scheme), self.options or {}))
        if len(self.classes_) < 2:
            raise DataError("A classifier needs at least two classes, but y has only one class.")
        learner.check(data)
        self.model_ = learner.fit(data, np.flatnonzero(weights > 0))
        return self

    @staticmethod
    def _weights(given: Any, rows: int) -> Floats:
        if given is None:
            return np.ones(rows)
        weights = floats(check_array(given, ensure_2d=False, input_name="sample_weight"))
        if weights.shape != (rows,) or (weights < 0).any():
            raise DataError(f"sample_weight must be {rows} numbers of 0 or more.")
        if not weights.any():
            raise DataError("Every sample weight is zero.")
        return weights

    def predict_proba(self, X: Any) -> Floats:
        """Each call gets a copy of the model, so rows do not affect each other, even in IBk."""
        check_is_fitted(self)
        X = validate_data(
            self, self._coded(X), dtype=np.float64, ensure_all_finite="allow-nan", reset=False
        )
        found = self.model_.copy(frozen=True).probabilities(X)
        # scikit-learn has no way to say "unclassified".
        return np.where(found.any(axis=1, keepdims=True), found, 1 / found.shape[1])

    def predict(self, X: Any) -> Any:
        chosen = self.predict_proba(X).argmax(axis=1)
        return self.classes_[chosen]
