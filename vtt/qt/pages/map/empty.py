"""The map's place on the table while there is none: what is dropped here becomes one."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QWidget

from vtt.campaign.views import maps
from vtt.engine.actions import later
from vtt.features.maps.requests import ImportMap
from vtt.platform.i18n import _
from vtt.qt.art.cache import SMOOTH
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import text_size
from vtt.qt.art.surfaces import paint_felt
from vtt.qt.art.theme import faded, theme
from vtt.qt.context.context import Context
from vtt.qt.models.library import dragged_card
from vtt.qt.pages.map.canvas import is_welcome
from vtt.qt.widgets.basics import button, column, label, row
from vtt.qt.widgets.choosers import accept_copy, dropped_files


class NoMap(QWidget):
    files_dropped = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        advice = label(_("Drop a picture of a map here, or a Universal VTT file."), wrap=True)
        advice.setFont(body_font(text_size() * 1.6, italic=True))
        secret = label(_("It starts under fog, and stays off the TV until you show it."), "muted", wrap=True)
        for words in (advice, secret):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._ready = context.menu_button(_("Open a map"), lambda: later(maps.ready_maps))
        ways = (
            button(_("From a file…"), lambda: context.do(ImportMap(), self), "primary"),
            button(_("A blank sheet"), lambda: context.do(later(maps.blank), self)),
            self._ready,
        )
        for control in ways:
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(None, advice, secret, row(None, *ways, None), None, spacing=14, margin=40))
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def showEvent(self, _event: QShowEvent) -> None:
        self._ready.setVisible(bool(self._context.ask(maps.ready_maps)))

    def paintEvent(self, _event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with QPainter(self) as painter:
            paint_felt(painter, box)
            painter.setRenderHints(SMOOTH)
            painter.setPen(QPen(faded(theme().accent, 0.7), 1.5, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(box.adjusted(22, 22, -22, -22), 14, 14)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(is_welcome(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        accept_copy(event)
        if (card := dragged_card(event.mimeData())) is None:
            self.files_dropped.emit(dropped_files(event.mimeData()))
        else:
            self._context.do(later(maps.dropped, card, (0, 0)), self)
