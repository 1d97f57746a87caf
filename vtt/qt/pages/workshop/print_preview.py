"""One page of a print job, painted by the code that writes the PDF."""

from collections.abc import Generator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from vtt.platform.i18n import _
from vtt.qt.art.cache import smooth_painter
from vtt.qt.pages.workshop.pdf_saving import Steps
from vtt.qt.print.pages import Printout


class PrintPreview(QWidget):
    def __init__(self, painting: Steps) -> None:
        super().__init__()
        self.setAccessibleName(_("Preview"))
        self.setMinimumSize(370, 480)
        # The last finished page stays on show while the next is painted, a card at a time.
        self.image = QImage()
        self._shown: tuple[Printout, int] | None = None
        self.painting = painting

    def show_page(self, printout: Printout, number: int) -> None:
        self._shown = printout, number
        self.painting.take(self._paint(printout, number))

    def _paint(self, printout: Printout, number: int) -> Generator[None, None, None]:
        # At twice the size, then averaged down: text this small is otherwise ragged.
        room = self.size().toSizeF() * self.devicePixelRatioF() * 2
        size = printout.page.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio).toSize()
        image = QImage(size, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.scale(size.width() / printout.page.width(), size.height() / printout.page.height())
            yield from printout.paint_page(painter, number)
        self.image = image.scaled(size / 2, mode=Qt.TransformationMode.SmoothTransformation)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._shown:
            self.show_page(*self._shown)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.image.isNull():
            size = self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
            box = QRectF((self.width() - size.width()) // 2, 0, size.width(), size.height())
            with smooth_painter(self) as painter:
                painter.drawImage(box, self.image)
