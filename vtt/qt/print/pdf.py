"""A print job as a PDF file."""

import errno
import mmap
import re
import sys
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QFile, QIODevice, QMarginsF
from PySide6.QtGui import QGuiApplication, QPainter, QPdfWriter

from vtt.packs.outputs import saving_as
from vtt.platform.i18n import _
from vtt.qt.print.layout import MM_PER_INCH, Options, page_size

# Pictures are scaled to the device's pixels, so this is their resolution too.
DPI = 300

# In a font's table of letters: one glyph or a list of them, then what they stand for.
_MEANINGS = re.compile(rb"^(?:<(\w{4})> <\1> (<0009>)|<\w{4}> <\w{4}> (\[[<>\w ]*\]))", re.MULTILINE)


class Paged(Protocol):
    options: Options

    @property
    def page_count(self) -> int:
        """Once it has been proofread."""

    def proofread(self) -> Iterator[None]: ...

    def paint_page(self, painter: QPainter, number: int) -> Iterator[None]: ...


def start_without_windows() -> None:
    if QGuiApplication.instance() is None:
        # Windows always has a desktop, and there the offscreen platform finds none of the system's fonts.
        QGuiApplication(["vtt", "-platform", "windows" if sys.platform == "win32" else "offscreen"])


def writing_pdf(printout: Paged, path: Path) -> Generator[int, None, None]:
    """Yields the number of pages done, often. Closed early, or failing, it leaves `path` as it was."""
    # Not QSaveFile, which misses a write that a full disk cuts short.
    with saving_as(path) as draft:
        draft.touch()
        for _step in printout.proofread():
            yield 0
        fonts = yield from _paint(printout, draft, path.stem)
        _finish(draft, fonts)


def _paint(printout: Paged, draft: Path, title: str) -> Generator[int, None, int]:
    """Returns where the pages end. Qt writes the fonts after them."""
    file = QFile(str(draft))
    if not file.open(QIODevice.OpenModeFlag.WriteOnly):
        raise OSError(errno.EIO, file.errorString())
    writer = QPdfWriter(file)
    writer.setTitle(title)
    writer.setCreator("Gettone")
    writer.setResolution(DPI)
    writer.setPageSize(page_size(printout.options.paper))
    writer.setPageMargins(QMarginsF())
    try:
        with QPainter(writer) as painter:
            painter.scale(DPI / MM_PER_INCH, DPI / MM_PER_INCH)
            for number in range(printout.page_count):
                if number:
                    writer.newPage()
                for _step in printout.paint_page(painter, number):
                    yield number
            return file.pos()
    finally:
        file.close()


def _finish(draft: Path, fonts: int) -> None:
    with draft.open("r+b") as file:
        # After a failed write Qt silently writes no more, so the end is missing.
        file.seek(max(0, draft.stat().st_size - 16))
        if b"%%EOF" not in file.read():
            raise OSError(errno.ENOSPC, _("there is no room for all of it"))
        with mmap.mmap(file.fileno(), 0) as contents:
            _mend_spaces(contents, fonts)
            contents.flush()


def _mend_spaces(contents: mmap.mmap, fonts: int) -> None:
    """Qt names a space after the tab that shares its glyph, so copied text would be full of tabs."""
    # Searching the pages too would bring all their pictures into memory.
    end = fonts
    while (
        0 <= (start := contents.find(b" beginbfrange\n", end)) < (end := contents.find(b"endbfrange", start))
    ):
        for entry in _MEANINGS.finditer(contents[start:end]):
            first, last = entry.span(2 if entry[2] else 3)
            contents[start + first : start + last] = (entry[2] or entry[3]).replace(b"<0009>", b"<0020>")
