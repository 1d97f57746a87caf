"""Cards as picture files and PDFs, with no window and no display."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QGuiApplication

from vtt.display import Back, Front
from vtt.games import GAMES
from vtt.packs.outputs import save_as
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import face_pixmap
from vtt.qt.art.theme import use_theme
from vtt.qt.print.pages import Printout
from vtt.qt.print.pdf import writing_pdf

# 63 by 88 mm at 300 dpi, rounded to the cards' 5:7.
PICTURE_SIZE = QSize(750, 1050)


def _start_qt() -> None:
    if QGuiApplication.instance() is None:
        # Windows always has a desktop, and there the offscreen platform finds none of the system's fonts.
        QGuiApplication(["vtt", "-platform", "windows" if sys.platform == "win32" else "offscreen"])


def save_pdf(printout: Printout, path: Path) -> None:
    _start_qt()
    for _pages in writing_pdf(printout, path):
        pass


def save_card_picture(
    face: Front | Back, system: str, read: Callable[[str], bytes | None], path: Path
) -> None:
    _start_qt()
    use_theme(GAMES[system].theme)
    encoded = QBuffer()
    face_pixmap(face, Pictures(read), PICTURE_SIZE).save(encoded, "PNG")
    save_as(path, bytes(encoded.data().data()))
