"""Turn the SVG drawings in assets/drawings/PACK into the pictures in cards/PACK/pictures.

python packaging/engrave.py [NAME...] [--sheet FILE.png]

Drawings named scene-* are backdrops for the TV: full HD and never engraved. Those named map-* keep
the size that they state.
"""

import argparse
import os
from pathlib import Path

from PIL import Image, ImageOps
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from vtt.packs.pictures.engraving import SIZE, engrave

ROOT = Path(__file__).resolve().parent.parent
# The others keep their colours.
ENGRAVED_PACKS = {"orrori-a-vapore"}
SCENE_PREFIX = "scene-"
SCENE_SIZE = (1920, 1080)
MAP_PREFIX = "map-"


def rasterise(drawing: Path, size: tuple[int, int] | None = SIZE) -> Image.Image:
    """With no `size`, at the drawing's own."""
    renderer = QSvgRenderer(str(drawing))
    if not renderer.isValid():
        raise SystemExit(f"{drawing} is not a valid SVG file")
    size = size or (renderer.defaultSize().width(), renderer.defaultSize().height())
    canvas = QImage(*size, QImage.Format.Format_RGBX8888)
    canvas.fill("white")
    with QPainter(canvas) as painter:
        renderer.render(painter)
    return Image.frombytes("RGBX", size, bytes(canvas.constBits())).convert("RGB")


def develop(drawing: Path) -> tuple[Image.Image, int]:
    """The finished picture and the WebP quality to save it at."""
    if drawing.stem.startswith(SCENE_PREFIX):
        # Fog and sky break into bands at the cards' quality.
        return rasterise(drawing, SCENE_SIZE), 90
    if drawing.stem.startswith(MAP_PREFIX):
        return rasterise(drawing, None), 72
    if drawing.parent.name in ENGRAVED_PACKS:
        return engrave(rasterise(drawing), keep_accents=True), 72
    return rasterise(drawing), 80


def contact_sheet(pictures: list[Image.Image]) -> Image.Image:
    """Each picture at TV size, with a copy 120 pixels wide in its corner."""
    columns = min(4, len(pictures))
    sheet = Image.new("RGB", (columns * 410, -(-len(pictures) // columns) * 660), "#1b1612")
    for index, picture in enumerate(pictures):
        x, y = index % columns * 410 + 5, index // columns * 660 + 5
        sheet.paste(ImageOps.contain(picture, (400, 500), Image.Resampling.LANCZOS), (x, y))
        sheet.paste(ImageOps.contain(picture, (120, 150), Image.Resampling.LANCZOS), (x, y + 503))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="drawings to engrave, without .svg; all by default")
    parser.add_argument("--sheet", type=Path, help="also write a contact sheet")
    arguments = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QGuiApplication()
    pictures = []
    for drawing in sorted(ROOT.glob("assets/drawings/*/*.svg")):
        if not arguments.names or drawing.stem in arguments.names:
            picture, quality = develop(drawing)
            folder = ROOT / "cards" / drawing.parent.name / "pictures"
            picture.save(folder / f"{drawing.stem}.webp", quality=quality)
            pictures.append(picture)
    if not pictures:
        raise SystemExit("No drawing has that name")
    if arguments.sheet:
        contact_sheet(pictures).save(arguments.sheet)


if __name__ == "__main__":
    main()
