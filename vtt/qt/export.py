"""Cards as picture files and PDFs, with no window and no display."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize

from vtt.display import Back, Front
from vtt.games import GAMES
from vtt.packs.outputs import save_as
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import face_pixmap
from vtt.qt.art.theme import use_theme
from vtt.qt.print.pages import Printout
from vtt.qt.print.pdf import start_without_windows, writing_pdf

# 63 by 88 mm at 300 dpi, rounded to the cards' 5:7.
PICTURE_SIZE = QSize(750, 1050)


def save_pdf(printout: Printout, path: Path) -> None:
    start_without_windows()
    for _pages in writing_pdf(printout, path):
        pass


def save_card_picture(
    face: Front | Back, system: str, read: Callable[[str], bytes | None], path: Path
) -> None:
    start_without_windows()
    use_theme(GAMES[system].theme)
    encoded = QBuffer()
    face_pixmap(face, Pictures(read), PICTURE_SIZE).save(encoded, "PNG")
    save_as(path, bytes(encoded.data().data()))
