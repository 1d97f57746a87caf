"""The grid of thumbnails, with its search and filters."""

from time import perf_counter

from PySide6.QtCore import QItemSelectionModel, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from vtt.packs.packs import Entry
from vtt.platform.i18n import _, localise, ngettext
from vtt.qt.art.cache import SMOOTH
from vtt.qt.art.cards import Face, stamp_face
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.shapes import paint_rounded
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import theme
from vtt.qt.context.card_kinds import CardKinds
from vtt.qt.context.context import CardSource
from vtt.qt.models.gallery import GalleryModel
from vtt.qt.models.rows import Index
from vtt.qt.pages.workshop.thumbnails import Thumbnails
from vtt.qt.scene.piles import paint_slot
from vtt.qt.widgets.basics import column, label, next_turn, row
from vtt.qt.widgets.fields import ChoiceField
from vtt.qt.widgets.line_edit import LineEdit

_CARD, _MARGIN = QSize(120, 168), 6
# A screenful of cards that were never painted would hold the window, so it fills over a few frames.
_SECONDS_A_FRAME = 0.015


class _Thumbnail(QStyledItemDelegate):
    def __init__(
        self, view: QListView, cards: GalleryModel, thumbnails: Thumbnails, card_kinds: CardKinds
    ) -> None:
        super().__init__(view)
        self._cards, self._thumbnails, self._card_kinds = cards, thumbnails, card_kinds
        self._painted: set[Face] = set()
        self._spent, self._left_out, self._viewport = 0.0, False, view.viewport()
        self._next_frame = next_turn(self, self._paint_more)

    def _paint_more(self) -> None:
        if self._left_out:
            self._viewport.update()
        self._spent, self._left_out = 0, False

    def _paint_face(self, painter: QPainter, face: Face, box: QRectF) -> bool:
        start, is_new = perf_counter(), face not in self._painted
        if is_new and self._spent > _SECONDS_A_FRAME:
            self._left_out = True
            return False
        stamp_face(painter, box, face, self._thumbnails.pictures)
        if is_new:
            self._painted.add(face)
            self._spent += perf_counter() - start
            self._next_frame.start()
        return True

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return _CARD + QSize(2 * _MARGIN, 2 * _MARGIN + text_size())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card = self._cards.entries[index.row()].card
        kind = self._card_kinds[card.kind]
        face, box = (
            kind.front(card),
            QRectF(option.rect.x() + _MARGIN, option.rect.y() + _MARGIN, _CARD.width(), _CARD.height()),
        )
        painter.save()
        painter.setRenderHints(SMOOTH)
        if not (self._thumbnails.has(card.picture) and self._paint_face(painter, face, box)):
            paint_slot(painter, box)
        under = QRectF(box.left(), box.bottom() + 2, box.width(), text_size())
        write(painter, under, kind.title, body_font(text_size() - 2), theme().muted, smallest=0.8)
        if option.state & QStyle.StateFlag.State_Selected:
            paint_rounded(painter, box.adjusted(-2, -2, 2, 2), 8, edge=theme().bright, width=3)
        painter.restore()


class Gallery(QWidget):
    def __init__(self, source: CardSource, card_kinds: CardKinds) -> None:
        super().__init__()
        self._source, self._card_kinds = source, card_kinds
        self.cards = GalleryModel(self)
        self.search = LineEdit(_("Search by name"))
        self.pack = ChoiceField({}, _("Pack")).narrow(15)
        self.kind = ChoiceField(
            {"": _("Every kind")} | {name: kind.title for name, kind in card_kinds.items()}, _("Kind")
        )
        if len(card_kinds) == 1:
            self.kind.hide()
        self.cost = ChoiceField({}, _("Cost in tokens"))
        self._count = label("", "muted")
        grid = self.grid = QListView()
        self.thumbnails = Thumbnails(source.library.pictures.read, self)
        grid.setModel(self.cards)
        grid.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        grid.setItemDelegate(_Thumbnail(grid, self.cards, self.thumbnails, card_kinds))
        grid.setAccessibleName(_("Cards"))
        grid.setFlow(QListView.Flow.LeftToRight)
        grid.setWrapping(True)
        grid.setUniformItemSizes(True)
        grid.setResizeMode(QListView.ResizeMode.Adjust)
        grid.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        grid.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setLayout(column(row((self.search, 1), self.pack, self.kind, self.cost, self._count), (grid, 1)))
        self.thumbnails.ready.connect(grid.viewport().update)
        self.search.textChanged.connect(self._filter)
        for choice in (self.pack, self.kind, self.cost):
            choice.edited.connect(self._filter)

    def reload(self) -> None:
        """The user's own cards come first."""
        library, system = self._source.library, self._source.game.id
        entries = [e for e in library.offered(system) if e.card.kind in self._card_kinds]
        concealed = self._source.concealed()
        entries = [entry for entry in entries if entry.card.id not in concealed]
        places = {kind: place for place, kind in enumerate(self._card_kinds)}
        self.cards.hold(sorted(entries, key=lambda entry: (not entry.pack.own, places[entry.card.kind])))
        self.pack.set_choices(
            {"": _("Every pack")} | {p.id: localise(p.name) for p in library.packs_of(system)}
        )
        costs = sorted({cost for entry in entries if (cost := getattr(entry.card, "cost", None)) is not None})
        self.cost.set_choices({None: _("Any cost"), **{cost: str(cost) for cost in costs}})
        self.cost.setVisible(bool(costs))
        place, scrolled = self.grid.currentIndex().row(), self.grid.verticalScrollBar().value()
        self._filter()
        self._choose(max(0, min(place, self.cards.rowCount() - 1)))
        self.grid.verticalScrollBar().setValue(scrolled)

    def _filter(self) -> None:
        self.cards.narrow(self.search.text(), self.pack.value(), self.kind.value(), self.cost.value())
        count = self.cards.rowCount()
        if any(kind.is_card for kind in self._card_kinds.values()):
            self._count.setText(ngettext("{n} card", "{n} cards", count).format(n=count))
        else:
            self._count.setText(ngettext("{n} table", "{n} tables", count).format(n=count))
        self._choose(0)

    def show_card(self, *ids: str) -> None:
        """The first of these that the gallery holds, if any. Clears the filters if they hide it."""
        wanted = set(ids)
        if not any(entry.card.id in wanted for entry in self.cards.entries) and self.cards.holds(wanted):
            for choice in (self.pack, self.kind, self.cost):
                choice.setCurrentIndex(0)
            self.search.clear()
            self._filter()
        for place, entry in enumerate(self.cards.entries):
            if entry.card.id in wanted:
                self._choose(place)
                return

    def _choose(self, place: int) -> None:
        # The view's own way would toggle the card while Ctrl is down, as it is for Ctrl+Z.
        alone = QItemSelectionModel.SelectionFlag.ClearAndSelect
        self.grid.selectionModel().setCurrentIndex(self.cards.index(place), alone)

    def chosen(self) -> list[Entry]:
        rows = sorted(index.row() for index in self.grid.selectionModel().selectedIndexes())
        return [self.cards.entries[place] for place in rows]
