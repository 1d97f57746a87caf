"""A print job as a PDF file."""

from collections.abc import Generator
from pathlib import Path

from PySide6.QtCore import QIODevice, QMarginsF, QSaveFile
from PySide6.QtGui import QPainter, QPdfWriter

from vtt.core.errors import UserError
from vtt.i18n import _
from vtt.qt.art.printing.layout import MM_PER_INCH, page_size
from vtt.qt.art.printing.pages import Printout

# Pictures are scaled to the device's pixels, so this is their resolution too.
DPI = 300


def _unwritable(path: Path, file: QSaveFile) -> UserError:
    return UserError(_("{file} cannot be created: {reason}.").format(file=path, reason=file.errorString()))


def writing_pdf(printout: Printout, path: Path) -> Generator[int, None, None]:
    """Yields the number of pages done, often. Closed early, or failing, it leaves `path` as it was."""
    file = QSaveFile(str(path))
    if not file.open(QIODevice.OpenModeFlag.WriteOnly):
        raise _unwritable(path, file)
    writer = QPdfWriter(file)
    writer.setTitle(path.stem)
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
                if file.error() != QSaveFile.FileError.NoError:
                    raise _unwritable(path, file)
    except BaseException:
        # Committing a cancelled file removes its draft now, not when it is collected.
        file.cancelWriting()
        file.commit()
        raise
    if not file.commit():
        raise _unwritable(path, file)
