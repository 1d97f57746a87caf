"""Choosing one page of a PDF from its thumbnails."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QWidget

from vtt.packs.pictures.pdf_pages import page_picture
from vtt.platform.i18n import _
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import faded, theme
from vtt.qt.widgets.basics import label
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.keyed_list import Item, KeyedList, untinted

_SIDE = 210


class PagePicker(Dialog):
    holds_writing = False

    def __init__(self, parent: QWidget, path: Path, count: int, chosen: Callable[[int], object]) -> None:
        super().__init__(parent, _("Which page?"))
        self._path, self._waiting = path, set(range(count))
        pages = self.pages = KeyedList(_("Pages"))
        pages.as_grid(QSize(_SIDE, _SIDE), QSize(_SIDE + 10, _SIDE + 2 * text_size()))
        pages.setUniformItemSizes(True)
        blank = QPixmap(_SIDE * 5 // 7, _SIDE)
        blank.fill(faded(theme().paper, 0.15))
        pages.show_items([Item(str(n), str(n + 1), value=n, icon=QIcon(blank)) for n in range(count)])
        pages.doubleClicked.connect(self.accept)
        self.accepted.connect(lambda: chosen(pages.current))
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
            return abs(self.pages.visualRect(self.pages.items.index(index, 0)).bottom() - _SIDE)

        if self._waiting:
            self._waiting.remove(index := min(sorted(self._waiting), key=distance))
            self._job.run(partial(page_picture, self._path, index, _SIDE), partial(self._show, index))

    def _show(self, index: int, picture: bytes) -> None:
        pixmap = QPixmap()
        pixmap.loadFromData(picture)
        items = list(self.pages.items.rows)
        items[index] = replace(items[index], icon=untinted(pixmap))
        self.pages.show_items(items)
        self._draw_next()
