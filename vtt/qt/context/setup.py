"""What a game asks when a campaign is created: at least, who is in the party."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from vtt.display import Front
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.features.stage.commands import AddHero
from vtt.packs.library import Library
from vtt.platform.i18n import _, localise
from vtt.qt.art.cache import Pictures
from vtt.qt.art.surfaces import portrait_pixmap
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import column, heading, label, row
from vtt.qt.widgets.fields import FlagField

_HEROES_A_ROW = 6


class Setup(QWidget):
    def __init__(self, library: Library, system: str) -> None:
        super().__init__()
        pictures = Pictures(library.pictures.read)
        self.heroes = [
            (card, _tick_box(card, pictures)) for card in library.cards(system) if card.kind == "hero"
        ]
        boxes = [box for _card, box in self.heroes]
        rows = [
            row(*boxes[n : n + _HEROES_A_ROW], None, spacing=16) for n in range(0, len(boxes), _HEROES_A_ROW)
        ]
        advice = label(_("Tick ready-made heroes, or write your own later on the Party page."), "muted")
        self.party = column(row(heading(_("Party")), advice, None, spacing=12), *rows)

    def chosen_heroes(self) -> list[Card]:
        return [card for card, box in self.heroes if box.value()]

    def play_solo(self, solo: bool) -> None:
        """Proposes what suits that way of playing. The user can still change it."""
        if solo and self.heroes and not self.chosen_heroes():
            self.heroes[0][1].set_value(True)

    def commands(self) -> Sequence[Command]:
        return [*map(AddHero, self.chosen_heroes())]


def party_only(library: Library, system: str) -> Setup:
    """For a game that asks nothing else."""
    setup = Setup(library, system)
    setup.setLayout(column(setup.party, None))
    return setup


def _tick_box(card: Card, pictures: Pictures) -> FlagField:
    box = FlagField(localise(card.name))
    box.setIcon(QIcon(portrait_pixmap(Front(localise(card.name), card.picture), pictures, 88)))
    box.setIconSize(QSize(44, 44))
    box.setToolTip(plain_tooltip(localise(card.description)))
    return box
