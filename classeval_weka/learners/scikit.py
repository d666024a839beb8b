"""scikit-learn's classifiers and regressors as Learners."""

from __future__ import annotations

import copyreg
import inspect
import re
import uuid
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError, FitError, SchemeError, UsageError, missing_extra
from classeval_weka.learners.base import Learner, Model
from classeval_weka.migrations.older_fields import Upgraded
from classeval_weka.support.arrays import Floats, Ints, floats
from classeval_weka.support.content import Unidentifiable, content_digest
from classeval_weka.support.events import note
from classeval_weka.support.foreign_text import text_of
from classeval_weka.support.libraries import is_ours

_WHOLE = re.compile(r"(0|-?[1-9][0-9]{0,14})(\.0+)?")
_NAMING_LABELS = ("class_weight", "constant", "outlier_label", "pos_label")
_ORDERED_BY_LABEL = ("priors", "class_prior")


class _Encoder:
    """One column for each label, and the training mean where the estimator cannot take NaN."""

    def __init__(self, data: Dataset, fills_gaps: bool) -> None:
        self.counts = [0 if a.is_number else len(a.labels) for a in data.features]
        self.means: Floats | None = None
        if fills_gaps:
            encoded = self(data.X)
            known = np.maximum(1, (~np.isnan(encoded)).sum(axis=0))
            self.means = np.nansum(encoded, axis=0) / known

    def __call__(self, points: Floats) -> Floats:
        if any(self.counts):
            parts = [
                column[:, None] == np.arange(count) if count else column[:, None]
                for column, count in zip(points.T, self.counts, strict=True)
            ]
            points = floats(np.hstack(parts))
        return points if self.means is None else np.where(np.isnan(points), self.means, points)


def _takes_gaps(estimator: Any) -> bool:
    """Whether an estimator takes missing values.

    In a pipeline, every step up to an imputer must let NaN through.
    """
    from sklearn.utils import get_tags

    for _, step in getattr(estimator, "steps", [("", estimator)]):
        if type(step).__name__.endswith("Imputer"):
            return True
        if hasattr(step, "fit") and not get_tags(step).input_tags.allow_nan:
            return False
    return True


def _settings_called(estimator: Any, names: Sequence[str]) -> list[Any]:
    """The settings that were given, in a pipeline's or an ensemble's parts too."""
    settings = estimator.get_params().items()
    found = [value for path, value in settings if path.rpartition("__")[2] in names]
    return [value for value in found if value is not None and not _is_rule(value)]


def _is_rule(value: Any) -> bool:
    return isinstance(value, str) and value in ("balanced", "balanced_subsample", "most_frequent")


def _labels_for(estimator: Any, labels: Sequence[str]) -> NDArray[Any]:
    """The labels as the user's own `y` has them: whole numbers, True and False, or text.

    A Dataset keeps only their text. So the estimator's settings decide, if they name one as text.
    """
    parts = [estimator, *estimator.get_params().values()]
    if any(type(part).__module__.startswith("xgboost") for part in parts):
        # XGBoost takes no labels but 0, 1, 2 and so on.
        is_coded = set(labels) == set(map(str, range(len(labels))))
        return np.array(list(map(int, labels))) if is_coded else np.arange(len(labels))
    named = [
        label
        for setting in _settings_called(estimator, _NAMING_LABELS)
        for label in (setting if isinstance(setting, Mapping) else [setting])
    ]
    typed: list[Any] = []
    if all(map(_WHOLE.fullmatch, labels)):
        typed = [int(float(label)) for label in labels]
    elif all(label.lower() in ("true", "false") for label in labels):
        typed = [label.lower() == "true" for label in labels]
    is_text = len(set(typed)) < len(labels) or any(isinstance(label, str) for label in named)
    return np.array(labels if is_text else typed)


def _predicts(estimator: Any) -> bool:
    from sklearn.base import is_classifier, is_regressor

    return bool(is_classifier(estimator) or is_regressor(estimator))


def _body(function: Any) -> str:
    try:
        return inspect.getsource(function)
    except OSError:
        return repr((function.__code__.co_code, function.__code__.co_consts))


