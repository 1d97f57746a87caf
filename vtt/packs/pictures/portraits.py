"""A user's photo or drawing, made upright and small enough to keep in a campaign."""

import io
import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from vtt.engine.errors import UserError
from vtt.packs.card_files import unopened
from vtt.packs.pictures.engraving import SIZE, engrave
from vtt.packs.pictures.framing import Frame
from vtt.packs.pictures.store import FOREIGN_SUFFIXES
from vtt.platform.i18n import _

# What fits in about 500 MB: at a byte a pixel or decoded small, in colour, and through a video codec.
MOST_MEGAPIXELS, MOST_IN_COLOUR, MOST_AS_VIDEO = 200, 55, 25
LONGEST_SIDE = 65_535
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
LONGEST, LONGEST_SCENE = max(SIZE), 2560

# A file, or the contents of one.
Source = Path | bytes

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)

# Pillow only warns at this figure, so `opened` checks it too, before anything is decoded.
Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS * 1_000_000
# For good, since `catch_warnings` is not safe in the threads that read pictures.
warnings.filterwarnings("ignore", module=r"PIL\.")


class TooLarge(UserError):
    pass


def _most_megapixels(picture: Image.Image) -> int:
    if picture.format in ("WEBP", "AVIF"):
        return MOST_AS_VIDEO
    if picture.format in ("JPEG", "MPO"):
        return MOST_IN_COLOUR if picture.info.get("progressive") else MOST_MEGAPIXELS
    return MOST_MEGAPIXELS if picture.format == "PNG" and picture.mode in ("1", "L", "P") else MOST_IN_COLOUR


@contextmanager
def opened(source: Source, *, megapixels: int = 0, name: str = "") -> Iterator[Image.Image]:
    """Whatever goes wrong with the picture inside the block becomes a `UserError` that names it."""
    name = name or (source.name if isinstance(source, Path) else _("The picture"))
    most = megapixels or MOST_MEGAPIXELS
    try:
        with Image.open(source if isinstance(source, Path) else io.BytesIO(source), formats=FORMATS) as found:
            most = megapixels or _most_megapixels(found)
            if found.width * found.height > most * 1_000_000:
                raise Image.DecompressionBombError
            if max(found.size) > LONGEST_SIDE:
                limit = _("{file} is longer than {limit} pixels.")
                raise TooLarge(limit.format(file=name, limit=LONGEST_SIDE))
            yield found
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        limit = _("{file} is larger than {limit} megapixels.")
        raise TooLarge(limit.format(file=name, limit=most)) from None
    except _DAMAGE as error:
        reason = getattr(error, "strerror", None) or _("it is not a picture, or it is damaged")
        if isinstance(error, UnidentifiedImageError) and name.lower().endswith(FOREIGN_SUFFIXES):
            reason = _("this format cannot be read; save it as JPEG or PNG first")
        raise unopened(name, reason) from None


def require_whole(path: Path, *, megapixels: int = 0) -> None:
    with opened(path, megapixels=megapixels) as found:
        # A JPEG has no checksum, but is quick to decode small.
        if found.draft(None, (1, 1)):
            found.load()
        else:
            found.verify()


def longest_for(kind: str) -> int:
    """A scene fills a screen, and a handout is read closely."""
    return LONGEST_SCENE if kind in ("scene", "handout", "map") else LONGEST


def import_portrait(source: Source, *, engraved: bool = False, longest: int = LONGEST) -> bytes:
    with opened(source) as found:
        picture = shrunk_upright(found, longest)
    return encoded(engrave(picture) if engraved else picture)


def framed_portrait(source: Source, frame: Frame, *, engraved: bool = False) -> bytes:
    with opened(source) as found:
        picture = shrunk_upright(found, LONGEST, frame)
    # Rounding may leave a column over.
    picture = picture.crop((0, 0, min(picture.width, SIZE[0]), picture.height))
    return encoded(engrave(picture) if engraved else picture)


def from_pixels(rgba: bytes, size: tuple[int, int]) -> bytes:
    """A file's contents, without loss, for a picture that came with none."""
    Image.frombytes("RGBA", size, rgba).save(stored := io.BytesIO(), "PNG", compress_level=1)
    return stored.getvalue()


