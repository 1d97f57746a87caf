"""Cards on the table: they turn over, glow, and carry what is known of a creature."""

import math

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.display import Back, Badge, Figure, Highlight, Mark, Meter, Piece
from vtt.platform.i18n import _
from vtt.qt.art.cache import SMOOTH, Pictures, pixels, stamp
from vtt.qt.art.cards import DeckBack, Face, face_pixmap
from vtt.qt.art.lettering import body_font, title_font, write
from vtt.qt.art.shapes import use_colours
from vtt.qt.art.surfaces import paint_halo
from vtt.qt.art.theme import BLOOD, faded, theme
from vtt.qt.scene.badges import paint_badges
from vtt.qt.scene.foe_signs import paint_plan, paint_wounds
from vtt.qt.scene.markers import highlight_areas, paint_highlight, paint_meter, paint_ribbon
from vtt.qt.scene.motion import FLIP, Motion
from vtt.qt.scene.sprite import Sprite

# Under a card on the master's table, in card heights.
STRIP = 0.26
# In pixels.
_SMALL = 300


class CardItem(Sprite):
    def __init__(self, face: Face, pictures: Pictures) -> None:
        super().__init__()
        self.face = face
        self._pictures = pictures
        self._previous_face = face
        self._turn = 1.0

    @property
    def showing(self) -> Face:
        return self.face if self._turn >= 0.5 else self._previous_face

    def turn_to(self, face: Face, motion: Motion, duration: float = FLIP, delay: float = 0) -> None:
        self._previous_face, self.face = self.face, face
        motion.play(self._set_turn, duration, delay)

    def _set_turn(self, progress: float) -> None:
        if progress != self._turn:
            self._turn = progress
            self.update()

    def looks(self) -> object:
        return None if 0 < self._turn < 1 else (self.showing, self.trimmings())

    def is_lasting(self) -> bool:
        return isinstance(self.showing, DeckBack)

    def trimmings(self) -> object:
        """All that `draw_under` and `draw_over` depend on."""
        return None

    def draw(self, painter: QPainter) -> None:
        box, angle = self.box, math.pi * self._turn
        # Painted once at its final size, however it grows on the way.
        size = pixels(painter, (self.home if self.home.isValid() else box).size())
        pixmap = face_pixmap(self.showing, self._pictures, size)
        painter.save()
        if 0 < self._turn < 1:
            # Filtering a small card's blurred shadows would cost more than its face, and show nothing.
            painter.setRenderHints(SMOOTH, size.height() > _SMALL)
            painter.translate(box.center())
            painter.scale(max(0.02, abs(math.cos(angle))), 1 + 0.08 * math.sin(angle))
            painter.translate(-box.center())
        paint_halo(painter, box.translated(0, box.height() * 0.018), "black", box.width() * 0.04, 0.55)
        self.draw_under(painter)
        painter.setRenderHints(SMOOTH)
        stamp(painter, box, pixmap)
        self.draw_over(painter)
        painter.restore()

    def draw_under(self, painter: QPainter) -> None:
        pass

    def draw_over(self, painter: QPainter) -> None:
        pass

    def veil(self, painter: QPainter, colour: QColor, pen: QPen | Qt.PenStyle = Qt.PenStyle.NoPen) -> None:
        radius = self.box.width() * 0.056
        painter.setPen(pen)
        painter.setBrush(colour)
        painter.drawRoundedRect(self.box, radius, radius)


