"""Abilities at the table: what may be chosen, what is about to fire, and the rules that are only prose."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from vtt.engine.actions import Action, Menu, Outcome, Say, menu_of
from vtt.engine.wording import percent
from vtt.features.abilities import passives
from vtt.features.abilities.commands import SkipAbilities
from vtt.features.abilities.firing import Choice
from vtt.features.abilities.menus import choice_actions, condition_actions
from vtt.features.stage.commands import ActAgain
from vtt.features.table.viewpoint import Viewpoint
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.state import Actor, Creature, State
from vtt.games.angoli.rules import odds, turns
from vtt.games.angoli.rules.abilities import ABILITIES, weakness_check
from vtt.games.angoli.views import foresight
from vtt.games.angoli.words.abilities import VOCABULARY
from vtt.platform.i18n import _, joined, localise


def _actions(state: State, choices: Iterable[Choice]) -> list[Action]:
    found = []
    for choice in choices:
        known = state.solo.shows(choice.due.actor.card)
        (action,) = choice_actions(state, [choice], VOCABULARY if known else None)
        if known and choice.ability.check and odds.can_be_told(state, draw := weakness_check(choice)):
            chance = _("{chance} to succeed").format(chance=percent(odds.any_hit(odds.hits_of(state, draw))))
            action = replace(action, hint=f"{action.hint} {chance}")
        found.append(action)
    return found


def _choices(at: Viewpoint[State]) -> list[Choice]:
    """Foes choose for themselves in solo play."""
    foes = {one.id for one in at.state.creatures if "foe" in (one.team, one.side)} if at.solo else ()
    return [one for one in ABILITIES.choices(at.state) if one.command.actor not in foes]


def offered(at: Viewpoint[State], key: str = "") -> list[Action]:
    """Everyone's choices, or those that concern `key`."""
    return _actions(
        at.state, [one for one in _choices(at) if key in ("", one.command.actor, one.command.owner)]
    )


def _named(at: Viewpoint[State], title: str) -> Menu:
    return _actions(at.state, [one for one in _choices(at) if one.title == title])


def buttons(at: Viewpoint[State]) -> Iterator[Action]:
    """One for each name, since there is little room. Who and at whom are in its hint or its menu."""
    # A solo player has weaknesses in their hand.
    choices = [one for one in _choices(at) if not (at.solo and one.ability.when == "weakness")]
    for title in dict.fromkeys(one.title for one in choices):
        first, *others = _actions(at.state, [one for one in choices if one.title == title])
        hint = f"{first.label}\n{first.hint}".strip()
        yield (
            Action(title, menu_of(_named, title), hint=first.hint)
            if others
            else Action(title, first.does, hint=hint)
        )


def for_seat(state: State, key: str, *, turn: bool = True) -> list[Action]:
    """A foe's weakness is a secret until it has shown. With no `turn` to spend, only reactions."""
    own = [
        one for one in ABILITIES.choices(state) if one.command.actor == key and (turn or not one.takes_turn)
    ]
    return choice_actions(state, [one for one in own if one.command.owner == key or one.shown], None)


def rulings(state: State, actor: Actor) -> Menu:
    """For what no card has foreseen."""
    yield from condition_actions(state, actor, VOCABULARY)
    if actor.standing and actor.in_play and turns.undecided(state):
        yield Action(_("Act again"), ActAgain(actor.id))
    if actor.standing and (state.fight or isinstance(actor, Creature)):
        yield Action(_("Change sides"), c.ChangeSide(actor.id))


def ignore(at: Viewpoint[State]) -> Outcome:
    """One key leaves out an omen's effect, or the abilities that any other draw would set off."""
    if at.state.draw and at.state.draw.kind in ("event", "malus"):
        return c.ApplyDraw(ignore_effects=True)
    return (
        SkipAbilities(c.ApplyDraw()) if foresight.set_off(at.state) else Say(_("There is nothing to skip."))
    )


def coming(fired: list[str]) -> str:
    return _("Then {abilities}").format(abilities="; ".join(fired)) if fired else ""


def reminder(state: State) -> str:
    """For whoever is acting: which of their attacks this is, and the rules that nothing executes."""
    actor = turns.current_actor(state)
    if actor is None or (state.draw and state.draw.kind != "attack") or not state.solo.shows(actor.card):
        return ""
    attacks = passives.attacks_of(actor)
    count = _("Attack {number} of {all}.").format(number=actor.memory.attacks_made + 1, all=attacks)
    prose = localise(actor.card.special_rules) if isinstance(actor, Creature) else ""
    parts = (count if attacks > 1 else "", prose and _("Remember: {rules}").format(rules=prose))
    return joined(*parts, by=" ")
