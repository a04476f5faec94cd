"""The soft-margin SVM by dual coordinate ascent: each step sets one α to its best value, given the others.

It minimises ½(‖w‖² + b²) + C·Σ max(0, 1 − y·score). The bias is penalised along with the weights, which is
what lets a single α move on its own.
"""

from typing import Literal

import numpy as np
from pydantic import Field

from app.learn.compiled import compiled
from app.learn.dual import Dual, DualSettings, Kernel, add_pull, similarity
from app.learn.learner import Epochs
from app.shapes import Floats, Number, Signs

NEAR_ENOUGH = 1e-5  # to a y·score of 1


@compiled
def train(
    alphas: Floats, scores: Floats, x: Floats, y: Signs, kernel: Kernel, C: float, epochs: Epochs
) -> None:
    for epoch in range(len(epochs.rates)):
        for visit, row in enumerate(epochs.orders[epoch]):
            shortfall = 1 - y[row] * scores[row]
            best = min(max(alphas[row] + shortfall / similarity(x[row], x[row], kernel), 0.0), C)
            if best != alphas[row] and abs(shortfall) > NEAR_ENOUGH:
                add_pull(scores, x, x[row], (best - alphas[row]) * y[row], kernel)
                alphas[row] = best
                epochs.updated[epoch, visit] = True
                epochs.costs[epoch] += 1


class SvmSettings(DualSettings):
    model: Literal["svm"] = "svm"
    C: Number = Field(10, gt=0, le=1e6, description="The price of a point inside the margin.")


class Svm(Dual[SvmSettings]):
    Settings = SvmSettings
    counts_mistakes = False

    def __init__(self, x: Floats, y: Signs, settings: SvmSettings) -> None:
        super().__init__(x, y, settings)
        self.largest_alpha = float(settings.C)

    def train(self, memory: Floats, epochs: Epochs) -> None:
        memory[-1], scores = 0, self.training_scores(memory)
        train(self.alphas(memory), scores, self.x, self.y, self.kernel, self.largest_alpha, epochs)

    def loss(self, memory: Floats, scores: Floats) -> float:
        squared_length = (self.alphas(memory) * self.y) @ self.training_scores(memory)
        return float(squared_length / 2 + self.settings.C * np.maximum(0, 1 - self.y * scores).sum())
