"""uvicorn in a thread of its own, which lets go of any connection that dawdles or crowds the others."""

import asyncio
import socket
import threading
from functools import partial
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from vtt.web import limits

_SECONDS_HELD = 1


class _Connection(H11Protocol):
    """uvicorn by itself waits for ever for a request's first line, and for a reader that has stopped."""

    def __init__(self, *, rate: limits.Rate, **settings: Any) -> None:
        super().__init__(**settings)
        self._rate, self._stuck_at, self._held = rate, 0, False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        address = self.address = self.client[0] if self.client else ""
        alike = sum(isinstance(one, _Connection) and one.address == address for one in self.connections)
        self._timer = self.loop.call_later(limits.PATIENCE_SECONDS, self._look, self.cycle)
        if len(self.connections) > limits.MOST_CONNECTIONS or alike > limits.MOST_CONNECTIONS_AN_ADDRESS:
            transport.abort()
        elif not self._rate.allows(address):
            # Refused at once, a flood would come straight back, and Python runs one thread at a time.
            transport.write(b"HTTP/1.1 429 Too Many Requests\r\nconnection: close\r\n\r\n")
            self.loop.call_soon(transport.pause_reading)
            self._timer.cancel()
            self._timer = self.loop.call_later(_SECONDS_HELD, transport.abort)
            self._held = True

    def data_received(self, data: bytes) -> None:
        if not self._held:
            super().data_received(data)

    def _look(self, earlier: object) -> None:
        cycle, unsent = self.cycle, self.transport.get_write_buffer_size()
        idle = cycle is earlier and (cycle is None or cycle.response_complete or cycle.more_body)
        if (unsent and unsent == self._stuck_at) or (idle and not unsent):
            self.transport.abort()
        else:
            self._stuck_at = unsent
            self._timer = self.loop.call_later(limits.PATIENCE_SECONDS, self._look, cycle)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, listener: socket.socket) -> None:
        connection: Any = partial(_Connection, rate=limits.Rate(*limits.CONNECTIONS))
        super().__init__(
            uvicorn.Config(
                app,
                http=connection,
                loop="none",
                ws="none",
                lifespan="off",
                interface="asgi3",
                # Addresses hold codes, so nothing is logged.
                log_config=None,
                log_level="critical",
                access_log=False,
                proxy_headers=False,
                server_header=False,
                date_header=False,
            )
        )
        # Windows' usual loop stops listening for good when one phone hangs up before it is accepted.
        self._runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        self._loop, self._stop = self._runner.get_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listener,), name="phones", daemon=True)

    def _run(self, listener: socket.socket) -> None:
        with listener, self._runner:
            self._runner.run(self.serve([listener]))

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """The port is free when it returns. It waits for no phone."""
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    async def main_loop(self) -> None:
        await self._stop.wait()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for server in self.servers:
            server.close()
        # A connection that has just been accepted takes a few turns to be known, and one that is cut, to go.
        for _turn in range(6):
            for connection in list(self.server_state.connections):
                connection.transport.abort()
            await asyncio.sleep(0)
