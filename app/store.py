"""Datasets and runs in SQLite. What a method has returned from is on the disk."""

import hashlib
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from app.data.dataset import Dataset, Legend
from app.effort import holding, spend
from app.errors import NotFound, StoreFull, StoreUnusable

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Prcp")
# Seconds to wait for a connection before moving to a thread. Moving at once feeds on itself under load:
# threads hold the connection for longer, and so drive still more requests to threads.
PATIENCE = 0.02
DAY = 24 * 60 * 60

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE datasets (
    id TEXT PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,  -- equal datasets share a row
    used_at INTEGER NOT NULL,     -- Unix time
    legend TEXT NOT NULL,         -- JSON
    y BLOB NOT NULL,              -- int8
    test BLOB NOT NULL,           -- a byte for each row
    x BLOB NOT NULL               -- little-endian doubles, row by row
);
CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    dataset TEXT NOT NULL REFERENCES datasets,
    used_at INTEGER NOT NULL,
    cursor INTEGER NOT NULL,
    settings TEXT NOT NULL        -- JSON, in full
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def _new_id() -> str:
    return secrets.token_hex(12)


def _digest_of(legend: str, arrays: list[bytes]) -> bytes:
    hasher = hashlib.sha256(legend.encode())
    for array in arrays:
        hasher.update(array)
    return hasher.digest()


