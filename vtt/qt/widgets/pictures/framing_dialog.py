"""Choosing the part of a picture that goes on a card."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from vtt.display import Front
from vtt.packs.pictures import portraits
from vtt.packs.pictures.framing import MOST_ZOOM, Frame
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures, pixels, smooth_painter
from vtt.qt.art.cards import paint_face
from vtt.qt.art.playing_cards import BOX
from vtt.qt.widgets.basics import delayed, label, row, slider
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.pictures.framing_view import FramingView

_PREVIEW_SIDE, _SLIDER_STEPS, _REST_MILLISECONDS = 1600, 100, 150


class Framing(Struct, frozen=True):
    """All that a portrait is made from. Pixels with no file come from the clipboard."""

    source: Path | bytes | QImage
    frame: Frame | None = None
    engraved: bool = False


def _as_image(source: portraits.Source, longest: int) -> QImage:
    with portraits.opened(source) as found:
        picture = portraits.shrunk_upright(found, longest)
    rows = picture.tobytes()
    # Converting makes a copy, which outlives `rows`.
    return QImage(rows, *picture.size, 3 * picture.width, QImage.Format.Format_RGB888).convertToFormat(
        QImage.Format.Format_RGB32
    )


def _preview(source: Path | bytes | QImage) -> tuple[portraits.Source, QImage]:
    if isinstance(source, QImage):
        rgba = source.convertToFormat(QImage.Format.Format_RGBA8888)
        source = portraits.from_pixels(bytes(rgba.constBits()), (rgba.width(), rgba.height()))
    return source, _as_image(source, _PREVIEW_SIDE)


def _portrait(source: portraits.Source, frame: Frame, engraved: bool) -> tuple[bytes, QImage]:
    data = portraits.framed_portrait(source, frame, engraved=engraved)
    return data, _as_image(data, portraits.LONGEST)


class _Decoded(Pictures):
    """One picture that is already in memory."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()

    def paint(self, painter: QPainter, key: str, box: QRectF, *, face: bool = False) -> bool:
        if not self.image.isNull():
            size = pixels(painter, box.size())
            painter.drawImage(box, self.image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation))
        return not self.image.isNull()


class LiveFront(QWidget):
    """Painted afresh each time: the frames of a drag would only crowd the cache of cards."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._front, self._picture = Front(name), _Decoded()
        self.setAccessibleName(name)
        self.setFixedSize(280, 392)

    def show_image(self, image: QImage) -> None:
        self._picture.image = image
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.scale(self.width() / BOX.width(), self.height() / BOX.height())
            paint_face(painter, self._front, self._picture)


class FramingDialog(Dialog):
    # With the reason. The dialog has closed.
    failed = Signal(str)

    def __init__(
        self, parent: QWidget, name: str, start: Framing, chosen: Callable[[bytes, Framing], object]
    ) -> None:
        super().__init__(parent, _("Frame the picture"))
        self._chosen = chosen
        self._source: portraits.Source | None = None
        # For the present frame and tick only.
        self.portrait: bytes | None = None
        self._confirmed = False
        self._job = Job(self, self._fail)
        self._rest = delayed(self, _REST_MILLISECONDS, self._render)
        self.view, self.front = FramingView(), LiveFront(name)
        self.view.moved.connect(self._changed)
        self._zoom = slider(_("Zoom"), 0, _SLIDER_STEPS)
        self._zoom.valueChanged.connect(self._slide)
        self._engraved = QCheckBox(_("Engrave it, like the cards that come with Gettone"))
        self._engraved.setChecked(start.engraved)
        self._engraved.toggled.connect(self._changed)
        self.ask(
            (row((self.view, 1), self.front, spacing=16), 1),
            label(
                _("Drag the picture, or use the arrow keys. Zoom with the wheel, or with + and −."), "muted"
            ),
            row(label(_("Zoom")), (self._zoom, 1), self._engraved, spacing=16),
            verb=_("Use this picture"),
            confirm=self._use,
        )
        self.setMinimumSize(self.minimumSizeHint().expandedTo(self.sizeHint()))
        self.view.setFocus()
        self.finished.connect(self._stop)
        self._job.run(partial(_preview, start.source), partial(self._take_preview, start.frame))

    def _take_preview(self, frame: Frame | None, read: tuple[portraits.Source, QImage]) -> None:
        self._source, picture = read
        self.view.show_picture(picture, frame)
        self._changed()
        self._render()

    def _slide(self, step: int) -> None:
        self.view.zoom_to(MOST_ZOOM ** (step / _SLIDER_STEPS))

    def _changed(self) -> None:
        """The small copy shows at once, and the real portrait replaces it when the hand comes to rest."""
        if self._source is not None:
            self.portrait = None
            self._job.cancel()
            self.front.show_image(self.view.picture.copy(self.view.part().toAlignedRect()))
            with QSignalBlocker(self._zoom):
                self._zoom.setValue(round(math.log(self.view.frame.zoom, MOST_ZOOM) * _SLIDER_STEPS))
            self._rest.start()

    def _render(self) -> None:
        assert self._source is not None
        self._rest.stop()
        job = partial(_portrait, self._source, self.view.frame, self._engraved.isChecked())
        self._job.run(job, self._take_portrait)

    def _take_portrait(self, made: tuple[bytes, QImage]) -> None:
        self.portrait, image = made
        self.front.show_image(image)
        if self._confirmed:
            self._use()

    def _use(self) -> bool:
        """Closes the dialog by itself, as soon as the portrait is ready."""
        self._confirmed = True
        self.ok.setEnabled(False)
        self.setCursor(Qt.CursorShape.BusyCursor)
        if self.portrait is not None and self._source is not None:
            self.accept()
            self._chosen(self.portrait, Framing(self._source, self.view.frame, self._engraved.isChecked()))
        return False

    def _stop(self) -> None:
        self._rest.stop()
        self._job.cancel()

    def _fail(self, reason: str) -> None:
        self.reject()
        self.failed.emit(reason)
