"""A window that is open to phones on loopback, and phones that speak plain HTTP to it."""

import html
import json
import re
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPMessage
from itertools import count
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode, urlsplit

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.desktop import PATIENCE_SECONDS
from vtt.platform import resources

T = TypeVar("T")

LOOPBACK = "127.0.0.1"
_nonces = count()


def until(look: Callable[[], T]) -> T:
    """Keeps the window running meanwhile."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, "Gave up waiting"
        QApplication.processEvents()
        time.sleep(0.002)
    return found


def meanwhile(thread: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    """For what waits for the server, which in turn waits for the window."""
    future = thread.submit(work)
    until(future.done)
    return future.result()


def open_phones(window, port: int | None = 0):
    phones = window.phones()
    phones.open(LOOPBACK, port)
    until(lambda: phones.state != "opening")
    return phones


def caught_up(phones) -> None:
    """Every page that is open has been handed what it should show."""
    QApplication.processEvents()
    until(lambda: not phones._service._next.isActive())


class Answer(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode()


class Stream:
    """Server-sent events, read only when asked."""

    def __init__(self, port: int, request: str) -> None:
        self.socket = socket.create_connection((LOOPBACK, port))
        self.socket.sendall(request.encode())
        self.socket.setblocking(False)
        self.received, self.closed, self._read = b"", False, 0
        self._parts: dict[str, str] = {}

    def read(self) -> bytes:
        with suppress(BlockingIOError):
            try:
                while data := self.socket.recv(2**20):
                    self.received += data
            except ConnectionError:
                pass
            self.closed = True
        return self.received

    @property
    def parts(self) -> dict[str, str]:
        for found in re.compile(rb"data: (\{.*\})\n\n").finditer(self.read(), self._read):
            self._parts, self._read = self._parts | json.loads(found[1]), found.end()
        return self._parts

    def says(self, part: str, text: str) -> None:
        until(lambda: text in html.unescape(self.parts.get(part, "")))

    def taps(self, part: str = "dock", having: str = "") -> list[str]:
        """The ids of the buttons whose tags have that text."""
        tags = re.findall(r"<button[^>]*>", self.parts.get(part, ""))
        return [found[1] for tag in tags if having in tag and (found := re.search(r'data-tap="(\w+)"', tag))]

    def pictures(self) -> set[str]:
        return set(re.findall(r"/pictures/\w+", "".join(self.parts.values())))


class Phone:
    def __init__(self, table: "Table", language: str = "en") -> None:
        self._table, self.language, self.cookie = table, language, ""

    def _headers(self) -> dict[str, str]:
        return {"Host": self._table.host, "Cookie": self.cookie, "Accept-Language": self.language}

    def ask(self, path: str, body: bytes | None = None, method: str = "", **changed: str | None) -> Answer:
        """With a body it is a POST, from the page's own origin. A header that is None is left out."""
        origin = {} if body is None else {"Origin": f"http://{self._table.host}"}
        named = {name.replace("_", "-").title(): value for name, value in changed.items()}
        headers = {
            name: value for name, value in (self._headers() | origin | named).items() if value is not None
        }

        def fetch() -> Answer:
            with closing(HTTPConnection(LOOPBACK, self._table.port, timeout=PATIENCE_SECONDS)) as connection:
                connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
                with connection.getresponse() as answer:
                    return Answer(answer.status, answer.headers, answer.read())

        return meanwhile(self._table.thread, fetch)

    def request_seat(self, hero: str) -> Answer:
        answer = self.ask(self._table.join_path, urlencode({"hero": hero}).encode())
        self.cookie = answer.headers.get("set-cookie", self.cookie).partition(";")[0]
        return answer

    def act(self, **deed: str) -> Answer:
        return self.ask("/act", json.dumps({"nonce": str(next(_nonces))} | deed).encode())

    def connect(self, request: str) -> Stream:
        self._table.streams.append(Stream(self._table.port, request))
        return self._table.streams[-1]

    def listen(self, path: str = "/events") -> Stream:
        headers = "".join(f"{name}: {value}\r\n" for name, value in self._headers().items())
        stream = self.connect(f"GET {path} HTTP/1.1\r\n{headers}\r\n")
        until(stream.read)
        return stream


class Table:
    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1)
        self.streams: list[Stream] = []

    def open(self, window, port: int | None = 0) -> "Table":
        self.phones = open_phones(window, port)
        link = urlsplit(self.phones.join_url)
        self.host, self.port = link.netloc, link.port
        self.submit, self.stage = window.open_campaign.context.submit, window.stage
        return self

    @property
    def join_path(self) -> str:
        return urlsplit(self.phones.join_url).path

    @property
    def screen_path(self) -> str:
        return urlsplit(self.phones.screen_url).path

    def seat(self, hero: str, language: str = "en") -> Phone:
        phone = Phone(self, language)
        assert phone.request_seat(hero).status == 303
        self.phones.admit(self.phones.guests[-1].id)
        return phone

    def close(self) -> None:
        for stream in self.streams:
            stream.socket.close()
        self.thread.shutdown()


@pytest.fixture
def table(master) -> Iterator[Table]:
    """Call `open` first."""
    with closing(Table()) as made:
        yield made
    log = resources.error_log_file()
    assert not log.exists(), log.read_text(encoding="utf-8")
