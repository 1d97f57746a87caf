"""The library beside the table: search it, drag from it, or type `ghoul x3`."""

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QColor, QDrag, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from vtt.features.scenario.faces import front_of
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import face_pixmap
from vtt.qt.art.lettering import RIGHT, body_font
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import theme
from vtt.qt.art.unhurried import unhurried
from vtt.qt.models.library import LibraryModel
from vtt.qt.models.rows import Index
from vtt.qt.widgets.basics import column, label, own_viewport
from vtt.qt.widgets.line_edit import LineEdit, takes_enter


class _KindDelegate(QStyledItemDelegate):
    def __init__(self, view: QListView, library: LibraryModel) -> None:
        super().__init__(view)
        self._library, self._viewport = library, own_viewport(view)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        """A long name is set smaller rather than cut."""
        super().initStyleOption(option, index)
        room = option.rect.width() - option.decorationSize.width() - 16
        if 0 < room < (needed := option.fontMetrics.horizontalAdvance(option.text)):
            option.font = body_font(int(text_size() * max(0.75, room / needed)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        with unhurried(self._viewport):
            super().paint(painter, option, index)
        kind, room = self._library.kind_name(index.row()), option.rect.adjusted(0, 0, -6, 0)
        needed = (
            option.fontMetrics.horizontalAdvance(f"{index.data()} {kind}") + option.decorationSize.width()
        )
        if needed < room.width():
            painter.setFont(body_font(text_size() - 3, italic=True))
            painter.setPen(QColor(theme().muted))
            painter.drawText(room, RIGHT, kind)


class _CardList(QListView):
    entered_card = Signal()

    def __init__(self, library: LibraryModel, pictures: Pictures) -> None:
        super().__init__()
        self._library = library
        self._pictures = pictures
        self.setModel(library)
        self.setItemDelegate(_KindDelegate(self, library))
        self.setAccessibleName(_("Library"))
        self.setUniformItemSizes(True)
        self.setIconSize(QSize(26, 26))
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def event(self, event: QEvent) -> bool:
        # Here Enter adds the card, instead of applying the draw.
        overrides = isinstance(event, QKeyEvent) and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        return (not overrides and takes_enter(event, self.entered_card)) or super().event(event)

    def startDrag(self, _actions: Qt.DropAction) -> None:
        index = self.currentIndex()
        card = self._library.cards[index.row()]
        drag = QDrag(self)
        drag.setMimeData(self._library.mimeData([index]))
        drag.setPixmap(face_pixmap(front_of(card), self._pictures, QSize(100, 140)))
        drag.setHotSpot(QPoint(50, 70))
        drag.exec(Qt.DropAction.CopyAction)


class _Search(LineEdit):
    stepped = Signal(int)
    abandoned = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
            self.abandoned.emit()
        else:
            super().keyPressEvent(event)


class LibraryPanel(QWidget):
    browsed = Signal(object)
    nothing_found = Signal()
    added = Signal(object, int)
    # A name that no card has, and how many.
    improvised = Signal(str, int)
    menu_requested = Signal(object, QPoint)
    finished = Signal()

    def __init__(self, library: LibraryModel, pictures: Pictures) -> None:
        super().__init__()
        self.library = library
        self.search = _Search(name=_("Search the library"))
        self.list = _CardList(library, pictures)
        self._no_match = label("", "muted", wrap=True)
        self._no_match.hide()
        self.setLayout(column(self.search, self._no_match, (self.list, 1), spacing=3))

        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._add_typed)
        self.search.stepped.connect(self._step)
        self.search.abandoned.connect(self.finished)
        self.list.entered_card.connect(self._add_current)
        self.list.doubleClicked.connect(self._add_current)
        self.list.pressed.connect(self._browse)
        self.list.selectionModel().currentChanged.connect(self._browse)
        self.list.customContextMenuRequested.connect(self._ask_for_menu)

    def corner(self) -> QPoint:
        """Where a card's menu opens when the keyboard asked for it."""
        return self.mapToGlobal(self.rect().topRight())

    def _filter(self, typed: str) -> None:
        name, _count = self.library.read(typed)
        self.library.search(name)
        wording = (
            _("You have met no such thing. Enter brings in “{name}”.")
            if self.library.concealed
            else _("No such card. Enter improvises “{name}”.")
        )
        self._no_match.setText(wording.format(name=name[:40]))
        self._no_match.setVisible(not self.library.cards)
        if not self.library.cards:
            self.nothing_found.emit()
        elif name:
            self.list.setCurrentIndex(self.library.index(0))

    def _step(self, rows: int) -> None:
        row = max(0, min(self.list.currentIndex().row() + rows, self.library.rowCount() - 1))
        self.list.setCurrentIndex(self.library.index(row))

    def _browse(self, index: QModelIndex) -> None:
        if index.isValid():
            self.browsed.emit(self.library.cards[index.row()])

    def _add_current(self) -> None:
        if (index := self.list.currentIndex()).isValid():
            self.added.emit(self.library.cards[index.row()], self.library.read(self.search.text())[1])

    def _add_typed(self) -> None:
        name, count = self.library.read(self.search.text())
        if self.library.cards:
            self._add_current()
        elif unmet := self.library.named(name):
            self.added.emit(unmet, count)
        else:
            self.improvised.emit(name, count)
        self.search.clear()
        self.finished.emit()

    def _ask_for_menu(self, where: QPoint) -> None:
        if (index := self.list.indexAt(where)).isValid():
            self.menu_requested.emit(self.library.cards[index.row()], self.list.viewport().mapToGlobal(where))
