"""The players of the `phones` benchmark, in a process of their own, as their phones are not the laptop.

Each line of its input is `join HERO LINK LANGUAGE` or `tap HERO ID`. It answers with the time of sending.
"""

import json
import re
import sys
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from urllib.parse import urlsplit


class Phone:
    def __init__(self, hero: str, link: str, language: str) -> None:
        parts = urlsplit(link)
        self._host = parts.netloc
        self._headers = {"Origin": f"http://{self._host}", "Accept-Language": language}
        self._headers["Cookie"] = self.ask(parts.path, f"hero={hero}").headers["set-cookie"].partition(";")[0]
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(self, path: str, body: str | None = None) -> HTTPResponse:
        with closing(HTTPConnection(self._host)) as connection:
            connection.request("POST" if body else "GET", path, body, self._headers)
            answer = connection.getresponse()
            answer.read()
        assert answer.status < 400, (path, answer.status)
        return answer

    def _listen(self) -> None:
        """It fetches each picture that it is shown, once."""
        fetched = set()
        with closing(HTTPConnection(self._host)) as connection, suppress(OSError, HTTPException):
            connection.request("GET", "/events", headers=self._headers)
            for line in connection.getresponse():
                for picture in set(re.findall(r'src=\\"(/pictures/\w+)', line.decode())) - fetched:
                    fetched.add(picture)
                    self.ask(picture)


def main() -> None:
    phones: dict[str, Phone] = {}
    for order, hero, *rest in map(str.split, sys.stdin):
        sent = time.monotonic()
        if order == "join":
            phones[hero] = Phone(hero, *rest)
        else:
            phones[hero].ask("/act", json.dumps({"nonce": str(sent), "tap": rest[0]}))
        print(sent, flush=True)


if __name__ == "__main__":
    main()
