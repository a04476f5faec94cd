"""What goes wrong on real servers, each on a server of its own."""

import ctypes
import os
import resource
import socket
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection

import httpx
import pytest

from tests.support import COMMAND, Api, serve


def execute(db, statement):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def stored(tmp_path):
    """A database with a run at step 7."""
    with serve(db := tmp_path / "runs.db") as api:
        run = api.start("moons")
        return db, run, api.step(run, count=7)


def test_what_was_acknowledged_survives_twenty_kills(tmp_path):
    acknowledged = {}

    def write(url, seed, enough):
        with Api(url) as api, suppress(httpx.TransportError):
            for count in range(1, 10_000):
                run = api.start({"source": "moons", "seed": seed * 10_000 + count}, order="shuffle")
                acknowledged[run] = None
                acknowledged[run] = api.step(run, count=count)
                if count > seed % 7:
                    enough.set()

    for kill in range(20):
        with serve(tmp_path / "runs.db") as api, ThreadPoolExecutor(3) as pool:
            enough = threading.Event()
            writers = [pool.submit(write, api.base_url, 3 * kill + each, enough) for each in range(3)]
            assert enough.wait(60)
            api.process.kill()
        assert [writer.result() for writer in writers] == [None] * 3

    with serve(tmp_path / "runs.db") as api:
        assert len(acknowledged) > 20
        for run, state in acknowledged.items():
            assert state in (api.read(run)["state"], None)
    assert execute(tmp_path / "runs.db", "PRAGMA integrity_check") == [("ok",)]


def test_a_full_disk_refuses_and_loses_nothing(stored):
    db, run, state = stored

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000))

    with serve(db, preexec_fn=small_disk) as api:
        response = api.post("/api/datasets", json={"source": "blobs", "n": 500_000})
        assert (response.status_code, "disk is full" in response.text) == (507, True)
        assert api.read(run)["state"] == state
        assert api.step(run)["step"] == 8


def test_the_quota_refuses_until_prune_frees_space(tmp_path):
    def prune(*options, answer=""):
        command = [*COMMAND, "--db", db, "prune", "--days", "30", *options]
        return subprocess.run(command, input=answer, capture_output=True, text=True).stdout

    db, big = tmp_path / "runs.db", {"source": "blobs", "n": 40_000}
    with serve(db, "--quota", "1") as api:
        old, looked_at = api.start(big), api.start("xor")
        for table in ("runs", "datasets"):
            execute(db, f"UPDATE {table} SET used_at = 0")
        response = api.post("/api/runs", json={"data": big | {"seed": 1}})
        assert (response.status_code, "prune" in response.text) == (507, True)
        api.read(looked_at)
        assert "Delete 1 runs and 1 datasets" in prune(answer="n")
        assert execute(db, "SELECT count(*) FROM runs") == [(2,)]
        assert "Deleted 1 runs and 1 datasets" in prune("--yes")
        assert (api.get(old).status_code, api.step(looked_at)["step"]) == (404, 1)
    assert db.stat().st_size < 100_000
    with serve(db, "--quota", "1") as api:
        assert api.step(api.start(big | {"seed": 1}))["step"] == 1


def without_roots_privilege():
    if os.geteuid() == 0:
        drop_capability, override_permissions = 24, 1
        ctypes.CDLL(None).prctl(drop_capability, override_permissions)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda db: db.chmod(0o444), "read-only"),
        (lambda db: db.write_bytes(b"garbage" * 20 + db.read_bytes()[140:]), "not a database"),
        (lambda db: db.write_bytes(db.read_bytes()[:5000]), "malformed"),
        (lambda db: execute(db, "PRAGMA user_version = 2"), "newer version"),
        (lambda db: execute(db, "PRAGMA application_id = 0"), "another program's"),
    ],
)
def test_an_unusable_database_is_explained_and_left_alone(stored, spoil, message):
    db = stored[0]
    spoil(db)
    before = db.read_bytes()
    command = [*COMMAND, "--port", "0", "--no-open", "--db", db]
    result = subprocess.run(
        command, capture_output=True, text=True, timeout=60, preexec_fn=without_roots_privilege
    )
    assert (result.returncode, message in result.stderr, "Traceback" in result.stderr) == (1, True, False)
    assert db.read_bytes() == before


@pytest.mark.parametrize(
    "damage", ["UPDATE datasets SET x = zeroblob(length(x))", "UPDATE runs SET settings = '{'"]
)
def test_damaged_rows_give_a_message_and_never_wrong_numbers(stored, damage):
    db, run, _ = stored
    execute(db, damage)
    with serve(db) as api:
        response = api.get(run)
        assert (response.status_code, "damaged" in response.text) == (503, True)
        assert api.step(api.start("xor"))["step"] == 1


def test_heavy_work_queues_is_refused_when_too_deep_and_stops_with_its_client(tmp_path):
    with serve(tmp_path / "runs.db") as api, ThreadPoolExecutor(20) as pool:
        run, light = api.start("xor", max_epochs=500_000_000), api.start("xor")
        is_refused = threading.Event()
        connections = []

        def ask():
            connections.append(connection := HTTPConnection(api.base_url.host, api.base_url.port))
            connection.request("POST", f"{run}/step", '{"by": "end"}', {"content-type": "application/json"})
            with suppress(OSError):
                response = connection.getresponse()
                assert (response.status, response.getheader("Retry-After")) == (503, "2")
                is_refused.set()

        for _ in range(20):
            pool.submit(ask)
        assert is_refused.wait(120)
        assert api.step(light)["step"] == 1
        for connection in connections:
            connection.sock.shutdown(socket.SHUT_RDWR)
            connection.close()

        def progress():
            return api.read(f"{run}/timeline")["known_until"]

        # Once nothing else is working on the run, each call takes it exactly as far as the last did.
        strides = []
        while len(set(strides[-3:])) != 1 or len(strides) < 3:
            before = progress()
            time.sleep(0.1 * (len(strides) % 2))
            strides.append(progress() - before)
        assert (strides[-1] > 0, api.read(run)["state"]["step"]) == (True, 0)
