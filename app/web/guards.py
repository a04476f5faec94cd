"""Where a request may come from: this site's own pages, directly or through its proxy."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Receive, Scope, Send

from app.web.errors import problem


@lru_cache(maxsize=64)
def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _without_port(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


class Guards:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self.app = app
        self.public_host = urlsplit(public_url).netloc.lower() if public_url else None
        self.prefix = urlsplit(public_url or "").path.rstrip("/")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        if reason := self._foreign(scope, headers):
            return await problem(403, reason)(scope, receive, send)
        if self.prefix and not scope.get("root_path"):
            # Some proxies pass the prefix on and others strip it.
            stripped = not (scope["path"] + "/").startswith(self.prefix + "/")
            scope = {**scope, "root_path": self.prefix, "path": self.prefix * stripped + scope["path"]}
        return await self.app(scope, receive, send)

    def _foreign(self, scope: Scope, headers: dict[bytes, str]) -> str | None:
        host = headers.get(b"host", "localhost")
        # A site can point its own name at 127.0.0.1, but it cannot change the name that the browser sends.
        is_local = _is_loopback((scope.get("server") or [""])[0])
        public_name = self.public_host and _without_port(self.public_host)
        if is_local and not _is_loopback(name := _without_port(host)) and name != public_name:
            return "This playground answers only to localhost. Behind a proxy, start it with --public-url."

        site, origin = headers.get(b"sec-fetch-site"), headers.get(b"origin")
        if site == "same-origin":
            return None
        is_other_origin = origin is not None and origin.partition("://")[2] not in (host, self.public_host)
        is_link = scope["method"] == "GET" and headers.get(b"sec-fetch-mode") == "navigate"
        if is_other_origin or (site in ("cross-site", "same-site") and not is_link):
            return "Another site's page may not use this playground. Open the playground's own address."
        return None
