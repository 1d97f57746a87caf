"""What is set up beforehand: the mode, house rules and statuses."""

from msgspec.structs import replace

from vtt.engine.play import CommonWhy, checked, require, require_between, swapped
from vtt.features.stage.events import Prepared
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.events import ModeSet, RulesChanged
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.statuses import capitals, status_key, status_named, with_status
from vtt.games.newreality.rules.downtime import MOST_DAYS
from vtt.games.newreality.rules.play import Play


def set_mode(play: Play, command: commands.SetMode) -> None:
    require(command.mode != play.state.mode, CommonWhy.NO_CHANGE)
    play.state.mode = command.mode
    play.emit(ModeSet(command.mode))


def set_chat(play: Play, command: commands.SetChat) -> None:
    require(command.chat != play.state.chat, CommonWhy.NO_CHANGE)
    play.state.chat = command.chat
    play.emit(Prepared("chat_on" if command.chat else "chat_off"))


def set_house_rules(play: Play, command: commands.SetHouseRules) -> None:
    before, after = play.state.rules, checked(command.rules)
    require(after != before, CommonWhy.NO_CHANGE)
    play.state.rules = after
    play.emit(RulesChanged(before, after))


def set_worsening_period(play: Play, command: commands.SetWorseningPeriod) -> None:
    require_between(command.days, 1, MOST_DAYS)
    require(command.days != play.state.worsening_days, CommonWhy.NO_CHANGE)
    play.state.worsening_days = command.days
    play.emit(Prepared("worsening", str(command.days)))


def edit_status(play: Play, command: commands.EditStatus) -> None:
    """The change reaches those who bear the status now."""
    state = play.state
    table = with_status(state.statuses, checked(command.card))
    require(table != state.statuses, CommonWhy.NO_CHANGE)
    state.statuses = table
    _update_bearers(state)
    play.emit(Prepared("status", capitals(command.card.name)))


def with_present_statuses(state: State) -> State:
    """An earlier state's bearers have them as they were then."""
    _update_bearers(state := state.working_copy())
    return state


def _update_bearers(state: State) -> None:
    table = state.statuses
    for actor in state.actors:
        for index, borne in enumerate(actor.effects):
            if borne.status and (card := status_named(table, status_key(borne.status))) in table:
                actor.effects = swapped(actor.effects, index, replace(borne, status=card))
