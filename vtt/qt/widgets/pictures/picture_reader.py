"""Reading a user's picture off the interface thread."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from vtt.packs.picture_folders import SUFFIXES
from vtt.packs.pictures.store import PictureShelf
from vtt.platform.i18n import _
from vtt.qt.widgets.choosers import ask_for_file
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.notice import explain


def ask_for_picture(parent: QWidget, title: str, chosen: Callable[[Path], None]) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    ask_for_file(parent, title, f"{_('Pictures')} ({patterns})", chosen)


class PictureReader(QObject):
    # With the picture's key on the shelf.
    ready = Signal(str)

    def __init__(self, owner: QWidget, shelf: PictureShelf) -> None:
        """A picture that cannot be read is explained next to `owner`."""
        super().__init__(owner)
        self._shelf = shelf
        self._job = Job(self, partial(explain, owner))

    def forget_request(self) -> None:
        self._job.cancel()

    def read(self, path: Path, **options: Any) -> None:
        # Pillow is not needed until now, so it stays off the start-up path.
        from vtt.packs.pictures.portraits import import_portrait

        self._job.run(
            partial(import_portrait, path, **options), lambda data: self.ready.emit(self._shelf.add(data))
        )
