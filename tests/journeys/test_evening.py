"""A whole evening, and what it costs the master.

Counted: every key press (a chord is one), click and drag, from the one that starts the first fight to the
one that ends the rest. That includes horror, death draws, First Aid, loot and changing page. Preparation
is done before. It is set against the attacks left in the log, so an undone attack costs but does not count.
The master takes the target that the table proposes, except when putting the mistake right.
"""

import datetime

from PySide6.QtWidgets import QPushButton
from pytestqt.qtbot import QtBot

from tests.support.angoli_window import whole_party
from tests.support.window import Master
from vtt.games.angoli.model import events as e
from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules import turns, wounds

# With these cards a hero goes down and is rescued, with nothing forced.
SEED = 736


def _prepare(master: Master) -> None:
    master.tab("Party")
    for name in ("Ada", "Bruno", "Clara", "Dario"):
        master.click("Ready-made")
        master.pick(name)
    master.tab("Prepare")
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


def test_an_evening_takes_one_input_an_attack_and_thirty_for_all_the_rest(
    master: Master, qtbot: QtBot
) -> None:
    _prepare(master.open(seed=SEED))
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
    evening.play_until(lambda state: state.fight.round == 2)
    pot, order = master.state.pot, len(turns.turn_order(master.state))
    master.press("V")
    assert (master.state.pot, len(turns.turn_order(master.state))) == (pot + 3, order + 1)
    evening.win()

    evening.start("The Foundry")
    assert [creature.hidden for creature in master.state.creatures] == [False, True, True]
    evening.play_until(_heros_attack_is_open)
    payer = max(master.state.heroes, key=lambda hero: hero.tokens)
    master.click(master.hand_card(0))
    master.pick(payer.card.name)
    assert master.state.destroyed == 2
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
    for happening in (e.HorrorFaced, e.Rescued, e.CardReplaced, e.Treated, e.Recovered):
        assert master.events(happening), happening
    master.campaign.verify()
    attacks = len(master.events(e.Attacked))
    print(f"{master.inputs} inputs for {attacks} attacks")
    assert master.inputs <= attacks + 30
