"""The heroes' sheets and the bestiary, as far as an export may tell them."""

from collections.abc import Iterator

from msgspec import Struct

from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.export import Chronicle
from vtt.campaign.journal.links import Subject
from vtt.display import Back, Front, Meter
from vtt.features.printing import HeroSheet
from vtt.features.table.figures import plain_front
from vtt.packs.library import Library
from vtt.platform.i18n import localise


class Dossier(Struct, frozen=True):
    subject: Subject
    # None for what has not been earned, or is the master's secret.
    details: HeroSheet | Back | None = None
    meters: tuple[Meter, ...] = ()
    record: str = ""


def _heroes(campaign: Campaign, public: bool) -> Iterator[Dossier]:
    """With a master, each player knows only their own sheet."""
    game, state = campaign.game, campaign.state
    meters = {seat.key: seat.meters for seat in game.public_view(state).seats}
    for hero in state.heroes:
        sheet = game.hero_sheet(hero.card, game.name) if game.hero_sheet else game.back(hero.card)
        subject = Subject("hero", localise(hero.card.name), picture=hero.card.picture)
        yield Dossier(
            subject, None if public and not state.solo.options.on else sheet, meters.get(hero.id, ())
        )


def _creature(front: Front, back: Back | None, record: str = "") -> Dossier:
    return Dossier(Subject("creature", front.name, picture=front.picture), back, record=record)


def _creatures(campaign: Campaign, library: Library, chronicle: Chronicle, public: bool) -> Iterator[Dossier]:
    game, state = campaign.game, campaign.state
    if state.solo.options.on:
        for seen in state.solo.bestiary:
            back = game.back(seen.card) if (seen.earned if public else state.solo.shows(seen.card)) else None
            yield _creature(plain_front(seen.card), back, seen.record())
        return
    fought = {front.name: front for episode in chronicle.episodes for front in episode.cast}
    known = () if public else (*library.cards(game.id), *(one.card for one in state.creatures))
    cards = {localise(card.name): card for card in known if card.kind in ("creature", "npc", "ally")}
    for name, front in fought.items():
        yield _creature(front, game.back(cards[name]) if name in cards else None)


def dossiers_of(campaign: Campaign, library: Library, chronicle: Chronicle, *, public: bool) -> list[Dossier]:
    return [*_heroes(campaign, public), *_creatures(campaign, library, chronicle, public)]