def encoded(picture: Image.Image) -> bytes:
    stored = io.BytesIO()
    picture.save(stored, "WEBP", quality=85)
    return stored.getvalue()


def is_usual(picture: Image.Image) -> bool:
    return picture.format in ("JPEG", "PNG", "WEBP") and picture.mode in ("RGB", "RGBA", "L", "LA", "P", "1")


def is_ready_to_show(path: Path) -> bool:
    """Whether Qt would show the file quickly and as it is meant, so that it can be kept byte for byte."""
    with opened(path) as found:
        if not is_usual(found) or max(found.size) > LONGEST_SCENE or found.info.get("icc_profile"):
            return False
        found.load()
        return orientation_of(found) == 1


def orientation_of(picture: Image.Image) -> int:
    turn = picture.getexif().get(ExifTags.Base.Orientation)
    return turn if isinstance(turn, int) and 1 <= turn <= 8 else 1


def in_screen_colours(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Print and wide-gamut pictures mean their colours through a profile. A broken one is ignored."""
    if not profile or picture.mode not in ("RGB", "RGBA", "CMYK"):
        return picture
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    try:
        screen = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(picture, io.BytesIO(profile), screen, outputMode=mode) or picture
    except ImageCms.PyCMSError:
        return picture


def shrunk_upright(picture: Image.Image, longest: int, frame: Frame | None = None) -> Image.Image:
    """With a `frame`, only that part, cut out before anything is thrown away."""
    profile, sideways = (
        picture.info.get("icc_profile"),
        picture.format != "TIFF" and orientation_of(picture) > 4,
    )
    upright = picture.size[::-1] if sideways else picture.size
    # A JPEG can be decoded at a fraction of its size, much faster.
    needed = longest / (frame.box(*upright)[3] if frame else max(upright))
    if picture.width * picture.height > MOST_IN_COLOUR * 1_000_000:
        needed = min(needed, 0.49)
    picture.draft(None, (math.ceil(picture.width * needed), math.ceil(picture.height * needed)))
    # Pillow turns a TIFF by itself as it loads, and then drops the tag.
    picture.load()
    turn = orientation_of(picture)
    # Cutting and shrinking before turning keeps a 50-megapixel photo from being held twice.
    picture = _reduced(
        picture, _as_stored(frame, picture.size, turn) if frame else (0, 0, *picture.size), longest
    )
    picture.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    picture = picture.transpose(_TURNS[turn]) if turn in _TURNS else picture
    layers = in_screen_colours(picture, profile).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", layers.size, "#e9dab4"), layers).convert("RGB")


def plain(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # A plain conversion clips 16-bit grey to white.
        return picture.convert("I").point(lambda level: level / 257).convert("L")
    return (
        picture.convert("RGBA") if picture.mode in ("1", "P") or "transparency" in picture.info else picture
    )


def _reduced(picture: Image.Image, box: tuple[int, int, int, int], longest: int) -> Image.Image:
    """That part, at under twice `longest`. It goes strip by strip, so that no copy is of the full size."""
    left, top, right, bottom = box
    factor = max(1, max(right - left, bottom - top) // longest)
    size = math.ceil((right - left) / factor), math.ceil((bottom - top) / factor)
    small, step = Image.new(plain(picture.crop((0, 0, 1, 1))).mode, size), 4 * factor
    for y in range(top, bottom, step):
        strip = plain(picture.crop((left, y, right, min(y + step, bottom))))
        small.paste(strip.reduce(factor), (0, (y - top) // factor))
    return small


def _as_stored(frame: Frame, size: tuple[int, int], turn: int) -> tuple[int, int, int, int]:
    """The frame is on the upright picture; this is the same part of the pixels as the camera wrote them."""
    left, top, width, height = frame.box(*(size[::-1] if turn > 4 else size))
    if turn > 4:
        left, top, width, height = top, left, height, width
    left = size[0] - left - width if turn in (2, 3, 7, 8) else left
    top = size[1] - top - height if turn in (3, 4, 6, 7) else top
    x, y = int(max(0, left)), int(max(0, top))
    return x, y, x + max(1, round(width)), y + max(1, round(height))
