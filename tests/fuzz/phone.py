"""The server's routes over a real campaign, handed a request's bytes with no socket and no window."""

import asyncio
import json
from concurrent.futures import Future
from unittest.mock import patch
from urllib.parse import unquote

import h11

from tests.support.seats import Phones
from vtt.campaign.access import Refused
from vtt.engine.errors import UserError
from vtt.platform import logs, resources
from vtt.web import limits, parts
from vtt.web.feed import Feed
from vtt.web.house import Place, fulfil
from vtt.web.pages import Pages
from vtt.web.routes import application
from vtt.web.seating import Seating

HOST = "127.0.0.1:8420"


def _raise(_words, error):
    raise error


class Household:
    """A `House` with one seat taken."""

    def __init__(self) -> None:
        self._table = Phones("angoli")
        self._hero, game = self._table.until("Your turn"), self._table.campaign.game
        self.seating, self.pages = Seating(resources.seats_dir() / "fuzz.json"), Pages(game.id, game.theme)
        self.seating.change(join_code="join", screen_code="screen")
        guest, self._token = self.seating.ask(self._hero, "", None)
        self.seating.admit(guest)
        self.places, self.screen = {guest.id: Place(self.note_visit)}, Feed(self.note_visit)
        self.heroes, self.requests = self._table.room.heroes, self._requests()
        with patch.multiple(limits, **dict.fromkeys(("REQUESTS", "TAPS", "JOINS"), (10**9, 10**9))):
            self._app = application(self, {HOST})

    def close(self) -> None:
        self._table.campaign.close()

    def call(self, work):
        fulfil(answer := Future(), work)
        return answer

    def picture(self, _art):
        return self.call(bytes)

    def note_visit(self):
        pass

    def ask(self, _hero, _device, _instead_of, _language):
        return self._token

    def refresh(self, guest_id, language):
        place, view = self.places[guest_id], self._table.room.seat(self._hero, language).seat_view()
        place.language = language
        place.show(self.pages, parts.of_a_seat(view), view.pictures)

    def act(self, _guest_id, _nonce, tap, message):
        seat = self._table.room.seat(self._hero, "en")
        try:
            seat.tap(tap) if tap else seat.write(message)
        except Refused as refused:
            return refused.objection.reason
        self._table.room.mail.mark_read(self._hero)
        return ""

    def _requests(self) -> list[str]:
        """With no length, which `answer` adds unless a request states one."""
        headers = (
            f"Host: {HOST}\r\nOrigin: http://{HOST}\r\nCookie: {self.seating.cookie}={self._token}\r\n"
            "Accept-Language: it-IT,en;q=0.8\r\nUser-Agent: iPhone\r\n"
        )
        deeds = ({"tap": self._table.gesture(self._hero).id}, {"message": "Psst, è \U0001f3b2"})
        paths = (
            "/",
            "/events",
            "/join/join",
            "/screen/screen",
            "/screen/screen/frames",
            "/pictures/a",
            "/files/a",
        )
        requests = [
            *(("GET", path, "") for path in paths),
            *(("POST", "/act", json.dumps({"nonce": "1"} | deed)) for deed in deeds),
            ("POST", "/join/join", f"hero={self._hero}"),
        ]
        return [f"{verb} {path} HTTP/1.1\r\n{headers}\r\n{body}" for verb, path, body in requests]

    def answer(self, data: bytes) -> int:
        """Its status. As in uvicorn, h11 reads the request's head."""
        head, _gap, body = data.partition(b"\r\n\r\n")
        length = b"" if b"content-length" in head.lower() else b"\r\nContent-Length: %d" % len(body)
        (connection := h11.Connection(h11.SERVER)).receive_data(head + length + b"\r\n\r\n")
        try:
            request = connection.next_event()
        except h11.RemoteProtocolError:
            raise UserError("This is no request at all.") from None
        path, _mark, query = request.target.partition(b"?")
        scope = {
            "type": "http",
            "scheme": "http",
            "client": ("127.0.0.1", 1),
            "headers": list(request.headers),
        }
        scope |= {"method": request.method.decode(), "path": unquote(path.decode()), "query_string": query}
        incoming, sent = [{"type": "http.request", "body": body}], []

        async def receive():
            await asyncio.sleep(0)
            return incoming.pop() if incoming else {"type": "http.disconnect"}

        async def send(message):
            sent.append(message)

        with patch.object(logs, "note_exception", _raise):
            asyncio.run(self._app(scope, receive, send))
        return sent[0]["status"]
