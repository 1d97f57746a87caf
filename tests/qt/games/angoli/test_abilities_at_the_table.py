"""Abilities, conditions, extra turns and changes of side, through the window."""

from msgspec.structs import replace

from tests.games.angoli.test_abilities import GRABBER, HARPY, SWORDSMAN, card, creature, rule
from tests.support.angoli import ADA
from tests.support.angoli_window import FIGHT, PARTY, real_cards
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard
from vtt.games.angoli.rules import turns


def fight(*foes):
    return *(AddCreatures(foe, reveal=True) for foe in foes), c.StartFight()


def test_the_draw_says_what_will_fire_and_one_key_skips_it(master):
    real_cards(master.open(*PARTY, *fight(GRABBER), c.PassTurn(), c.PassTurn(), c.Aim("h1")), "3 hits")
    assert "Then Thing: Grab → Ada" in master.table.panel.text.text
    master.press("I")
    assert (master.state.find("h1").hit_points, master.state.find("h1").lost_turns) == (6, 0)


def test_a_blow_is_taken_with_a_button(master):
    guard = card(AllyCard, rule("friend_struck", "take_blow"), name="Bob", hearts=0, clubs=0)
    real_cards(master.open(*PARTY, *fight(creature(), guard), c.PassTurn(), c.PassTurn(), c.Aim("h1")), "K K")
    master.click("Takes the blow")
    master.press("Return")
    assert (master.state.find("h1").hit_points, master.state.find("c2").hit_points) == (10, 3)


def test_a_solo_player_is_offered_a_weakness_without_its_numbers(master):
    master.open(SetSolo(SoloOptions(on=True, pace="instant")), AddHero(SWORDSMAN), *fight(HARPY))
    (net,) = master.table.context.controller.view.table.held
    assert (net.name, net.effect, net.cost, net.odds) == ("Net", "Untested, against Harpy", "A turn", "")
    master.press("1")
    assert "against 12" not in master.texts() + "".join(master.log())
    assert master.state.draw.weakness


def test_a_weakness_that_several_foes_share_is_one_button_with_a_menu(master):
    master.open(AddHero(SWORDSMAN), *fight(HARPY, HARPY)).click("Net")
    master.pick("Net → Harpy 2")
    assert master.state.draw.target == "c2"


def test_solo_play_waits_for_a_heros_reaction(master):
    riposte = creature(rule("struck", "damage", "attacker", {"name": "Riposte", "optional": True}))
    hero = replace(ADA, abilities=riposte.abilities)
    foe = creature(hearts=9, attack_bonus=20)
    master.open(SetSolo(SoloOptions(on=True, pace="instant")), AddHero(hero), *fight(foe)).press("Space")
    master.click("Ada: Riposte")
    assert master.state.find("c1").hit_points == 9


def test_a_condition_an_extra_turn_and_a_change_of_side_are_in_anyones_menu(master):
    master.open(*FIGHT).right_click(master.spot("c2"))
    master.pick("Act again")
    assert turns.current_actor(master.state).id == "c2"
    master.right_click(master.spot("c1"))
    master.pick("Change sides")
    assert master.state.find("c1").team == "ally"
    master.right_click(master.spot("h1"))
    master.pick("Put a condition")
    master.type("Poisoned")
    master.press("Return")
    assert master.state.find("h1").bears("Poisoned")
