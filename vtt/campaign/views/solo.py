"""What a solo player has met, earned and chosen."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import Struct

from vtt.campaign.access import Access
from vtt.campaign.campaign import Campaign
from vtt.campaign.files.catalogue import list_campaigns
from vtt.display import Back, Front
from vtt.engine.cards import Card
from vtt.engine.errors import UserError
from vtt.features.solo.options import Sighting, SoloOptions
from vtt.features.table.figures import plain_front
from vtt.games.record import Game
from vtt.platform.i18n import _


class Specimen(Struct, frozen=True):
    key: str
    front: Front
    record: str
    back: Back | None


class Bestiary(Struct, frozen=True):
    specimens: tuple[Specimen, ...]
    tally: str


def options(at: Access) -> SoloOptions:
    chosen: SoloOptions = at.state.solo.options
    return chosen


def is_fighting(at: Access) -> bool:
    return bool(at.state.fight)


def _specimen(at: Access, sighting: Sighting[Any]) -> Specimen:
    card, sides = sighting.card, at.sides_of(sighting.card)
    return Specimen(
        f"{card.id}/{card.name}",
        plain_front(card),
        sighting.record(),
        sides.back if sides else None,
    )


def bestiary(at: Access) -> Bestiary:
    sightings = at.state.solo.bestiary
    foes = [sighting for sighting in sightings if sighting.met]
    creatures = (card for card in at.library.cards(at.game.id) if card.kind == "creature")
    unmet = sum(not any(sighting.is_of(card) for sighting in sightings) for card in creatures)
    tally = _("Met: {met} · beaten: {beaten} · still out there: {unmet}").format(
        met=len(foes), beaten=sum(sighting.beaten > 0 for sighting in foes), unmet=unmet
    )
    return Bestiary(tuple(_specimen(at, sighting) for sighting in sightings), tally)


def earned_in_any_campaign(game: Game) -> Callable[[Card], bool] | None:
    """Whether a card's back has been earned in a solo campaign. None if no campaign keeps such secrets."""
    veiled = []
    for listing in list_campaigns():
        with suppress(UserError), Campaign(listing.path, writable=False) as campaign:
            if campaign.game is game and campaign.state.solo.veiled:
                veiled.append(campaign.state.solo)
    return (lambda card: any(solo.shows(card) and solo.has_met(card) for solo in veiled)) if veiled else None
