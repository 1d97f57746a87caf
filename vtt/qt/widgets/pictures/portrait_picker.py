"""Choosing a picture for a card: by dialog, drop or paste."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QObject, QTimer, Signal
from PySide6.QtGui import QDropEvent, QImage, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QPlainTextEdit, QWidget

from vtt.packs.picture_folders import looks_like_a_picture
from vtt.packs.pictures.store import PictureShelf
from vtt.platform.i18n import _
from vtt.qt.widgets.basics import menu_button, row
from vtt.qt.widgets.choosers import accept_copy, dropped_files
from vtt.qt.widgets.fields import Holding
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.pictures.picture_chooser import ask_for_picture

if TYPE_CHECKING:
    from vtt.qt.widgets.pictures.framing_dialog import Framing

# Taken as they are, since Qt would decode them on the interface thread, and ignore a photo's orientation.
_ENCODED = ("image/png", "image/jpeg", "image/webp", "image/avif", "image/tiff", "image/gif", "image/bmp")
_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)

# What the latest portraits were cut from, so that framing one again can bring back what was cut off.
# By their contents, because a picture's key changes when its card is saved.
_origins: dict[bytes, "Framing"] = {}
_ORIGINS_KEPT = 8


def _holds_a_picture(data: QMimeData | None) -> bool:
    """Folders, tables and several files are left to the page around the field."""
    if data is None:
        return False
    if files := dropped_files(data):
        return len(files) == 1 and looks_like_a_picture(files[0])
    return data.hasImage() or any(map(data.hasFormat, _ENCODED))


def _picture_in(data: QMimeData) -> Path | bytes | QImage:
    # A file comes first: the image that a file manager copies with it is only its icon.
    if files := dropped_files(data):
        return files[0]
    for kind in _ENCODED:
        if data.hasFormat(kind) and (encoded := bytes(data.data(kind).data())):
            return encoded
    image = data.imageData()
    return image if isinstance(image, QImage) and not image.isNull() else b""


class PortraitField(Holding, QWidget):
    _withdrawn = Signal()

    def __init__(
        self,
        shelf: PictureShelf,
        read: Callable[[str], bytes | None] | None = None,
        *,
        of_a_face: bool = True,
    ) -> None:
        """`read` is for pictures that are not on the shelf, such as those that a campaign keeps."""
        super().__init__()
        self._value, self._shelf, self._read = "", shelf, read or shelf.read
        self._request = 0
        self._title = _("Portrait") if of_a_face else _("Picture")
        self.button = menu_button(self._title, self._fill_menu)
        self.button.setToolTip(_("You can also drop a picture here, or paste one."))
        self.setLayout(row(self.button))
        self.accept_drops_on(self)

    def forget_request(self) -> None:
        """For when the field moves on to another card while a picture is still being framed."""
        self._request += 1
        self._withdrawn.emit()

    def accept_drops_on(self, widget: QWidget) -> None:
        """It takes Ctrl+V too, unless there is text for a text field."""
        widget.setAcceptDrops(True)
        for part in (widget, *widget.findChildren(QLineEdit), *widget.findChildren(QPlainTextEdit)):
            part.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _DRAGS and isinstance(event, QDropEvent):
            if not (self.isEnabled() and self.isVisible() and _holds_a_picture(event.mimeData())):
                return False
            accept_copy(event)
            if event.type() == QEvent.Type.Drop:
                self._frame_soon(_picture_in(event.mimeData()))
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            pastes = event.matches(QKeySequence.StandardKey.Paste)
            if pastes and isinstance(watched, QLineEdit | QPlainTextEdit):
                copied = QApplication.clipboard().mimeData()
                pastes = bool(copied and (dropped_files(copied) or not copied.hasText()))
            return pastes and self.isEnabled() and self.isVisible() and self._paste()
        return False

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction(_("From a picture…"), lambda: ask_for_picture(self, self._title, self._frame_soon))
        copied = _holds_a_picture(QApplication.clipboard().mimeData())
        menu.addAction(_("Paste a picture"), self._paste).setEnabled(copied)
        present = self._read(self._value) if self._value else None
        menu.addAction(_("Frame again…"), lambda: self._frame_soon(present or b"")).setEnabled(bool(present))
        menu.addAction(_("No picture"), lambda: self.change("")).setEnabled(bool(self._value))

    def _paste(self) -> bool:
        data = QApplication.clipboard().mimeData()
        if copied := _holds_a_picture(data):
            self._frame_soon(_picture_in(data))
        return copied

    def _frame_soon(self, source: Path | bytes | QImage) -> None:
        """Once the drag, the menu or the file dialog that it came from is over."""
        request = self._request
        QTimer.singleShot(0, self, lambda: self._frame(source) if request == self._request else None)

    def _frame(self, source: Path | bytes | QImage) -> None:
        # Pillow is not needed until now, so it stays off the start-up path.
        from vtt.qt.widgets.pictures.framing_dialog import Framing, FramingDialog

        origin = _origins.get(hashlib.sha256(source).digest()) if isinstance(source, bytes) else None
        if origin is None or (isinstance(origin.source, Path) and not origin.source.exists()):
            origin = Framing(source)
        dialog = FramingDialog(self, self._card_name(), origin, self._take)
        dialog.failed.connect(self._explain)
        self._withdrawn.connect(dialog.reject)
        self.destroyed.connect(dialog.reject)

    def _card_name(self) -> str:
        """As it stands in the nearest Name field, saved or not."""
        around = self.parentWidget()
        while around:
            for field in around.findChildren(QLineEdit):
                if field.accessibleName() == _("Name") and field.isVisible():
                    return field.text()
            around = None if around.isWindow() else around.parentWidget()
        return ""

    def _explain(self, reason: str) -> None:
        explain(self.button, reason)

    def _take(self, portrait: bytes, origin: "Framing") -> None:
        _origins[hashlib.sha256(portrait).digest()] = origin
        if len(_origins) > _ORIGINS_KEPT:
            del _origins[next(iter(_origins))]
        self.change(self._shelf.add(portrait))
