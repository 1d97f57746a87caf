"""The spread of places, each a small deck to draw from, and the antagonist's card beside them."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip, QWidget

from vtt.campaign.views.case import Board, PlaceCard
from vtt.display import HOME_THEME, Front
from vtt.platform.i18n import _, joined
from vtt.qt.art.cache import Pictures, pixels, smooth_painter, stamp
from vtt.qt.art.cards import ASPECT, DeckBack, Face, face_pixmap
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.shapes import paint_oval, paint_rounded
from vtt.qt.art.surfaces import paint_felt, paint_halo
from vtt.qt.art.theme import BLOOD, faded, theme
from vtt.qt.art.unhurried import unhurried
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.adventure.dossier import dossier_pixmap
from vtt.qt.scene.motion import SPOTLIGHT_TURN, Motion

_COLUMNS, _ROWS = 3, 2
_MARGIN, _GAP, _CAPTION = 14, 18, 46
# Of the width, for the antagonist.
_DOSSIER = 0.37


def _face_down() -> Face:
    """The playing cards' back would be out of place among another game's colours."""
    return DeckBack() if theme() == HOME_THEME else Front("?")


def _card_in(cell: QRectF) -> QRectF:
    height = round(min(cell.height(), cell.width() / ASPECT))
    return QRectF(
        round(cell.center().x() - height * ASPECT / 2), round(cell.top()), round(height * ASPECT), height
    )


class PlaceBoard(QWidget):
    def __init__(self, pictures: Pictures, draw: Callable[[int], object]) -> None:
        super().__init__()
        self.board: Board | None = None
        self._pictures, self._draw = pictures, draw
        # As it was when it was last on show, and how far the cards that differ have turned since.
        self._before: Board | None = None
        self._turned = 1.0
        self._motion = Motion(self)
        self._hovered: int | None = None
        # The deck that is being drawn from, where it was gripped, and where the pointer is.
        self._grip: tuple[int, QPointF, QPointF] | None = None
        self.setMinimumSize(420, 300)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMouseTracking(True)
        self.setAccessibleName(_("Places"))

    def show_board(self, board: Board | None, *, forget: bool = False) -> None:
        """Without one it remembers the last, unless it is to `forget`."""
        if forget:
            self.board = None
        if board is None or board == self.board:
            return
        self._motion.finish()
        self._before, self.board, self._grip, self._hovered = self.board, board, None, None
        told = (f"{n}. {self._words(card)}" for n, card in enumerate(board.places, start=1))
        self.setAccessibleDescription("\n".join((*told, self._secrets())))
        self._motion.play(self._turn, SPOTLIGHT_TURN)

    def _turn(self, progress: float) -> None:
        self._turned = progress
        self.update()

    def _words(self, card: PlaceCard) -> str:
        return joined(card.front.name if card.front else _("Face down"), card.caption, card.hint)

    def _secrets(self) -> str:
        back = self.board.back if self.board else None
        lines = (f"{block.title}: {block.text}" for block in back.blocks) if back else ()
        return "\n".join((back.name, back.description, *lines)) if back else ""

    # Where things lie

    def _dossier(self) -> QRectF:
        free = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        width = round(min(free.width() * _DOSSIER, free.height() * ASPECT))
        height = round(min(free.height(), width * 1.75))
        return QRectF(free.right() - width, round(free.center().y() - height / 2), width, height)

    def place_of(self, index: int) -> QRectF:
        free = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, 0)
        if self.board and self.board.back:
            free.setRight(self._dossier().left() - _GAP / 2)
        width, height = free.width() / _COLUMNS, free.height() / _ROWS
        row, column = divmod(index, _COLUMNS)
        cell = QRectF(free.left() + column * width, free.top() + row * height, width, height)
        card = _card_in(cell.adjusted(_GAP / 2, 0, -_GAP / 2, -_CAPTION - 6))
        return card.translated(0, round((height - _CAPTION - card.height()) / 2))

    def _open_at(self, point: QPointF) -> int | None:
        places = enumerate(self.board.places if self.board else ())
        return next(
            (n for n, one in places if one.standing == "open" and self.place_of(n).contains(point)), None
        )

    # Drawing a card

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            event.button() == Qt.MouseButton.LeftButton
            and (index := self._open_at(event.position())) is not None
        ):
            self._grip = (index, event.position(), event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        hovered = self._open_at(event.position())
        if self._grip:
            self._grip = (*self._grip[:2], event.position())
        elif hovered == self._hovered:
            return
        self._hovered = hovered
        self.setCursor(Qt.CursorShape.ArrowCursor if hovered is None else Qt.CursorShape.OpenHandCursor)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            return
        index, moved, self._grip = self._grip[0], self._dragged(), None
        self.update()
        # A card that is put back on its deck is not drawn.
        if not moved or not self.place_of(index).contains(event.position()):
            self._draw(index)

    def _dragged(self) -> bool:
        grip = self._grip
        return grip is not None and (grip[2] - grip[1]).manhattanLength() >= QApplication.startDragDistance()

    def leaveEvent(self, _event: QEvent) -> None:
        self._hovered = None
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.board:
            under = (one for n, one in enumerate(self.board.places) if self.place_of(n).contains(event.pos()))
            secrets = self._secrets() if self._dossier().contains(event.pos()) else ""
            QToolTip.showText(event.globalPos(), plain_tooltip(next(map(self._words, under), secrets)), self)
            return True
        return super().event(event)

    # Painting

    def paintEvent(self, _event: QPaintEvent) -> None:
        if (board := self.board) is None:
            return
        box, frame, before = QRectF(self.rect()), QPainterPath(), self._before
        frame.addRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        with smooth_painter(self) as painter, unhurried(self):
            painter.setClipPath(frame)
            paint_felt(painter, box)
            painter.setClipping(False)
            painter.strokePath(frame, QPen(QColor(theme().accent), 1))
            for index, card in enumerate(board.places):
                was = before.places[index].front if before and index < len(before.places) else None
                self._paint_place(painter, index, card, was or _face_down())
            if board.back:
                place = self._dossier()
                size, earlier = pixels(painter, place.size()), before if before and before.back else board
                sides = (dossier_pixmap(one, self._pictures, size) for one in (earlier, board))
                self._paint_turning(painter, place, *sides, glow=BLOOD if board.face else "black")
            if self._grip and self._dragged():
                index, start, pointer = self._grip
                self._paint_card(
                    painter, self.place_of(index).translated(pointer - start), _face_down(), "black"
                )

    def _pixmap(self, painter: QPainter, place: QRectF, face: Face) -> QPixmap:
        return face_pixmap(face, self._pictures, pixels(painter, place.size()))

    def _paint_card(self, painter: QPainter, place: QRectF, face: Face, glow: str) -> None:
        picture = self._pixmap(painter, place, face)
        self._paint_turning(painter, place, picture, picture, glow=glow)

    def _paint_turning(
        self, painter: QPainter, place: QRectF, was: QPixmap, picture: QPixmap, *, glow: str
    ) -> None:
        if was.cacheKey() == picture.cacheKey() or self._turned == 1:
            paint_halo(painter, place, glow, 9, 0.9)
            stamp(painter, place, picture)
            return
        side = picture if self._turned > 0.5 else was
        inset = place.width() * (1 - abs(math.cos(math.pi * self._turned))) / 2
        painter.drawPixmap(place.adjusted(inset, 0, -inset, 0), side, QRectF(side.rect()))

    def _paint_place(self, painter: QPainter, index: int, card: PlaceCard, was: Face) -> None:
        colours, place, is_open = theme(), self.place_of(index), card.standing == "open"
        for depth in range(min(card.left, 4) - 1, 0, -1):
            self._paint_card(painter, place.translated(4 * depth, -4 * depth), _face_down(), "black")
        lit = colours.bright if card.here or index == self._hovered else BLOOD if card.finale else "black"
        sides = (self._pixmap(painter, place, face) for face in (was, card.front or _face_down()))
        self._paint_turning(painter, place, *sides, glow=lit)
        if card.standing in ("done", "lost"):
            paint_rounded(painter, place, 6, faded("#300000" if card.standing == "lost" else "black", 0.62))
        if is_open:
            key = QRectF(place.left() - 5, place.top() - 5, 26, 26)
            paint_oval(painter, key, colours.frame, colours.accent, 1.5)
            write(painter, key, str(index + 1), body_font(17, bold=True), colours.bright)
        line = QRectF(place.left() - _GAP / 2 + 1, place.bottom() + 3, place.width() + _GAP - 2, 20)
        write(
            painter,
            line,
            card.caption,
            body_font(17, bold=True),
            colours.bright if is_open else colours.muted,
        )
        write(
            painter, line.translated(0, 17), card.hint, body_font(15, italic=True), colours.text, smallest=0.8
        )
