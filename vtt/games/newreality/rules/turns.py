"""The order of play, whose turn it is and what is due (NQ-6, NQ-9)."""

from collections.abc import Iterator, Sequence

from vtt.engine.derived import until_changed
from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, require
from vtt.features.abilities import triggers
from vtt.features.abilities.bearers import remember
from vtt.features.fighting.play import moved
from vtt.features.stage.commands import ActAgain, DelayTurn, MoveInOrder, Result
from vtt.features.stage.events import TurnChanged
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.cards import CreatureCard
from vtt.games.newreality.model.events import InitiativeRolled
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import FOES, Actor, Fight, State, Turn
from vtt.games.newreality.model.values import Roll, Strike, Term
from vtt.games.newreality.rules import effects, modifiers
from vtt.games.newreality.rules.play import Play


@until_changed
def contested(state: State) -> bool:
    """Hidden reserves do not count: the fight looks the same with and without them."""
    actors, first = state.actors, ""
    # The two ends are nearly always a hero and a foe, which settles it at once.
    for actor in (*actors[-1:], *actors):
        if actor.standing and actor.in_play:
            party = state.party_of(actor)
            if party != (first := first or party):
                return True
    return False


def taking_turns(state: State) -> bool:
    return state.fight is not None and contested(state)


def waiting_attacks(state: State) -> list[tuple[Actor, Strike]]:
    waiting: list[tuple[Actor, Strike]] = []
    for actor in state.actors:
        if actor.incoming and actor.standing and actor.in_play:
            waiting += [(actor, strike) for strike in actor.incoming]
    return sorted(waiting, key=lambda entry: entry[1].id) if len(waiting) > 1 else waiting


def decided(state: State) -> Result | None:
    """An attack stands even if its maker has fallen, so the fight waits for the last defence (NQ-7)."""
    if state.fight is None or contested(state) or waiting_attacks(state):
        return None
    if any(state.side_of(actor) != "foe" and state.party_of(actor) != FOES for actor in state.standing()):
        return "victory"
    return "retreat" if any(hero.away and hero.standing for hero in state.heroes) else "defeat"


def _seating(fight: Fight) -> Sequence[str]:
    return sorted(fight.order, key=lambda key: key != fight.aggressor) if fight.aggressor else fight.order


def turn_order(state: State) -> list[Actor]:
    seated = map(state.by_id.get, _seating(state.fight) if state.fight else ())
    return [actor for actor in seated if actor and actor.in_play]


def _in_waiting(state: State) -> Iterator[Actor]:
    """Counted by who has acted rather than by position, so a fall or a reordering skips nobody."""
    fight = state.fight
    if fight is None or not contested(state):
        return
    order = _seating(fight)
    if delayed := fight.delayed:
        order = sorted(order, key=lambda key: delayed.index(key) if key in delayed else -1)
    if fight.turn and fight.turn.spent and (under_way := fight.turn.actor) in order:
        place = order.index(under_way)
        order = (under_way, *order[:place], *order[place + 1 :])
    for key in order:
        if key not in fight.acted and (actor := state.by_id.get(key)) and actor.standing and actor.in_play:
            yield actor


def still_to_act(state: State) -> list[Actor]:
    return list(_in_waiting(state))


def current_actor(state: State) -> Actor | None:
    return next(_in_waiting(state), None)


def current_turn(state: State) -> Turn | None:
    return state.fight.turn if state.fight and contested(state) else None


def main_spent(state: State) -> bool:
    turn = current_turn(state)
    return turn is not None and turn.main_spent


def may_answer(state: State, defender: Actor, strike: Strike) -> bool:
    return _at_once(state) or _urgent(strike) or defender is current_actor(state)


def _at_once(state: State) -> bool:
    return state.rules.resolve_at_once or not taking_turns(state)


def _urgent(strike: Strike) -> bool:
    return strike.style == "check" or strike.tied_with is not None


def due_attack(state: State) -> tuple[Actor, Strike] | None:
    """What must be answered before anything else is done: a tie, then whatever waits for no turn."""
    waiting = waiting_attacks(state)
    if not waiting:
        return None
    if urgent := waiting if _at_once(state) else [entry for entry in waiting if _urgent(entry[1])]:
        return min(urgent, key=lambda entry: not entry[1].tied_with)
    actor = current_actor(state)
    return (actor, actor.incoming[0]) if actor and actor.incoming else None


def acting(play: Play, actor_id: str = "") -> Actor:
    if actor_id:
        return play.able(actor_id)
    if actor := current_actor(play.state):
        return actor
    raise Refusal(Why.NOBODY_ACTS if play.state.fight else CommonWhy.NO_FIGHT)


