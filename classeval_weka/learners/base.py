"""What the rest of the package may assume of a Learner and of a Model."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.points import Points, matched
from classeval_weka.data.reshape import align
from classeval_weka.errors import DataError, SchemeError, listing
from classeval_weka.learners.cutoff import Cutoff, most_probable
from classeval_weka.support.arrays import Floats, Ints, floats
from classeval_weka.support.graphs import Graph
from classeval_weka.support.spelling import check_parameter

if TYPE_CHECKING:
    from classeval_weka.learners.training import Training
    from classeval_weka.resampling.base import Resampling


class Model(ABC):
    """A fitted learner. Predicting can change it, so each thread needs its own `copy`.

    A matrix of points has a column for each attribute but the class. A label is its position
    among the attribute's labels, and a missing value is NaN. `Dataset.X` is such a matrix. The
    columns of a Dataset or a data frame are matched by name, and a frame holds labels as they are.
    A model that was trained behind `filters` holds them, and takes rows as they are in the file.
    """

    relation = ""
    """The relation name of the training data, to which WEKA's filters add theirs."""
    training: Training | None = None
    """A summary of the training data. A model from `fit`, `show` or an Evaluation has one."""

    def __init__(self, data: Dataset, name: str) -> None:
        self.relation = data.relation
        self.attributes = data.attributes
        self.class_index = data.class_index
        self.labels = data.labels
        self.name = name

    @property
    def label(self) -> str:
        """A short name for tables."""
        return self.name

    @property
    def version(self) -> str:
        """The software that trained it."""
        return ""

    @cached_property
    def chosen(self) -> dict[str, Any]:
        """What the fit chose for itself, as plain data.

        Tuning gives `scheme`, `winner` and `inner_score`, attribute selection `attributes`, and
        a threshold `positive`, `threshold` and `threshold_rule`.
        """
        return {}

    @property
    def cutoff(self) -> Cutoff | None:
        """The threshold that `predict` follows. Without one, the most probable label wins."""
        return Cutoff.among(self.chosen)

    def _decide(self, probabilities: Floats) -> Ints:
        if cutoff := self.cutoff:
            return cutoff.decide(probabilities, self.labels)
        return most_probable(probabilities)

    @property
    def header(self) -> Dataset:
        """The schema of the training data, without rows."""
        return Dataset(self.attributes, np.empty((0, len(self.attributes))), self.class_index)

    @property
    def filters(self) -> tuple[str, ...]:
        """The filters of the whole training file that new rows go through, in order."""
        return ()

    @property
    def file_header(self) -> Dataset:
        """The schema of a file of new rows: `header`, with the class as it is before `filters`."""
        return self.header

    def with_own_class(self, rows: Dataset) -> Dataset:
        """Rows like `file_header` become rows like `header`, as `filters` change their class."""
        return rows

    def facing(self, data: Dataset) -> Model:
        """The model for these rows: without its `filters` if they have been through them."""
        return self

    def meeting(self, data: Dataset) -> tuple[Model, Dataset]:
        """The model `facing` these rows, and the rows under its `header`."""
        model = self.facing(data)
        if data.attributes == model.attributes and model.attributes != model.file_header.attributes:
            return model, align(data, model.header)
        return model, model.with_own_class(align(data, model.file_header))

    def probabilities(self, points: Points, rows: Ints | None = None) -> Floats:
        """A row for each point and a column for each label; for a numeric class, one column."""
        points = self._matched(points)
        if not isinstance(points, Dataset):
            matrix = self._checked(points)
            return self._probabilities(matrix if rows is None else matrix[rows])
        if points.attributes is not self.attributes or points.class_index != self.class_index:
            points = align(points, self.header)
        return self._test(points, rows)

    def predict(self, points: Points) -> Ints | Floats:
        """Each point's position in `labels` (-1 if unclassified), or its predicted number."""
        points = self._matched(points)
        if not self.labels:
            return self.probabilities(points)[:, 0]
        if isinstance(points, Dataset):
            return self._decide(self.probabilities(points))
        return self.classify(self._checked(points))

    def _matched(self, points: Points) -> ArrayLike | Dataset:
        return points if isinstance(points, Dataset | np.ndarray) else matched(points, self.header)

    def _checked(self, points: ArrayLike) -> Floats:
        features = [a for index, a in enumerate(self.attributes) if index != self.class_index]
        try:
            matrix = floats(points)
        except (TypeError, ValueError):
            raise DataError(
                "A matrix must hold numbers; pass a table through load() first."
            ) from None
        if matrix.ndim != 2 or matrix.shape[1] != len(features):
            raise DataError(
                f"The model needs a matrix with {len(features)} columns, one for each attribute "
                f"but the class; this has the shape {matrix.shape}."
            )
        for attribute, column in zip(features, matrix.T, strict=True):
            count = len(attribute.labels)
            if (
                not attribute.is_number
                and ((column < 0) | (column >= count) | (column % 1 > 0)).any()
            ):
                raise DataError(
                    f"Column {attribute.name!r} must hold label positions from 0 to {count - 1}."
                )
        return matrix

    def classify(self, points: Floats) -> Ints:
        """The positions of the predicted labels, for a matrix that is known to be sound."""
        return self._decide(self._probabilities(points))

    def first_change(self, points: Floats, label: int) -> int:
        """The index of the first point that gets another label, or -1."""
        changed = np.flatnonzero(self.classify(points) != label)
        return int(changed[0]) if len(changed) else -1

    def size(self) -> dict[str, float]:
        """The counts of leaves, nodes, rules, support_vectors and weights, where it has them."""
        return {}

    def graph(self) -> Graph | None:
        """The model's tree or Bayesian network, if it is one."""
        return None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.label!r})"

    @abstractmethod
    def copy(self, *, frozen: bool = False) -> Model:
        """A copy of the model.

        With `frozen`, IBk's attribute ranges are put back after each prediction.
        """

    @abstractmethod
    def _probabilities(self, points: Floats) -> Floats: ...

    def _test(self, data: Dataset, rows: Ints | None) -> Floats:
        return self._probabilities((data if rows is None else data.take(rows)).X)


