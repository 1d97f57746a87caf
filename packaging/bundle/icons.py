"""The one drawing in assets/icon.svg, in the formats that each desktop wants."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from vtt.platform.resources import ASSETS

DRAWING = ASSETS / "icon.svg"
_WINDOWS_SIDES = (16, 24, 32, 48, 64, 128, 256)


def _picture(side: int) -> Image.Image:
    canvas = QImage(side, side, QImage.Format.Format_RGBA8888)
    canvas.fill(0)
    with QPainter(canvas) as painter:
        QSvgRenderer(str(DRAWING)).render(painter)
    return Image.frombytes("RGBA", (side, side), bytes(canvas.constBits()))


def write_icons(folder: Path) -> None:
    """gettone.png for Linux, gettone.ico for Windows and gettone.icns for macOS."""
    _picture(256).save(folder / "gettone.png")
    _picture(1024).save(folder / "gettone.ico", sizes=[(side, side) for side in _WINDOWS_SIDES])
    _picture(1024).save(folder / "gettone.icns")
