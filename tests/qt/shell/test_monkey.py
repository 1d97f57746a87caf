"""Random keys, clicks and drags on the real window. pytest-qt fails the test on any exception or warning."""

import random
from itertools import count

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QTabBar,
)

from tests.support.adventures import TELLERS
from tests.support.phones import Table, table
from tests.support.seeds import LONG_RUN, seeds
from tests.support.window import Master
from vtt.campaign.files.catalogue import create_one_shot
from vtt.features.adventure.running import StartSceneFight, scenario_of
from vtt.features.maps import commands as maps
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.commands import AddHero
from vtt.games import GAMES
from vtt.packs.dealing import Dealer
from vtt.packs.library import Library
from vtt.qt.pages.map.page import MapPage

__all__ = ["table"]

SEEDS = seeds(1)
# The inputs in CI, and in the long run that asking for seeds asks for.
INPUTS = {"fight": (450, 5000), "solo fight": (300, 2000), "one-shot": (400, 1500), "case": (300, 1000)}
_TURNS_BETWEEN_RETURNS = 12
# These leave the campaign, or open a window that the driver does not follow.
_LEAVING_KEYS = {"Ctrl+Q", "Ctrl+W", "Ctrl+N", "Ctrl+O", "Ctrl+L", "F6"}
_TEXTS = ("3", "-2", "+1", "20", "0", "", "abc", "ghoul x2", "5 4 10 K", "2 hits", "<b>è</b> & x", "99999")


class Monkey:
    def __init__(self, master: Master, seed: int) -> None:
        self.master, self.random = master, random.Random(seed)
        menus = [entry.menu() for entry in master.window.menuBar().actions()]
        keys = {action.shortcut().toString() for menu in menus for action in menu.actions()}
        self.keys = sorted(keys - _LEAVING_KEYS - {""})

    def act(self) -> None:
        master, popup, roll = self.master, QApplication.activePopupWidget(), self.random.random()
        if isinstance(master.dialog, QFileDialog) or ((popup or master.dialog) and roll < 0.15):
            master.press("Esc")
        elif popup:
            self._pick_from(popup)
        elif master.dialog:
            master.press("Return") if roll < 0.35 else self._use_a_control()
        elif roll < 0.3:
            master.press(self.random.choice(self.keys))
        elif roll < 0.75 and (pages := master.visible(MapPage)) and pages[0].canvas.isVisible():
            self._use_the_map(pages[0])
        elif roll < 0.7 and master.window.open_campaign.table.isVisible():
            self._use_the_table()
        else:
            self._use_a_control()

    def _point_in(self, widget) -> QPoint:
        box = widget.visibleRegion().boundingRect()
        x, y = (self.random.randint(0, max(0, side - 1)) for side in (box.width(), box.height()))
        return widget.mapToGlobal(box.topLeft() + QPoint(x, y))

    def _pick_from(self, popup) -> None:
        for _step in range(self.random.randint(1, 12)):
            self.master.press("Down")
        self.master.press("Return" if not isinstance(popup, QMenu) or popup.activeAction() else "Esc")

    def _use_the_table(self) -> None:
        master, scene = self.master, self.master.table.scene
        master.table.canvas.setFocus()
        spots = ["felt", "deck", *scene.pieces, *scene.seats, *["pot"] * scene.pot.isVisible()]
        here, there = (master.spot(self.random.choice(spots)) for _spot in range(2))
        gestures = (
            lambda: master.press("Space"),
            lambda: master.press("Space"),
            lambda: master.click(here),
            lambda: master.right_click(here),
            lambda: master.drag(master.spot("deck"), there),
            lambda: master.drag(here, there),
        )
        self.random.choice(gestures)()

    def _use_the_map(self, page: MapPage) -> None:
        master, scene, canvas = self.master, page.scene, page.canvas
        canvas.setFocus()
        sprites = [scene.deck, scene.die, *(scene.sprite_of(chip.key) for chip in scene.map.chips)]
        spots = [canvas.on_screen(one.home.center()) for one in sprites if one and one.isVisible()]
        spots += [self._point_in(canvas.viewport()) for _spot in range(len(spots) + 2)]
        here, there = self.random.sample(spots, 2)
        gestures = (
            lambda: master.press(self.random.choice("12345678")),
            lambda: master.press(self.random.choice(("Space", "Space", "Esc", "Ctrl+0", "Ctrl+C", "8"))),
            lambda: master.click(here),
            lambda: master.double_click(here),
            lambda: master.right_click(here),
            lambda: master.drag(here, there),
            lambda: master.drag(here, there),
        )
        self.random.choice(gestures)()

    def _use_a_control(self) -> None:
        master, kinds = self.master, (QAbstractButton, QLineEdit, QComboBox, QTabBar, QAbstractItemView)
        controls = [
            one for kind in kinds for one in master.visible(kind) if not one.visibleRegion().isEmpty()
        ]
        control = self.random.choice([one for one in controls if one.isEnabled()])
        if isinstance(control, QAbstractButton) and control.text() == "Play by chat":
            return
        master.click(
            self._point_in(control.viewport() if isinstance(control, QAbstractItemView) else control)
        )
        if isinstance(control, QLineEdit) and control.hasFocus():
            master.press("Ctrl+A")
            master.type(self.random.choice(_TEXTS))
            master.press(self.random.choice(("Return", "Tab")))