class Store:
    def __init__(self, path: Path, quota: int) -> None:
        self.path, self.quota = path, quota
        self._reading, self._writing = threading.Lock(), threading.Lock()
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            if not os.access(path if path.exists() else path.parent, os.W_OK):
                raise PermissionError("it is read-only")
            self._writer = sqlite3.connect(path, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._writer.close()
                raise
            # A connection of its own lets reads go on during a long write.
            self._reader = sqlite3.connect(path, check_same_thread=False)

    def _prepare(self) -> None:
        """Checks whose file this is before anything is written to it."""
        owner, version, tables = self._writer.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and owner != APPLICATION_ID:
            raise StoreUnusable(f"{self.path} is another program's database. Choose another file with --db.")
        if version > FORMAT:
            raise StoreUnusable(
                f"{self.path} was written by a newer version (format {version}; this one reads {FORMAT}). "
                "Upgrade, or choose another file with --db."
            )
        if not tables:
            self._writer.execute("PRAGMA auto_vacuum = FULL")  # so that pruning shrinks the file
        self._writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; "
            # A short log is soon written over, and that syncs faster than a file that grows.
            "PRAGMA wal_autocheckpoint = 64; PRAGMA journal_size_limit = 1000000;"
        )
        if not tables:
            self._writer.executescript(SCHEMA)

    def close(self) -> None:
        with self._reading, self._writing:
            self._reader.close()
            self._writer.close()

    def add_dataset(self, dataset: Dataset) -> str:
        with self._transaction() as database:
            return self._insert_dataset(database, dataset)

    def add_run(self, dataset: Dataset | str, settings: str, cursor: int = 0) -> tuple[str, str]:
        """Stores a run, and its dataset unless that is an id. Returns the run's id and the dataset's."""
        with self._transaction() as database:
            dataset_id = dataset if isinstance(dataset, str) else self._insert_dataset(database, dataset)
            self._check_quota(database, len(settings))
            row = (_new_id(), dataset_id, int(time.time()), cursor, settings)
            database.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?)", row)
        return row[:2]

    def move_cursor(self, run_id: str, old: int, new: int) -> bool:
        """Moves the cursor, unless someone else has moved it from `old` meanwhile."""
        with self._transaction() as database:
            query = "UPDATE runs SET cursor = ?, used_at = ? WHERE id = ? AND cursor = ?"
            return database.execute(query, (new, int(time.time()), run_id, old)).rowcount == 1

    def note_use(self, run_id: str) -> None:
        """Keeps a run that is only ever looked at from being pruned. It writes at most once a day."""
        now = int(time.time())
        if self._row("run", "used_at", run_id)[0] < now - DAY:
            # Reading must go on working when the disk is full.
            with suppress(StoreFull, StoreUnusable), self._transaction() as database:
                database.execute("UPDATE runs SET used_at = ? WHERE id = ?", (now, run_id))

    def prune(self, days: float, *, dry_run: bool = False) -> tuple[int, int]:
        """Deletes the runs and datasets that have not been used for so long. Returns how many of each."""
        since = [time.time() - days * DAY]
        unused = "used_at <= ?1 AND id NOT IN (SELECT dataset FROM runs WHERE used_at > ?1)"
        verb = "SELECT 1" if dry_run else "DELETE"
        with self._transaction() as database:
            runs, datasets = (
                database.execute(f"{verb} FROM {rows}", since)
                for rows in ("runs WHERE used_at <= ?1", f"datasets WHERE {unused}")
            )
            return (
                (len(runs.fetchall()), len(datasets.fetchall()))
                if dry_run
                else (runs.rowcount, datasets.rowcount)
            )

    def dataset(self, dataset_id: str) -> Dataset:
        spend(10 * self._row("dataset", "length(x)", dataset_id)[0])
        digest, legend_json, y, test, x = self._row("dataset", "digest, legend, y, test, x", dataset_id)
        if digest != _digest_of(legend_json, [y, test, x]):
            raise StoreUnusable(f"The dataset {dataset_id} is damaged in {self.path.name}. Restore a backup.")
        legend = Legend.model_validate_json(legend_json)
        return Dataset(
            np.frombuffer(x, "<f8").astype(np.float64).reshape(len(y), len(legend.feature_names)),
            np.frombuffer(y, np.int8).copy(),
            np.frombuffer(test, np.bool_).copy(),
            legend,
        )

    def run(self, run_id: str) -> tuple[str, str]:
        """A run's dataset id and settings."""
        return self._row("run", "dataset, settings", run_id)

    def cursor(self, run_id: str) -> int:
        return int(self._row("run", "cursor", run_id)[0])

    def _row(self, kind: str, columns: str, key: str) -> tuple[Any, ...]:
        with holding(self._reading, PATIENCE), self._explained():
            rows = self._reader.execute(f"SELECT {columns} FROM {kind}s WHERE id = ?", (key,)).fetchall()
        if not rows:
            raise NotFound(f"There is no {kind} with the id {key[:40]!r} on this server. Check the id.")
        return tuple(rows[0])

    def _insert_dataset(self, database: sqlite3.Connection, dataset: Dataset) -> str:
        spend(20 * dataset.x.nbytes)
        legend, now = dataset.legend.model_dump_json(), int(time.time())
        arrays = [each.tobytes() for each in (dataset.y, dataset.test, dataset.x.astype("<f8", copy=False))]
        digest = _digest_of(legend, arrays)
        if twins := database.execute("SELECT id FROM datasets WHERE digest = ?", (digest,)).fetchall():
            database.execute("UPDATE datasets SET used_at = ? WHERE digest = ?", (now, digest))
            return str(twins[0][0])
        self._check_quota(database, len(legend) + sum(map(len, arrays)))
        dataset_id = _new_id()
        database.execute(
            "INSERT INTO datasets VALUES (?, ?, ?, ?, ?, ?, ?)", (dataset_id, digest, now, legend, *arrays)
        )
        return dataset_id

    def _check_quota(self, database: sqlite3.Connection, more: int) -> None:
        (used,) = database.execute(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        ).fetchone()
        if used + more > self.quota:
            raise StoreFull(
                f"The store is at its quota of {self.quota / 1e6:g} MB. "
                "Whoever runs the server can free space with the prune command, or raise --quota."
            )

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with holding(self._writing, PATIENCE), self._explained(), self._writer:
            yield self._writer

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
                raise StoreFull("The server's disk is full. Free some space; nothing is lost.") from error
            raise StoreUnusable(
                f"The database {self.path.name} cannot be used: {error}. Nothing was changed. Check the "
                "disk's free space and the file's permissions, restore a backup, or choose another with --db."
            ) from error