@until_changed
def _in_play(state: State) -> set[str]:
    return {actor.id for actor in state.on_table()}


def keep_order(play: Play) -> None:
    """Seats whoever has just come into play, and hands the turn to whoever is next."""
    state, fight = play.state, play.fight
    if set(fight.order) != (keys := _in_play(state)):
        fight.order = tuple(key for key in fight.order if key in keys)
        for actor in [actor for actor in state.on_table() if actor.id not in fight.order]:
            if actor.initiative is None and isinstance(actor.card, CreatureCard):
                actor.initiative = actor.card.initiative
            elif actor.initiative is None and not state.chat and actor.condition != "dead":
                _roll_initiative(play, actor, None)
            take_place(state, actor)
    if contested(state):
        following = current_actor(state)
        if following is None:
            fight.turn = None
        elif fight.turn is None or fight.turn.actor != following.id:
            fight.turn = Turn(following.id)


def begin_turn(play: Play) -> None:
    """Once a round for each, however often their turn is put off."""
    fight = play.state.fight
    if fight and fight.turn and fight.turn.actor not in fight.begun and contested(play.state):
        fight.begun += (fight.turn.actor,)
        triggers.turn_began(play, play.actor(fight.turn.actor))


def take_place(state: State, actor: Actor) -> None:
    """Before the first who is slower. Those with no value yet come last, in order of entry."""
    if state.fight is None or not actor.in_play:
        return

    def slower(key: str) -> bool:
        other = state.find(key)
        if actor.initiative is None or other is None:
            return False
        return other.initiative is None or other.initiative < actor.initiative

    order = [key for key in state.fight.order if key != actor.id]
    order.insert(next((place for place, key in enumerate(order) if slower(key)), len(order)), actor.id)
    state.fight.order = tuple(order)


def _roll_initiative(play: Play, actor: Actor, die: commands.Die) -> None:
    dexterity = Term("statistic", play.sheet(actor).dexterity, "dexterity")
    roll = Roll(play.face(die), (dexterity, *modifiers.terms_on(actor, "dexterity")))
    actor.initiative = roll.total
    play.emit(InitiativeRolled(play.who(actor), roll))


def roll_initiative(play: Play, command: commands.RollInitiative) -> None:
    actor = play.actor(command.actor)
    _roll_initiative(play, actor, command.die)
    take_place(play.state, actor)


def close_turn(play: Play, actor: Actor) -> None:
    fight = play.fight
    idle = fight.turn is not None and not set(fight.turn.spent) - {"defence"}
    play.emit(TurnChanged(play.who(actor), "passed" if idle else "ended"))
    fight.acted += (actor.id,)
    fight.turn, actor.aimed, actor.placed = None, False, None
    if play.state.rules.tick == "turn" and actor.id not in fight.repeated:
        effects.tick(play, actor)


def end_turn(play: Play, _command: commands.EndTurn) -> None:
    actor = acting(play)
    play.insist(not actor.incoming, Why.DEFEND_FIRST, who=play.who(actor))
    close_turn(play, actor)


def act_again(play: Play, command: ActAgain) -> None:
    """They act next, once any turn under way is over."""
    fight, actor = play.fight, play.able(command.actor)
    require(contested(play.state), Why.NO_ENEMIES)
    if fight.turn and fight.turn.actor == actor.id and set(fight.turn.spent) - {"defence"}:
        close_turn(play, actor)
    require(actor.id in fight.acted, Why.ROUND_OPEN, who=play.who(actor))
    fight.delayed = tuple(other.id for other in still_to_act(play.state))
    fight.acted = tuple(key for key in fight.acted if key != actor.id)
    fight.repeated += (actor.id,)
    remember(actor, attacks_made=0)
    play.emit(TurnChanged(play.who(actor), "again"))


def delay_turn(play: Play, _command: DelayTurn) -> None:
    actor, fight = acting(play), play.fight
    require(len(still_to_act(play.state)) > 1, CommonWhy.LAST_TO_ACT, who=play.who(actor))
    spent = set(fight.turn.spent if fight.turn else ()) - {"defence"}
    play.insist(not spent, Why.TURN_BEGUN, who=play.who(actor))
    fight.delayed = (*(other for other in fight.delayed if other != actor.id), actor.id)
    fight.turn = None
    play.emit(TurnChanged(play.who(actor), "delayed"))


def move_in_order(play: Play, command: MoveInOrder) -> None:
    fight, actor = play.fight, play.seen(command.actor)
    fight.order, fight.aggressor = moved(turn_order(play.state), actor, command.position), ""
    play.emit(TurnChanged(play.who(actor), "moved"))
