"""Cut the two typefaces down to what a phone needs: they are a megabyte and a half, and must cross the Wi-Fi.

python packaging/phone_fonts.py
"""

from pathlib import Path

import fontpkg_cinzel
import fontpkg_eb_garamond
from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "phone"
_TITLE = Path(fontpkg_cinzel.ROOT, "files", "Cinzel[wght].ttf")
_BODY = Path(fontpkg_eb_garamond.ROOT, "files", "EBGaramond[wght].ttf")
# In the weights that the table uses.
CUTS = {"title": (_TITLE, 660), "body": (_BODY, 480), "bold": (_BODY, 660)}
# Latin letters and punctuation. The phone's own fonts have the rest.
LETTERS = [*range(0x20, 0x180), *range(0x2010, 0x2027), 0x20AC, 0x2192, 0x2212]


def main() -> None:
    for name, (source, weight) in CUTS.items():
        font = TTFont(source, recalcTimestamp=False)
        # Every name stays, for the copyright and the licence among them.
        cutter = subset.Subsetter(
            subset.Options(layout_features=["kern", "lnum"], name_IDs=["*"], hinting=False)
        )
        cutter.populate(unicodes=LETTERS)
        cutter.subset(font)
        font = instantiateVariableFont(font, {"wght": weight})
        font.flavor = "woff"
        font.save(FOLDER / f"{name}.woff")


if __name__ == "__main__":
    main()
