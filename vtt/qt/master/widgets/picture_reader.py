"""Reading a user's picture off the interface thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from vtt.content.pictures import PictureShelf
from vtt.core.errors import UserError
from vtt.i18n import _
from vtt.qt.master.widgets.notice import explain


def ask_for_picture(parent: QWidget, title: str, chosen: Callable[[Path], None]) -> None:
    patterns = "*.jpg *.jpeg *.png *.webp *.avif *.gif *.bmp *.tif *.tiff"
    dialog = QFileDialog(parent.window(), title, str(Path.home()), f"{_('Pictures')} ({patterns})")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.open()


class PictureReader(QObject):
    # With the picture's key on the shelf.
    ready = Signal(str)
    _decoded = Signal(object, int)

    def __init__(self, owner: QWidget, shelf: PictureShelf) -> None:
        """A picture that cannot be read is explained next to `owner`."""
        super().__init__(owner)
        self._owner, self._shelf = owner, shelf
        self._request = 0
        self._decoded.connect(self._take, Qt.ConnectionType.QueuedConnection)

    def forget_request(self) -> None:
        self._request += 1

    def read(self, path: Path, **options: Any) -> None:
        # Pillow is not needed until now, so it stays off the start-up path.
        from vtt.content.portraits import import_portrait

        self.forget_request()
        request, worker = self._request, ThreadPoolExecutor(1)

        def hand_over(done: Future[bytes]) -> None:
            # The campaign may have been closed meanwhile, and this object with it.
            with suppress(RuntimeError):
                self._decoded.emit(done, request)

        worker.submit(import_portrait, path, **options).add_done_callback(hand_over)
        worker.shutdown(wait=False)

    def _take(self, done: Future[bytes], request: int) -> None:
        if request == self._request:
            try:
                self.ready.emit(self._shelf.add(done.result()))
            except UserError as error:
                explain(self._owner, str(error))
