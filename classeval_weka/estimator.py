"""Any WEKA scheme as a scikit-learn estimator."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from classeval_weka.bridge.parameters import with_parameters
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.readers.frames import is_gap, label_text
from classeval_weka.errors import DataError, missing_extra
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.support.arrays import Floats, floats

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_array, check_is_fitted, validate_data
except ImportError:
    raise missing_extra("WekaClassifier or WekaRegressor", "sklearn") from None

if TYPE_CHECKING:
    import pandas as pd

Table: TypeAlias = "ArrayLike | pd.DataFrame"


def _categories(frame: Any) -> dict[int, list[Any]]:
    """The values of each column of a data frame that does not hold numbers."""
    import pandas as pd

    found: dict[int, list[Any]] = {}
    if not isinstance(frame, pd.DataFrame):
        return found
    for index in range(frame.shape[1]):
        column = frame.iloc[:, index].infer_objects()
        if isinstance(column.dtype, pd.CategoricalDtype):
            found[index] = list(column.cat.categories)
        elif column.dtype.kind in "ObS":
            found[index] = list(column.dropna().unique())
    return {index: [v for v in values if not is_gap(v)] for index, values in found.items()}


def _weights(given: ArrayLike | None, rows: int) -> Floats:
    if given is None:
        return np.ones(rows)
    weights = floats(check_array(given, ensure_2d=False, input_name="sample_weight"))
    if weights.shape != (rows,) or (weights < 0).any():
        raise DataError(f"sample_weight must be {rows} numbers of 0 or more.")
    if not weights.any():
        raise DataError("Every sample weight is zero.")
    return weights


class _WekaEstimator(BaseEstimator):  # type: ignore[misc]
    """What the classifier and the regressor share: all but the meaning of y."""

    scheme: str
    options: dict[str, object] | None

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

    def _validated(self, X: Table, y: ArrayLike) -> Any:
        self.categories_: dict[int, list[Any]] = _categories(X)
        return validate_data(
            self, self._coded(X), y, dtype=np.float64, ensure_all_finite="allow-nan"
        )

    def _train(
        self, X: Floats, y: ArrayLike, target: Attribute, sample_weight: ArrayLike | None
    ) -> None:
        names = getattr(self, "feature_names_in_", [f"x{index}" for index in range(X.shape[1])])
        attributes = [Attribute(str(name)) for name in names]
        for index, values in self.categories_.items():
            labels = tuple(map(label_text, values))
            attributes[index] = replace(attributes[index], type="nominal", labels=labels)
        while target.name in names:
            target = replace(target, name=target.name + "_")
        weights = _weights(sample_weight, len(X))
        data = Dataset((*attributes, target), np.column_stack([X, y]), weights=weights, name="X")
        learner = WekaLearner(with_parameters(Scheme.parse(self.scheme), self.options or {}))
        learner.check(data)
        self.model_ = learner.fit(data, np.flatnonzero(weights > 0))

    def _outputs(self, X: Table) -> Floats:
        """The model's output for some rows.

        Each call gets a copy of the model, so rows do not affect each other, even in IBk.
        """
        check_is_fitted(self)
        points = validate_data(
            self, self._coded(X), dtype=np.float64, ensure_all_finite="allow-nan", reset=False
        )
        return self.model_.copy(frozen=True).probabilities(points)


class WekaClassifier(ClassifierMixin, _WekaEstimator):  # type: ignore[misc]
    """A WEKA classifier for scikit-learn's pipelines, searches and scorers.

    Categorical, text and boolean columns of a data frame are nominal attributes. NaN, `?`, and a
    category that training did not have are missing values.

    Parameters
    ----------
    scheme
        The classifier with its options, such as "J48 -C 0.1".
    options
        Overrides single options of the scheme, such as {"C": 0.1} or {"K.G": 0.5}.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> iris = cw.load("iris")
    >>> cw.WekaClassifier("J48").fit(iris.X, iris.y).score(iris.X, iris.y)
    0.98
    """

    def __init__(self, scheme: str = "J48", options: dict[str, object] | None = None) -> None:
        self.scheme = scheme
        self.options = options

    def fit(self, X: Table, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train on the rows of `X`, whose classes are `y`. The WEKA model is then in `model_`."""
        points, y = self._validated(X, y)
        check_classification_targets(y)
        self.classes_, positions = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise DataError("A classifier needs at least two classes, but y has only one class.")
        target = Attribute("class", "nominal", tuple(map(label_text, self.classes_)))
        self._train(points, positions, target, sample_weight)
        return self

    def predict_proba(self, X: Table) -> Floats:
        """A row of probabilities for each row of `X`, in the order of `classes_`."""
        found = self._outputs(X)
        # scikit-learn has no way to say "unclassified".
        return np.where(found.any(axis=1, keepdims=True), found, 1 / found.shape[1])

    def predict(self, X: Table) -> NDArray[Any]:
        """The most probable class of each row."""
        chosen = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[chosen])


class WekaRegressor(RegressorMixin, _WekaEstimator):  # type: ignore[misc]
    """A WEKA scheme that predicts numbers, for scikit-learn. It reads X as `WekaClassifier` does.

    `sample_weight` becomes WEKA's instance weights. Some schemes, such as LinearRegression and
    M5P, do not treat a weight of 2 quite like a row that occurs twice.

    Parameters
    ----------
    scheme
        The scheme with its options, such as "M5P -M 8". By default an unpruned tree.
    options
        Overrides single options of the scheme, such as {"M": 8}.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> line = cw.WekaRegressor("LinearRegression").fit([[1], [2], [3]], [3, 5, 7])
    >>> line.predict([[10]]).round(3)
    array([21.])
    """

    def __init__(
        self, scheme: str = "REPTree -P", options: dict[str, object] | None = None
    ) -> None:
        self.scheme = scheme
        self.options = options

    def fit(self, X: Table, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train on the rows of `X`, whose values are `y`. The WEKA model is then in `model_`."""
        points, y = self._validated(X, y)
        try:
            values = floats(y)
        except ValueError:
            raise DataError("y must hold numbers. For labels, use WekaClassifier.") from None
        self._train(points, values, Attribute("class"), sample_weight)
        return self

    def predict(self, X: Table) -> Floats:
        """The predicted number of each row, or NaN where the model gives none."""
        return self._outputs(X)[:, 0]
