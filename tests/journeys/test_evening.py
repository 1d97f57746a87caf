"""A whole evening, and what it costs the master.

Counted: every key press (a chord is one), click and drag, from the one that starts the first fight to the
one that ends the rest. That includes horror, an Event, death draws, First Aid, loot and changing page.
Preparation is done before. It is set against the attacks left in the log, so an undone attack only costs.
The master takes the target that the table proposes, except when putting the mistake right.
"""

import datetime
from pathlib import Path

import pytest
from PySide6.QtWidgets import QPushButton
from pytestqt.qtbot import QtBot

from tests.support.angoli import cards
from tests.support.angoli_window import whole_party
from tests.support.window import Master
from vtt.engine.randomness import Chance
from vtt.games.angoli.model import events as e
from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules import turns, wounds
from vtt.platform import resources

# The top of the deck after each shuffle, a hand between commas. Every fight begins with a shuffle.
DECKS = (
    # The new campaign's.
    "",
    # The cemetery: four horror checks, and then the attacks.
    """2♣ 2♦, 2♥ 2♠, 3♣ 3♦, J♣ J♦,
    A♠ 8♣ 7♠ 7♥, A♥ 8♦ 7♦, A♦ 8♥ 7♣, A♣ 8♠ 6♠, 9♣ 3♥ 3♠, 9♦ 4♣,
    K♠ 9♥ 6♥ 6♦, K♥ 9♠ 6♣, K♦ 10♣ 5♠, K♣ 10♦ 5♥, 4♦ 4♥,
    Q♠ 10♥ 5♦ 5♣, Q♥ 10♠ 4♠""",
    # The pawnshop: an Event first, and horror when the Rat King comes in.
    """8♥, A♠ 7♣ 6♠ 6♥, A♥ 5♣ 4♠, A♦ 7♦ 6♦, A♣ 7♥ 6♣, 2♣ 2♦ 2♥, 2♠ 3♣,
    K♠ 7♠ 5♠ 5♥, 3♦ 3♥, 3♠ 4♣, 4♦ 4♥, Q♣ Q♦, K♥ 8♣ 5♦, K♦ 8♦ 8♠, K♣ 9♣ 9♦,
    Q♠ 9♥ 9♠ 10♣, Q♥ 10♦ 10♥, J♠ 10♠ J♣""",
    # The foundry: Dario's Nerve gives out (9♣), a card is replaced (7♣) and one bought (6♦), and the
    # Deep One fells Clara, who survives her death draw (J♣).
    """2♣ 2♦, 2♥ 2♠, 3♣ 3♦, 10♣ 10♦, 9♣,
    8♣ 7♠ 7♥ 7♦, 7♣, 8♦ 6♠ 6♥, 6♦, 8♥ 6♣ 5♠, A♠ A♥ A♦, 8♠ 5♥ 5♦,
    9♦ 5♣ 4♠ 4♥, 9♥ 4♦ 4♣, 9♠ 3♠ 3♥, A♣ K♠ K♥, K♦ 10♥ 10♠, J♣,
    K♣ J♦ J♥, Q♠ J♠ Q♣, Q♦ Q♥""",
    # That deck runs out. The last two attacks, and First Aid.
    "A♠ 7♣ 6♠ 6♥, A♥ 7♦ 6♦, A♦ 10♣, A♣ 9♣",
)


@pytest.fixture(autouse=True)
def own_cards(monkeypatch):
    """In place of the starter pack, where one more Hit Point would put every later hand out of step."""
    monkeypatch.setattr(resources, "SHIPPED_PACKS", Path(__file__).with_name("packs"))


@pytest.fixture
def stacked(monkeypatch):
    """Each shuffle leaves the next of `DECKS` on top, and a foe who may pick anyone picks the first."""

    def shuffled(chance, gathered):
        top, rest = cards(DECKS[chance.uses].replace(",", "")), list(gathered)
        for card in top:
            rest.remove(card)
        return (*top, *rest), Chance(chance.seed, chance.uses + 1)

    monkeypatch.setattr(Chance, "shuffled", shuffled)
    monkeypatch.setattr(Chance, "aside", lambda _chance, _question, _options: 0)


