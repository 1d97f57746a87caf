"""The table as a solo player may see it."""

from collections.abc import Sequence

from msgspec.structs import replace

from vtt.display import Hand, LogLine, TableView
from vtt.features.phrases import RESULT_NAMES
from vtt.features.solo.foes import as_seen
from vtt.features.solo.stops import odds_to_hit
from vtt.features.solo.veil import involves_unknown, recounted
from vtt.features.table.controls import Controls
from vtt.games.angoli.auto.watching import chances, plan_of
from vtt.games.angoli.model import events as e
from vtt.games.angoli.model.commands import PassTurn
from vtt.games.angoli.model.state import Draw, Hero, State
from vtt.games.angoli.rules import draws, flow, odds
from vtt.games.angoli.views import master, public
from vtt.games.angoli.words import log
from vtt.games.angoli.words.abilities import VOCABULARY
from vtt.games.angoli.words.chances import odds_ahead
from vtt.platform.i18n import _, capital, joined, localise


def is_veiled(state: State, draw: Draw) -> bool:
    """Whether its terms and its arithmetic come from a back that the player has not earned."""
    parties = (actor for key in (draw.actor, draw.target) if (actor := state.find(key)))
    return draws.is_scored(draw) and not all(state.solo.shows(actor.card) for actor in parties)


def _on_an_ally(event: e.AnyEvent | None) -> bool:
    """The player reads an ally's Hit Points as they do a hero's."""
    return isinstance(event, e.Attacked) and event.target.side == "ally"


def _veiled_hand(state: State, draw: Draw) -> Hand:
    return public.hand_of(state, draw, numbered=_on_an_ally(draws.outcome_of(state, draw)))


def table_view(state: State, events: Sequence[e.AnyEvent] = ()) -> TableView:
    untold = [event for event in events if involves_unknown(state.solo, event) and not _on_an_ally(event)]
    told = [event for event in events if event not in untold]
    whole, draw = master.table_view(state, told), flow.next_draw(state)
    return replace(
        as_seen(state, whole, plan_of, VOCABULARY),
        hand=_veiled_hand(state, draw) if draw and is_veiled(state, draw) else whole.hand,
        pot_note="\n".join(localise(card.name) for card in (state.fight.loot if state.fight else state.loot)),
        cues=(*whole.cues, *public.cues_of(untold)),
    )


def prompt(state: State) -> Controls:
    draw = None if flow.next_milestone(state) else flow.next_draw(state)
    if isinstance(flow.next_milestone(state), PassTurn):
        return Controls(title=public.heading(state), text=master.next_step(state))
    if draw is None:
        return Controls(
            title=public.heading(state), text=_(RESULT_NAMES[state.result]) if state.result else ""
        )
    hand = _veiled_hand(state, draw)
    if is_veiled(state, draw):
        ahead = draw.kind == "attack" and not draws.is_complete(state, draw)
        chance = chances(state, draw, lambda one: odds.any_hit(odds.hits_of(state, one))) if ahead else None
        own = isinstance(state.find(draw.actor), Hero)
        return Controls(title=hand.title, text=hand.verdict, odds=odds_to_hit(chance if own else None))
    text = joined(master.preview(state, draw), hand.text, by=" — ")
    return Controls(
        title=hand.title,
        terms=master.terms_line(state, draw),
        text=capital(text),
        odds=odds_ahead(state, draw),
    )


def accounted(state: State, events: Sequence[e.AnyEvent]) -> Sequence[e.AnyEvent]:
    """For the ledger and the log. A creature's cost is on its back."""
    if not state.solo.veiled:
        return events
    paid_in = (
        public.open_movement(one) if isinstance(one, e.TokensMoved) and one.reason == "creature" else one
        for one in events
    )
    return [event for event in paid_in if event]


def _outcome(event: e.AnyEvent) -> LogLine | None:
    line = log.describe(event)
    match event:
        case e.Affected(effect=effect) if effect.kind in ("heal", "nerve") and effect.amount > 0:
            # It regains only what it lacked, which would give away its Armour.
            return LogLine(line.kind, _("{who} recovers").format(who=event.who))
        case e.Affected(from_back=True):
            return None
        case e.Affected() | e.EffectEnded():
            # The numbers are those of the item, the spell or the Event.
            return line
    return public.describe(event, numbered=_on_an_ally(event))


def recount(state: State, event: e.AnyEvent) -> LogLine | None:
    lines = (recounted(state.solo, one, log.describe(one), _outcome) for one in accounted(state, [event]))
    return next(lines, None)
