"""The latest of each part of a page, sent as server-sent events to whoever has that page open."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Mapping

import msgspec

# A page that hears nothing for much longer than this connects again.
BEAT_SECONDS = 10.0


class Feed:
    """Nothing is queued: a slow reader skips to the latest, and whoever publishes never waits."""

    def __init__(self, presence_changed: Callable[[], object]) -> None:
        self.parts: Mapping[str, str] = {}
        self._presence_changed = presence_changed
        # The oldest first. Only the server's thread replaces it.
        self._readers: tuple[tuple[asyncio.AbstractEventLoop, asyncio.Event], ...] = ()
        self._ended = False

    @property
    def readers(self) -> int:
        return len(self._readers)

    def publish(self, parts: Mapping[str, str]) -> None:
        """From any thread."""
        if parts != self.parts:
            self.parts = parts
            self._wake()

    def end(self) -> None:
        """Its pages are told to load again."""
        self.parts, self._ended = {}, True
        self._wake()

    def _wake(self) -> None:
        for loop, news in self._readers:
            loop.call_soon_threadsafe(news.set)

    async def stream(self, most_readers: int) -> AsyncGenerator[bytes]:
        loop, sent = asyncio.get_running_loop(), dict[str, str]()
        reader = loop, (news := asyncio.Event())
        self._wake()
        self._readers = (*self._readers, reader)[-most_readers:]
        self._presence_changed()
        # By the clock alone, so that its timing tells nothing of what the master does.
        beat = loop.time() + BEAT_SECONDS
        try:
            while reader in self._readers and not self._ended:
                news.clear()
                if fresh := {name: str(part) for name, part in self.parts.items() if sent.get(name) != part}:
                    sent |= fresh
                    yield b"data: " + msgspec.json.encode(fresh) + b"\n\n"
                try:
                    async with asyncio.timeout_at(beat):
                        await news.wait()
                except TimeoutError:
                    beat = loop.time() + BEAT_SECONDS
                    yield b"data: {}\n\n"
            yield b"event: ended\ndata:\n\n" if self._ended else b"event: replaced\ndata:\n\n"
        finally:
            self._readers = tuple(one for one in self._readers if one is not reader)
            self._presence_changed()
