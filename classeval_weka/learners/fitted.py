"""A model that is trained already, dressed as a Learner so that it can be tested like any other."""

from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.base import Learner, Model
from classeval_weka.support.arrays import Ints


class Fitted(Learner):
    """A learner whose every fit gives a copy of the one model, whatever the rows."""

    def __init__(self, model: Model) -> None:
        self.model, self.name = model, model.name

    @property
    def short_name(self) -> str:
        """The model's label."""
        return self.model.label

    @property
    def version(self) -> str:
        """The model's."""
        return self.model.version

    def fit(self, data: Dataset, rows: Ints | None = None) -> Model:
        """A copy, since predicting can change a model."""
        return self.model.copy()

    def ingredients(self) -> tuple[object, ...]:
        """The name says how the model was trained, but not on what."""
        return (self.model,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fitted) and self.model is other.model

    def __hash__(self) -> int:
        return id(self.model)
