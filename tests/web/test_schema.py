import subprocess
import sys
from pathlib import Path

from tests.support import serve

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
CONFIG = """
[dictionaries.runs]
values = {runs}

[parameters]
"path.run_id" = {{ dictionary = "runs", probability = 0.95 }}
"path.dataset_id" = "{dataset}"
"path.lesson" = 2
"""


def test_schemathesis_finds_no_crash_and_no_reply_outside_the_schema(tmp_path):
    with serve(tmp_path / "runs.db") as api:
        runs = [
            api.start("xor", model=model, max_epochs=5) for model in ("perceptron", "mlp", "svm", "pocket")
        ]
        config = CONFIG.format(
            runs=[run.split("/")[-1] for run in runs], dataset=api.read(runs[0])["dataset"]["id"]
        )
        (tmp_path / "schemathesis.toml").write_text(config)
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{api.base_url}openapi.json"]
        options = ["--checks", CHECKS, "--phases", "examples,fuzzing", "--max-examples", "25", "--seed", "1"]
        result = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-5000:]
