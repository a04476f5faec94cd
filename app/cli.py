"""The `perceptron-playground` command."""

import errno
import socket
import threading
import webbrowser
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import click
import ifaddr
import uvicorn

from app.config import ENVIRONMENT_PREFIX, Config
from app.errors import Refusal
from app.store import Store

Command = Callable[..., None]

_DEFAULTS = Config()
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun")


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
    listener = _listen(host, port)
    port = listener.getsockname()[1]
    network_urls = [_url(address, port) for address in _network_addresses(listener.getsockname()[0])]
    config = Config(**options, network_url=next(iter(network_urls), None))
    try:
        Store(config.db, config.quota_bytes).close()
    except Refusal as error:
        raise click.ClickException(str(error)) from error

    from app.main import create_app  # slow to load, so it comes after everything that can fail

    server = uvicorn.Server(
        uvicorn.Config(create_app(config), log_level="warning", timeout_graceful_shutdown=2)
    )
    url = _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
    click.echo(f"Perceptron Playground is at {url} (Ctrl+C stops it)")
    if shared := [config.public_url] if config.public_url else network_urls:
        click.echo(f"Students can reach it at {' or '.join(shared)}")
    if not no_open:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.run([listener])


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _network_addresses(bound: str) -> list[str]:
    """The addresses by which other machines may reach a socket, the likeliest first."""
    if not ip_address(bound).is_unspecified:
        return [] if ip_address(bound).is_loopback else [bound]
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: adapter.nice_name.startswith(_VIRTUAL))
    found = [
        each.ip if isinstance(each.ip, str) else each.ip[0] for adapter in adapters for each in adapter.ips
    ]
    usable = [each for each in map(ip_address, found) if not (each.is_loopback or each.is_link_local)]
    return [str(each) for each in usable if each.version == ip_address(bound).version]


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"Port {port} is already in use. Stop the program that has it, or try --port {port + 1}."
            raise click.ClickException(advice) from error
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
