"""Choosing a picture for a card. It is decoded off the interface thread."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from vtt.content.pictures import PictureShelf
from vtt.core.errors import UserError
from vtt.i18n import _
from vtt.qt.master.widgets.basics import menu_button, row
from vtt.qt.master.widgets.notice import explain


class PortraitField(QWidget):
    edited = Signal()
    _decoded = Signal(object, int)

    def __init__(self, shelf: PictureShelf) -> None:
        super().__init__()
        self._shelf = shelf
        self._key = ""
        self._request = 0
        self.button = menu_button(_("Portrait"), self._fill_menu)
        self.setLayout(row(self.button))
        self._decoded.connect(self._take, Qt.ConnectionType.QueuedConnection)

    def value(self) -> str:
        return self._key

    def set_value(self, key: str) -> None:
        self._key = key

    def forget_request(self) -> None:
        """For when the field moves on to another card while a picture is still being read."""
        self._request += 1

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction(_("From a picture…"), lambda: self._choose(engraved=False))
        menu.addAction(_("From a picture, engraved…"), lambda: self._choose(engraved=True))
        menu.addAction(_("No picture"), lambda: self._change_to("")).setEnabled(bool(self._key))

    def _choose(self, *, engraved: bool) -> None:
        patterns = "*.jpg *.jpeg *.png *.webp *.avif *.gif *.bmp *.tif *.tiff"
        dialog = QFileDialog(self, _("Portrait"), str(Path.home()), f"{_('Pictures')} ({patterns})")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.read(Path(name), engraved=engraved))
        dialog.open()

    def read(self, path: Path, *, engraved: bool = False) -> None:
        # Pillow is not needed until now, so it stays off the start-up path.
        from vtt.content.portraits import import_portrait

        self.forget_request()
        request, worker = self._request, ThreadPoolExecutor(1)

        def hand_over(done: Future[bytes]) -> None:
            # The campaign may have been closed meanwhile, and this widget with it.
            with suppress(RuntimeError):
                self._decoded.emit(done, request)

        worker.submit(import_portrait, path, engraved=engraved).add_done_callback(hand_over)
        worker.shutdown(wait=False)

    def _take(self, done: Future[bytes], request: int) -> None:
        if request == self._request:
            try:
                self._change_to(self._shelf.add(done.result()))
            except UserError as error:
                explain(self.button, str(error))

    def _change_to(self, key: str) -> None:
        self._key = key
        self.edited.emit()
