"""The solo player's hand of cards, with the mouse and the keys."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from tests.support.adventures import card, solo_setup
from tests.support.window import Master
from vtt.display import Back, Playable
from vtt.features.stage.commands import AddCreatures
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.events import Attacked
from vtt.qt.scene.held_cards import HeldItem


def held(master: Master, name: str):
    master.table.scene.motion.finish()
    return next(item for item in master.table.scene.held.items.values() if item.card.name == name)


def place(master: Master, name: str):
    return master.table.canvas.on_screen(held(master, name).slot.center())


def test_cards_are_dragged_clicked_and_keyed_and_the_beaten_turn_over(master: Master) -> None:
    slimes = AddCreatures(replace(card("newreality", "slime"), hit_points=500, initiative=0), 2, reveal=True)
    master.open(
        *solo_setup("newreality", "kael"), slimes, c.SetNumber("h1", "hit_points", 20), system="newreality"
    )
    master.press("Space")
    assert (master.state.fight, "Press Enter" in master.notice) == (None, True)
    master.click("Start the fight")
    assert master.table.scene.pieces["c1"].piece.plan == "→ Kael"

    potions = held(master, "Healing Potion").card.count
    master.click(place(master, "Healing Potion"))
    assert master.state.heroes[0].hit_points == 30
    master.press("Ctrl+Z")
    assert held(master, "Healing Potion").card.count == potions
    master.press(held(master, "Healing Potion").card.shortcut)
    assert master.state.heroes[0].hit_points == 30

    head = master.campaign.head
    master.drag(place(master, "Rising Slash"), master.spot("h1"))
    assert master.campaign.head == head
    master.drag(place(master, "Rising Slash"), master.spot("c2"))
    (blow,) = master.events(Attacked)
    assert (blow.target.id, blow.strike.name["en"]) == ("c2", "Rising Slash")
    while master.table.panel.controls.stop != "card":
        master.press("Return")
    cooling = held(master, "Rising Slash").card
    master.press(cooling.shortcut)
    assert (cooling.wait, master.notice) == (2, cooling.why_not)
    assert "round 4" in cooling.why_not

    for slime in ("c1", "c2"):
        master.table.context.submit(c.SetNumber(slime, "hit_points", 0))
    master.table.scene.motion.finish()
    assert master.table.scene.triumph.text == "Victory"
    assert isinstance(master.table.scene.pieces["c1"].showing, Back)
    master.press(*["Space"] * 6)
    assert (master.state.fight, master.state.creatures) == (None, [])


def test_a_card_that_only_gives_a_status_says_what_the_status_does(master: Master) -> None:
    slime = AddCreatures(card("newreality", "slime"), 1, reveal=True)
    master.open(*solo_setup("newreality", "kael"), slime, system="newreality").click("Start the fight")
    assert held(master, "Runic Whetstone").card.effect.startswith("EMPOWERMENT (damage +")


def test_the_reason_why_a_card_cannot_be_played_hides_none_of_its_effect(master: Master) -> None:
    class Uncovered(HeldItem):
        def _draw_why_not(self, painter: QPainter, unit: float) -> None:
            pass

    def under_the_reason(effect: str) -> QImage:
        item = Uncovered(Playable("key", "Una corrente", "weakness", effect, "", why_not="Ora no."))
        item.put(QRectF(0, 0, 160, 200))
        image = QImage(160, 200, QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            item.draw(painter)
        return image.copy(0, 132, 160, 68)

    master.start()
    assert under_the_reason("Spazzacamino vuoto 2 salta 1 turno e subisce 3 danni") == under_the_reason("")
