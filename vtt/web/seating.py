"""Who has which hero. It is kept in the data folder, so that no shared campaign can carry a secret."""

import hashlib
import secrets
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from vtt.engine.errors import UserError
from vtt.platform import atomic, logs
from vtt.platform.i18n import _
from vtt.web.limits import MOST_SEATS, MOST_WAITING

# No two look alike, since the screen's link may have to be typed with a remote control.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def _code(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _letter in range(length))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def is_code(given: str, code: str) -> bool:
    return secrets.compare_digest(given.encode(), code.encode())


class Guest(Struct, frozen=True):
    id: str
    hero: str
    admitted: bool = False
    # Whether its page is connected.
    present: bool = False
    device: str = ""
    # The waiting phone shows it too, so that the master can tell two claims apart.
    number: int = 0


class Plan(Struct, frozen=True):
    """What lasts from one opening to the next."""

    join_code: str = field(default_factory=lambda: _code(26))
    screen_code: str = field(default_factory=lambda: _code(16))
    address: str = ""
    port: int = 0
    read_only: bool = False
    # How many have ever asked for a seat.
    requests: int = 0
    # By the digest of their token, which only their phone has.
    guests: dict[str, Guest] = {}


def _check_room_for(hero: str, guests: Iterable[Guest]) -> None:
    if sum(guest.admitted and guest.hero != hero for guest in guests) >= MOST_SEATS:
        raise UserError(_("All {count} seats are taken.").format(count=MOST_SEATS))


class Seating:
    """Only the window's thread changes it, and each time it replaces `plan`, which the server's may read."""

    def __init__(self, file: Path) -> None:
        self._file = file
        # A phone keeps one cookie for each campaign.
        self.cookie = f"seat-{_digest(file.stem)[:8]}"
        try:
            self.plan = msgspec.json.decode(file.read_bytes(), type=Plan)
        except (OSError, ValueError, msgspec.DecodeError):
            self.plan = Plan()

    @property
    def guests(self) -> tuple[Guest, ...]:
        return tuple(self.plan.guests.values())

    def holder_of(self, token: str) -> Guest | None:
        return self.plan.guests.get(_digest(token))

    def find(self, guest_id: str) -> Guest | None:
        return next((guest for guest in self.guests if guest.id == guest_id), None)

    def change(self, **changes: object) -> None:
        """If it cannot be saved the evening goes on, and after a restart the players ask again."""
        self.plan = replace(self.plan, **changes)
        seated = {key: guest for key, guest in self.plan.guests.items() if guest.admitted}
        try:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            atomic.write(self._file, msgspec.json.encode(replace(self.plan, guests=seated)))
        except OSError as error:
            logs.note_exception("The seats were not saved", error)

    def renew(self) -> None:
        fresh = Plan()
        self.change(join_code=fresh.join_code, screen_code=fresh.screen_code)

    def ask(self, hero: str, device: str, instead_of: Guest | None) -> tuple[Guest, str]:
        """With the new guest's token. Raises `UserError` if there is no room."""
        others = [guest for guest in self.guests if guest != instead_of]
        _check_room_for(hero, others)
        if sum(not guest.admitted for guest in others) >= MOST_WAITING:
            raise UserError(_("Too many are waiting for the master. Try again in a moment."))
        serial, token = self.plan.requests + 1, secrets.token_urlsafe(32)
        # Ninety in a row all differ.
        guest = Guest(f"g{serial}", hero, device=device, number=10 + serial * 37 % 90)
        if instead_of:
            self.revise(others)
        self.plan = replace(self.plan, requests=serial, guests=self.plan.guests | {_digest(token): guest})
        return guest, token

    def admit(self, guest: Guest) -> None:
        """In place of whoever had that hero. Raises `UserError` if there is no room."""
        _check_room_for(guest.hero, self.guests)
        self.revise(
            replace(one, admitted=True) if one.id == guest.id else one
            for one in self.guests
            if one.id == guest.id or not (one.admitted and one.hero == guest.hero)
        )

    def revise(self, guests: Iterable[Guest]) -> None:
        """Those left out lose their seat."""
        kept = {guest.id: guest for guest in guests}
        self.change(guests={key: kept[one.id] for key, one in self.plan.guests.items() if one.id in kept})
