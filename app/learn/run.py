"""A dataset and settings, and the state that they give at each step."""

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
from app.learn.state import State, Step
from app.learn.timeline import Timeline
from app.learn.trainer import Position, Trainer
from app.shapes import Flags, Floats


@dataclass(frozen=True, slots=True)
class Marks:
    """Which rows of the dataset a learner's memory gets wrong."""

    memory: Floats
    wrong: Flags
    training: int
    test: int | None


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
        self.trainer = Trainer(self.learner, self._first_visit())
        self.timeline = Timeline(self.trainer)
        self.box = padded_range(dataset.x)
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
        marks = self._latest_marks
        if marks is None or not np.array_equal(marks.memory, memory):
            spend(len(self.seen) * self.learner.row_work)
            wrong = self.learner.signs(self.learner.scores(memory, self.seen, exact=False)) != self.dataset.y
            test = int(np.count_nonzero(wrong & self.dataset.test)) if self.test_count else None
            marks = self._latest_marks = Marks(
                memory, wrong, int(np.count_nonzero(wrong)) - (test or 0), test
            )
        return marks

    def boundary(self, line: Floats | None) -> Boundary | None:
        if line is None:
            return None
        features = self.learner.features
        return boundary_of(features.to_data_units(line) if features.standardize else line, self.box)

    def state(self, step: int) -> State:
        spend(MILLISECOND // 10 + 600 * self.trainer.start.memory.size)
        step = self.timeline.clamp(step)
        before = self.timeline.at(step - 1)
        now = self.timeline.at(step)
        marks, line = self.marks(now.memory), self.learner.line(now.memory)
        training_count = len(self.training_rows)
        return State(
            step=step,
            epoch=step // training_count,
            status=self.timeline.status(step),
            weights=None if line is None else (line[:-1] + 0.0).tolist(),
            bias=None if line is None else line[-1] + 0.0,
            updates=now.updates,
            epoch_updates=now.epoch_updates,
            misclassified=marks.training,
            test_misclassified=marks.test,
            train_accuracy=(training_count - marks.training) / training_count,
            test_accuracy=None if marks.test is None else (self.test_count - marks.test) / self.test_count,
            boundary=self.boundary(line),
            last=self.step_between(before, now) if step else None,
        )

    def step_between(self, before: Position, now: Position) -> Step:
        epoch, seen = divmod(before.step, self.trainer.epoch_length)
        rows = self.trainer.order(epoch)[seen : seen + now.step - before.step]
        rate, updated = float(self.trainer.rates(epoch, 1)[0]), now.updates > before.updates
        return Step(
            row=self.training_rows[rows[-1]],
            x=self.learner.x[rows[-1]].tolist(),
            target=self.learner.y[rows[-1]],
            updated=updated,
            learning_rate=rate,
            boundary_before=self.boundary(self.learner.line(before.memory)) if updated else None,
            **self.learner.explain(before.memory, rows, rate),
        )
