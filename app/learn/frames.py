"""Batches of states for playback, of one run or of several in step."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from app.effort import spend
from app.learn.run import Marks, Run
from app.learn.surface import Grid, shortened, surface_of

INCLUDES = ("wrong", "surface", "scores")
MOST_FRAMES = 1000
MOST_BYTES = 4_000_000

Move = Callable[[Run, int], int]


@dataclass
class Camera:
    """Encodes one run's states, adding the bulky parts only where they have changed."""

    run: Run
    include: Collection[str]
    grid: Grid
    _previous: Marks | None = None

    def shoot(self, step: int) -> bytes:
        run, previous = self.run, self._previous
        state, memory = run.state(step), run.timeline.at(step).memory
        marks = self._previous = run.marks(memory)
        if previous is None or previous.memory != marks.memory:
            if "wrong" in self.include and (
                previous is None or not np.array_equal(previous.wrong, marks.wrong)
            ):
                spend(100 * (marks.training + (marks.test or 0)))
                state.wrong = np.flatnonzero(marks.wrong).tolist()
            if "surface" in self.include and run.dataset.x.shape[1] <= 2:
                state.surface = surface_of(run, state.step, self.grid)
            if "scores" in self.include:
                spend(len(run.seen) * (400 + run.learner.row_work))
                state.scores = shortened(run.learner.data_scores(memory, run.dataset.x, run.seen)).tolist()
        return state.model_dump_json().encode()


def next_step(runs: Sequence[Run], step: int, move: Move) -> int:
    """The nearest step to which the move takes any of the runs; `step` itself if it takes none anywhere."""
    moves = [(own := run.timeline.clamp(step), move(run, own)) for run in runs]
    targets = [target for own, target in moves if target != own]
    return min(targets, key=lambda target: abs(target - step), default=step)


def frames(cameras: Sequence[Camera], step: int, move: Move, count: int) -> Iterator[tuple[int, bytes]]:
    """Each step with its states as JSON: the first, then one for each move, up to `count` or a limit."""
    size = 0
    for remaining in reversed(range(min(count, MOST_FRAMES))):
        states = b",".join(camera.shoot(step) for camera in cameras)
        yield step, states
        size += len(states)
        if not remaining or size > MOST_BYTES:
            return
        step, previous = next_step([camera.run for camera in cameras], step, move), step
        if step == previous:
            return
