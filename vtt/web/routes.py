"""Every address that the server answers."""

import asyncio
import base64
from collections.abc import AsyncGenerator, Callable, Collection, Hashable
from concurrent.futures import Future
from contextlib import aclosing
from typing import Annotated, TypeVar
from urllib.parse import parse_qs

import msgspec
from msgspec import Meta, Struct
from starlette.exceptions import HTTPException
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from vtt.engine.errors import UserError
from vtt.platform.i18n import N_, _, speaking
from vtt.web import limits
from vtt.web.art import Art, Portrait
from vtt.web.gate import Gate
from vtt.web.house import House, Place, device_of, language_of
from vtt.web.seating import Guest, is_code

T = TypeVar("T")

_COOKIE_SECONDS = 365 * 24 * 3600
_KEPT = {"cache-control": "private, max-age=86400"}
_NO_SEAT = N_("You have no seat at this table. Scan the code on the TV.")
_OLD_LINK = N_("This link does not work any more. Ask the master for the new one.")


class Deed(Struct, forbid_unknown_fields=True):
    """The id of an action on offer, or words for the master."""

    nonce: Annotated[str, Meta(min_length=1, max_length=64)]
    tap: str = ""
    message: str = ""


class _Events(StreamingResponse):
    def __init__(self, events: AsyncGenerator[bytes]) -> None:
        super().__init__(events, media_type="text/event-stream")
        self._events = events

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Otherwise a reader that left while it was being written to would count until it was collected.
        async with aclosing(self._events):
            await super().__call__(scope, receive, send)


def _language(request: HTTPConnection) -> str:
    return language_of(request.headers.get("accept-language", ""))


async def _shared(future: Future[T]) -> T:
    """Others may be waiting for it too, so a phone that gives up does not cancel it."""
    return await asyncio.shield(asyncio.wrap_future(future))


class _Routes:
    def __init__(self, house: House) -> None:
        self._house, self._seating = house, house.seating
        self._taps, self._joins = limits.Rate(*limits.TAPS), limits.Rate(*limits.JOINS)

    async def _call(self, work: Callable[[], T]) -> T:
        return await _shared(self._house.call(work))

    def _guest(self, request: HTTPConnection) -> Guest | None:
        return self._seating.holder_of(request.cookies.get(self._seating.cookie, ""))

    def asker(self, request: HTTPConnection) -> Hashable:
        guest = self._guest(request)
        return guest.id if guest else request.client and request.client.host

    def _place(self, request: Request) -> tuple[Guest, Place]:
        guest = self._guest(request)
        if not (guest and (place := self._house.places.get(guest.id))):
            raise HTTPException(403, _NO_SEAT)
        self._house.note_visit()
        return guest, place

    async def _fresh_place(self, request: Request) -> Place:
        guest, place = self._place(request)
        await self._call(lambda: self._house.refresh(guest.id, _language(request)))
        return place

    def _check_code(self, request: Request, code: str) -> None:
        if not is_code(request.path_params["code"], code):
            raise HTTPException(403, _OLD_LINK)
        self._house.note_visit()

    def _page(self, request: Request, name: str, status: int = 200, **values: object) -> Response:
        return HTMLResponse(self._house.pages.page(name, _language(request), **values), status)

    async def refusal(self, request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        with speaking(_language(request)):
            reason = _(error.detail)
        return self._page(request, "notice", error.status_code, text=reason, again=request.url.path == "/")

    # Joining

    def _check_invited(self, request: Request) -> None:
        if "code" in request.path_params:
            self._check_code(request, self._seating.plan.join_code)
        else:
            self._place(request)

    async def choose(self, request: Request) -> Response:
        self._check_invited(request)
        guest, heroes = self._guest(request), await self._call(lambda: self._house.heroes(_language(request)))
        if "code" in request.path_params and guest and guest.admitted and guest.hero in dict(heroes):
            return RedirectResponse("/", 303)
        # In the page itself: whoever has no seat can fetch nothing.
        painting = [self._house.picture(Art(Portrait(front), 168)) for _hero, front in heroes]
        portraits = [base64.b64encode(await _shared(one)).decode() for one in painting]
        return self._page(request, "join", heroes=list(zip(heroes, portraits, strict=True)))

    async def join(self, request: Request) -> Response:
        self._check_invited(request)
        if not self._joins.allows(request.client and request.client.host):
            raise HTTPException(429, N_("Not so fast. Try again."))
        hero = parse_qs((await request.body()).decode(errors="replace")).get("hero", [""])[0]
        device, former = device_of(request.headers.get("user-agent", "")), self._guest(request)

        try:
            token = await self._call(lambda: self._house.ask(hero, device, former, _language(request)))
        except UserError as error:
            return self._page(request, "notice", 409, text=str(error), again=False)
        answer = RedirectResponse("/", 303)
        answer.set_cookie(self._seating.cookie, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="lax")
        return answer

    # A seat

    async def seat(self, request: Request) -> Response:
        return self._page(request, "seat", parts=(await self._fresh_place(request)).feed.parts)

    async def events(self, request: Request) -> Response:
        return _Events((await self._fresh_place(request)).feed.stream(limits.MOST_PAGES_A_SEAT))

    async def act(self, request: Request) -> Response:
        guest, _place = self._place(request)
        if not self._taps.allows(guest.id):
            return Response(status_code=429)
        try:
            deed = msgspec.json.decode(await request.body(), type=Deed)
        except (msgspec.DecodeError, UnicodeError):
            return Response(status_code=400)
        why_not = await self._call(lambda: self._house.act(guest.id, deed.nonce, deed.tap, deed.message))
        return PlainTextResponse(why_not, 409) if why_not else Response(status_code=204)

    async def picture(self, request: Request) -> Response:
        if not (art := self._place(request)[1].shown.get(request.path_params["name"])):
            return Response(status_code=404)
        return Response(await _shared(self._house.picture(art)), media_type="image/webp", headers=_KEPT)

    async def file(self, request: Request) -> Response:
        if not (file := self._house.pages.files.get(request.path_params["name"])):
            return Response(status_code=404)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(file.packed, media_type=file.kind, headers=_KEPT | {"content-encoding": "gzip"})
        return Response(file.plain, media_type=file.kind, headers=_KEPT)

    # The TV's picture

    async def screen(self, request: Request) -> Response:
        self._check_code(request, self._seating.plan.screen_code)
        return self._page(request, "screen")

    async def frames(self, request: Request) -> Response:
        self._check_code(request, self._seating.plan.screen_code)
        if self._house.screen.readers >= limits.MOST_WATCHERS:
            return Response(status_code=503)
        return _Events(self._house.screen.stream(limits.MOST_WATCHERS))


def application(house: House, hosts: Collection[str]) -> ASGIApp:
    to = _Routes(house)
    routes = [
        Route("/", to.seat),
        Route("/events", to.events),
        Route("/act", to.act, methods=["POST"]),
        Route("/pictures/{name}", to.picture),
        Route("/files/{name}", to.file),
        *(Route(path, to.choose) for path in ("/join", "/join/{code}")),
        *(Route(path, to.join, methods=["POST"]) for path in ("/join", "/join/{code}")),
        Route("/screen/{code}", to.screen),
        Route("/screen/{code}/frames", to.frames),
    ]
    router = ExceptionMiddleware(Router(routes, redirect_slashes=False), {HTTPException: to.refusal})
    return Gate(router, hosts, to.asker)
