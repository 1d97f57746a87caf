"""Whoever stands on a map: a round chip with a portrait, and the signs of how they are."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.display import Chip, Meter, kind_name
from vtt.qt.art.cache import Pictures, scale_of
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.shapes import moved, paint_circle, paint_oval, paint_rounded, radial, square_at, use_colours
from vtt.qt.art.surfaces import portrait_pixmap
from vtt.qt.art.theme import BLOOD, faded, theme
from vtt.qt.maps.terrain import round_pen
from vtt.qt.scene.badges import paint_arrow
from vtt.qt.scene.markers import paint_highlight
from vtt.qt.scene.sprite import Sprite

# A chip is drawn in a box of 100, around the origin.
_MIDDLE, _IVORY = QPointF(), "#f3e7c6"
# The rim's colour and its stripes, whose number also tells the sides apart.
_RIMS = {"hero": ("#2c66b0", 6), "ally": ("#2f7d4a", 3), "foe": ("#a3201d", 12), "person": ("#8a7348", 0)}
# In pixels. A few sizes serve every zoom.
_PORTRAITS = (48, 88, 144, 280)
_MOST_PIPS = 3


def _paint_glow(painter: QPainter, colour: str, strength: float, radius: float, drop: float = 0) -> None:
    centre = QPointF(0, drop)
    glow = radial(centre, radius, {44 / radius: faded(colour, strength), 1: faded(colour, 0)})
    paint_circle(painter, centre, radius, glow)


def _paint_body(painter: QPainter, chip: Chip, pictures: Pictures) -> None:
    colour, stripes = _RIMS[chip.side]
    paint_circle(painter, _MIDDLE, 48, colour, "#120d09", 2.5)
    painter.setPen(QPen(QColor(_IVORY), 8, c=Qt.PenCapStyle.FlatCap))
    span = 16 * min(20, 100 // max(1, stripes))
    for stripe in range(stripes):
        painter.drawArc(square_at(_MIDDLE, 86), 1440 + 5760 * stripe // stripes - span // 2, span)
    needed = 80 * scale_of(painter)
    side = next((side for side in _PORTRAITS if side >= needed), _PORTRAITS[-1])
    portrait = portrait_pixmap(chip.front, pictures, side)
    painter.drawPixmap(square_at(_MIDDLE, 80), portrait, QRectF(portrait.rect()))


def _paint_health(painter: QPainter, health: Meter) -> None:
    bar, share = QRectF(-36, 39, 72, 15), max(0, min(1, health.value / max(1, health.maximum)))
    paint_rounded(painter, bar, 7, "#120d09", _IVORY, 1.6)
    if share:
        use_colours(painter, "#6fbf5b" if share > 0.5 else "#e0a93b" if share > 0.25 else BLOOD)
        painter.drawRoundedRect(QRectF(-33, 42, max(7, 66 * share), 9), 4.5, 4.5)


def _paint_pip(painter: QPainter, box: QRectF, text: str = "") -> None:
    paint_oval(painter, box, theme().frame, theme().bright, 2)
    if text:
        write(painter, box.adjusted(1, -3, -1, 0), text, body_font(box.height() * 0.95, bold=True), _IVORY)


def _paint_badges(painter: QPainter, chip: Chip) -> None:
    for place, (badge, centre) in enumerate(zip(chip.badges, ((36, -36), (50, -8), (46, 22)), strict=False)):
        box, tone = square_at(QPointF(*centre), 30), badge.tone
        if place == _MOST_PIPS - 1 and len(chip.badges) > _MOST_PIPS:
            _paint_pip(painter, box, f"+{len(chip.badges) - place}")
        elif tone == "plain":
            _paint_pip(painter, box, str(badge)[:1].upper())
        else:
            _paint_pip(painter, box)
            paint_arrow(painter, box.center(), 17, tone)


def paint_chip(
    painter: QPainter, box: QRectF, chip: Chip, pictures: Pictures, *, selected: bool = False
) -> None:
    with moved(painter, box.center(), scale=(box.width() / 100, box.height() / 100)):
        if chip.highlight == "acting":
            _paint_glow(painter, theme().bright, 1, 72)
        else:
            _paint_glow(painter, "black", 0.8, 62, 4)
        _paint_body(painter, chip, pictures)
        if chip.down or chip.unseen:
            painter.setPen(
                QPen(QColor(_IVORY), 4, Qt.PenStyle.DotLine) if chip.unseen else QPen(Qt.PenStyle.NoPen)
            )
            painter.setBrush(faded("black", 0.62 if chip.down else 0.42))
            painter.drawEllipse(_MIDDLE, 50, 50)
        if chip.down:
            painter.setPen(round_pen(BLOOD, 9))
            for lean in (-24, 24):
                painter.drawLine(QPointF(lean, -24), QPointF(-lean, 24))
        if chip.highlight == "acting" or selected:
            use_colours(painter, edge=theme().bright if chip.highlight == "acting" else "white", width=5)
            painter.drawEllipse(_MIDDLE, 53, 53)
        if chip.highlight == "targeted":
            paint_highlight(painter, square_at(_MIDDLE, 100), "targeted", 6.5)
        if chip.health and not chip.down:
            _paint_health(painter, chip.health)
        if number := chip.front.name.removeprefix(kind_name(chip.front.name)).strip():
            _paint_pip(painter, square_at(QPointF(-35, -35), 38), number)
        _paint_badges(painter, chip)


class MapChip(Sprite):
    OVERHANG = 0.24

    def __init__(self, chip: Chip, pictures: Pictures) -> None:
        super().__init__()
        self.chip, self._pictures = chip, pictures
        # On the map, where it is in this frame.
        self.at = QPointF(*chip.at)
        self.selected = self.inviting = False

    @property
    def shown(self) -> Chip:
        return replace(
            self.chip, key="", at=(0, 0), highlight="targeted" if self.inviting else self.chip.highlight
        )

    def looks(self) -> object:
        return self.shown, self.selected

    def draw(self, painter: QPainter) -> None:
        paint_chip(painter, self.box, self.shown, self._pictures, selected=self.selected)
