"""Gradient descent on one neuron. Adaline and logistic regression differ only in their error."""

import math
from typing import Any, NamedTuple

import numpy as np

from app.learn.arithmetic import dot
from app.learn.compiled import compiled, inlined
from app.learn.learner import Epochs, Learner
from app.learn.linear import Linear
from app.learn.settings import BatchSettings, DescentSettings
from app.shapes import Flags, Floats, Rows, Signs

SETTLED = 1e-10  # the relative change in an epoch's squared error that counts as none


class Descent(NamedTuple):
    squashed: bool  # whether the score passes through a sigmoid
    batch_size: int
    l2: float
    fit_bias: bool


@inlined
def sigmoid(score: float) -> float:
    return 1 / (1 + math.exp(-score))


@compiled
def error_of(score: float, y: int, squashed: bool) -> float:
    """The target minus the output, which is also the downhill slope of the loss."""
    return (y > 0) - sigmoid(score) if squashed else y - score


@compiled
def train(weights: Floats, downhill: Floats, x: Floats, y: Signs, descent: Descent, epochs: Epochs) -> None:
    width, last_visit = x.shape[1], epochs.orders.shape[1] - 1
    for epoch, rate in enumerate(epochs.rates):
        in_batch, shrink = 0, 1 - rate * descent.l2
        for visit, row in enumerate(epochs.orders[epoch]):
            error = error_of(dot(weights, x[row], float(weights[width])), y[row], descent.squashed)
            epochs.costs[epoch] += error * error
            if descent.batch_size == 1:
                for j in range(width):
                    weights[j] = shrink * weights[j] + rate * x[row, j] * error  # w ← w + η(error·x − λw)
                weights[width] += rate * descent.fit_bias * error
                epochs.updated[epoch, visit] = True
                continue

            for j in range(width):
                downhill[j] += error * x[row, j]
            downhill[width] += error * descent.fit_bias
            in_batch += 1
            if in_batch == descent.batch_size or visit == last_visit:
                descend(weights, downhill, rate / in_batch, shrink)
                epochs.updated[epoch, visit], in_batch = True, 0


@inlined
def descend(weights: Floats, downhill: Floats, size: float, shrink: float) -> None:
    """Moves a neuron's weights by a batch's summed slope, and clears that. The bias is not shrunk."""
    for j in range(len(weights) - 1):
        weights[j] = shrink * weights[j] + size * downhill[j]
        downhill[j] = 0
    weights[-1] += size * downhill[-1]
    downhill[-1] = 0


def cross_entropy(scores: Floats, y: Signs) -> float:
    return float(np.logaddexp(0, -y * scores).mean())


def probabilities_of(scores: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -scores))


def has_settled(learner: Learner[Any], costs: Floats, previous: Floats, negligible: float) -> Flags:
    """Whether each epoch's squared error is that of the one before or, with no penalty, as good as 0."""
    settings: BatchSettings = learner.settings
    floor = 0 if settings.l2 else negligible * len(learner.y)
    with np.errstate(invalid="ignore"):
        return np.logical_or(np.abs(costs - previous) <= SETTLED * costs, costs <= floor) & np.isfinite(costs)


class Neuron(Linear[DescentSettings]):
    counts_mistakes = False
    squashed: bool
    negligible_error: float

    @property
    def row_work(self) -> int:
        return 40 + 2 * len(self.x[0])

    def tuned(self) -> dict[str, Any]:
        # A step overshoots when the rate times a row's squared length passes 2.
        longest = float(np.einsum("ij,ij->i", self.x, self.x).max()) + 1
        safe_rate = float(f"{(4 if self.squashed else 1) / longest:.1g}")
        return {"learning_rate": min(self.settings.learning_rate, safe_rate)}

    def train(self, memory: Floats, epochs: Epochs) -> None:
        descent = Descent(self.squashed, self.batch_size, float(self.settings.l2), self.settings.fit_bias)
        train(memory, np.zeros_like(memory), self.x, self.y, descent, epochs)

    def settled(self, costs: Floats, previous_costs: Floats) -> Flags:
        return has_settled(self, costs, previous_costs, self.negligible_error)

    def penalty(self, memory: Floats) -> float:
        return self.settings.l2 / 2 * float(memory[:-1] @ memory[:-1])

    def explain(self, before: Floats, rows: Rows, rate: float) -> dict[str, Any]:
        scores = self.scores(before, self.x[rows[-1:]])
        return {
            "score": scores[0],
            "error": error_of(scores[0], int(self.y[rows[-1]]), self.squashed),
            "gradient": self.gradient(before, rows).tolist(),
            "weights_before": before[:-1].tolist(),
            "bias_before": before[-1],
        }
