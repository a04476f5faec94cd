"""Rosenblatt's perceptron: on a mistake, add the sample to the weights, or subtract it."""

from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np

from app.learn.arithmetic import DUST, Arithmetic, grid_of, plus, quick_score, score
from app.learn.compiled import compiled, inlined
from app.learn.learner import Epochs
from app.learn.linear import Linear
from app.learn.settings import RuleSettings
from app.shapes import Floats, Rows, Signs

TIES = {"positive": 1, "negative": -1, "mistake": 0}


class Rule(NamedTuple):
    """A textbook's conventions, as numbers."""

    gain: float  # y − ŷ is 2y with labels ±1; with labels 0 and 1, or in η·y·x, the factor is 1
    tie: int  # what a score of 0 predicts, or 0 if it is always a mistake
    margin: float
    fit_bias: bool
    arithmetic: Arithmetic


@inlined
def learn(weights: Floats, x: Floats, y: int, rate: float, rule: Rule) -> bool:
    """Shows the perceptron one sample, and says whether it updated. The last weight is the bias."""
    net_input = quick_score(weights, x, rule.arithmetic, y * rule.margin)
    if not is_mistake(net_input, y, rule):
        return False

    size = rate * rule.gain * y
    for j in range(len(x)):
        weights[j] = plus(weights[j], size * x[j], rule.arithmetic)  # w ← w + η(y − ŷ)x
    if rule.fit_bias:
        weights[-1] = plus(weights[-1], size, rule.arithmetic)  # b ← b + η(y − ŷ)
    return True


@inlined
def is_mistake(net_input: float, y: int, rule: Rule) -> bool:
    if net_input == 0 and rule.margin == 0:
        return rule.tie != y
    return y * net_input <= rule.margin


@compiled
def train(weights: Floats, x: Floats, y: Signs, rule: Rule, epochs: Epochs) -> None:
    for epoch, rate in enumerate(epochs.rates):
        for visit, row in enumerate(epochs.orders[epoch]):
            if learn(weights, x[row], y[row], rate, rule):
                epochs.updated[epoch, visit] = True
                epochs.costs[epoch] += 1


class PerceptronSettings(RuleSettings):
    model: Literal["perceptron"] = "perceptron"


class Perceptron(Linear[RuleSettings]):
    Settings: ClassVar[type[RuleSettings]] = PerceptronSettings

    def __init__(self, x: Floats, y: Signs, settings: RuleSettings) -> None:
        super().__init__(x, y, settings)
        self.rule = Rule(
            gain=2.0 if settings.update == "error" else 1.0,
            tie=TIES[settings.tie],
            margin=settings.margin * (1 + DUST if self.arithmetic.paper else 1.0),
            fit_bias=settings.fit_bias,
            arithmetic=self.arithmetic,
        )

    @cached_property
    def arithmetic(self) -> Arithmetic:
        settings = self.settings
        if settings.arithmetic == "float" or settings.decay or not (start_grid := grid_of(self.first_line)):
            return Arithmetic(settings.arithmetic == "paper", weight_grid=0.0)
        update_grid = grid_of(np.array([float(settings.learning_rate)])) * grid_of(self.x.ravel())
        return Arithmetic(paper=True, weight_grid=update_grid and max(start_grid, update_grid))

    def train(self, memory: Floats, epochs: Epochs) -> None:
        train(memory, self.x, self.y, self.rule, epochs)

    def explain(self, before: Floats, rows: Rows, rate: float) -> dict[str, Any]:
        line, row = self.running_line(before), rows.item(0)
        net_input, y = score(line, self.x[row], self.arithmetic), self.y.item(row)
        *weights, bias = (line + 0.0).tolist()
        return {
            "score": net_input,
            "prediction": (net_input > 0) - (net_input < 0) or self.rule.tie or -y,
            "size": rate * self.rule.gain * y,
            "weights_before": weights,
            "bias_before": bias,
        }
