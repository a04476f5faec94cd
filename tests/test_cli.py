import os
import re
import subprocess
import sys
from unittest.mock import patch

import ifaddr
import pytest
from click.testing import CliRunner
from uv import find_uv_bin

from app.cli import main
from tests.support import COMMAND, ROOT, serve


def test_a_busy_port_gets_a_clear_message(api, tmp_path):
    port = api.base_url.port
    environment = os.environ | {"PERCEPTRON_PORT": str(port), "PERCEPTRON_DB": str(tmp_path / "other.db")}
    result = subprocess.run(COMMAND, env=environment, capture_output=True, text=True, timeout=60)
    assert (result.returncode, f"Port {port} is already in use" in result.stderr) == (1, True)


def serve_nothing(server, sockets):
    sockets[0].close()


def test_it_opens_the_browser_at_its_address(tmp_path):
    with patch("uvicorn.Server.run", serve_nothing), patch("threading.Thread") as thread:
        result = CliRunner().invoke(main, ["--port", "0", "--db", str(tmp_path / "new.db")])
    assert thread.call_args.kwargs["args"] == re.findall(r"http://127.0.0.1:\d+/", result.output)


def test_the_api_reference_loads_nothing_from_elsewhere(api):
    assets = re.findall(r'(?:src|href)="([^"]+)"', api.get("/docs").text)
    assert assets
    assert all(asset.startswith("/") and api.get(asset).is_success for asset in assets)


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_serves_the_page(way, tmp_path):
    def uv(*arguments):
        subprocess.run([find_uv_bin(), "--quiet", *arguments], cwd=tmp_path, check=True)

    package = f"git+{ROOT.as_uri()}"
    if way == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    uv("pip", "install", "--python", sys.executable, "--no-deps", "--target", "site", package)
    # The checkout is importable too, so the command first proves which copy it runs.
    script = "import app.cli; assert 'site' in app.cli.__file__; app.cli.main()"
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    with serve(tmp_path / "runs.db", command=[sys.executable, "-c", script], **options) as api:
        assert "Next mistake" in api.get("/").text
        assert "import" in api.get("/static/js/main.js").text
        assert api.step(api.start("iris"), "end")["status"] == "converged"


def test_on_the_network_it_prints_the_address_for_students(tmp_path):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "192.0.2.7")]
    ]
    with patch("uvicorn.Server.run", serve_nothing), patch("ifaddr.get_adapters", lambda: adapters):
        options = ["--host", "0.0.0.0", "--port", "0", "--no-open", "--db", str(tmp_path / "new.db")]
        assert "Students can reach it at http://192.0.2.7:" in CliRunner().invoke(main, options).output
