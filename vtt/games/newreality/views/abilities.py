"""Abilities under the table: what the next step will set off, and what can be chosen."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from vtt.engine.actions import Action
from vtt.engine.errors import Refusal
from vtt.engine.play import sentence
from vtt.features.abilities import menus, words
from vtt.features.abilities.commands import AbilityWhy
from vtt.features.abilities.events import foreseen
from vtt.features.abilities.firing import Choice
from vtt.games.newreality import dispatch
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import Forced
from vtt.games.newreality.rules import abilities, compulsion, flow, moves, targeting, turns
from vtt.games.newreality.words.abilities import VOCABULARY
from vtt.platform.i18n import _, joined, localise


def _forcing(state: State, step: flow.Step, forced: Forced) -> c.Command:
    """An attack on someone with a sheet only waits, so its outcome is left to the preview of the defence."""
    if isinstance(step, c.Attack) and step.move and (actor := state.find(step.actor)):
        waits = all(one.sheet for one in targeting.default_targets(state, actor, step.move))
        outcome = state.adjustment.forced or ("" if waits else forced)
        return replace(step, die=1, adjustment=replace(state.adjustment, forced=outcome))
    if isinstance(step, c.Defend) and step.defence != c.NO_DEFENCE:
        return replace(step, adjustment=replace(state.adjustment, forced=state.adjustment.forced or forced))
    return c.CallAttack(forced == "hit") if isinstance(step, c.RollOff) else step


def _fired(state: State, command: c.Command) -> list[str]:
    try:
        return foreseen(dispatch.apply(state, command)[1])
    except Refusal:
        return []


def preview(state: State, step: flow.Step | None) -> str:
    if step is None or not any(actor.marks for actor in state.actors):
        return ""
    hitting, missing = _forcing(state, step, "hit"), _forcing(state, step, "miss")
    hit = _fired(state, hitting)
    miss = hit if missing == hitting else _fired(state, missing)
    parts = (
        (_("On a hit, {abilities}"), [one for one in hit if one not in miss]),
        (_("On a miss, {abilities}"), [one for one in miss if one not in hit]),
        (_("Then {abilities}"), [one for one in hit if one in miss]),
    )
    return joined(*(wording.format(abilities="; ".join(fired)) for wording, fired in parts if fired))


def reminder(state: State, said: str = "") -> str:
    """On someone's turn: what binds them, whom they cannot reach, and the rules that are only prose.

    An obstacle that has been `said` beside it is not repeated.
    """
    actor = turns.current_actor(state)
    if actor is None:
        return ""
    prose = localise(actor.card.special_rules) if state.solo.shows(actor.card) else ""
    return joined(*(one for one in _obstacles(state, actor) if one not in said), " ".join(prose.split()))


def _obstacles(state: State, actor: Actor) -> Iterator[str]:
    if compelled := compulsion.compulsion_of(state, actor):
        yield localise(compelled.name)
    usual, enemies = actor.move or moves.basic_moves(actor)[0], targeting.opponents(state, actor)
    beyond = [one for one in enemies if moves.guard_against(actor, usual, one).out_of_reach]
    aimed = [one for one in beyond if actor.aimed and one.id in actor.targets]
    for enemy in (beyond if len(beyond) == len(enemies) else aimed)[:1]:
        yield localise(sentence(AbilityWhy.OUT_OF_REACH, {"who": state.who(enemy)}))


def offered(state: State) -> list[Choice]:
    """Reactions first, then whatever is aimed at the present target."""
    actor = turns.current_actor(state)
    aimed = actor.targets if actor else ()

    def place(choice: Choice) -> tuple[bool, bool]:
        return choice.takes_turn, not any(victim.id in aimed for victim in choice.due.victims)

    return sorted(abilities.ABILITIES.choices(state), key=place)


def action(state: State, choice: Choice, die: c.Die = c.ROLL, *, numbers: bool) -> Action:
    hint = words.sentence(choice.ability, VOCABULARY) if numbers else ""
    return Action(menus.choice_label(state, choice), abilities.rolled(choice, die), hint=hint)


def for_party(state: State, keys: Iterable[str], *, unseen: bool) -> list[Action]:
    """The choices of a solo player or a seat. Only with `unseen` is a weakness named before it has shown."""
    own = set(keys)
    return [
        action(
            state, one, numbers=one.due.actor.id in own or (unseen and state.solo.shows(one.due.actor.card))
        )
        for one in offered(state)
        if one.command.actor in own and (unseen or one.shown or one.due.actor.id in own)
    ]
