"""A dataset and settings, and the state that they give at each step."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from app.data.dataset import Dataset
from app.effort import MILLISECOND, spend
from app.errors import BadInput
from app.learn.boundary import Boundary, boundary_of, padded_range
from app.learn.learner import Learner
from app.learn.models import LEARNERS
from app.learn.settings import Settings
from app.learn.state import Line, State, Step
from app.learn.timeline import Timeline
from app.learn.trainer import Position, Trainer
from app.shapes import Flags, Floats


@dataclass(frozen=True, slots=True)
class Marks:
    """What follows from a learner's memory alone. Most steps change no memory, and so share these."""

    memory: bytes
    wrong: Flags
    training: int
    test: int | None
    loss: float | None
    line: Floats | None
    boundary: Boundary | None


class Run:
    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        spend(MILLISECOND // 4 + 60 * dataset.x.size)
        self.dataset, self.settings = dataset, settings
        self.training_rows = np.flatnonzero(~dataset.test)
        self.test_count = len(dataset.y) - len(self.training_rows)
        if not len(self.training_rows):
            raise BadInput("There are no training points yet. Add at least one that is not held out.")
        rows = self.training_rows if self.test_count else slice(None)
        self.learner: Learner[Any] = LEARNERS[settings.model](dataset.x[rows], dataset.y[rows], settings)
        self.seen = self.learner.features(dataset.x) if self.test_count else self.learner.x
        spend(len(self.seen) * self.learner.row_work)
        self.trainer = Trainer(self.learner, self._first_visit())
        self.timeline = Timeline(self.trainer)
        self.box = padded_range(dataset.x) if dataset.x.shape[1] <= 2 else []  # only these are drawn
        self._latest_marks: Marks | None = None

    def _first_visit(self) -> int | None:
        row = self.settings.first_row
        if row is None:
            return None
        if row >= len(self.dataset.y) or self.dataset.test[row]:
            raise BadInput(f"first_row is {row}, which is not a training row. Rows count from 0.")
        return int(np.searchsorted(self.training_rows, row))

    @property
    def most_bytes(self) -> int:
        """A bound on the memory that this run will ever hold."""
        return 3 * self.seen.nbytes + 24 * len(self.seen) + self.timeline.survey.most_bytes + 20_000

    def marks(self, memory: Floats) -> Marks:
        marks, learner = self._latest_marks, self.learner
        if marks is None or marks.memory != memory.tobytes():
            spend(len(self.seen) * learner.row_work)
            scores = learner.data_scores(memory, self.dataset.x, self.seen, exact=False)
            wrong = learner.signs(scores) != self.dataset.y
            test = int(np.count_nonzero(wrong & self.dataset.test)) if self.test_count else None
            training = int(np.count_nonzero(wrong)) - (test or 0)
            loss, line = self._loss(memory, scores), learner.line(memory)
            marks = Marks(memory.tobytes(), wrong, training, test, loss, line, self.boundary(line))
            self._latest_marks = marks
        return marks

    def _loss(self, memory: Floats, scores: Floats) -> float | None:
        if self.learner.counts_mistakes:
            return None
        with np.errstate(over="ignore", invalid="ignore"):
            loss = self.learner.loss(memory, scores[self.training_rows] if self.test_count else scores)
        return loss if loss is not None and math.isfinite(loss) else None

    def boundary(self, line: Floats | None) -> Boundary | None:
        if line is None or self.settings.lift:
            return None
        features = self.learner.features
        return boundary_of(features.to_data_units(line) if features.standardize else line, self.box)

    def state(self, step: int) -> State:
        spend(MILLISECOND // 10 + 200 * self.trainer.start.memory.size)
        step = self.timeline.clamp(step)
        before = self.timeline.at(step - 1)
        now = self.timeline.at(step)
        marks = self.marks(now.memory)
        *weights, bias = [None] if marks.line is None else (marks.line + 0.0).tolist()
        training_count = len(self.training_rows)
        return State(
            step=step,
            epoch=step // training_count,
            status=self.timeline.status(step),
            weights=weights or None,
            bias=bias,
            updates=now.updates,
            epoch_updates=now.epoch_updates,
            misclassified=marks.training,
            test_misclassified=marks.test,
            train_accuracy=(training_count - marks.training) / training_count,
            test_accuracy=None if marks.test is None else (self.test_count - marks.test) / self.test_count,
            boundary=marks.boundary,
            last=self.step_between(before, now) if step else None,
            loss=marks.loss,
            running=self._running(now.memory),
            **self.learner.describe(now.memory),
        )

    def _running(self, memory: Floats) -> Line | None:
        if not self.learner.has_two_lines or (line := self.learner.running_line(memory)) is None:
            return None
        return Line(weights=(line[:-1] + 0.0).tolist(), bias=line[-1] + 0.0, boundary=self.boundary(line))

    def step_between(self, before: Position, now: Position) -> Step:
        learner = self.learner
        epoch, seen = divmod(before.step, self.trainer.epoch_length)
        rows = self.trainer.order(epoch)[seen : seen + now.step - before.step]
        rate, updated = self.trainer.rate(epoch), now.updates > before.updates
        spend(len(rows) * (100 + learner.step_work))
        fields = learner.explain(before.memory, rows, rate)
        if "prediction" not in fields:
            score = np.array([fields["score"]])
            fields["prediction"] = int(learner.signs(score)[0])
            if (probabilities := learner.probabilities(score)) is not None:
                fields["probability"] = probabilities[0]
        if hasattr(self.settings, "batch_size"):
            fields["rows"] = self.training_rows[rows].tolist()
        last = rows.item(-1)
        return Step(
            row=self.training_rows.item(last),
            x=learner.x[last].tolist(),
            target=learner.y.item(last),
            updated=updated,
            learning_rate=rate,
            boundary_before=self.boundary(learner.running_line(before.memory)) if updated else None,
            **fields,
        )
