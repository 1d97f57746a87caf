"""The cards of a scene, lying on the felt."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from vtt.engine.cards import Card
from vtt.features.adventure.cards import HandoutCard, StoryCard
from vtt.features.maps.card import MapCard
from vtt.features.scenario.faces import front_of
from vtt.platform.i18n import _, localise
from vtt.qt.art.cache import pixels, rendered, smooth_painter, stamp
from vtt.qt.art.cards import stamp_face
from vtt.qt.art.lettering import body_font, title_font, write
from vtt.qt.art.shapes import paint_rounded
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import theme
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.author.desk import Desk
from vtt.qt.pages.author.story_kinds import paint_card_handout
from vtt.qt.pages.workshop.thumbnails import Thumbnails
from vtt.qt.scene.piles import paint_slot
from vtt.qt.widgets.basics import button, discard, pop_up, row
from vtt.qt.widgets.fields import Holding

TILE = QSize(104, 144)


class Tile(QAbstractButton):
    """A card; or, without one, the place for another."""

    def __init__(
        self, name: str, card: Card | None, thumbnails: Thumbnails, press: Callable[[], object]
    ) -> None:
        super().__init__()
        self._card, self._thumbnails = card, thumbnails
        self.setAccessibleName(name)
        self.setToolTip(plain_tooltip(name if card else ""))
        self.setFixedSize(TILE)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: press())
        thumbnails.ready.connect(self.update)

    def paintEvent(self, _event: QPaintEvent) -> None:
        card, box, pictures = (
            self._card,
            QRectF(self.rect()).adjusted(2, 2, -2, -2),
            self._thumbnails.pictures,
        )
        with smooth_painter(self) as painter:
            ready = card is not None and self._thumbnails.has(card.picture)
            if card and ready and not isinstance(card, HandoutCard):
                stamp_face(painter, box, front_of(card), pictures)
            else:
                paint_slot(painter, box)
                top = QRectF(QPointF(), box.size()).adjusted(0, 0, 0, -46)
                if ready and isinstance(card, HandoutCard):
                    paint = partial(
                        paint_card_handout, box=top.adjusted(5, 5, -5, 0), pictures=pictures, card=card
                    )
                    key = ("handout tile", repr(card))
                    stamp(
                        painter,
                        top.translated(2, 2),
                        rendered(key, pixels(painter, top.size()), top.size(), paint),
                    )
                elif card is None:
                    write(painter, top.translated(2, 14), "+", title_font(44), theme().accent)
                name = box.adjusted(4, top.height(), -4, -2)
                write(painter, name, self.accessibleName(), body_font(text_size()), theme().text, wrap=True)
            if self.hasFocus() or self.underMouse():
                paint_rounded(painter, box, 6, edge=theme().bright, width=2)


class Tiles(Holding, QWidget):
    """One of a scene's lists of cards. A click edits a card, and its × takes it out of the scene."""

    def __init__(
        self, desk: Desk, field: str, title: str, from_file: Callable[[], object] | None = None
    ) -> None:
        super().__init__()
        self._desk, self._field, self._from_file = desk, field, from_file
        self._tiles: list[Tile] = []
        self.add = Tile(title, None, desk.thumbnails, self._offer)
        self.setFocusProxy(self.add)
        self._row = row(self.add, spacing=4)
        self.setLayout(self._row)
        desk.card_edited.connect(self.show_value)

    def show_value(self) -> None:
        while self._tiles:
            discard(self._tiles.pop())
        for place, key in enumerate(self._value):
            card = self._desk.card(key, self._field) or Card(name=key)
            tile = Tile(localise(card.name), card, self._desk.thumbnails, partial(self._edit, card))
            remove = button("×", partial(self.change, (*self._value[:place], *self._value[place + 1 :])))
            remove.setAccessibleName(_("Remove {name}").format(name=localise(card.name)))
            remove.setStyleSheet("padding: 0; border-radius: 10px")
            remove.setParent(tile)
            remove.setGeometry(TILE.width() - 20, 0, 20, 20)
            self._tiles.append(tile)
            self._row.insertWidget(self._row.count() - 1, tile)

    def _edit(self, card: Card) -> None:
        if isinstance(card, StoryCard | MapCard):
            self._desk.edit(card)

    def _offer(self) -> None:
        def fill(menu: QMenu) -> None:
            if self._from_file:
                menu.addAction(_("From a file…"), self._from_file)
            self._desk.offer(
                menu, self._field, lambda key: self.change(tuple(dict.fromkeys((*self._value, key))))
            )

        pop_up(self, self.add.mapToGlobal(self.add.rect().center()), fill)


class OneTile(Tiles):
    """Its value is one key, or an empty one."""

    def value(self) -> str:
        return "".join(self._value[-1:])

    def set_value(self, keys: str | tuple[str, ...]) -> None:
        super().set_value((keys,) if keys and isinstance(keys, str) else keys or ())
        self.add.setHidden(bool(keys))
