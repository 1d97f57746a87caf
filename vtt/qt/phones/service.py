"""The table while it is open to phones: the server's requests come in here, and the seats' pages go out."""

import socket
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from vtt.campaign.access import Refused
from vtt.campaign.viewing import Denied
from vtt.display import Front
from vtt.engine.errors import UserError
from vtt.platform.i18n import _, language, speaking
from vtt.qt.context.context import Context
from vtt.qt.phones.camera import Camera
from vtt.qt.phones.easel import Easel
from vtt.web import parts
from vtt.web.addresses import own_name
from vtt.web.art import Art
from vtt.web.feed import Feed
from vtt.web.house import Place, fulfil
from vtt.web.pages import Pages
from vtt.web.routes import application
from vtt.web.seating import Guest, Seating
from vtt.web.server import Server

T = TypeVar("T")

# The table is painted first. Then the seats are served one by one, so that a frame or a key can come between.
_AFTER_THE_TABLE_MS, _BETWEEN_SEATS_MS = 12, 2
_QUEUED = Qt.ConnectionType.QueuedConnection


class Service(QObject):
    """It is the server's `House`."""

    # Who is there, or has been.
    changed = Signal()
    asked = Signal(object)
    _called = Signal(object)

    def __init__(
        self, context: Context, seating: Seating, pages: Pages, listener: socket.socket, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._controller, self._stage = context.controller, context.players
        self.seating, self.pages, self.visited = seating, pages, False
        self.places: dict[str, Place] = {}
        self.screen = Feed(self._tell_of_presence)
        self._room, self._running = self._controller.room(), True
        self._easel, self._camera = Easel(context.pictures, self), Camera(self._stage, self)
        # The ids of the guests whose pages may be behind, and of the one who acted last.
        self._due: list[str] = []
        self._actor = ""
        self._next = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._next.timeout.connect(self._serve_next)
        self._called.connect(self._do, _QUEUED)
        self._controller.changed.connect(self._fall_behind, _QUEUED)
        self._controller.mail_changed.connect(self._fall_behind, _QUEUED)
        self._stage.blackout_changed.connect(self._follow_curtain)
        self._follow_curtain(self._stage.blacked_out)
        self.follow_seating()
        address, port = listener.getsockname()
        # A browser leaves the usual port out.
        hosts = {f"{name}:{port}".removesuffix(":80") for name in (address, own_name())}
        self._server = Server(application(self, hosts), listener)
        self._server.start()

    def stop(self) -> None:
        self._running = False
        self._server.stop()
        self._next.stop()
        self._easel.stop()
        self._camera.film_for(None)
        self._stage.blackout_changed.disconnect(self._follow_curtain)
        self._controller.seat_players(())
        self.deleteLater()

    # From the server's thread

    def call(self, work: Callable[[], T]) -> Future[T]:
        answer = Future[T]()
        self._called.emit((work, answer))
        return answer

    def picture(self, art: Art) -> Future[bytes]:
        return self._easel.picture(art, self.call)

    def note_visit(self) -> None:
        if not self.visited:
            self.visited = True
            self._tell_of_presence()

    def _tell_of_presence(self) -> None:
        self.call(self._follow_presence)

    # On the window's thread

    def _do(self, order: tuple[Callable[[], T], Future[T]]) -> None:
        work, answer = order
        if self._running:
            fulfil(answer, work)

    def _follow_presence(self) -> None:
        self._camera.film_for(self.screen if self.screen.readers else None)
        self._fall_behind()
        self.changed.emit()

    def _follow_curtain(self, down: bool) -> None:
        self._room.set_curtain(down)
        self._fall_behind()

    def follow_seating(self) -> None:
        guests = self.seating.guests
        places = {one.id: self.places.get(one.id) or Place(self._tell_of_presence) for one in guests}
        before, self.places = self.places, places
        for gone in before.keys() - places.keys():
            before[gone].feed.end()
        heroes = tuple(guest.hero for guest in guests if guest.admitted)
        self._controller.seat_players(heroes, read_only=self.seating.plan.read_only)
        self._fall_behind()

    def dismiss_watchers(self) -> None:
        before, self.screen = self.screen, Feed(self._tell_of_presence)
        self._camera.film_for(None)
        before.end()

    def _fall_behind(self) -> None:
        """A phone that is asleep costs nothing: its page is made when it wakes."""
        if self._running:
            # Those who were still waiting go first, so that a run of quick keys leaves nobody out.
            order = dict.fromkeys((self._actor, *self._due, *self.places))
            self._due, self._actor = [one for one in order if self.is_present(one)], ""
            if self._due and not self._next.isActive():
                self._next.start(_AFTER_THE_TABLE_MS)

    def is_present(self, guest_id: str) -> bool:
        return guest_id in self.places and self.places[guest_id].feed.readers > 0

    def _serve_next(self) -> None:
        if self._due:
            self._next.start(_BETWEEN_SEATS_MS)
            self.refresh(self._due.pop(0))

    def refresh(self, guest_id: str, language: str = "") -> None:
        if not (guest := self.seating.find(guest_id)):
            return
        place = self.places[guest_id]
        place.language = language or place.language
        if guest.admitted:
            view = self._room.seat(guest.hero, place.language).seat_view()
            place.show(self.pages, parts.of_a_seat(view), view.pictures)
        else:
            front = dict(self.heroes(place.language)).get(guest.hero, Front(""))
            place.show(self.pages, parts.of_a_request(front, guest.number), [front.picture])

    def heroes(self, language: str) -> tuple[tuple[str, Front], ...]:
        return self._room.heroes(language)

    def ask(self, hero: str, device: str, instead_of: Guest | None, language: str) -> str:
        with speaking(language):
            if hero not in dict(self.heroes(language)):
                raise UserError(_("That hero is not at this table."))
            guest, token = self.seating.ask(hero, device, instead_of)
        self.follow_seating()
        self.changed.emit()
        self.asked.emit(guest)
        return token

    def act(self, guest_id: str, nonce: str, tap: str, message: str) -> str:
        guest, place = self.seating.find(guest_id), self.places.get(guest_id)
        if not (guest and guest.admitted and place):
            with speaking(place.language if place else language()):
                return _(Denied.NOT_YOURS.value)
        self._actor = guest_id
        return place.once(nonce, lambda: self._try(guest.hero, place.language, tap, message))

    def _try(self, hero: str, language: str, tap: str, message: str) -> str:
        seat = self._room.seat(hero, language)
        try:
            if tap:
                self._controller.tap(seat, tap)
            else:
                seat.write(message)
        except Refused as refused:
            return refused.objection.reason
        except UserError:
            # The master is told why, in words that name a file.
            with speaking(language):
                return _("The last action was not saved")
        return ""
