"""The `perceptron-playground` command."""

import errno
import socket
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import uvicorn

from app.config import ENVIRONMENT_PREFIX, Config
from app.errors import Refusal
from app.store import Store

Command = Callable[..., None]

_DEFAULTS = Config()


def _option(name: str, **details: Any) -> Callable[[Command], Command]:
    variable = f"{ENVIRONMENT_PREFIX}_{name.removeprefix('--').replace('-', '_').upper()}"
    return click.option(name, envvar=variable, show_envvar=True, show_default=True, **details)


@click.command()
@_option("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 serves the network.")
@_option("--port", default=8000, type=click.IntRange(0, 65535), help="0 takes any free port.")
@_option("--db", default=_DEFAULTS.db, type=click.Path(dir_okay=False, path_type=Path), help="The database.")
@_option("--quota", default=_DEFAULTS.quota, type=click.FloatRange(0, min_open=True), help="In megabytes.")
@_option("--public-url", help="The address that visitors use, when a proxy stands in between.")
@_option("--no-open", is_flag=True, help="Do not open a browser.")
def main(host: str, port: int, no_open: bool, **options: Any) -> None:
    """Serves the Perceptron Playground and opens it in the browser."""
    config = Config(**options)
    listener = _listen(host, port)
    try:
        Store(config.db, config.quota_bytes).close()
    except Refusal as error:
        raise click.ClickException(str(error)) from error

    from app.main import create_app  # slow to load, so it comes after everything that can fail

    server = uvicorn.Server(
        uvicorn.Config(create_app(config), log_level="warning", timeout_graceful_shutdown=2)
    )
    local_host = "127.0.0.1" if host == "0.0.0.0" else "[::1]" if ":" in host else host
    url = f"http://{local_host}:{listener.getsockname()[1]}/"
    click.echo(f"Perceptron Playground is at {url} (Ctrl+C stops it)")
    if not no_open:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"Port {port} is already in use. Stop the program that has it, or try --port {port + 1}."
            raise click.ClickException(advice) from error
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