class Guests:
    """Two phones that tap whatever they are offered, whatever the master is in the middle of."""

    def __init__(self, master: Master, table: Table, chance: random.Random) -> None:
        self.table, self.random, self.taps = table.open(master.window), chance, 0
        heroes = zip(master.state.heroes, ("en", "it"), strict=False)
        self.seats = [(phone := table.seat(hero.id, code), phone.listen()) for hero, code in heroes]

    def act(self) -> None:
        phone, stream = self.random.choice(self.seats)
        taps = [tap for part in list(stream.parts) for tap in stream.taps(part)]
        # The monkey may have closed the table to phones.
        if self.table.phones.state == "open" and not stream.closed:
            deed = {"tap": self.random.choice(taps)} if taps and self.random.random() < 0.8 else {}
            status = phone.act(**deed or {"message": self.random.choice(_TEXTS)}).status
            assert status in (204, 403, 409, 429)
            self.taps += status == 204


def open_one_shot(master: Master, system: str, seed: int) -> None:
    """In a fight, on its map."""
    master.start()
    campaign = create_one_shot(GAMES[system], master.window.library, seed=seed)
    story = scenario_of(campaign.state)
    scene = next(one for one in story.scenes if one.map and one.encounter)
    card = story.held_cards()[scene.map]
    campaign.submit(StartSceneFight(scene.id))
    for command in (
        maps.SaveMap(card),
        maps.ShowMap(card.id),
        maps.PlaceParty(card.id, card.rooms[0].samples()[0]),
    ):
        campaign.submit(command)
    master.window.play(campaign)
    master.settle()


def return_to_the_subject(master: Master, evening: str) -> None:
    """Left alone, it would spend the evening in the workshop."""
    if master.dialog or QApplication.activePopupWidget():
        return
    master.tab("Adventure" if evening == "case" else "Table")
    if evening == "one-shot" and not master.visible(MapPage):
        master.press("Shift+J")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("evening", INPUTS)
@pytest.mark.parametrize("system", GAMES)
def test_a_monkey_breaks_nothing(master: Master, table: Table, system: str, evening: str, seed: int) -> None:
    library = Library(keep_copies=True)
    setup = [
        *[SetSolo(SoloOptions(on=True))] * (evening != "fight"),
        *GAMES[system].sample(library.cards(system)),
    ]
    if evening == "case":
        party = [one for one in setup if isinstance(one, SetSolo | AddHero)][:3]
        setup = [*party, TELLERS[system].begin_type(Dealer(library, system).story(seed))]
    if evening == "one-shot":
        open_one_shot(master, system, seed)
    else:
        master.open(*setup, system=system, seed=seed)
    master.window.tv.change(reduced_motion=True)
    monkey, head = Monkey(master, seed), master.campaign.head
    guests = Guests(master, table, random.Random(seed)) if evening == "one-shot" else None
    for turn in count():
        if master.inputs >= INPUTS[evening][LONG_RUN]:
            break
        if "fight" not in evening and turn % _TURNS_BETWEEN_RETURNS == 0:
            return_to_the_subject(master, evening)
        if guests and turn % 5 == 0:
            guests.act()
        if evening == "case" and turn % 3 == 0 and not master.dialog:
            master.press(monkey.random.choice(("1", "2", "3", "Space")))
        monkey.act()
        assert master.campaign.game.faults(master.state) == []
    assert master.campaign.head > head + 4
    assert not guests or guests.taps
    master.campaign.verify()