def _prepare(master: Master) -> None:
    master.tab("Party")
    for name in ("Ada", "Bruno", "Clara", "Dario"):
        master.click("Ready-made")
        master.pick(name)
    master.tab("Prepare", "Encounters")
    master.fill("A new encounter’s name", "The Foundry", then="Return")
    for name in ("Deep One", "Cultist"):
        master.click("Add")
        master.pick(name)
    foes = master.page.currentWidget().foes
    reserve = foes.rows[1][0].fields
    master.fill(reserve["count"], "2")
    master.click(reserve["hidden"])
    master.click(master.find(QPushButton, "Add", nth=1))
    master.pick("Brass Leech")
    master.tab("Table")


def _heros_attack_is_open(state: State) -> bool:
    draw = state.draw
    return bool(draw and draw.kind == "attack" and draw.hand and draw.actor.startswith("h"))


class Evening:
    def __init__(self, master: Master, qtbot: QtBot) -> None:
        self.master, self.qtbot = master, qtbot

    def play_until(self, done) -> None:
        """Presses the key that the panel under the table shows."""
        master = self.master
        for _press in range(300):
            if done(master.state):
                return
            if master.offers("Rescue"):
                master.press("R")
            elif master.offers("Whole party"):
                whole_party(master, self.qtbot)
            else:
                master.press("Space")
            assert master.notice == ""
        raise AssertionError("The fight never gets there")

    def start(self, encounter: str) -> None:
        self.master.click(f"▸ {encounter}")

    def win(self) -> None:
        self.play_until(lambda state: state.result and not wounds.dying(state))
        assert self.master.state.result == "victory"


def test_an_evening_takes_one_input_an_attack_and_thirty_for_all_the_rest(stacked, master, qtbot):
    _prepare(master.open())
    evening, first_day = Evening(master, qtbot), master.state.date
    master.inputs = 0

    evening.start("Supper at the Cemetery")
    evening.play_until(_heros_attack_is_open)
    before = master.state
    master.press("Space", "Ctrl+Z")
    assert master.state == before
    master.press("Right")
    assert master.state.draw.target != before.draw.target
    evening.win()

    evening.start("The Pawnshop")
    master.press("E")
    evening.play_until(lambda state: state.fight.round == 2)
    pot, order = master.state.pot, len(turns.turn_order(master.state))
    master.press("V")
    assert (master.state.pot, len(turns.turn_order(master.state))) == (pot + 3, order + 1)
    evening.win()

    evening.start("The Foundry")
    assert [creature.hidden for creature in master.state.creatures] == [False, True, True]
    evening.play_until(_heros_attack_is_open)
    master.click(master.hand_card(0))
    master.pick("Clara")
    assert master.state.destroyed == 2
    master.press("Space")
    evening.play_until(_heros_attack_is_open)
    hand = master.state.draw.hand
    master.press("X")
    assert master.state.draw.hand[:-1] == hand
    evening.play_until(lambda state: state.fight.round == 2)
    master.press("Shift+V")
    evening.win()

    master.click("Aftermath")
    whole_party(master, qtbot)
    master.press("Space")
    assert master.state.pot == 0
    master.click("Ada")
    master.click("Clara")
    assert [[item.id.partition("/")[2] for item in hero.card.items] for hero in master.state.heroes] == [
        ["sextons-key"],
        [],
        ["brass-leech"],
        [],
    ]
    wounded = master.state.heroes
    master.click("3")
    master.click("Let 3 weeks pass")

    assert master.state.date == first_day + datetime.timedelta(weeks=3)
    for hurt, rested in zip(wounded, master.state.heroes, strict=True):
        assert rested.hit_points == min(hurt.hit_points + 3, hurt.card.hit_points)
    happenings = (e.HorrorFaced, e.MalusTaken, e.EventHappened, e.CardBought, e.CardReplaced, e.DeathDrawn)
    for happening in (*happenings, e.Rescued, e.Treated, e.Recovered):
        assert master.events(happening), happening
    dealt = [card for deal in master.events(e.Dealt) for card in deal.cards]
    assert len(dealt) + len(master.events(e.CardReplaced)) == len(" ".join(DECKS).split())
    master.campaign.verify()
    assert (master.inputs, len(master.events(e.Attacked))) == (71, 41)
