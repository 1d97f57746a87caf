"""What a master does to a draw: real cards, overrides, bought cards, Events."""

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, TAME_GHOUL, cards
from tests.support.angoli_window import FIGHT, PARTY, real_cards
from tests.support.window import Master
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model import events as e
from vtt.games.angoli.model.cards import Effect, EventCard, Weapon
from vtt.games.angoli.rules import turns


@pytest.mark.parametrize(("typed", "damage"), [("5 10 10", 3), ("2 hits", 3), ("5 damage", 5)])
def test_real_cards_are_typed_and_leave_the_deck_alone(master: Master, typed: str, damage: int) -> None:
    pile = master.open(*FIGHT).state.pile
    real_cards(master, typed)
    assert f"6 → {6 - damage}" in master.table.panel.text.text
    master.press("Return")
    assert (master.state.creatures[0].hit_points, master.state.pile) == (6 - damage, pile)


def test_real_cards_are_picked_from_the_grid(master: Master) -> None:
    master.open(*FIGHT).press("G")
    for card in ("2♣", "Start again", "K♥", "K♥", "3♠"):
        master.click(card)
    assert (master.dialog, master.state.draw.hand) == (None, cards("K♥ K♥ 3♠"))
    master.press("G")
    master.fill("Or just the result", "4")
    master.click("Damage")
    assert master.state.draw.given_damage == 4


def test_the_suit_is_a_separate_choice_where_it_matters(master: Master) -> None:
    real_cards(master.open(*PARTY, c.DrawMalus("h1")), "q")
    assert "suit matters" in master.notice
    master.click("Diamonds")
    assert master.state.draw.hand == cards("Q♦")
    master.press("Space")
    assert [malus.card for malus in master.state.heroes[0].card.malus] == ["QD"]


def test_a_real_spade_kills_a_dying_hero(master: Master) -> None:
    master.open(AddHero(ADA), c.SetNumber("h1", "hit_points", 0)).click("Spades")
    master.press("Space")
    assert master.state.heroes[0].condition == "dead"


def test_a_player_with_a_physical_deck_gets_the_field_and_gives_it_back(master: Master) -> None:
    ada = AddHero(replace(ADA, physical_deck=True))
    master.open(ada, AddCreatures(TAME_GHOUL, reveal=True), c.StartFight()).press("Space")
    master.type("9 3 4")
    master.press("Return", "Space")
    assert master.state.creatures[0].hit_points == 4
    assert master.state.draw.actor == "c1"


def test_keys_still_play_after_a_real_draw_that_nothing_follows(master: Master) -> None:
    real_cards(master.open(*PARTY, c.StartCheck("h1", "spades")), "9")
    master.press("Return", "K")
    assert master.dialog.windowTitle() == "Free check"


@pytest.mark.parametrize(
    ("key", "entry", "field", "value"),
    [
        ("H", "Force a hit", "forced", "hit"),
        ("M", "Force a miss", "forced", "miss"),
        ("S", "Draw in secret", "secret", True),
        ("Shift+Right", "One card more", "extra_cards", 1),
        ("Shift+Left", "One card fewer", "extra_cards", -1),
    ],
)
def test_overrides_of_a_draw_by_key_and_by_menu(master: Master, key, entry, field, value) -> None:
    master.open(*FIGHT).press("Space")
    before = master.state
    master.press(key)
    after = master.state
    assert getattr(after.draw, field) == value
    assert master.log()[-1].startswith("This draw")
    master.press("Ctrl+Z")
    assert master.state == before
    master.click("Master")
    master.pick(entry)
    assert master.state == after


def test_a_typed_modifier_counts_when_the_next_click_is_on_a_button(master: Master) -> None:
    master.open(*FIGHT).fill("Modifier", "+2", then="")
    master.click(master.table.panel.next)
    master.press("Shift+Up")
    assert (master.state.draw.modifier, len(master.state.draw.hand)) == (3, 3)


