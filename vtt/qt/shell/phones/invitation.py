"""The joining code on the TV."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QPainter

from vtt.display import PublicView
from vtt.platform.i18n import _
from vtt.qt.art.lettering import LEFT, body_font, title_font, write
from vtt.qt.art.shapes import paint_oval, paint_rounded
from vtt.qt.art.theme import faded, theme
from vtt.qt.scene.sprite import DRAGGED, Sprite
from vtt.qt.shell.phones.code import paint_code
from vtt.qt.tv.scene import PlayerScene

_CODE_SIDE, _WORDS_WIDTH, _WORDS_HEIGHT, _GAP = 780, 780, 620, 90


class InvitationItem(Sprite):
    OVERHANG = 0

    def __init__(self, link: str) -> None:
        super().__init__()
        self.link = link

    def looks(self) -> object:
        return self.link

    def places(self) -> tuple[QRectF, QRectF]:
        """Of the code and of the words, side by side if there is room."""
        box = self.box
        code, words = QRectF(0, 0, _CODE_SIDE, _CODE_SIDE), QRectF(0, 0, _WORDS_WIDTH, _WORDS_HEIGHT)
        if box.width() >= box.height():
            words.setWidth(min(_WORDS_WIDTH, box.width() - _CODE_SIDE - 2 * _GAP))
            words.moveTo(code.right() + _GAP, (_CODE_SIDE - _WORDS_HEIGHT) / 2)
        else:
            words.moveTop(code.bottom() + _GAP)
        shift = box.center() - code.united(words).center()
        return code.translated(shift), words.translated(shift)

    def draw(self, painter: QPainter) -> None:
        colours, (code, words) = theme(), self.places()
        painter.fillRect(self.box, faded(colours.felt_edge, 0.97))
        paint_rounded(painter, code.adjusted(-22, -22, 22, 22), 26, colours.frame, colours.accent, 5)
        paint_code(painter, code, self.link)
        title = QRectF(words.left(), words.top(), words.width(), 210)
        write(painter, title, _("Play from your phone"), title_font(80), colours.bright, LEFT, wrap=True)
        steps = (_("Join the master’s Wi-Fi"), _("Point the camera at the code"), _("Pick your hero"))
        for number, step in enumerate(steps, start=1):
            chip = QRectF(words.left(), title.bottom() + 130 * number - 95, 84, 84)
            paint_oval(painter, chip, colours.band, colours.bright, 3)
            write(painter, chip, str(number), title_font(50), colours.bright, Qt.AlignmentFlag.AlignCenter)
            line = QRectF(chip.right() + 28, chip.top() - 20, words.width() - 112, 124)
            write(painter, line, step, body_font(54), colours.text, LEFT, wrap=True)


class Invitation(QObject):
    """It lies over the table or the curtain, and gives way as soon as the players' picture changes."""

    changed = Signal()

    def __init__(self, stage: PlayerScene, view: PublicView, parent: QObject) -> None:
        super().__init__(parent)
        self._stage, self._view = stage, view
        self._link, self._wanted = "", False
        self.item: InvitationItem | None = None
        stage.blackout_changed.connect(self._follow_curtain)
        stage.sceneRectChanged.connect(self._lay)

    def set_link(self, link: str) -> None:
        if link != self._link:
            self._link = link
            self._lay()

    def want(self, on: bool) -> None:
        self._wanted = on
        self._lay()

    def follow_view(self, view: PublicView) -> None:
        before, self._view = self._view, replace(view, cues=())
        if self._wanted and self._view != before and not self._stage.blacked_out:
            self.want(False)

    def _follow_curtain(self) -> None:
        self.want(False)

    def _lay(self) -> None:
        if self.item:
            self.item.leave()
            self.item = None
        if self._link and self._wanted:
            self.item = self._stage.add(InvitationItem(self._link), DRAGGED + 3)
            self.item.put(self._stage.sceneRect())
        self.changed.emit()
