"""One command being played: a working copy of the state, its dice, and the events so far."""

from collections.abc import Iterable

from vtt.display import Point
from vtt.engine.errors import Refusal
from vtt.engine.events import Who, may_be_told
from vtt.engine.play import checked, require, require_between
from vtt.features.abilities.events import Conditioned
from vtt.features.fighting.play import FightPlay
from vtt.games.newreality.model.cards import Sheet
from vtt.games.newreality.model.commands import ROLL, Die, TryWeakness
from vtt.games.newreality.model.events import Amended, AnyEvent, Thrown
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor, Dice, Fight, State
from vtt.games.newreality.model.values import D20, MOST_ROLEPLAY, Adjustment


def require_roleplay(bonus: int) -> None:
    require_between(bonus, -MOST_ROLEPLAY, MOST_ROLEPLAY)


def checked_adjustment(adjustment: Adjustment) -> Adjustment:
    require_roleplay(adjustment.roleplay)
    return checked(adjustment)


class Play(FightPlay[State, AnyEvent, Actor, Fight]):
    # It holds the die for the check that is being made.
    attempt: TryWeakness | None = None
    # Where on the map an encounter is beginning, and each push or pull that has been played there.
    sprung_at: Point | None = None
    shoves: tuple[object, ...] = ()

    def emit(self, event: AnyEvent) -> None:
        super().emit(event)
        if isinstance(throw := self.events[-1], Thrown):
            anew = not isinstance(throw, Amended)
            self.state.dice = Dice(self.state.dice.count + anew, throw)
            if may_be_told(throw):
                self.state.public_dice = Dice(self.state.public_dice.count + anew, throw)
        elif type(event) is Conditioned and (fight := self.state.fight) and event.who.id in fight.acted:
            fight.late += ((event.who.id, event.condition),)

    def clear_dice(self) -> None:
        state = self.state
        state.dice, state.public_dice = Dice(state.dice.count), Dice(state.public_dice.count)

    def present(self, actor_ids: Iterable[str]) -> list[Actor]:
        return list(map(self.seen, dict.fromkeys(actor_ids)))

    def sheet(self, actor: Actor) -> Sheet:
        if actor.sheet is None:
            raise Refusal(Why.NO_SHEET, who=self.who(actor))
        return actor.sheet

    def named(self, actors: Iterable[Actor]) -> tuple[Who, ...]:
        return tuple(map(self.who, actors))

    def next_id(self) -> int:
        self.state.serial += 1
        return self.state.serial

    def face(self, die: Die, sides: int = D20) -> int:
        """The only place where the program rolls."""
        if isinstance(die, int):
            require_between(die, 1, sides)
            return die
        require(die == ROLL or not self.state.chat, Why.NEEDS_DIE, sides=sides)
        face, self.state.chance = self.state.chance.thrown(sides)
        return face

    def take_adjustment(self, given: Adjustment | None) -> Adjustment:
        """What was set for the next roll is used up by it."""
        waiting, self.state.adjustment = self.state.adjustment, Adjustment()
        return waiting if given is None else checked_adjustment(given)
