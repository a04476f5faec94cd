"""Logistic regression: a sigmoid turns the score into a probability, and it descends the cross-entropy."""

from typing import Literal

from app.learn.descent import Neuron, cross_entropy, probabilities_of
from app.learn.settings import DescentSettings
from app.shapes import Floats


class LogisticSettings(DescentSettings):
    model: Literal["logistic"] = "logistic"


class Logistic(Neuron):
    Settings = LogisticSettings
    squashed = True
    negligible_error = 1e-4  # on separable data the loss falls for ever

    def loss(self, memory: Floats, scores: Floats) -> float:
        return cross_entropy(scores, self.y) + self.penalty(memory)

    def probabilities(self, scores: Floats) -> Floats:
        return probabilities_of(scores)
