"""What the timeline needs from a learning rule."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from app.learn.features import FeatureMap
from app.learn.settings import Settings
from app.shapes import Flags, Floats, Rows, Signs

S = TypeVar("S", bound=Settings)


class Epochs(NamedTuple):
    """Some epochs for a kernel to train on (or part of one), and room for its report."""

    orders: Rows  # the rows that each epoch visits
    rates: Floats  # each epoch's learning rate
    updated: Flags  # to fill in: whether each visit changed the learner
    costs: Floats  # to add to: each epoch's mistakes, or its loss


class Learner(ABC, Generic[S]):
    """A learning rule, bound to its training rows and settings.

    All that it has learned is one array, its memory, so that the timeline can copy and replay any learner.
    """

    Settings: ClassVar[type[Settings]]
    batch_size = 1
    zero_is_positive = True
    counts_mistakes = True  # whether it converges by an epoch without a mistake, or else by a settled loss

    def __init__(self, x: Floats, y: Signs, settings: S) -> None:
        self.features = FeatureMap(x, settings)
        self.x, self.y, self.settings = self.features(x), y, settings

    @property
    def row_work(self) -> int:
        """The work of scoring one row."""
        return 20 + len(self.x[0])

    @property
    def step_work(self) -> int:
        """The work of learning from one row."""
        return self.row_work

    @abstractmethod
    def start(self) -> Floats:
        """The memory at step 0."""

    @abstractmethod
    def train(self, memory: Floats, epochs: Epochs) -> None:
        """Learns, changing `memory` in place."""

    @abstractmethod
    def scores(self, memory: Floats, x: Floats, *, exact: bool = True) -> Floats:
        """The scores of rows as the learner sees them. Unless `exact`, only their signs need be right."""

    @abstractmethod
    def line(self, memory: Floats) -> Floats | None:
        """The weights that predict, then the bias, if the model is linear in the rows that it sees."""

    @abstractmethod
    def explain(self, before: Floats, rows: Rows, rate: float) -> dict[str, Any]:
        """The fields of `Step` that show how the learner dealt with these rows."""

    @abstractmethod
    def start_from(self, other: "Learner[Any]", memory: Floats) -> dict[str, Any]:
        """The settings that make this learner begin with what another has learned."""

    def loss(self, memory: Floats) -> float | None:
        """What the learner minimises, if anything, over the training rows."""
        return None

    def settled(self, costs: Floats, previous_costs: Floats) -> Flags:
        """Which epochs show that training has converged."""
        return np.equal(costs, 0)

    def signs(self, scores: Floats) -> Signs:
        positive = scores >= 0 if self.zero_is_positive else scores > 0
        return positive.view(np.int8) * np.int8(2) - np.int8(1)
