"""The table as a solo player may see it."""

from collections.abc import Sequence

from msgspec.structs import replace

from vtt.core.solo_view import Prompt, involves_unknown, recounted, veiled_piece
from vtt.display import LogLine, TableView
from vtt.i18n import _, localise
from vtt.systems.angoli import draws, flow, public, view
from vtt.systems.angoli import events as e
from vtt.systems.angoli.commands import StartFight
from vtt.systems.angoli.solo import fate_can_be_bought
from vtt.systems.angoli.state import Draw, State
from vtt.systems.angoli.words import log, names
from vtt.systems.angoli.words.chances import odds_ahead


def is_veiled(state: State, draw: Draw) -> bool:
    """Whether its terms and its arithmetic come from a back that the player has not earned."""
    parties = (actor for key in (draw.actor, draw.target) if (actor := state.find(key)))
    return draws.is_scored(draw) and not all(state.solo.shows(actor.card) for actor in parties)


def table_view(state: State, events: Sequence[e.AnyEvent] = ()) -> TableView:
    told = [event for event in events if not involves_unknown(state.solo, event)]
    whole, draw = view.table_view(state, told), flow.next_draw(state)
    secret = {creature.id for creature in state.creatures if not state.solo.shows(creature.card)}
    untold = public.cues_of([event for event in events if involves_unknown(state.solo, event)])
    return replace(
        whole,
        pieces=tuple(
            veiled_piece(piece) if piece.figure.key in secret else piece
            for piece in whole.pieces
            if not piece.hidden
        ),
        hand=public.hand_of(state, draw) if draw and is_veiled(state, draw) else whole.hand,
        pot_note="\n".join(localise(card.name) for card in (state.fight.loot if state.fight else state.loot)),
        advice="",
        cues=(*whole.cues, *untold),
    )


def prompt(state: State) -> Prompt:
    draw = None if flow.next_milestone(state) else flow.next_draw(state)
    if isinstance(flow.next_milestone(state), StartFight):
        return Prompt(public.heading(state), next=_("Start the fight"))
    if draw is None:
        return Prompt(public.heading(state), text=_(names.RESULT_NAMES[state.result]) if state.result else "")
    hand = public.hand_of(state, draw)
    if fate_can_be_bought(state, draw):
        advice = _("Tokens can still replace this card: press C.")
        return Prompt(hand.title, text=f"{view.preview(state, draw)}. {advice}", next=_("Accept the death"))
    if is_veiled(state, draw):
        return Prompt(hand.title, text=hand.verdict, odds=_("Beat one to learn its numbers and the odds."))
    text = " — ".join(filter(None, (view.preview(state, draw), hand.text)))
    return Prompt(
        hand.title, view.terms_line(state, draw), text[:1].upper() + text[1:], odds_ahead(state, draw)
    )


def recount(state: State, event: e.AnyEvent) -> LogLine | None:
    return recounted(state.solo, event, log.describe(event), public.describe)