@pytest.mark.parametrize(
    ("who", "path", "line"),
    [
        ("c1", ["Hide from the players"], "Ghoul 1 is out of sight"),
        ("c1", ["Remove"], "Ghoul 1 leaves the table"),
        ("c1", ["Add another"], "Behind the screen: Ghoul × 1"),
        ("c1", ["Place in the order", "1."], "Ghoul 1 changes place in the order"),
        ("c2", ["Revive"], "Ghoul 2 is back on their feet"),
        ("h1", ["Mark absent"], "Ada is absent"),
        ("felt", ["Pass the turn"], "Bruno passes"),
        ("felt", ["Delay the turn"], "Bruno waits until the end of the round"),
        ("felt", ["End in retreat"], "Retreat"),
        ("deck", ["Shuffle"], "The deck is shuffled"),
        ("pot", ["Swap tokens for loot", "Brass Leech"], "Brass Leech is at stake"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_overrides_on_the_table_are_logged_and_undone(master: Master, who, path, line) -> None:
    before = master.open(*FIGHT, c.SetNumber("c2", "hit_points", 0)).state
    lines = len(master.log())
    master.right_click(master.spot(who))
    master.pick(*path)
    assert master.log()[lines] == line
    master.press("Ctrl+Z")
    assert master.state == before


def test_numbers_are_edited_in_place_and_space_still_plays(master: Master) -> None:
    order = master.open(*FIGHT).table.sides.order
    master.edit_cell(order, "Ada", 1, "-3")
    master.edit_cell(order, "Ada", 2, "1")
    master.press("Space")
    assert (master.state.heroes[0].hit_points, master.state.heroes[0].nerve) == (7, 1)
    assert turns.current_actor(master.state).id == master.state.draw.actor == "h2"


def test_an_extra_card_is_bought_once_a_fight(master: Master) -> None:
    master.open(*FIGHT).press("Space", "X")
    assert (len(master.state.draw.hand), master.state.heroes[1].tokens) == (4, 18)
    master.click("+1 card (used)")
    assert "already bought" in master.notice


def test_a_card_replaced_by_keyboard_comes_back_with_undo(master: Master) -> None:
    master.open(*FIGHT).press("Space")
    before = master.state
    master.press("C")
    master.pick(str(before.draw.hand[1]), "Ada")
    assert master.state.draw.hand[1] == before.pile[0]
    master.press("Return", "Ctrl+Z", "Ctrl+Z")
    assert master.state == before
    assert [card for card, _copy in master.table.scene.hand] == list(before.draw.hand)


def test_the_weapon_is_chosen_under_the_table(master: Master) -> None:
    armed = replace(ADA, weapons=(*ADA.weapons, Weapon("Axe", "melee", 5)))
    master.open(AddHero(armed), AddCreatures(TAME_GHOUL, reveal=True), c.StartFight())
    master.choose("Weapon", "Axe")
    master.press("Space", "Return")
    assert master.events(e.Attacked)[0].weapon == "Axe"


@pytest.mark.parametrize(("choice", "wounds"), [("accept", [2, 0]), ("retarget", [0, 2]), ("ignore", [0, 0])])
def test_an_event_is_accepted_retargeted_or_ignored(master: Master, choice: str, wounds: list[int]) -> None:
    slates = EventCard(name="Slates", card="2H", effects=(Effect("damage", 2),))
    master.open(*FIGHT, c.EditOmen(slates)).press("E", "T")
    master.type("2")
    master.click("Hearts")
    if choice == "retarget":
        master.click(master.spot("h2"))
    master.press("I" if choice == "ignore" else "Return")
    assert [10 - hero.hit_points for hero in master.state.heroes] == wounds


def test_a_free_check_by_skill_and_difficulty(master: Master) -> None:
    master.open(*PARTY).press("K")
    master.click("Bruno")
    master.fill("Other", "11")
    master.click("Medicine")
    draw = master.state.draw
    assert (draw.actor, draw.skill, draw.suit, draw.difficulty) == ("h2", "medicine", "diamonds", 11)


def test_a_creature_is_edited_on_the_table(master: Master) -> None:
    master.open(*FIGHT).right_click(master.spot("c2"))
    master.pick("Edit this card")
    master.fill("Armour", "4", then="")
    master.click("Apply")
    assert [creature.card.armour for creature in master.state.creatures] == [1, 4]
