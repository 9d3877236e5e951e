"""Keeps strangers out. A browser lets any page send requests to 127.0.0.1, or rename its own host to it."""

import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 65_536

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_THIS_COMPUTER = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?")  # on any port, since one may be forwarded


class Guard:
    def __init__(self, app: ASGIApp, secret: str | None) -> None:
        """With a `secret`, every path must start with it, and the host may then have any name."""
        self._app, self._prefix = app, f"/{secret}" if secret else ""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._app
        if secrets.compare_digest(scope["path"].encode(), self._prefix.encode()):  # typed without its last slash
            answer = RedirectResponse(f"{self._prefix}/")
        elif refusal := self._refusal(scope):
            (status, why), is_for_page = refusal, "/api/" in scope["path"]
            answer = JSONResponse({"error": why}, status) if is_for_page else PlainTextResponse(why, status)
        await answer({**scope, "root_path": self._prefix}, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers, path, home = Headers(scope=scope), scope["path"], f"{self._prefix}/"
        host = headers.get("host", "").lower()
        if not secrets.compare_digest(path[: len(home)].encode(), home.encode()):
            return 403, "This game needs its secret link, which is new with every start. Scan the code that play shows."
        if not self._prefix and not _THIS_COMPUTER.fullmatch(host):
            return (
                403,
                "This game answers only at 127.0.0.1 or localhost. For another address, use play --share.",
            )
        site, origin = headers.get("sec-fetch-site"), headers.get("origin", f"http://{host}").lower()
        # A proxy may put our address in place of its own name. The browser still knows that it is one origin.
        is_own = origin in (f"http://{host}", f"https://{host}") or (self._prefix and site == "same-origin")
        if not is_own or (site in ("cross-site", "same-site") and path != home):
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
