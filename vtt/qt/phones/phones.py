"""Phones as the master handles them: open or closed, and who sits where."""

import socket
from functools import partial
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from vtt.engine.errors import UserError
from vtt.games.record import Game
from vtt.platform import resources
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.widgets.jobs import Job
from vtt.web import addresses
from vtt.web.seating import Guest, Seating

if TYPE_CHECKING:
    from vtt.qt.phones.service import Service
    from vtt.web.pages import Pages


def _load(game: Game) -> "Pages":
    """The server's libraries and the templates would hold the interface for a third of a second."""
    import vtt.qt.phones.service  # noqa: F401
    from vtt.web.pages import Pages

    return Pages(game.id, game.theme)


class Phones(QObject):
    # Anything that can be read here.
    changed = Signal()
    opened = Signal()
    # With a `Guest` who has just asked for a hero.
    asked = Signal(object)
    # With the words that say why.
    failed = Signal(str)

    def __init__(self, context: Context, begun: float) -> None:
        super().__init__(context.controller)
        self._context, self._job = context, Job(self)
        self._seating = Seating(resources.seats_file(begun))
        self._listener: socket.socket | None = None
        self._service: Service | None = None

    @property
    def state(self) -> Literal["closed", "opening", "open"]:
        return "open" if self._service else "opening" if self._listener else "closed"

    def open(self, address: str = "", port: int | None = None) -> None:
        """Unless told, where it was last time: a phone knows its seat by that address."""
        self.close()
        plan = self._seating.plan
        try:
            ports = (port,) if port else (plan.port or (0 if port == 0 else addresses.USUAL_PORT), 0)
            self._listener = addresses.listen(address or self._usual_address(), *ports)
        except UserError as error:
            self.failed.emit(str(error))
            return
        address, port = self._listener.getsockname()
        self._seating.change(address=address, port=port)
        self._job.run(partial(_load, self._context.game), self._serve)
        self.changed.emit()

    def _usual_address(self) -> str:
        from vtt.qt.phones.networks import networks

        found, last = [network.address for network in networks()], self._seating.plan.address
        if not found:
            raise UserError(_("This computer is on no network. Connect it to the players’ Wi-Fi."))
        return last if last in found else found[0]

    def _serve(self, pages: "Pages") -> None:
        from vtt.qt.phones.service import Service

        assert self._listener
        self._service = Service(self._context, self._seating, pages, self._listener, self)
        self._service.changed.connect(self.changed)
        self._service.asked.connect(self.asked)
        self.changed.emit()
        self.opened.emit()

    def close(self) -> None:
        """Those who have a seat keep it for the next time."""
        if not self._listener:
            return
        self._job.cancel()
        if self._service:
            self._service.stop()
        self._listener.close()
        self._listener = self._service = None
        self._keep([guest for guest in self._seating.guests if guest.admitted])

    @property
    def address(self) -> str:
        return self._seating.plan.address if self._listener else ""

    @property
    def origin(self) -> tuple[str, int]:
        """The address and port by which the phones know their seats, also while it is closed."""
        return self._seating.plan.address, self._seating.plan.port

    def _link(self, path: str) -> str:
        return f"http://{self.address}:{self._seating.plan.port}/{path}" if self._service else ""

    @property
    def join_url(self) -> str:
        return self._link(f"join/{self._seating.plan.join_code}")

    @property
    def screen_url(self) -> str:
        return self._link(f"screen/{self._seating.plan.screen_code}")

    @property
    def watchers(self) -> int:
        return self._service.screen.readers if self._service else 0

    @property
    def visited(self) -> bool:
        """Whether any browser has got through since it was opened."""
        return bool(self._service and self._service.visited)

    @property
    def guests(self) -> tuple[Guest, ...]:
        service = self._service
        return tuple(
            replace(one, present=bool(service and service.is_present(one.id))) for one in self._seating.guests
        )

    def admit(self, guest_id: str) -> None:
        try:
            if guest := self._seating.find(guest_id):
                self._seating.admit(guest)
        except UserError as error:
            self.failed.emit(str(error))
        self._follow()

    def take_away(self, guest_id: str) -> None:
        self._keep([guest for guest in self._seating.guests if guest.id != guest_id])

    def renew(self) -> None:
        """The old links stop working. Those who have a seat keep it."""
        self._seating.renew()
        if self._service:
            self._service.dismiss_watchers()
        self._keep([guest for guest in self._seating.guests if guest.admitted])

    @property
    def read_only(self) -> bool:
        return self._seating.plan.read_only

    def set_read_only(self, on: bool) -> None:
        self._seating.change(read_only=on)
        self._follow()

    def _keep(self, guests: list[Guest]) -> None:
        self._seating.revise(guests)
        self._follow()

    def _follow(self) -> None:
        if self._service:
            self._service.follow_seating()
        self.changed.emit()
