"""Refuses a body that passes a limit while it is still arriving, before any memory is spent on parsing it."""

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.data.dataset import MAX_BYTES, MAX_CELLS, MAX_FEATURES, MAX_ROWS
from app.web.errors import problem

TOO_LARGE = "The request is larger than the limit of 64 MB. Send fewer rows or columns."
FILE_ROUTES = ("/datasets/import", "/datasets/preview")  # the reader checks these; all other bodies are JSON
SPARE = 50_000  # for settings, names and notes


class _Tally:
    """JSON has a bracket for each row and a comma for each value, so counting those measures it."""

    def __init__(self, is_json: bool) -> None:
        self._is_json = is_json
        self._bytes = self._lists = self._commas = 0

    def add(self, chunk: bytes) -> None:
        self._bytes += len(chunk)
        if self._bytes > MAX_BYTES:
            raise HTTPException(413, TOO_LARGE)
        if not self._is_json:
            return
        self._lists += chunk.count(b"[") + chunk.count(b"{")
        self._commas += chunk.count(b",")
        values = self._commas - 2 * self._lists  # each row may also have a label and a test flag
        for count, most, limit in (
            (self._lists, MAX_ROWS, f"{MAX_ROWS:,} rows"),
            (values, MAX_FEATURES * self._lists, f"{MAX_FEATURES:,} features"),
            (values, MAX_CELLS, f"{MAX_CELLS:,} cells"),
        ):
            if count > most + SPARE:
                raise HTTPException(422, f"The request has more than the limit of {limit}. Use fewer.")


class BodyLimits:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        if int(dict(scope["headers"]).get(b"content-length", 0)) > MAX_BYTES:
            return await problem(413, TOO_LARGE)(scope, receive, send)
        tally = _Tally(is_json=not scope["path"].endswith(FILE_ROUTES))

        async def counted_receive() -> Message:
            message = await receive()
            tally.add(message.get("body", b""))
            return message

        return await self.app(scope, counted_receive, send)
