"""The deck, the discards, the pot and a single loose chip."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from vtt.platform.i18n import _
from vtt.qt.art import chips
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import DeckBack, Face, stamp_face
from vtt.qt.art.lettering import LEFT, body_font, title_font, write
from vtt.qt.art.shapes import paint_oval, use_colours
from vtt.qt.art.surfaces import paint_halo
from vtt.qt.art.theme import faded, theme
from vtt.qt.scene.sprite import Sprite

# By the number of stacks, as parts of the dish from its centre.
_STACK_PLACES: list[list[tuple[float, float]]] = [
    [],
    [(0, 0.1)],
    [(-0.2, 0.02), (0.2, 0.14)],
    [(0, -0.14), (-0.21, 0.16), (0.21, 0.18)],
]


def paint_slot(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(faded(theme().accent, 0.55), 1.2, Qt.PenStyle.DashLine))
    painter.setBrush(faded("black", 0.14))
    painter.drawRoundedRect(box, box.width() * 0.06, box.width() * 0.06)


class SlotItem(Sprite):
    """Where a card of the open draw is still to land."""

    def draw(self, painter: QPainter) -> None:
        paint_slot(painter, self.box)


class PileItem(Sprite):
    def __init__(self) -> None:
        super().__init__()
        self.count = 0
        self.top: Face = DeckBack()
        self.label = ""
        self._pictures = Pictures()

    def margins(self) -> QMarginsF:
        # Only its label reaches far.
        return QMarginsF(0.12, 0.08, 0.15, 0.3) * self.box.height() + 2

    def hold(self, count: int, top: Face, label: str = "") -> None:
        self.count, self.top, self.label = count, top, label
        self.refresh()

    def looks(self) -> object:
        return self._layers, self.top

    @property
    def _layers(self) -> int:
        return (self.count + 8) // 9

    def sign(self) -> object:
        return self.label

    def sign_areas(self) -> list[QRectF]:
        below = self.rect()
        below.setTop(self.box.bottom())
        return [below]

    def draw_sign(self, painter: QPainter) -> None:
        box = self.box
        line = box.height() * 0.17
        label = QRectF(-line / 2, box.bottom() + line * 0.35, box.width() + line, line)
        write(painter, label, self.label, body_font(line * 0.85), theme().text)

    def draw(self, painter: QPainter) -> None:
        box, layers = self.box, self._layers
        if not layers:
            paint_slot(painter, box)
            return
        step = box.height() * 0.011
        paint_halo(
            painter,
            box.translated(step * layers * 0.6, step * (layers + 1)),
            "black",
            box.width() * 0.06,
            0.75,
        )
        use_colours(painter, "#d9cba4", "#5d5138", step * 0.45)
        for layer in range(layers - 1, 0, -1):
            painter.drawRoundedRect(box.translated(step * layer * 0.6, step * layer), step * 4, step * 4)
        stamp_face(painter, box, self.top, self._pictures)


class PotItem(Sprite):
    """Stacks on the left, the total on the right."""

    OVERHANG = 0.4

    def __init__(self) -> None:
        super().__init__()
        self.total = 0
        self.inviting = False

    def hold(self, total: int) -> None:
        self.total = total
        self.refresh()

    def looks(self) -> object:
        return self.total, self.inviting

    def _feet(self) -> dict[int, QPointF]:
        dish = self._dish()
        values = list(chips.stacks(self.total))
        places = _STACK_PLACES[len(values)]
        return {
            value: dish.center() + QPointF(x * dish.width(), y * dish.height() - dish.height() * 0.04)
            for value, (x, y) in zip(values, places, strict=True)
        }

    def _dish(self) -> QRectF:
        box = self.box
        return QRectF(0, box.height() * 0.22, box.width() * 0.6, box.height() * 0.76)

    def value_at(self, point: QPointF) -> int:
        """The value of the stack nearest to a point of the item; 0 for an empty pot."""
        feet = self._feet()
        return min(feet, key=lambda value: (feet[value] - point).manhattanLength(), default=0)

    def draw(self, painter: QPainter) -> None:
        box, dish, colours = self.box, self._dish(), theme()
        rim = colours.bright if self.inviting else colours.accent
        paint_oval(painter, dish, faded("black", 0.32), rim, box.height() / 45)
        counts = chips.stacks(self.total)
        for value, foot in self._feet().items():
            chips.paint_stack(painter, foot, dish.width() * 0.39, value, counts[value])
        side = QRectF(dish.right() + box.width() * 0.035, 0, box.width() * 0.38, box.height())
        name = QRectF(side.left(), box.height() * 0.2, side.width(), box.height() * 0.26)
        write(painter, name, _("Pot"), title_font(box.height() * 0.27), colours.bright, LEFT, smallest=0.4)
        total = QRectF(side.left(), name.bottom(), side.width(), box.height() * 0.48)
        write(painter, total, str(self.total), body_font(box.height() * 0.56, bold=True), colours.text, LEFT)


class ChipItem(Sprite):
    def __init__(self, value: int = 1) -> None:
        super().__init__()
        self.value = value

    def looks(self) -> object:
        return self.value

    def draw(self, painter: QPainter) -> None:
        paint_oval(painter, self.box.translated(0, self.box.height() * 0.1), faded("black", 0.35))
        chips.paint_chip(painter, self.box, self.value, str(self.value))
