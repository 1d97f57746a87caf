"""A sample campaign with a phone in every hero's hand."""

from collections.abc import Iterator

import pytest
from msgspec import Struct
from msgspec.structs import astuple

from vtt.campaign.access import Refused
from vtt.campaign.files.catalogue import create_sample
from vtt.campaign.seats.room import Room
from vtt.features.seats.view import Tap
from vtt.features.table.viewpoint import Seating
from vtt.games import GAMES
from vtt.games.angoli.model import commands as angoli
from vtt.games.newreality.model import commands as newreality
from vtt.packs.library import Library
from vtt.platform import resources

LIBRARY = Library([resources.SHIPPED_PACKS])
STALE = "The table has changed meanwhile. Look again."
NOT_YOURS = "That is not yours to do now."
WAIT = "Wait for the master."


def taps_in(value: object) -> Iterator[Tap]:
    """Every one that sends something."""
    if isinstance(value, Tap) and value.id:
        yield value
    elif isinstance(value, Struct | tuple):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from taps_in(part)


class Phones:
    def __init__(self, game: str, seed: int = 1) -> None:
        self.campaign = create_sample(GAMES[game], LIBRARY, seed=seed)
        self.heroes = [hero.id for hero in self.state.heroes]
        self.campaign.seating = Seating(frozenset(self.heroes))
        self.room, self.master = Room(self.campaign, LIBRARY), self.campaign.submit
        self.next = angoli.Advance() if game == "angoli" else newreality.Advance(newreality.ROLL)

    @property
    def state(self):
        return self.campaign.state

    def card(self, kind: str):
        return next(card for card in LIBRARY.cards(self.campaign.game.id) if card.kind == kind)

    def view(self, hero: str):
        return self.room.seat(hero, "en").seat_view()

    def find(self, hero: str, label: str) -> Tap:
        return next(tap for tap in taps_in(self.view(hero)) if tap.label.startswith(label))

    def gesture(self, hero: str) -> Tap:
        return self.view(hero).now.gestures[0].tap

    def tap(self, hero: str, tap: Tap | str) -> list:
        return self.room.seat(hero, "en").tap((self.find(hero, tap) if isinstance(tap, str) else tap).id)

    def refusal(self, hero: str, tap: Tap) -> str:
        revision = self.campaign.revision
        with pytest.raises(Refused) as refused:
            self.tap(hero, tap)
        assert self.campaign.revision == revision
        return refused.value.objection.reason

    def awaited(self) -> str | None:
        return next((hero for hero in self.heroes if self.view(hero).now.gestures), None)

    def until(self, title: str) -> str:
        """The master plays on until a phone says so, and gives its hero."""
        for _press in range(80):
            if (hero := self.awaited()) and self.view(hero).now.title == title:
                return hero
            self.master(self.next)
        raise AssertionError(f"No phone said {title}")
