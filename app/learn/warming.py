"""Compiling the kernels ahead of need. As a script, it compiles every model's into the cache on disk."""

import os
import subprocess
import sys
from contextlib import suppress
from functools import cache

import numpy as np

from app.data.gates import Gate
from app.effort import PAUSE, spend
from app.learn.compiled import CACHE
from app.learn.models import LEARNERS
from app.learn.run import Run


@cache
def warm_up(model: str) -> None:
    """Compiles a model's kernels, or loads them, by running it once."""
    spend(PAUSE)
    run = Run(
        Gate(source="and").make(), LEARNERS[model].Settings(model=model, max_epochs=1, standardize=True)
    )
    run.state(1)
    run.learner.scores(run.trainer.start.memory, np.zeros_like(run.seen))


def warm_up_for_serving() -> None:
    """Compiling holds the GIL for seconds, so at the first start another process does the other models."""
    warm_up("perceptron")
    with suppress(OSError):  # begun already, or there is no cache: then each is compiled at its first use
        (CACHE / "begun").touch(exist_ok=False)
        subprocess.run([sys.executable, "-P", "-m", __name__], stdout=subprocess.DEVNULL, check=False)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)
    for name in LEARNERS:
        warm_up(name)