def with_settings(estimator: Any, settings: Mapping[str, Any]) -> Any:
    """A new scikit-learn estimator like this one, with some parameters changed."""
    from sklearn.base import clone

    try:
        return clone(estimator).set_params(**clone(dict(settings), safe=False))
    except ValueError as error:
        raise UsageError(str(error)) from None


def _at_defaults(value: Any, varied: Sequence[str] = (), path: str = "") -> Any:
    """An estimator as it comes. What it cannot do without, such as a pipeline's steps, stays."""
    if isinstance(value, list | tuple):
        is_named = len(value) > 1 and isinstance(value[0], str)
        inside = f"{path}{value[0]}__" if is_named else path
        return type(value)(_at_defaults(each, varied, inside) for each in value)
    if isinstance(value, type) or not hasattr(value, "get_params"):
        return value
    # A transformer is like a step: its settings say what the data is, unless they were swept.
    is_step = bool(path) and not _predicts(value)
    settings = {}
    for name, parameter in inspect.signature(type(value)).parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        is_needed = parameter.default is parameter.empty
        if is_needed or (is_step and path + name not in varied):
            held = getattr(value, name)
            inside = path if isinstance(held, list) else f"{path}{name}__"
            settings[name] = _at_defaults(held, varied, inside)
    return type(value)(**settings)


def _printed_in_full(estimator: Any) -> str:
    """A `__repr__` of the user's need not take scikit-learn's limit."""
    takes_limit = "N_CHAR_MAX" in inspect.signature(estimator.__repr__).parameters
    return str(estimator.__repr__(N_CHAR_MAX=10_000)) if takes_limit else repr(estimator)


def _pickle_digest(value: object) -> str:
    """joblib's hash, with a WekaClassifier pickled plainly, so that stored fits keep their keys."""
    from joblib.hashing import NumpyHasher

    hasher = NumpyHasher()
    reducers = copyreg.dispatch_table.items()
    hasher.dispatch_table = {kind: way for kind, way in reducers if not is_ours(kind.__module__)}
    return str(hasher.hash(value))


def _unpicklable_digest(estimator: Any) -> str:
    """A digest of an estimator with a lambda or a local class, alike in all processes if it can."""
    try:
        return content_digest(estimator)
    except Unidentifiable:
        return uuid.uuid4().hex


class SklearnModel(Model):
    """A fitted scikit-learn classifier or regressor, which `estimator` holds."""

    _places: Mapping[Any, int] | None = None
    """The position of each of the estimator's classes; None if they are positions themselves."""

    def __init__(self, data: Dataset, learner: Learner, estimator: Any, encode: _Encoder) -> None:
        super().__init__(data, learner.label)
        self.estimator = estimator
        self._encode = encode
        seen = _labels_for(estimator, data.labels).tolist()
        self._places = {label: place for place, label in enumerate(seen)}

    def _positions(self, classes: NDArray[Any]) -> list[int]:
        found = np.ravel(classes).tolist()
        return found if self._places is None else [self._places[label] for label in found]

    def _probabilities(self, points: Floats) -> Floats:
        found = np.zeros((len(points), max(1, len(self.labels))))
        if not len(points):
            return found
        encoded = self._encode(points)
        if not self.labels:
            found[:, 0] = np.ravel(self.estimator.predict(encoded))
        elif hasattr(self.estimator, "predict_proba"):
            columns = self._positions(self.estimator.classes_)
            found[:, columns] = self.estimator.predict_proba(encoded)
        else:
            found[np.arange(len(points)), self._positions(self.estimator.predict(encoded))] = 1
        return found

    def copy(self, *, frozen: bool = False) -> SklearnModel:
        """The model itself, since predicting does not change a scikit-learn estimator."""
        return self

    def size(self) -> dict[str, float]:
        fitted = self.estimator[-1] if hasattr(self.estimator, "steps") else self.estimator
        if hasattr(fitted, "tree_"):
            return {"leaves": float(fitted.tree_.n_leaves), "nodes": float(fitted.tree_.node_count)}
        if hasattr(fitted, "support_"):
            return {"support_vectors": float(len(fitted.support_))}
        parts = [getattr(fitted, name) for name in ("coef_", "intercept_") if hasattr(fitted, name)]
        parts += [*getattr(fitted, "coefs_", ()), *getattr(fitted, "intercepts_", ())]
        return {"weights": float(sum(map(np.size, parts)))} if parts else {}

    def __str__(self) -> str:
        return text_of(self.estimator, str)


