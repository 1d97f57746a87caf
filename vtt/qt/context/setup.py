"""What a game asks when a campaign is created: at least, who is in the party."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from vtt.display import Front
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.features.hero_guide import HeroGuide
from vtt.features.stage.commands import AddHero
from vtt.packs.library import Library
from vtt.platform.i18n import _, localise
from vtt.qt.art.cache import Pictures, smooth_painter
from vtt.qt.art.cards import stamp_face
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.theme import theme
from vtt.qt.art.unhurried import unhurried
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.scene.piles import paint_slot
from vtt.qt.widgets.basics import column, heading, label, row
from vtt.qt.widgets.hero_guide import HeroGuideDialog
from vtt.qt.widgets.jobs import Decoding

_HEROES_A_ROW = 7
_TILE = QSize(116, 158)


class _Tile(QAbstractButton):
    """A hero's card, lit and ticked when it is in the party. Without a card, an empty place."""

    def __init__(self, text: str, pictures: Pictures, card: Card | None = None) -> None:
        super().__init__()
        self.card, self._pictures = card, pictures
        self.setAccessibleName(text)
        self.setCheckable(card is not None)
        self.setFixedSize(_TILE)
        if card:
            self.setToolTip(plain_tooltip(f"{text}\n{localise(card.description)}".strip()))

    def paintEvent(self, _event: QPaintEvent) -> None:
        box, colours = QRectF(self.rect()).adjusted(4, 4, -4, -4), theme()
        with smooth_painter(self) as painter, unhurried(self):
            if self.card:
                painter.setOpacity(1 if self.isChecked() else 0.6)
                front = Front(self.accessibleName(), self.card.picture)
                stamp_face(painter, box, front, self._pictures)
                painter.setOpacity(1)
            else:
                paint_slot(painter, box)
                words = f"+\n{self.accessibleName()}"
                write(painter, box.adjusted(8, 0, -8, 0), words, body_font(20), colours.bright, wrap=True)
            if self.isChecked() or self.hasFocus():
                painter.setPen(QPen(QColor(colours.bright), 3 if self.isChecked() else 1))
                painter.drawRoundedRect(box.adjusted(-1, -1, 1, 1), 8, 8)
            if self.isChecked():
                painter.setBrush(QColor(colours.bright))
                painter.drawEllipse(mark := QRectF(box.right() - 22, box.top(), 22, 22))
                write(painter, mark, "✓", body_font(16, bold=True), colours.field)


class Setup(QWidget):
    def __init__(self, library: Library, system: str, guide: HeroGuide | None = None) -> None:
        super().__init__()
        self._pictures, self._grid = Pictures(library.pictures.read, Decoding(self).in_turn), QGridLayout()
        self._grid.setSpacing(2)
        self._grid.setColumnStretch(_HEROES_A_ROW, 1)
        self._tiles: list[_Tile] = []
        # Ticked for a solo player, and not by them.
        self._proposed: _Tile | None = None
        if guide:
            self._place(new := _Tile(_("New hero…"), self._pictures))
            new.clicked.connect(lambda: HeroGuideDialog(self, guide, self._add_own))
        for card in library.cards(system):
            if card.kind == "hero":
                self._place(_Tile(localise(card.name), self._pictures, card))
        advice = label(_("Click those who play. More can join later."), "muted")
        self.party = column(row(heading(_("Party")), advice, None, spacing=12), self._grid)

    def _place(self, tile: _Tile) -> None:
        self._grid.addWidget(tile, *divmod(len(self._tiles), _HEROES_A_ROW))
        self._tiles.append(tile)
        tile.clicked.connect(lambda: self._settle(tile))

    def _settle(self, tile: _Tile) -> None:
        if tile is self._proposed:
            self._proposed = None

    def _add_own(self, card: Card) -> bool:
        self._place(tile := _Tile(localise(card.name), self._pictures, card))
        tile.setChecked(True)
        if self._proposed:
            self._proposed.setChecked(False)
        return True

    def chosen_heroes(self) -> list[Card]:
        return [tile.card for tile in self._tiles if tile.card and tile.isChecked()]

    def play_solo(self, solo: bool) -> None:
        """Proposes what suits that way of playing. The user can still change it."""
        heroes = [tile for tile in self._tiles if tile.card]
        if solo and heroes and not self.chosen_heroes():
            self._proposed = heroes[0]
            self._proposed.setChecked(True)

    def calendar(self) -> Command | None:
        """What sets the date of the first session, if it is not the game's usual one. Raises `UserError`."""
        return None

    def commands(self) -> Sequence[Command]:
        return [*map(AddHero, self.chosen_heroes())]


def party_only(library: Library, system: str) -> Setup:
    """For a game that asks nothing else."""
    setup = Setup(library, system)
    setup.setLayout(column(setup.party, None))
    return setup
