"""The settings that all models share. Each default and bound is declared here, or beside its model."""

from typing import Annotated, Literal

from pydantic import Field

from app.data.dataset import MAX_FEATURES
from app.shapes import Closed, Number, Seed

# A learner whose numbers pass this size has diverged. No perceptron within the limits gets there.
LARGEST_WEIGHT = 1e120

Weight = Annotated[Number, Field(ge=-LARGEST_WEIGHT, le=LARGEST_WEIGHT)]
Rate = Annotated[Number, Field(gt=0, le=1e6, description="η, the size of an update.")]
Epochs = Annotated[int, Field(ge=1, le=1_000_000_000, description="Training stops after this many epochs.")]


class StartWeights(Closed):
    """Where a line starts."""

    weights: list[Weight] = Field(max_length=MAX_FEATURES)
    bias: Weight = 0
    data_units: bool = Field(False, description="Whether it is given for the data before standardising.")


class Settings(Closed):
    model: str
    seed: Seed = 42
    order: Literal["fixed", "shuffle_once", "shuffle"] = "fixed"
    first_row: int | None = Field(None, ge=0, description="Turns each epoch's order to begin at this row.")
    max_epochs: Epochs = 1000
    stop_early: bool = True
    standardize: bool = False


class RateSettings(Settings):
    """For the learners that take steps of a chosen size from a chosen start."""

    learning_rate: Rate = 0.1
    decay: Number = Field(0, ge=0, le=1e6, description="The rate is η / (1 + decay · finished epochs).")
    init_scale: Number = Field(0.01, ge=0, le=1e6, description="The deviation of a random start.")


class LineSettings(RateSettings):
    init: Literal["random", "zeros"] | StartWeights = "random"
    fit_bias: bool = Field(True, description="Without it, the bias stays at its start.")


class RuleSettings(LineSettings):
    """The conventions in which textbooks' perceptrons differ."""

    update: Literal["error", "error01", "label"] = "error"
    tie: Literal["positive", "negative", "mistake"] = Field(
        "positive", description="What a score of 0 means."
    )
    margin: Number = Field(0, ge=0, le=1e50, description="Above 0, also update while y · score ≤ margin.")
    arithmetic: Literal["paper", "float"] = "paper"
