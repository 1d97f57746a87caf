"""Named conditions, which an ability or the master puts on anyone."""

from collections.abc import Sequence

from vtt.engine.play import CommonWhy, require, require_room
from vtt.features.abilities.bearers import Bearer, remember
from vtt.features.abilities.commands import AbilityWhy, EndCondition, PutCondition
from vtt.features.abilities.events import Conditioned
from vtt.features.abilities.memory import NamedCondition
from vtt.features.abilities.triggers import Play
from vtt.platform.i18n import localise, spellings

LONGEST_NAME = 60


def _identity(one: NamedCondition) -> tuple[object, ...]:
    """A secret one is kept apart from a public one, which would otherwise change in plain sight."""
    return localise(one.name, "en").casefold(), one.kind, one.tag, one.on, one.secret


def put(play: Play, actor: Bearer, condition: NamedCondition, *, told: bool = False) -> None:
    """The same one again starts afresh, and never adds up."""
    others = (one for one in actor.memory.conditions if _identity(one) != _identity(condition))
    remember(actor, conditions=(*others, condition))
    if not told:
        play.emit(Conditioned(play.state.who(actor), condition, secret=condition.secret))


def put_by_hand(kinds: Sequence[str], play: Play, command: PutCondition) -> None:
    actor, name = play.state.actor(command.actor), command.name
    require(localise(name).strip(), AbilityWhy.NO_NAME)
    require_room(localise(name), LONGEST_NAME)
    require(command.kind in ("", "attacks", *kinds), CommonWhy.NOT_IN_GAME)
    kind, amount = (command.kind, command.amount) if command.kind and command.amount else ("", 0)
    lasting = not command.rounds
    condition = NamedCondition(name, command.rounds, kind, amount, "", command.on, lasting, command.secret)
    require(condition not in actor.memory.conditions, CommonWhy.NO_CHANGE)
    put(play, actor, condition)


def end_by_hand(play: Play, command: EndCondition) -> None:
    actor = play.state.actor(command.actor)
    ending = [one for one in actor.memory.conditions if spellings(one.name) & spellings(command.name)]
    require(ending, CommonWhy.GONE)
    remember(actor, conditions=tuple(one for one in actor.memory.conditions if one not in ending))
    for one in ending:
        play.emit(Conditioned(play.state.who(actor), one, ended=True, secret=one.secret))