class SklearnLearner(Learner, Upgraded):
    """Any scikit-learn classifier or regressor.

    A `random_state` left at None is set to 1, so that runs repeat. A classifier sees the labels
    themselves, so a setting such as `class_weight` names them as you do.
    """

    def __init__(self, estimator: Any) -> None:
        try:
            from sklearn.base import clone
        except ImportError:
            raise missing_extra("Using scikit-learn", "sklearn") from None
        if isinstance(estimator, type) or not _predicts(estimator):
            raise SchemeError(
                f"{estimator!r} is not an instance of a scikit-learn classifier or regressor."
            )
        self.estimator = clone(estimator)
        self._unseeded = clone(estimator)
        printed = " ".join(text_of(estimator, _printed_in_full).split())
        self._label = re.sub(r" at 0x[0-9a-fA-F]+", "", printed)
        settings = self.estimator.get_params()
        unseeded = [k for k, v in settings.items() if k.endswith("random_state") and v is None]
        self.estimator.set_params(**dict.fromkeys(unseeded, 1))
        # The printed form shortens long values, so it cannot tell all settings apart.
        # A pickle names a function without its body, which the user may have edited since.
        bodies = [_body(value) for value in settings.values() if inspect.isfunction(value)]
        try:
            digest = _pickle_digest((self.estimator, *bodies) if bodies else self.estimator)
        except Exception:
            digest = _unpicklable_digest(self.estimator)
        self.name = f"{self._label} #{digest[:12]}"

    @property
    def short_name(self) -> str:
        return self._label

    @property
    def stem(self) -> str:
        parts = [part for _, part in getattr(self.estimator, "steps", [("", self.estimator)])]
        names = [type(part).__name__ for part in parts if hasattr(part, "fit")]
        return " + ".join([names[-1], *names[:-1]])

    def _params(self) -> dict[str, Any]:
        return dict(self._unseeded.get_params())

    def varied(self, params: Mapping[str, Any]) -> SklearnLearner:
        return SklearnLearner(with_settings(self._unseeded, params))

    def default(self, varied: Sequence[str] = ()) -> SklearnLearner:
        return SklearnLearner(_at_defaults(self._unseeded, varied))

    @property
    def version(self) -> str:
        import sklearn

        return f"scikit-learn {sklearn.__version__}"

    def ingredients(self) -> tuple[object, ...]:
        # Fits that were stored when these settings met the labels' positions must not be reused.
        minds_labels = _settings_called(self.estimator, (*_NAMING_LABELS, *_ORDERED_BY_LABEL))
        return (self.estimator, "by label") if minds_labels else (self.estimator,)

    def _takes_weights(self) -> bool:
        from sklearn.utils.validation import has_fit_parameter

        return bool(has_fit_parameter(self.estimator, "sample_weight"))

    def needs_labels(self) -> bool:
        from sklearn.base import is_classifier

        return bool(is_classifier(self.estimator))

    def check(self, data: Dataset) -> None:
        if self.needs_labels() != bool(data.labels):
            kind = "nominal" if self.needs_labels() else "numeric"
            raise CapabilityError(f"{self.label} needs a {kind} class, and {data.name} has none.")
        if (data.weights != 1).any() and not self._takes_weights():
            note(f"{self.label} cannot train with weights; they count only in the scores.")

    def fit(self, data: Dataset, rows: Ints | None = None) -> SklearnModel:
        from sklearn.base import clone

        chosen = np.arange(len(data)) if rows is None else rows
        train = data.take(chosen[~np.isnan(data.y[chosen])])
        estimator = clone(self.estimator)
        encode = _Encoder(train, fills_gaps=not _takes_gaps(estimator))
        weighted = (train.weights != 1).any() and self._takes_weights()
        extra = {"sample_weight": train.weights.copy()} if weighted else {}
        target = train.y.copy()
        if data.labels:
            target = _labels_for(estimator, data.labels)[target.astype(int)]
        try:
            estimator.fit(encode(train.X), target, **extra)
        except Exception as error:
            raise FitError(f"{type(error).__name__}: {text_of(error, str)}") from error
        return SklearnModel(data, self, estimator, encode)
