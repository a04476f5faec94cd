"""What a run reports about one step."""

from typing import Any

from pydantic import BaseModel, Field

from app.learn.boundary import Boundary
from app.learn.survey import Status


def optional(description: str) -> Any:
    """A field that is left out of replies when it has no value."""
    return Field(None, description=description, exclude_if=lambda value: value is None)


class Step(BaseModel):
    """The arithmetic of the latest step."""

    row: int = Field(description="The dataset's row, from 0.")
    x: list[float] = Field(description="The row as the learner sees it.")
    target: int
    score: float
    prediction: int
    updated: bool
    learning_rate: float
    size: float | None = optional("An update adds size · x to the weights.")
    weights_before: list[float] | None = None
    bias_before: float | None = None
    boundary_before: Boundary | None = None


class State(BaseModel):
    step: int = Field(description="Samples seen.")
    epoch: int = Field(description="Epochs finished.")
    status: Status
    weights: list[float] | None
    bias: float | None
    updates: int
    epoch_updates: int = Field(description="Updates in the epoch of `last`.")
    misclassified: int = Field(description="Training rows that `predict` gets wrong now.")
    test_misclassified: int | None
    train_accuracy: float
    test_accuracy: float | None
    boundary: Boundary | None = Field(description="In the data's own units.")
    last: Step | None
    wrong: list[int] | None = optional("On request: the wrong rows, where they changed.")
