"""Playing on by itself until a solo player has the word again."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.commands import Handlers, Perform
from vtt.engine.play import BasePlay, require
from vtt.features.abilities.memory import adding
from vtt.features.solo.options import PlayOn, RestUntilHealed, Retreat, SetSolo, set_solo
from vtt.features.solo.stops import Holding, Stop
from vtt.features.solo.tactics import Choice, Chose
from vtt.features.stage.commands import EndFight
from vtt.platform.i18n import N_

# Far more than the largest table takes for a round.
_MOST_STEPS = 2000


class Idle(Enum):
    NOT_SOLO = N_("Only a solo campaign plays itself.")
    NOTHING_TO_PLAY = N_("Nothing is under way. Draw an encounter, or go on with the story.")
    WHOLE = N_("Everyone is already whole.")


class Autoplay(Struct, frozen=True):
    """What a game says about its own state."""

    choose: Callable[[Any], Choice[Any] | None]
    # A mark of a moment at which the player has the word though no choice presses; None at any other.
    pause: Callable[[Any], object]
    deadlocked: Callable[[Any], bool]
    # Whether foes are in sight, fight or no fight.
    confronted: Callable[[Any], object]
    # Events that put cards or dice on the table.
    worth_seeing: Any
    # Clears away the foes in sight, with no fight.
    withdraw: Callable[[Any], None]
    stop: Callable[[Any], Stop | None]
    # The hero whose hand is on show, if any, and a hero's cards.
    holder: Callable[[Any], Any]
    cards: Callable[[Any, Any], list[Holding]]
    # Lets time pass until everyone is whole.
    rest: Callable[[Any, Perform], None]
    # Whether something that has been seen is yet to be faced. Running away does not unsee it.
    unfaced: Callable[[Any], bool] = lambda _state: False

    def hand(self, state: Any) -> list[Holding]:
        return self.cards(state, hero) if (hero := self.holder(state)) else []

    def _wait(self, state: Any) -> object:
        return (stop.kind, stop.mark) if (stop := self.stop(state)) else self.pause(state)

    def goes_on(self, state: Any) -> bool:
        return self._wait(state) is None and self.choose(state) is not None

    def handlers(self, perform: Perform) -> Handlers:
        return {
            SetSolo: set_solo,
            PlayOn: partial(self._play_on, perform=perform),
            Retreat: partial(self._retreat, perform=perform),
            RestUntilHealed: lambda play, _command: self.rest(play, perform),
        }

    def _retreat(self, play: BasePlay[Any, Any], _command: Retreat, perform: Perform) -> None:
        while (
            self.confronted(play.state) and self.unfaced(play.state) and (choice := self.choose(play.state))
        ):
            perform(play, choice.command)
        if play.state.fight:
            perform(play, EndFight("retreat"))
        else:
            require(self.confronted(play.state), Idle.NOTHING_TO_PLAY)
            play.emit(Chose(None, "withdraws"))
            self.withdraw(play)

    def _play_on(self, play: BasePlay[Any, Any], command: PlayOn, perform: Perform) -> None:
        state = play.state
        require(state.solo.options.on, Idle.NOT_SOLO)
        require(self.choose(state), Idle.NOTHING_TO_PLAY)
        if (stop := self.stop(state)) and stop.topics:
            state.solo = replace(state.solo, declined=adding(state.solo.declined, stop.topics))
        start = self._wait(state)
        if self.pause(state) is not None and state.fight and self.deadlocked(state):
            play.emit(Chose(None, "deadlock"))
            perform(play, EndFight("retreat"))
            return
        for _step in range(_MOST_STEPS):
            if (choice := self.choose(state)) is None:
                return
            if choice.why:
                play.emit(choice.why)
            perform(play, choice.command)
            seen = not command.whole_round and any(isinstance(e, self.worth_seeing) for e in play.events)
            if seen or self._wait(state) not in (None, start):
                return
