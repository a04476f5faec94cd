"""Stored runs and datasets by id, kept ready in a cache of bounded size, and the runs' cursors."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from cachetools import LRUCache
from pydantic import ValidationError

from app.data.dataset import Dataset
from app.errors import StoreUnusable
from app.learn.models import settings_reader
from app.learn.opening import open_run
from app.learn.run import Run
from app.learn.state import State
from app.store import Store

CACHE_BYTES = 500_000_000


@dataclass(slots=True)
class StoredRun:
    id: str
    dataset_id: str
    run: Run
    likely_cursor: int = 0  # saves a read; the store checks it


class Runs:
    def __init__(self, store: Store, cache_bytes: int = CACHE_BYTES) -> None:
        self.store = store
        self._cache: LRUCache[str, StoredRun] = LRUCache(
            cache_bytes, getsizeof=lambda stored: min(stored.run.most_bytes, cache_bytes)
        )
        self._lock = threading.Lock()

    def add(self, run: Run, dataset_id: str | None = None, cursor: int = 0) -> StoredRun:
        """Stores a run, and its dataset too unless that already has an id."""
        data: Dataset | str = dataset_id or run.dataset
        return self._remember(
            StoredRun(*self.store.add_run(data, run.settings.model_dump_json(), cursor), run)
        )

    def get(self, run_id: str) -> StoredRun:
        with self._lock:
            if stored := self._cache.get(run_id):
                return stored
        dataset_id, settings = self.store.run(run_id)
        try:
            run = open_run(self.store.dataset(dataset_id), settings_reader.validate_json(settings))
        except ValidationError as error:
            raise StoreUnusable(f"The run {run_id} is damaged, or needs a newer version to open.") from error
        return self._remember(StoredRun(run_id, dataset_id, run))

    def at(self, run_id: str, step: int | Literal["end"] | None) -> tuple[Run, int]:
        """A run, and the step of it that is meant: its cursor, unless another is named."""
        run = self.get(run_id).run
        if step is None:
            return run, self.store.cursor(run_id)
        return run, run.timeline.clamp(run.timeline.survey.limit if step == "end" else step)

    def move_cursor(self, run_id: str, move: Callable[[Run, int], int]) -> State:
        """Moves from wherever the cursor is. Of several callers at once, each one's move counts."""
        stored = self.get(run_id)
        while True:
            cursor = stored.likely_cursor
            state = stored.run.state(move(stored.run, cursor))
            if self.store.move_cursor(run_id, cursor, state.step):
                stored.likely_cursor = state.step
                return state
            stored.likely_cursor = self.store.cursor(run_id)

    def _remember(self, stored: StoredRun) -> StoredRun:
        with self._lock:
            return self._cache.setdefault(stored.id, stored)