class HandCardItem(CardItem):
    """A hit stands higher and has an outline, so that colour is never the only sign."""

    mark: Mark = "plain"

    def trimmings(self) -> object:
        return self.mark

    def draw_under(self, painter: QPainter) -> None:
        if self.mark == "hit":
            paint_halo(painter, self.box, theme().bright, self.box.width() * 0.12, 0.9)

    def draw_over(self, painter: QPainter) -> None:
        box = self.box
        if self.showing == DeckBack() or self.mark == "plain":
            return
        if self.mark == "hit":
            self.veil(
                painter, QColor(Qt.GlobalColor.transparent), QPen(QColor(theme().bright), box.width() / 22)
            )
            return
        self.veil(painter, faded(theme().felt_edge, 0.3))
        if self.mark == "cancelled":
            painter.setPen(QPen(QColor(BLOOD), box.width() / 18, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(box.bottomLeft() + QPointF(8, -8), box.topRight() - QPointF(8, -8))


class FigureItem(CardItem):
    """A creature's front. This is all that the players' screen has."""

    OVERHANG = 0.1
    # Where its badges begin, in card heights.
    badges_from = 0.04

    def __init__(self, figure: Figure, pictures: Pictures) -> None:
        super().__init__(DeckBack(), pictures)
        self.figure = figure
        # How many like creatures this card stands for.
        self.count = 1

    @property
    def highlight(self) -> Highlight:
        return self.figure.highlight

    @property
    def badges(self) -> tuple[Badge, ...]:
        return self.figure.badges

    @property
    def health(self) -> Meter | None:
        return self.figure.health

    def trimmings(self) -> object:
        return self.figure.down, self.badges, self.health, self.count

    def sign(self) -> object:
        return self.highlight

    @property
    def _sign_width(self) -> float:
        return min(7, self.box.width() / 40)

    def sign_areas(self) -> list[QRectF]:
        return highlight_areas(self.box, self._sign_width)

    def draw_sign(self, painter: QPainter) -> None:
        paint_highlight(painter, self.box, self.highlight, self._sign_width)

    def draw_under(self, painter: QPainter) -> None:
        step = self.box.width() * 0.035
        use_colours(painter, theme().frame, theme().accent, step / 5)
        for layer in range(min(self.count - 1, 2), 0, -1):
            painter.drawRoundedRect(self.box.translated(step * layer, -step * layer), step * 1.6, step * 1.6)

    def draw_over(self, painter: QPainter) -> None:
        box = self.box
        ribbon = QRectF(0, box.height() * 0.4, box.width(), box.height() * 0.13)
        if self.figure.down:
            self.veil(painter, faded("black", 0.62))
            paint_ribbon(painter, ribbon, _("Down"), theme().band)
        if self.count > 1:
            tally = QRectF(box.width() * 0.52, box.height() * 0.65, box.width() * 0.44, box.height() * 0.17)
            paint_ribbon(painter, tally, f"×{self.count}", theme().band)
        elif self.health:
            paint_meter(
                painter,
                ribbon.translated(0, box.height() * 0.31).adjusted(
                    box.width() * 0.07, 0, -box.width() * 0.07, 0
                ),
                self.health,
                BLOOD,
            )
        if not isinstance(self.showing, Back):
            height = box.height() * 0.115
            first = QRectF(height / 6, box.height() * self.badges_from, box.width() - height / 3, height)
            paint_badges(painter, first, self.badges, 1)


class PieceItem(FigureItem):
    """A creature on the master's table, with its numbers underneath."""

    def __init__(self, piece: Piece, pictures: Pictures) -> None:
        super().__init__(piece.figure, pictures)
        self.piece = piece
        self.flipped = False
        self.selected = False
        self.inviting = False
        # The fight is won, and it is one of the beaten.
        self.trophy = False

    def margins(self) -> QMarginsF:
        # Tight, so that in a crowd a card's neighbours are not repainted with it.
        height = self.box.height()
        return QMarginsF(height * 0.07, height * 0.12, height * 0.07, height * (STRIP + 0.03)) + 2

    def trimmings(self) -> object:
        piece = self.piece
        own = piece.hidden, piece.exposure, piece.health, piece.caption, self.flipped, self.selected
        return super().trimmings(), own, piece.look, piece.plan, piece.beaten, self.trophy

    @property
    def highlight(self) -> Highlight:
        return "targeted" if self.inviting else self.figure.highlight

    @property
    def badges(self) -> tuple[Badge, ...]:
        return self.piece.badges

    @property
    def health(self) -> None:
        """It has its own place, under the card."""

    @property
    def wanted_face(self) -> Face:
        return self.piece.back if self.flipped != self.piece.beaten else self.piece.figure.front

    def draw_under(self, painter: QPainter) -> None:
        if self.trophy:
            paint_halo(painter, self.box, theme().bright, self.box.width() * 0.09, 0.9)
        elif self.selected:
            paint_halo(painter, self.box, theme().text, self.box.width() * 0.08, 0.5)

    def draw_over(self, painter: QPainter) -> None:
        box = self.box
        if self.piece.beaten:
            self.veil(painter, faded("black", 0 if self.trophy else 0.4))
            return
        if self.piece.hurt and not self.flipped:
            paint_wounds(painter, box, self.piece.hurt, self.piece.look)
        self.badges_from = 0.095 if self.piece.plan else FigureItem.badges_from
        if self.piece.hidden and not self.flipped:
            self.veil(
                painter, faded(theme().felt_edge, 0.5), QPen(QColor(theme().text), 1.5, Qt.PenStyle.DashLine)
            )
            label = QRectF(4, box.height() * 0.4, box.width() - 8, box.height() * 0.13)
            painter.fillRect(label, faded("black", 0.7))
            write(
                painter,
                label,
                self.piece.exposure or _("Hidden"),
                title_font(label.height() * 0.62),
                theme().text,
            )
        elif self.piece.exposure and not self.flipped:
            paint_ribbon(
                painter,
                QRectF(0, box.height() * 0.55, box.width(), box.height() * 0.12),
                self.piece.exposure,
                BLOOD,
            )
        super().draw_over(painter)

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        box = self.box
        line = min(26, box.height() * STRIP * 0.46)
        row = QRectF(0, box.bottom() + line * 0.3, box.width(), line)
        if self.piece.health:
            paint_meter(painter, row, self.piece.health, BLOOD)
            row.translate(0, line)
        write(painter, row, self.piece.caption, body_font(line * 0.82), theme().text)

    def draw_sign(self, painter: QPainter) -> None:
        super().draw_sign(painter)
        # Over the outline of whoever acts.
        if self.piece.plan:
            paint_plan(painter, self.box, self.piece.plan)

    def sign(self) -> object:
        return (self.highlight, self.piece.plan) if self.piece.plan else self.highlight

    def sign_areas(self) -> list[QRectF]:
        return [self.rect()] if self.piece.plan else super().sign_areas()