class Learner(ABC):
    """Trains Models, and never changes. A learner of your own needs only `name` and `fit`."""

    name: str
    """Every setting, spelled one way: two learners with one name are the same."""
    title: str | None = None
    """The name that the user gave it with `named`."""
    problem: str | None = None
    """Why every fit will fail, for a point of a grid whose options are out of range."""
    splits_again: ClassVar[bool] = False
    """Whether a fit holds some of its training rows out, to choose something by them."""
    takes_steps: ClassVar[bool] = True
    """Whether steps may go before the learner. A selector of the data's attributes takes none."""
    _behind_steps: ClassVar[Callable[[Learner, Sequence[str | Scheme]], Learner]]
    """Makes a SteppedLearner. That is a subclass, so this package's `__init__` supplies it."""

    @property
    def label(self) -> str:
        """What tables call the learner: the user's title, or else a short form of `name`."""
        return self.title or self.short_name

    @property
    def short_name(self) -> str:
        """The label where there is no title: `name` without what goes without saying."""
        return self.name

    @property
    def stem(self) -> str:
        """The kind of learner, whatever its parameters: `SMO`, or `J48 + Discretize`."""
        return self.named(None).label

    def named(self, title: str | None) -> Self:
        """A copy of the learner under a name of your choice.

        Stored fits are shared between names.
        """
        is_text = title is None or (isinstance(title, str) and bool(title.strip()))
        check_parameter("title", is_text, "must be text that is not blank.")
        twin = copy(self)
        twin.title = title
        return twin

    @cached_property
    def params(self) -> dict[str, Any]:
        """The settings, by the names that `with_params` takes."""
        return self._params()

    def _params(self) -> dict[str, Any]:
        return {}

    def has_param(self, name: str) -> bool:
        """Whether `with_params` knows this name."""
        return name in self._params()

    def with_params(self, **params: Any) -> Learner:
        """The learner with these settings changed, and the others and its title kept.

        A WEKA scheme takes flags (`M=5`), the names that the GUI shows (`minNumObj=5`), and paths
        into nested schemes and steps (`**{"kernel.gamma": 0.1, "Discretize.bins": 5}`).
        """
        changed = self.varied(params)
        if changed.problem:
            raise SchemeError(changed.problem)
        return changed.named(self.title)

    def varied(self, params: Mapping[str, Any]) -> Learner:
        """The learner at a point of a grid: untitled, and a bad value becomes `problem`."""
        if params:
            raise SchemeError(f"{self.label} has no parameter {listing(params)}.")
        return self.named(None)

    def default(self, varied: Sequence[str] = ()) -> Learner:
        """A learner of this kind as it comes. Steps keep their options, but for `varied` ones."""
        return self.named(None)

    def with_steps(self, steps: Sequence[str | Scheme]) -> Learner:
        """The learner behind WEKA filters, which are fitted inside each training set, in order."""
        steps = [steps] if isinstance(steps, str) else steps
        return Learner._behind_steps(self.named(None), steps).named(self.title) if steps else self

    def with_words(self, step: str, data: Dataset) -> Learner:
        """The learner behind a step that turns text into words, unless it uses this data's text."""
        return self if self.keeps_text(data) else self.with_steps([step])

    def bound(self, resampling: Resampling, data: Dataset) -> Self:
        """The learner to fit under this design. One that splits its rows again learns how."""
        return self

    def with_positive(self, label: str | None) -> Learner:
        """The learner whose tuning and threshold speak of this label, if they name no other."""
        return self

    def without_threshold(self) -> Learner:
        """The learner that gives the same probabilities, and chooses the most probable label."""
        return self

    def for_probabilities(self) -> Learner:
        """The learner for a threshold or a calibration to build on. Most are that as they are."""
        return self

    def weka_scheme(self) -> Scheme | None:
        """The WEKA scheme whose plain fit is exactly this learner's, if there is one."""
        return None

    def recipe_fields(self) -> dict[str, Any] | None:
        """The fields of the Recipe that builds it, but for the name; None if there is none."""
        return None

    @property
    def version(self) -> str:
        """The software whose change makes stored results stale."""
        return ""

    def ingredients(self) -> tuple[object, ...]:
        """What decides a fit besides `name` and `version`. A store keys fits by its content.

        A learner of your own is reused from a store only if it overrides this, and lists its
        settings, the `Path` of each file that it reads, and each learner that it trains. The text
        of the file or notebook cell that defines it counts too.
        """
        return (self,)

    @abstractmethod
    def fit(self, data: Dataset, rows: Ints | None = None) -> Model:
        """Train on the given rows in the given order, or on all."""

    def needs_labels(self) -> bool:
        """Whether the learner cannot predict a number."""
        return True

    def reads_text(self) -> bool:
        """Whether the learner takes string attributes."""
        return False

    def keeps_text(self, data: Dataset) -> bool:
        """Whether the learner must get this data's string attributes as they are."""
        return self.reads_text()

    def check(self, data: Dataset) -> None:
        """Raises CapabilityError if the learner cannot handle the data."""
        return

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.label!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Learner) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)
