"""The order of play and whose turn it is (AQ-8)."""

from collections.abc import Callable, Iterator

from vtt.engine.derived import until_changed
from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, require, without
from vtt.features.fighting.play import moved
from vtt.features.stage.commands import ActAgain, DelayTurn, MoveInOrder, Result
from vtt.features.stage.events import TurnChanged
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.events import SideChanged
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Actor, Draw, Fight, Hero, State
from vtt.games.angoli.rules.deck import close_draw
from vtt.games.angoli.rules.play import Play, who

_TIE_BREAK = {"hero": 0, "ally": 1, "foe": 2}


def _by_full_nerve(actor: Actor) -> tuple[int, int]:
    return -actor.card.nerve, _TIE_BREAK[actor.side]


def _by_current_nerve(actor: Actor) -> tuple[int, int]:
    return -actor.nerve, _TIE_BREAK[actor.side]


def _precedence(state: State) -> Callable[[Actor], tuple[int, int]]:
    return _by_current_nerve if state.rules.initiative == "current" else _by_full_nerve


@until_changed
def _natural_order(state: State) -> list[Actor]:
    return sorted(state.on_table(), key=_precedence(state))


def turn_order(state: State) -> list[Actor]:
    natural, precedence = _natural_order(state), _precedence(state)
    manual = state.fight.manual_order if state.fight else ()
    if not manual:
        return natural.copy()
    order = sorted(
        (actor for actor in natural if actor.id in manual), key=lambda actor: manual.index(actor.id)
    )
    for newcomer in (actor for actor in natural if actor.id not in manual):
        slower = (place for place, other in enumerate(order) if precedence(other) > precedence(newcomer))
        order.insert(next(slower, len(order)), newcomer)
    return order


def open_attack(state: State) -> Draw | None:
    for draw in state.agenda:
        if draw.kind == "attack":
            return draw
    return None


def is_interrupted(state: State) -> bool:
    """A draw is due that is nobody's turn."""
    return bool(state.agenda) and any(draw.kind != "attack" for draw in state.agenda)


def in_waiting(state: State) -> Iterator[Actor]:
    """Counted by who has acted rather than by position, so a death or a reordering skips nobody."""
    fight = state.fight
    if fight is None or fight.round_over:
        return
    order = turn_order(state) if fight.manual_order else _natural_order(state)
    done = fight.acted + fight.sitting_out
    if state.agenda or fight.delayed or fight.encores:
        yield from _rearranged(state, fight, [one for one in order if one.standing and one.id not in done])
        return
    for actor in order:
        if actor.id not in done and actor.standing:
            yield actor


def _rearranged(state: State, fight: Fight, waiting: list[Actor]) -> list[Actor]:
    attack, done = open_attack(state), fight.acted + fight.sitting_out
    if fight.encores:
        waiting += [
            one for one in state.on_table() if one.standing and one.id in fight.encores and one.id in done
        ]

    def place(actor: Actor) -> int:
        if attack and attack.actor == actor.id:
            return -2
        if actor.id in fight.encores:
            return -1
        return fight.delayed.index(actor.id) + 1 if actor.id in fight.delayed else 0

    return sorted(waiting, key=place)


def still_to_act(state: State) -> list[Actor]:
    return list(in_waiting(state))


@until_changed
def _outcome(state: State) -> Result | None:
    friends, foes = state.sides()
    if not friends:
        return "defeat"
    return None if foes else "victory"


def decided(state: State) -> Result | None:
    """Hidden reserves do not count: the fight looks the same with and without them."""
    return _outcome(state) if state.fight else None


def undecided(state: State) -> bool:
    return state.fight is not None and not _outcome(state)


def current_actor(state: State) -> Actor | None:
    return None if _outcome(state) else next(in_waiting(state), None)


def acting(play: Play) -> Actor:
    require(play.state.fight, CommonWhy.NO_FIGHT)
    require(not decided(play.state), Why.FIGHT_DECIDED)
    if actor := current_actor(play.state):
        return actor
    raise Refusal(Why.DRAW_OPEN)


def arrive(play: Play, actor: Actor) -> None:
    """Late arrivals act from the next round."""
    fight, attack = play.state.fight, open_attack(play.state)
    if fight and isinstance(actor, Hero):
        actor.treated = False
    if fight and (fight.round > 1 or fight.acted or (attack and attack.begun)):
        fight.sitting_out += (actor.id,)


def drop_attack(play: Play, actor: Actor) -> None:
    if (attack := open_attack(play.state)) and attack.actor == actor.id:
        close_draw(play, attack)


def end_turn(play: Play, actor: Actor) -> None:
    drop_attack(play, actor)
    actor.just_held = False
    fight = play.fight
    if fight.begun:
        fight.begun = tuple([other for other in fight.begun if other != actor.id])
    if not spend_encore(fight, actor):
        fight.acted += (actor.id,)


def spend_encore(fight: Fight, actor: Actor) -> bool:
    if actor.id not in fight.encores:
        return False
    fight.encores = without(fight.encores, fight.encores.index(actor.id))
    return True


def spend_turn(play: Play, actor: Actor) -> None:
    """For an action taken instead of attacking. Outside a fight there are no turns to spend."""
    if undecided(play.state):
        play.insist(current_actor(play.state) is actor, CommonWhy.NOT_THEIR_TURN, who=who(actor))
        end_turn(play, actor)


def spend_quick_use(play: Play, hero: Hero) -> None:
    """At any moment, but once a round (AQ-24)."""
    if undecided(play.state):
        play.insist(hero.id not in play.fight.used_quick_item, Why.QUICK_ITEM_USED, who=who(hero))
        play.fight.used_quick_item += (hero.id,)


def pass_turn(play: Play, _command: commands.PassTurn) -> None:
    actor = acting(play)
    play.emit(TurnChanged(who(actor), "passed"))
    end_turn(play, actor)


def delay_turn(play: Play, _command: DelayTurn) -> None:
    actor = acting(play)
    require(len(still_to_act(play.state)) > 1, CommonWhy.LAST_TO_ACT, who=who(actor))
    drop_attack(play, actor)
    if spend_encore(play.fight, actor):
        play.fight.acted = tuple(other for other in play.fight.acted if other != actor.id)
    play.fight.delayed = (*(other for other in play.fight.delayed if other != actor.id), actor.id)
    play.emit(TurnChanged(who(actor), "delayed"))


def act_again(play: Play, command: ActAgain) -> None:
    """At once, unless someone's attack is already on the table."""
    fight, actor = play.fight, play.able(command.actor)
    require(not decided(play.state), Why.FIGHT_DECIDED)
    if (attack := open_attack(play.state)) and not attack.begun:
        close_draw(play, attack)
    fight.encores += (actor.id,)
    play.emit(TurnChanged(who(actor), "again"))


def change_side(play: Play, command: commands.ChangeSide) -> None:
    """Until the fight ends."""
    state, actor = play.state, play.actor(command.actor)
    require(actor.standing, CommonWhy.DOWN, who=who(actor))
    require(state.fight or not isinstance(actor, Hero), CommonWhy.NO_FIGHT)
    actor.turned = not actor.turned
    if (attack := open_attack(state)) and actor.id in (attack.actor, attack.target):
        close_draw(play, attack)
    play.emit(SideChanged(who(actor), actor.team == "foe"))


def move_in_order(play: Play, command: MoveInOrder) -> None:
    fight, actor = play.fight, play.seen(command.actor)
    fight.manual_order = moved(turn_order(play.state), actor, command.position)
    play.emit(TurnChanged(who(actor), "moved"))
