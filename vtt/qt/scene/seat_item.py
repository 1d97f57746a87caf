"""A hero's or an ally's plaque: portrait, name, meters and purse."""

import math

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from vtt.display import Badge, Highlight, Seat
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures, pixels, rendered, scale_of, stamp
from vtt.qt.art.chips import paint_purse
from vtt.qt.art.lettering import LEFT, body_font, title_font, write
from vtt.qt.art.shapes import paint_rounded, split
from vtt.qt.art.surfaces import paint_halo, stamp_portrait
from vtt.qt.art.theme import BLOOD, faded, theme
from vtt.qt.scene.badges import paint_badges
from vtt.qt.scene.markers import highlight_areas, paint_highlight, paint_meter
from vtt.qt.scene.sprite import Sprite

_METER_COLOURS = (BLOOD, "#3f8fa6")
_OUT_OF_ACTION = "#4a1816"
_OUTLINE = 3.4
# A whole name is used if it fits at this share of its size.
_SNUG = 0.88


def badges_of(seat: Seat) -> tuple[Badge, ...]:
    return (Badge(seat.status), *seat.badges) if seat.status else seat.badges


class SeatItem(Sprite):
    def __init__(self, seat: Seat, pictures: Pictures) -> None:
        super().__init__()
        self.seat = seat
        self.selected = False
        self.inviting = False
        self.badge_lines = 2
        self._pictures = pictures

    def margins(self) -> QMarginsF:
        # Only badges reach far, and only upwards.
        height, shadow = self.box.height(), self.box.height() * 0.16 + self.box.width() / 50
        return QMarginsF(shadow, height * 0.6, shadow, shadow) + 2

    @property
    def purse(self) -> QRectF:
        """In the item's own coordinates."""
        side = self.box.height() * 0.46
        return QRectF(self.box.right() - side * 1.12, side * (1.02 if self._is_narrow else 0.12), side, side)

    def looks(self) -> object:
        seat = self.seat
        return (
            seat.front,
            seat.short_name,
            seat.meters,
            seat.tokens,
            bool(seat.status),
            seat.dead,
            self.selected,
        )

    def sign(self) -> object:
        marks = self._highlight, badges_of(self.seat)
        return any(marks) and (marks, self.badge_lines)

    @property
    def _highlight(self) -> Highlight:
        return "targeted" if self.inviting else self.seat.highlight

    def draw(self, painter: QPainter) -> None:
        box, seat, unit = self.box, self.seat, self.box.height() / 100
        # The numbers change often, and the plaque seldom.
        shadow = math.ceil((12 * unit + box.width() / 50) * scale_of(painter)) / scale_of(painter)
        whole = box.adjusted(-shadow, -shadow, shadow, shadow)

        def paint(canvas: QPainter) -> None:
            canvas.translate(-whole.topLeft())
            self.draw_plaque(canvas)

        key = (
            "plaque",
            seat.front,
            seat.short_name,
            seat.tokens is None,
            seat.ally,
            bool(seat.status),
            self.selected,
        )
        stamp(painter, whole, rendered(key, pixels(painter, whole.size()), whole.size(), paint))
        if seat.tokens is not None:
            painter.setOpacity(1 if seat.tokens else 0.45)
            paint_purse(painter, self.purse, seat.tokens)
            painter.setOpacity(1)
        self._draw_meters(painter)
        if seat.dead:
            paint_rounded(painter, box.adjusted(-unit, -unit, unit, unit), 10 * unit, faded("black", 0.62))

    def sign_areas(self) -> list[QRectF]:
        unit, above = self.box.height() / 100, self.rect()
        above.setBottom(8 * unit)
        return [above, *highlight_areas(self.box, _OUTLINE * unit)]

    def draw_sign(self, painter: QPainter) -> None:
        box, unit = self.box, self.box.height() / 100
        paint_highlight(painter, box, self._highlight, _OUTLINE * unit)
        lowest = QRectF(4 * unit, -26 * unit, box.width() - 8 * unit, 30 * unit)
        paint_badges(painter, lowest, badges_of(self.seat), -1, most=self.badge_lines)

    def draw_plaque(self, painter: QPainter) -> None:
        box, seat, colours = self.box, self.seat, theme()
        unit = box.height() / 100
        paint_halo(painter, box.translated(0, 3 * unit), "black", 8 * unit, 0.6)
        edge = colours.text if self.selected else colours.accent
        fill = _OUT_OF_ACTION if seat.status else colours.frame
        paint_rounded(painter, box, (26 if seat.ally else 9) * unit, fill, edge, 1.5 * unit)

        if self._has_portrait:
            portrait = QRectF(6 * unit, 9 * unit, 82 * unit, 82 * unit)
            stamp_portrait(painter, portrait, seat.front, self._pictures)
        name = self._line(2, 38) if self._is_narrow else self._line(6, 46)
        if seat.tokens is not None and not self._is_narrow:
            name.setRight(self.purse.left() - 5 * unit)
        font = title_font(31 * unit)
        whole = QFontMetricsF(font).horizontalAdvance(seat.front.name) * _SNUG <= name.width()
        text = seat.front.name if whole else seat.short_name or seat.front.name
        write(painter, name, text, font, colours.text, LEFT, smallest=0.25)

    @property
    def _has_portrait(self) -> bool:
        return self.box.width() > 2.3 * self.box.height()

    @property
    def _is_narrow(self) -> bool:
        """The name then has a line to itself, and the purse lies beside the meters."""
        return self.seat.tokens is not None and self.box.width() < 2.75 * self.box.height()

    def _line(self, top: float, height: float) -> QRectF:
        """Beside the portrait. In hundredths of the plaque's height."""
        unit, left = self.box.height() / 100, 93 if self._has_portrait else 8
        return QRectF(left * unit, top * unit, self.box.width() - (left + 7) * unit, height * unit)

    def _draw_meters(self, painter: QPainter) -> None:
        row = self._line(57, 33)
        meters, gap = self.seat.meters, row.height() * 0.12
        if self.seat.ally and not meters:
            write(painter, row, _("Ally"), body_font(row.height() * 0.9, italic=True), theme().bright, LEFT)
        if self._is_narrow:
            for place, (meter, colour) in enumerate(zip(meters, _METER_COLOURS, strict=False)):
                line = self._line(40 + 28 * place, 26)
                line.setRight(self.purse.left() - gap)
                paint_meter(painter, line, meter, colour)
            return
        weights = [len(f"{meter.label} {meter.maximum}/{meter.maximum}") for meter in meters]
        for box, meter, colour in zip(split(row, weights, gap), meters, _METER_COLOURS, strict=False):
            paint_meter(painter, box, meter, colour)
