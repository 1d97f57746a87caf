"""A map's picture, which keeps its resolution."""

import io
import re
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from PIL import Image, ImageOps

from vtt.display import Point
from vtt.features.maps.card import LONGEST, USUAL_SIZE
from vtt.packs.pictures import portraits

MOST_MEGAPIXELS = 150
_FACE = 1200
# A larger file is compressed again, since it is copied into the campaign and its backups.
_LARGE_FILE = 12_000_000
# Of a picture whose scale is not known.
_PIXELS_IN_A_SQUARE = 100


# Given a WebP and a longest side, a small copy of it, or else a `ValueError`. Pillow takes 16 bytes a pixel
# to decode one, so a window brings its own.
Shrink = Callable[[bytes, int], bytes]


class MapImage(Struct, frozen=True):
    data: bytes
    pixels: tuple[int, int]
    # A small copy. A very large WebP has none, unless a `Shrink` makes it.
    face: bytes


def _upright_size(picture: Image.Image) -> tuple[int, int]:
    # A PNG would be decoded in search of the tag.
    sideways = "exif" in picture.info and portraits.orientation_of(picture) > 4
    return (picture.height, picture.width) if sideways else picture.size


def pixels_of(path: Path) -> tuple[int, int]:
    """From its header alone."""
    with portraits.opened(path, megapixels=MOST_MEGAPIXELS) as found:
        return _upright_size(found)


def _is_too_costly(picture: Image.Image) -> bool:
    return picture.format == "WEBP" and picture.width * picture.height > portraits.MOST_AS_VIDEO * 1_000_000


def _is_ready(picture: Image.Image) -> bool:
    return (
        portraits.is_usual(picture)
        and b"sRGB" in (picture.info.get("icc_profile") or b"sRGB")
        and ("exif" not in picture.info or portraits.orientation_of(picture) == 1)
    )


def _as_jpeg(picture: Image.Image) -> bytes:
    ImageOps.exif_transpose(picture, in_place=True)
    picture = portraits.in_screen_colours(portraits.plain(picture), picture.info.get("icc_profile"))
    if picture.has_transparency_data:
        ground = Image.new("RGB", picture.size)
        ground.paste(picture, mask=picture)
        picture = ground
    picture = picture if picture.mode in ("RGB", "L") else picture.convert("RGB")
    # Without subsampling, no colour strays from under the fog into the next block.
    picture.save(stored := io.BytesIO(), "JPEG", quality=90, subsampling=0)
    return stored.getvalue()


def read_image(data: bytes, name: str, shrink: Shrink | None = None) -> MapImage:
    """Raises `UserError` for one that is too large or damaged. It is kept byte for byte if it can be."""
    with portraits.opened(data, megapixels=MOST_MEGAPIXELS, name=name) as found:
        if shrink and found.format == "WEBP":
            return MapImage(data, found.size, shrink(data, _FACE))
        if _is_too_costly(found):
            return MapImage(data, found.size, b"")
        if not _is_ready(found):
            data = _as_jpeg(found)
        elif len(data) > _LARGE_FILE and found.format == "PNG":
            data = min(data, _as_jpeg(found), key=len)
    with portraits.opened(data, megapixels=MOST_MEGAPIXELS, name=name) as found:
        return MapImage(data, found.size, portraits.encoded(portraits.shrunk_upright(found, _FACE)))


def fits(size: Point, pixels: tuple[int, int]) -> bool:
    """Whether the picture covers a map of that size without being squashed."""
    return abs(size[0] * pixels[1] - size[1] * pixels[0]) <= 0.02 * size[0] * pixels[1]


def likely_size(pixels: tuple[int, int], name: str) -> Point:
    """Makers of maps often put the squares in the name, as in "Crypt 30x20"."""
    for columns, rows in re.findall(r"(?<!\d)([1-9]\d{0,2})\s*[x×X]\s*([1-9]\d{0,2})(?!\d)", name):
        if fits(size := (float(columns), float(rows)), pixels) and pixels[0] / size[0] >= 20:
            return size
    unit = min(LONGEST, max(USUAL_SIZE[0], round(max(pixels) / _PIXELS_IN_A_SQUARE))) / max(pixels)
    return max(0.01, round(pixels[0] * unit, 4)), max(0.01, round(pixels[1] * unit, 4))
