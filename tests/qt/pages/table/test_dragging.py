"""Cards and chips under the pointer: nothing is lost or counted twice."""

import pytest
from PySide6.QtCore import QPoint

from tests.support.angoli_window import FIGHT
from tests.support.window import Master
from vtt.features.stage.commands import EndFight
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.rules import turns
from vtt.games.angoli.rules.deck import STANDARD_DECK
from vtt.qt.scene.card_items import CardItem, HandCardItem
from vtt.qt.scene.piles import ChipItem
from vtt.qt.scene.sprite import FLYING

WON = (*FIGHT, EndFight("victory"))
DRAGS = {"card": (FIGHT, "deck", "c2"), "chip": (WON, "pot", "h1")}


def assert_whole(master: Master) -> None:
    """Every card is in the rules once, and the table shows exactly those, with nothing left in the air."""
    state, scene = master.state, master.table.scene
    hand = state.draw.hand if state.draw else ()
    assert sorted(map(str, (*state.pile, *state.discards, *hand))) == sorted(map(str, STANDARD_DECK))
    assert state.pot + state.reserve + sum(hero.tokens for hero in state.heroes) == state.issued
    scene.motion.finish()
    lying = [item.face for item in scene.items() if isinstance(item, HandCardItem)]
    assert sorted(map(str, lying)) == sorted(map(str, hand))
    assert (scene.deck.count, scene.discards.count) == (len(state.pile), len(state.discards))
    assert scene.pot.total == state.pot
    assert not [i for i in scene.items() if isinstance(i, CardItem | ChipItem) and i.zValue() >= FLYING]


def test_dropping_twice_on_one_spot_draws_two_cards(master: Master) -> None:
    pile = master.open(*FIGHT).state.pile
    for _drop in range(2):
        master.drag(master.spot("deck"), master.spot("felt"))
    master.release(master.spot("felt"))
    assert master.state.draw.hand == pile[:2]
    assert_whole(master)


def test_the_last_chip_cannot_be_dropped_twice(master: Master) -> None:
    master.open(*WON, c.MoveTokens("pot", "h2", 5))
    for _drop in range(2):
        master.drag(master.spot("pot"), master.spot("h1"))
    assert (master.state.pot, master.state.heroes[0].tokens) == (0, 21)
    assert_whole(master)


@pytest.mark.parametrize("thing", DRAGS)
@pytest.mark.parametrize("mishap", ["outside", "escape", "another page"])
def test_an_abandoned_drag_changes_nothing(master: Master, thing: str, mishap: str) -> None:
    setup, source, target = DRAGS[thing]
    before = master.open(*setup).state
    end = master.window.mapToGlobal(QPoint(-40, -40)) if mishap == "outside" else master.spot(target)
    master.lift(master.spot(source), end)
    assert any(item.zValue() > FLYING for item in master.table.scene.items())
    master.press(*{"outside": [], "escape": ["Esc"], "another page": ["Ctrl+2", "Ctrl+1"]}[mishap])
    master.release(end)
    assert master.state is before
    assert_whole(master)


def test_shuffling_with_cards_on_the_table_in_the_discards_and_in_flight(master: Master) -> None:
    master.open(*FIGHT).press("Space", "Return", "D")
    assert master.state.discards
    master.lift(master.spot("deck"), master.spot("felt"))
    master.press("Shift+D")
    master.release(master.spot("felt"))
    master.press("Shift+D")
    assert (len(master.state.draw.hand), master.state.discards) == (2, ())
    assert_whole(master)


def test_the_deck_deals_at_a_target_and_the_hand_can_be_moved_and_discarded(master: Master) -> None:
    master.open(*FIGHT).drag(master.spot("deck"), master.spot("c2"))
    hand = master.state.draw.hand
    assert (master.state.draw.target, len(hand)) == ("c2", 3)
    master.drag(master.hand_card(1), master.spot("c1"))
    assert (master.state.draw.target, master.state.draw.hand) == ("c1", hand)
    master.drag(master.hand_card(0), master.spot("discards"))
    assert master.log()[-1].startswith("Bruno → Ghoul 1")
    assert_whole(master)


def test_a_chip_goes_from_a_purse_to_the_pot_by_drag_or_by_click(master: Master) -> None:
    master.open(*FIGHT).drag(master.spot("h1", "purse"), master.spot("pot"))
    master.click(master.spot("h1", "purse"))
    master.pick("Put 1 in the pot")
    assert (master.state.heroes[0].tokens, master.state.pot) == (18, 8)
    assert_whole(master)


def test_library_cards_mean_what_they_are_dropped_on(master: Master) -> None:
    master.open(*FIGHT).drag_from_library("Mastiff", master.spot("h1"))
    assert (master.state.creatures[-1].side, master.state.heroes[0].tokens) == ("ally", 18)
    master.drag_from_library("Brass Leech", master.spot("pot"))
    master.drag_from_library("Smelling Salts", master.spot("h2"))
    master.drag_from_library("Elsa")
    assert master.log()[-4] == "Brass Leech is at stake"
    assert master.log()[-2:] == ["Bruno receives Smelling Salts", "Elsa joins the party"]


def test_a_row_is_dragged_to_another_place_in_the_order(master: Master) -> None:
    order = master.open(*FIGHT).table.sides.order
    master.drag_row(order, "Ghoul 2", master.cell(order, "Bruno") - QPoint(0, order.rowHeight(0) // 2 - 2))
    assert [actor.id for actor in turns.turn_order(master.state)] == ["c2", "h2", "h1", "c1"]
