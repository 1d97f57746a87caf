"""Playing an adventure's scenes with this game's checks and fights."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from vtt.engine.commands import Command, Perform
from vtt.engine.errors import Refusal
from vtt.features.adventure.format import Check, Gift, Outcome
from vtt.features.adventure.progress import Attempt
from vtt.features.adventure.storyteller import Storyteller
from vtt.features.cases.scale import Scale
from vtt.features.stage.commands import StartEncounter
from vtt.games.newreality.auto.finale import NewRealityMatchmaker
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.adventure_cards import Adventure
from vtt.games.newreality.model.cards import Encounter, Placement
from vtt.games.newreality.model.events import Checked
from vtt.games.newreality.model.skills import name_of
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.values import D20
from vtt.games.newreality.rules import checks, downtime, harm, roster, turns
from vtt.games.newreality.rules.play import Play
from vtt.platform.i18n import N_, Text


class BeginAdventure(Command, frozen=True):
    adventure: Adventure


class NewRealityStoryteller(Storyteller[State, Play]):
    adventure_type = Adventure
    begin_type = BeginAdventure
    matchmaker = NewRealityMatchmaker()
    scale = Scale(
        title=N_("A new expedition"),
        invitation=N_("Deal an expedition"),
        difficulty={"easy": 13, "fair": 15, "hard": 17},
        notch=2,
        hardest=20,
        words={"hurt": Gift(hit_points=-6), "heal": Gift(hit_points=11)},
        rest=Gift(hit_points=20),
        dread=Gift(hit_points=-5),
        reward=Gift(),
        menace={"easy": 130, "fair": 180, "hard": 240},
    )

    def busy(self, state: State) -> bool:
        return bool(state.fight or turns.due_attack(state))

    def skill_name(self, check: Check) -> str:
        return name_of(check.skill)

    def chance(self, state: State, hero: str, check: Check) -> Fraction:
        passed = 0
        for face in range(1, D20 + 1):
            checks.check(play := Play(state), commands.Check(hero, check.skill, check.difficulty, face))
            passed += any(isinstance(event, Checked) and event.success for event in play.events)
        return Fraction(passed, D20)

    def start_check(self, play: Play, perform: Perform, hero: str, check: Check) -> None:
        perform(play, commands.Check(hero, check.skill, check.difficulty, commands.ROLL))

    def attempt_made(self, play: Play, hero: str, check: Check) -> Attempt | None:
        for event in reversed(play.events):
            if isinstance(event, Checked) and event.who.id == hero:
                die, total = event.roll.die, event.roll.total
                return Attempt(event.who.name, check, bool(event.success), die=die, bonus=total - (die or 0))
        return None

    def encounter(self, name: Text, foes: Sequence[tuple[Any, int]], hazards: Sequence[Any]) -> Command:
        placed = tuple(Placement(*one) for one in foes)
        return StartEncounter(Encounter(name=name, foes=placed, hazards=tuple(hazards)))

    def fight_outcome(self, state: State) -> Outcome:
        return state.ending.result if state.ending else "retreat"

    def hour(self, state: State) -> int:
        return state.now.toordinal() * 24 + state.now.hour

    def pass_time(self, play: Play, gift: Gift) -> None:
        if gift.days or gift.hours:
            # At the very end of the calendar the story still goes on.
            with suppress(Refusal):
                downtime.pass_time(play, commands.PassTime(gift.days, gift.hours))

    def give(self, play: Play, gift: Gift, items: Sequence[Any], hero: str) -> Gift:
        state = play.state
        assert state.adventure
        source = state.adventure.adventure.name
        party = [one for one in state.on_table() if state.side_of(one) != "foe" and harm.can_be_healed(one)]
        payers = [one for one in party if one.id == hero] or [one for one in party if one.is_hero]
        lack = max((one.card.hit_points - one.hit_points for one in party), default=0)
        gift = replace(gift, hit_points=min(gift.hit_points, lack))
        for one in party if gift.hit_points > 0 else ():
            harm.heal(play, one, gift.hit_points, source)
        for one in payers:
            # Only a fight can fell a hero.
            harm.hurt(play, one, min(-gift.hit_points, one.hit_points - 1), source)
        for item in items if payers else ():
            roster.give(play, commands.Give(max(payers, key=lambda one: one.standing).id, item))
        return gift


STORYTELLER = NewRealityStoryteller()
