"""Play without a master: whose move it is, the bestiary, companions, and resting."""

from collections.abc import Iterator

from vtt.engine.commands import Perform
from vtt.engine.play import require
from vtt.features.solo.autoplay import Autoplay, Idle
from vtt.features.solo.options import Seen, fill_bestiary
from vtt.features.solo.stops import Stop
from vtt.features.solo.tactics import Choice
from vtt.features.stage.commands import Reveal
from vtt.features.stage.events import TurnChanged
from vtt.games.angoli.auto import companions, hand, stops, tactics, watching
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.events import Dealt
from vtt.games.angoli.model.state import Hero, State
from vtt.games.angoli.rules import appraisal, downtime, draws, flow, turns, wounds
from vtt.games.angoli.rules.play import Play


def _choose(state: State) -> Choice[c.Command] | None:
    draw = state.draw
    for reaction in appraisal.reactions(state):
        if reaction.due.actor.side != "hero":
            return Choice(reaction.command)
    if draw and draws.is_complete(state, draw):
        return Choice(c.ApplyDraw())
    if not state.fight:
        milestone = flow.next_milestone(state)
        return tactics.aftercare(state) or (Choice(milestone) if milestone else None)
    if not draw and turns.decided(state) == "victory" and state.reserves():
        return Choice(Reveal(state.reserves()))
    choice, due_draw = tactics.choose(state, state.solo.options.events, reacting=False), flow.next_draw(state)
    heroes_move = due_draw and isinstance(state.find(due_draw.actor), Hero)
    if heroes_move and choice and not isinstance(choice.command, c.BuyEvent | c.Rescue):
        # A hero keeps to the player's weapon and target, and spends nothing unasked.
        return Choice(c.Advance())
    return choice


def _pause(state: State) -> object:
    """Before the heroes' first move of a round, for real cards, and before a needless death draw."""
    fight, draw = state.fight, state.draw
    if wounds.only_a_card_could_rescue(state) and any(map(hand.can_rescue_by_card, state.heroes)):
        return bool(fight), [(hero.id, hero.safe_draws) for hero in wounds.dying(state)]
    if draw and draw.physical and not draws.is_complete(state, draw):
        return draw.kind, draw.actor, draw.hand
    actor = turns.current_actor(state)
    if fight is None or actor is None or (draw and (draw.begun or draw.kind != "attack")):
        return None
    if isinstance(actor, Hero) and state.has_specials() and flow.next_milestone(state) == c.PassTurn():
        # No weapon reaches, so a weakness or an item is the only thing worth doing.
        return fight.round, actor.id
    heroes_acted = any(hero.id in fight.acted for hero in state.heroes)
    first = isinstance(actor, Hero) and not heroes_acted if state.standing("hero") else not fight.acted
    # An Event opens the round, so the player chooses knowing it.
    choice = _choose(state) if first else None
    return fight.round if choice and not isinstance(choice.command, c.BuyEvent) else None


def _stop(state: State) -> Stop | None:
    """An Event opens the round, so the player chooses a card knowing it."""
    stop = stops.stop(state)
    choice = _choose(state) if stop else None
    return None if choice and isinstance(choice.command, c.BuyEvent) else stop


def _withdraw(play: Play) -> None:
    state = play.state
    state.creatures = tuple(one for one in state.creatures if one.hidden or one.side == "ally")


def _rest(play: Play, perform: Perform) -> None:
    weeks, _rested = downtime.convalescence(play.state, downtime.MOST_WEEKS)
    weeks = max(weeks, companions.weeks_to_mend(play.state))
    require(weeks or wounds.dying(play.state), Idle.WHOLE)
    perform(play, c.PassWeeks(max(1, weeks)))


AUTOPLAY = Autoplay(
    _choose,
    _pause,
    tactics.deadlocked,
    lambda state: state.standing("foe"),
    Dealt,
    _withdraw,
    _stop,
    hand.holder,
    hand.cards,
    _rest,
    lambda state: any(draw.kind in ("horror", "malus") for draw in state.agenda),
)


def keep_records(play: Play) -> None:
    state = play.state
    if not state.solo.options.on:
        return
    companions.keep_companions(play)
    watching.watch(play)
    shown = (creature for creature in state.creatures if creature.in_play)
    seen = (Seen(one.id, one.card, one.side == "ally", not one.hit_points) for one in shown)
    fill_bestiary(play, (*seen, *_routed(play)))


def _routed(play: Play) -> Iterator[Seen]:
    """Whoever flees leaves the table at once, and only the event remembers them."""
    solo = play.state.solo
    for event in play.events:
        if isinstance(event, TurnChanged) and event.how == "fled" and event.who.id in solo.met:
            cards = [sighting.card for sighting in solo.bestiary if sighting.card.name == event.who.name]
            yield from (Seen(event.who.id, card, event.who.side == "ally", True) for card in cards[-1:])
