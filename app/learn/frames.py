"""A batch of states for playback."""

from collections.abc import Callable, Collection

import numpy as np

from app.effort import spend
from app.learn.run import Run
from app.learn.state import State

MOST_STATES = 1000
MOST_BYTES = 4_000_000


def frames(run: Run, start: int, move: Callable[[int], int], count: int, include: Collection[str]) -> bytes:
    """A JSON list: the state at `start`, then one for each move, up to `count`, an end or a cap."""
    encoded: list[bytes] = []
    step, size = run.timeline.clamp(start), 0
    wrong = None
    while True:
        state: State = run.state(step)
        if "wrong" in include:
            previous, wrong = wrong, run.marks(run.timeline.at(step).memory).wrong
            if previous is None or (previous is not wrong and not np.array_equal(previous, wrong)):
                spend(100 * (state.misclassified + (state.test_misclassified or 0)))
                state.wrong = np.flatnonzero(wrong).tolist()
        encoded.append(state.model_dump_json().encode())
        size += len(encoded[-1])
        if len(encoded) >= min(count, MOST_STATES) or size > MOST_BYTES or (following := move(step)) == step:
            return b"[" + b",".join(encoded) + b"]"
        step = following
