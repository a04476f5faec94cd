"""Files written by format 1 replay to the same numbers. These fixtures are never regenerated."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.support import serve

FOLDER = Path(__file__).parent / "1"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def assert_replays(api, run, expected):
    info = api.read(run)
    assert info["settings"].items() >= expected["settings"].items()
    assert (info["dataset"]["classes"], info["state"]["step"]) == (expected["classes"], expected["cursor"])
    for step, moment in expected["moments"].items():
        (state,) = api.read(f"{run}/states", start=step)
        assert [state["step"], state["updates"], state["misclassified"], state["status"]] == moment["counts"]
        scores = api.ok("POST", f"{run}/predict?step={step}", json={"x": [[0.5, -1], [2, 3]]})["scores"]
        # Only exp may differ between machines, in its last digit.
        is_exact = info["settings"]["model"] in ("perceptron", "pocket", "averaged")
        np.testing.assert_allclose(scores, moment["scores"], rtol=0 if is_exact else 1e-8)


def test_a_database_of_format_1(tmp_path):
    with serve(shutil.copy(FOLDER / "playground.sqlite", tmp_path)) as api:
        for run_id, expected in EXPECTED.items():
            assert_replays(api, f"/api/runs/{run_id}", expected)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("experiment-*.json")), ids=lambda path: path.stem)
def test_an_experiment_of_format_1(api, path):
    run_id = api.ok("POST", "/api/runs/import", content=path.read_bytes())["id"]
    (expected,) = (each for each in EXPECTED.values() if each.get("file") == path.name)
    assert_replays(api, f"/api/runs/{run_id}", expected)
