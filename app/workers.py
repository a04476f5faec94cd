"""Runs light work at once, and queues heavier work for threads.

Work is first tried under a small allowance and, when it overspends, started again in the next lane.
So it must do nothing lasting before its last `spend`. Timelines keep their progress between tries.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from app.effort import MILLISECOND, Allowance, Overspent
from app.errors import Busy

T = TypeVar("T")

LIGHT = 5 * MILLISECOND


class Abandoned(Exception):
    """Whoever asked for the work has gone."""


class Lane:
    """Threads for work up to one size, so that long fits never hold up shorter work."""

    def __init__(self, allowance: float, threads: int, depth: int) -> None:
        self._allowance, self._places = allowance, depth
        self._threads = ThreadPoolExecutor(threads, "worker")
        self._granted: set[Allowance] = set()

    async def run(self, work: Callable[[], T], gone: Callable[[], Awaitable[None]]) -> T:
        if len(self._granted) >= self._places:
            raise Busy("The server has too much heavy work waiting. Try again in a few seconds.")
        allowance = Allowance(self._allowance)
        self._granted.add(allowance)
        job = asyncio.wrap_future(self._threads.submit(allowance.run, work))
        departure = asyncio.ensure_future(gone())
        try:
            either: list[asyncio.Future[Any]] = [job, departure]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not job.done():
                raise Abandoned
            return job.result()
        finally:
            allowance.withdrawn = True
            self._granted.remove(allowance)
            job.cancel()
            departure.cancel()

    def close(self) -> None:
        for allowance in self._granted:
            allowance.withdrawn = True
        self._threads.shutdown(cancel_futures=True)


class Workers:
    def __init__(self) -> None:
        self._short = Lane(500 * MILLISECOND, threads=4, depth=1000)
        self._aside = Lane(5000 * MILLISECOND, threads=1, depth=1000)
        self._long = Lane(math.inf, threads=4, depth=16)

    async def run(
        self, work: Callable[[], T], gone: Callable[[], Awaitable[None]], *, can_wait: bool = False
    ) -> T:
        """Does the work, or stops it once `gone` returns. Work that can wait has a lane to itself."""
        with suppress(Overspent):
            return Allowance(LIGHT).run(work)
        with suppress(Overspent):
            return await (self._aside if can_wait else self._short).run(work, gone)
        return await self._long.run(work, gone)

    def close(self) -> None:
        for lane in (self._short, self._aside, self._long):
            lane.close()
