"""Abilities under the table."""

from msgspec.structs import replace

from tests.games.newreality.table import KIRA, MOB
from vtt.games.newreality.model.cards import Ability, AbilityEffect
from vtt.qt.games.newreality.turn_controls import TurnControls


def test_the_preview_names_what_will_fire_and_one_key_skips_it(referee):
    bite = Ability(name="Bite", when="turn_start", target="enemies", effects=(AbilityEffect("damage", 5),))
    referee.sit(KIRA, replace(MOB, hit_points=99, abilities=(bite,)))
    assert referee.window.findChild(TurnControls).view.special == "Then Mob: Bite → Kira"
    referee.press("X")
    assert (referee.state.fight.acted, referee.state.heroes[0].hit_points) == (("h1",), 60)
