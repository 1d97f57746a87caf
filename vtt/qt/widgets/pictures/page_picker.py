"""Choosing one page of a PDF from its thumbnails."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QWidget

from vtt.packs.pictures.pdf_pages import page_picture
from vtt.platform.i18n import _
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import faded, theme
from vtt.qt.widgets.basics import label
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.jobs import Job

_SIDE = 210


class PagePicker(Dialog):
    holds_writing = False

    def __init__(self, parent: QWidget, path: Path, count: int, chosen: Callable[[int], object]) -> None:
        super().__init__(parent, _("Which page?"))
        self._path, self._waiting = path, set(range(count))
        pages = self.pages = QListWidget()
        pages.setAccessibleName(_("Pages"))
        pages.setViewMode(QListView.ViewMode.IconMode)
        pages.setMovement(QListView.Movement.Static)
        pages.setResizeMode(QListView.ResizeMode.Adjust)
        pages.setIconSize(QSize(_SIDE, _SIDE))
        blank = QPixmap(_SIDE * 5 // 7, _SIDE)
        blank.fill(faded(theme().paper, 0.15))
        for number in range(1, count + 1):
            item = QListWidgetItem(QIcon(blank), str(number), pages)
            item.setSizeHint(QSize(_SIDE + 10, _SIDE + 2 * text_size()))
        pages.setCurrentRow(0)
        pages.doubleClicked.connect(self.accept)
        self.accepted.connect(lambda: chosen(pages.currentRow()))
        # A damaged page keeps its blank, and says why if it is chosen.
        self._job = Job(self, lambda _reason: self._draw_next())
        self.finished.connect(self._job.cancel)
        self.resize(960, 640)
        self.ask(
            label(path.name, "muted", wrap=True), (pages, 1), verb=_("Use this page"), confirm=lambda: True
        )
        self._draw_next()

    def _draw_next(self) -> None:
        """The pages on show come first."""

        def distance(index: int) -> int:
            return abs(self.pages.visualItemRect(self.pages.item(index)).bottom() - _SIDE)

        if self._waiting:
            self._waiting.remove(index := min(sorted(self._waiting), key=distance))
            self._job.run(partial(page_picture, self._path, index, _SIDE), partial(self._show, index))

    def _show(self, index: int, picture: bytes) -> None:
        pixmap = QPixmap()
        pixmap.loadFromData(picture)
        icon = QIcon(pixmap)
        icon.addPixmap(pixmap, QIcon.Mode.Selected)
        self.pages.item(index).setIcon(icon)
        self._draw_next()
