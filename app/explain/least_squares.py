"""Non-negative least squares that never holds up the server.

SciPy's solver keeps the GIL, so a large problem is solved in a second process.
"""

import multiprocessing
import os
import threading
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from app.effort import MILLISECOND, spend
from app.shapes import Floats

UNNOTICED_WORK = 20 * MILLISECOND


def work_of(matrix: Floats) -> int:
    return 2 * matrix.size * len(matrix) + MILLISECOND // 4


def _solve(matrix: Floats, target: Floats) -> tuple[Floats, float]:
    from scipy.optimize import nnls  # slow to load, so not before the server is up

    return nnls(matrix, target, maxiter=30 * matrix.shape[1])


def _end_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


@cache
def _second_process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _end_with_parent)


def non_negative(matrix: Floats, target: Floats) -> tuple[Floats, float]:
    """The c ≥ 0 that brings matrix · c nearest to the target, and how near. It may raise RuntimeError."""
    spend(work_of(matrix))
    if work_of(matrix) < UNNOTICED_WORK:
        return _solve(matrix, target)
    return _second_process().submit(_solve, matrix, target).result()
