"""Whatever is held up in front of the table, and the master's pointer."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter

from vtt.display import Back, Board, Handout, Placard, Shown, Synopsis
from vtt.platform.i18n import _
from vtt.qt.art.awaited import Awaited
from vtt.qt.art.cache import Pictures
from vtt.qt.art.card_back import rules_of
from vtt.qt.art.handouts import handout_size, paint_handout
from vtt.qt.art.shapes import centred, paint_circle, radial
from vtt.qt.art.surfaces import paint_halo
from vtt.qt.art.theme import BLOOD, fading
from vtt.qt.scene.sprite import Sprite
from vtt.qt.tv import panels

_ZOOMS = (1, 1.4, 2, 3)
# In the screen's units. A zoomed handout is kept as one picture, so that moving it only copies pixels.
_LONGEST_ZOOMED = 3600


class ExhibitItem(Sprite):
    """Of a back it has only the special rules, which stand beside the card."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self._pictures = pictures
        self.shown: Shown | Back | None = None
        self.zoom = 0
        self._asked: Shown | Back | None = None
        self._picture = Awaited(pictures, lambda: self.hold(self._asked, self._room))
        # Where it lies when it is seen whole, and the part of the screen that it may fill.
        self._whole = self._room = QRectF()

    def margins(self) -> QMarginsF:
        return QMarginsF(50, 50, 50, 50)

    def looks(self) -> object:
        return self.shown

    def hold(self, shown: Shown | Back | None, room: QRectF) -> None:
        """A zoom lasts for as long as the same thing is on show."""
        self._asked, picture = shown, shown.picture if isinstance(shown, Handout) else ""
        shown = shown if self._picture.latest(picture) == picture else None
        self.zoom = self.zoom if shown == self.shown else 0
        self.shown, self._room, self._whole = shown, QRectF(room), QRectF(room)
        self.setVisible(shown is not None)
        if isinstance(shown, Handout):
            self._whole = centred(handout_size(room.size(), self._pictures, shown), room.center())
        self.put(self.kept_in_sight(self.home) if self.zoom else self._whole)
        self.refresh()

    def zoomed(self, steps: int, around: QPointF) -> QRectF:
        """Takes the new zoom, and returns its place. What was under `around` stays there."""
        if not isinstance(self.shown, Handout):
            return self.home
        self.zoom = max(0, min(len(_ZOOMS) - 1, self.zoom + steps))
        longest = max(self._whole.width(), self._whole.height())
        size = self._whole.size() * min(_ZOOMS[self.zoom], max(1, _LONGEST_ZOOMED / longest))
        corner = around + (self.home.topLeft() - around) * (size.width() / self.home.width())
        return self.kept_in_sight(QRectF(corner, size))

    def kept_in_sight(self, place: QRectF) -> QRectF:
        """Each way it is centred if it fits, and otherwise leaves no gap."""

        def start(wanted: float, length: float, edge: float, room: float) -> float:
            spare = room - length
            return edge + spare / 2 if spare >= 0 else max(edge + spare, min(edge, wanted))

        room = self._room
        left = start(place.left(), place.width(), room.left(), room.width())
        return QRectF(
            QPointF(left, start(place.top(), place.height(), room.top(), room.height())), place.size()
        )

    def draw(self, painter: QPainter) -> None:
        box, pictures = self.box, self._pictures
        match self.shown:
            case Handout():
                paint_halo(painter, box.adjusted(14, 14, -14, -14), "black", 18, 0.8)
                paint_handout(painter, box, pictures, self.shown)
            case Placard():
                panels.paint_placard(painter, box, self.shown, pictures)
            case Board():
                panels.paint_board(painter, box, self.shown, pictures)
            case Synopsis():
                lines = self.shown.lines or (_("Nothing has happened yet."),)
                panels.paint_list(painter, box, self.shown.title, lines, whole=False)
            case Back():
                panels.paint_list(painter, box, "", rules_of(self.shown), whole=True)


class PointerItem(Sprite):
    """A light ring between two dark ones is seen on any ground, and hides nothing inside it."""

    SIDE = 150

    def looks(self) -> object:
        return "pointer"

    def draw(self, painter: QPainter) -> None:
        centre, radius = self.box.center(), self.SIDE / 2
        painter.fillRect(self.box, radial(centre, radius, fading(BLOOD, {0.4: 0, 0.62: 0.75, 1: 0})))
        for colour, width in (("#2a0805", 14), ("#fff3d6", 7)):
            paint_circle(painter, centre, radius * 0.6, edge=colour, width=width)
