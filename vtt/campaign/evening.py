"""What the master has asked the TV for, besides the table, and what the players have seen of it.

Everything here is built from props, from the public view and from public notes, never from a card.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.export import recap_of
from vtt.campaign.journal.index import Indexer, IndexReader
from vtt.campaign.journal.notes import Clock
from vtt.display import Board, Handout, Meter, Placard, PublicView, Shown, Synopsis, Track, Turn
from vtt.features.scenario.faces import placard_of, shown_of
from vtt.features.stage.arrivals import public_key
from vtt.features.stage.presenting import ON_REQUEST
from vtt.features.stage.props import AtHand
from vtt.features.stage.staging import Staging
from vtt.platform.i18n import Text, _, localise


def titled(view: PublicView, state: Any, title: Text) -> PublicView:
    if state.fight:
        return replace(view, place=localise(title))
    return replace(view, heading=localise(title) or view.heading)


def with_evening(view: PublicView, campaign: Campaign) -> PublicView:
    staging: Staging = campaign.state.staging
    sound = staging.sound
    return replace(
        titled(view, campaign.state, staging.title),
        shown=_in_front(campaign),
        order=tuple(_order(view, campaign)) if "order" in staging.asides else (),
        clocks=tuple(_clocks(campaign)) if "clocks" in staging.asides else (),
        track=sound and Track(sound.key, sound.title, sound.volume),
    )


def _in_front(campaign: Campaign) -> Shown | None:
    state, staging = campaign.state, campaign.state.staging
    if staging.board == "clues":
        return Board(_("Clues"), tuple(placard_of(state, kept.prop) for kept in _on_the_board(campaign)))
    if staging.board == "recap":
        recap = recap_of(campaign, public=True)
        return Synopsis(_(ON_REQUEST["recap"]), tuple(recap.lately) if recap else ())
    kept = staging.find(staging.held_up)
    return shown_of(state, campaign.game.views, kept.prop) if kept else None


def seen_props(campaign: Campaign) -> set[str]:
    """The ids of those that have been on the TV with the curtain up."""
    return {
        key for key, seen in IndexReader(campaign.game, campaign.tables).props(campaign.head).items() if seen
    }


def _on_the_board(campaign: Campaign) -> list[AtHand]:
    """A clue that was shown only behind the curtain is not yet the players'."""
    seen = seen_props(campaign)
    clues = (one for one in campaign.state.staging.at_hand if one.prop.of == "clue" and not one.off_the_board)
    return [one for one in clues if one.given or one.prop.id in seen]


def _order(view: PublicView, campaign: Campaign) -> Iterator[Turn]:
    """The master's rows give only the sequence. Whoever is in it has a place in the public view."""
    state: Any = campaign.state
    fronts = {one.key: one.front for one in view.seats} | {one.key: one.front for one in view.figures}
    keys = {hero.id: hero.id for hero in state.heroes}
    keys |= {one.id: public_key(one) for one in state.creatures if one.in_play}
    for row in campaign.game.views.order(state) if state.fight else ():
        if not row.out and (front := fronts.get(keys.get(row.key, ""))):
            yield Turn(front, row.active, row.done)


def _clocks(campaign: Campaign) -> Iterator[Meter]:
    return (Meter(one.name, one.filled, one.segments) for one in campaign.notes.all(Clock) if not one.private)


def note_seen(campaign: Campaign, on_show: PublicView) -> None:
    """`on_show` is what is on the TV now, which is nothing while the curtain is down."""
    staging, indexer = campaign.state.staging, Indexer(campaign.game, campaign.tables)
    if staging.title and localise(staging.title) in (on_show.heading, on_show.place):
        indexer.note_scene_seen(campaign.head)
    if props := props_on_show(campaign, on_show):
        indexer.note_props_seen(campaign.head, props)


def props_on_show(campaign: Campaign, view: PublicView) -> set[str]:
    if isinstance(view.shown, Board):
        return {kept.prop.id for kept in _on_the_board(campaign)}
    return {campaign.state.staging.held_up} if isinstance(view.shown, Placard | Handout) else set()
