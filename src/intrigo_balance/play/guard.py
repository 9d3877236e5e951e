"""Keeps other web sites out. A browser lets any page send requests to 127.0.0.1, or rename its own host to it."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 16_384

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app, self._address = app, f"http://127.0.0.1:{port}/"
        endings = (f":{port}", "") if port == 80 else (f":{port}",)
        self._hosts = {name + ending for name in ("127.0.0.1", "localhost") for ending in endings}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope)
        answer = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self._app
        await answer(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return 403, f"This server answers only at {self._address}."
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and scope["path"] != "/"
        if is_foreign or headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return 403, "This server answers only its own page."
        # The server reads no more than the stated length, so a stated length is a limit.
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or not length.isdecimal():
            return 411, "A request must state its length."
        if int(length) > MAX_REQUEST_BYTES:
            return 413, f"A request may hold {MAX_REQUEST_BYTES:,} bytes."
        if scope["method"] == "POST" and headers.get("content-type", "").partition(";")[0] != "application/json":
            return 415, "A request must be JSON."
        return None
