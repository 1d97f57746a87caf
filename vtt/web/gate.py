"""What every request must pass, and what every answer says of itself."""

import asyncio
from collections.abc import Callable, Collection, Hashable
from contextlib import suppress

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from vtt.platform import logs
from vtt.web import limits

HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    # With no referrer at all, a browser would not name a form's origin either.
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class Gate:
    def __init__(
        self, app: ASGIApp, hosts: Collection[str], asker: Callable[[HTTPConnection], Hashable]
    ) -> None:
        self._app, self._hosts, self._asker = app, hosts, asker
        self._rate = limits.Rate(*limits.REQUESTS)

    def _refusal(self, request: HTTPConnection) -> int:
        """Another site can make a browser ask here, but not under our name nor from our origin."""
        headers, posts = request.headers, request.scope["method"] not in ("GET", "HEAD")
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return 400
        if not self._rate.allows(self._asker(request)):
            return 429
        if (posts or "origin" in headers) and headers.get("origin") != f"http://{host}":
            return 403
        if "transfer-encoding" in headers:
            return 411
        return 413 if int(headers.get("content-length", 0)) > limits.MOST_BODY_BYTES else 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def sign(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if status := self._refusal(HTTPConnection(scope)):
            await Response(status_code=status, headers={"connection": "close"})(scope, receive, sign)
            return
        try:
            with suppress(ClientDisconnect, asyncio.CancelledError):
                await self._app(scope, receive, sign)
        except Exception as error:
            logs.note_exception("An unexpected error in answering a phone", error)
