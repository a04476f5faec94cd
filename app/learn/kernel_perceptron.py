"""The perceptron in its dual form: α counts the mistakes made on each row."""

from typing import Any, Literal

from app.learn.compiled import compiled
from app.learn.dual import Dual, DualSettings, Kernel, add_pull
from app.learn.learner import Epochs
from app.learn.perceptron import TIES
from app.learn.settings import Rate, Tie
from app.shapes import Floats, Rows, Signs


@compiled
def train(
    alphas: Floats, scores: Floats, x: Floats, y: Signs, kernel: Kernel, tie: int, epochs: Epochs
) -> None:
    for epoch, rate in enumerate(epochs.rates):
        for visit, row in enumerate(epochs.orders[epoch]):
            if y[row] * scores[row] < 0 or (scores[row] == 0 and tie != y[row]):
                alphas[row] += rate  # α ← α + η
                add_pull(scores, x, x[row], rate * y[row], kernel)
                epochs.updated[epoch, visit] = True
                epochs.costs[epoch] += 1


class KernelPerceptronSettings(DualSettings):
    model: Literal["kernel_perceptron"] = "kernel_perceptron"
    learning_rate: Rate = 1
    tie: Tie = "mistake"


class KernelPerceptron(Dual[KernelPerceptronSettings]):
    Settings = KernelPerceptronSettings

    def train(self, memory: Floats, epochs: Epochs) -> None:
        memory[-1], tie = 0, TIES[self.settings.tie]
        train(self.alphas(memory), self.training_scores(memory), self.x, self.y, self.kernel, tie, epochs)

    def explain(self, before: Floats, rows: Rows, rate: float) -> dict[str, Any]:
        fields = super().explain(before, rows, rate)
        return (
            fields
            if fields["score"]
            else fields | {"prediction": TIES[self.settings.tie] or -self.y[rows[0]]}
        )
