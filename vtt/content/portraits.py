"""A user's photo or drawing, made upright and small enough to keep in a campaign."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import ExifTags, Image, ImageCms, ImageOps

from vtt.content.engraving import SIZE, engrave
from vtt.core.errors import UserError
from vtt.i18n import _

MOST_MEGAPIXELS = 200
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
LONGEST, LONGEST_SCENE = max(SIZE), 2560

# A file, or the contents of one.
Source = Path | bytes

_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)

# Pillow only warns at this figure, so `opened` checks it too, before anything is decoded.
Image.MAX_IMAGE_PIXELS = _MOST_PIXELS = MOST_MEGAPIXELS * 1_000_000
# For good, since `catch_warnings` is not safe in the threads that read pictures.
warnings.filterwarnings("ignore", module=r"PIL\.")


class TooLarge(UserError):
    pass


@contextmanager
def opened(source: Source) -> Iterator[Image.Image]:
    """Whatever goes wrong with the picture inside the block becomes a `UserError` that names it."""
    name = source.name if isinstance(source, Path) else _("The picture")
    try:
        with Image.open(source if isinstance(source, Path) else io.BytesIO(source), formats=FORMATS) as found:
            if found.width * found.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            yield found
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        limit = _("{file} is larger than {limit} megapixels.")
        raise TooLarge(limit.format(file=name, limit=MOST_MEGAPIXELS)) from None
    except _DAMAGE as error:
        reason = getattr(error, "strerror", None) or _("it is not a picture, or it is damaged")
        raise UserError(_("{file} cannot be opened: {reason}.").format(file=name, reason=reason)) from None


def import_portrait(path: Path, *, engraved: bool = False, longest: int = LONGEST) -> bytes:
    with opened(path) as found:
        picture = shrunk_upright(found, longest)
    return encoded(engrave(picture) if engraved else picture)


def encoded(picture: Image.Image) -> bytes:
    stored = io.BytesIO()
    picture.save(stored, "WEBP", quality=85)
    return stored.getvalue()


def is_ready_to_show(path: Path) -> bool:
    """Whether Qt would show the file quickly and as it is meant, so that it can be kept byte for byte."""
    with opened(path) as found:
        if (
            found.format not in ("JPEG", "PNG", "WEBP")
            or found.mode not in ("RGB", "RGBA", "L", "LA", "P", "1")
            or max(found.size) > LONGEST_SCENE
            or found.info.get("icc_profile")
        ):
            return False
        found.load()
        return orientation_of(found) == 1


def orientation_of(picture: Image.Image) -> int:
    turn = picture.getexif().get(ExifTags.Base.Orientation)
    return turn if isinstance(turn, int) and 1 <= turn <= 8 else 1


def _in_screen_colours(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Print and wide-gamut pictures mean their colours through a profile. A broken one is ignored."""
    if not profile or picture.mode not in ("RGB", "RGBA", "CMYK"):
        return picture
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    try:
        screen = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(picture, io.BytesIO(profile), screen, outputMode=mode) or picture
    except ImageCms.PyCMSError:
        return picture


def shrunk_upright(picture: Image.Image, longest: int) -> Image.Image:
    # Shrinking before turning keeps a 50-megapixel photo from being held twice.
    picture.draft(None, (longest, longest))
    profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I"):
        # A plain conversion clips 16-bit grey to white.
        picture = picture.convert("I").point(lambda level: level / 257).convert("L")
    elif picture.mode in ("1", "P") or "transparency" in picture.info:
        picture = picture.convert("RGBA")
    picture.thumbnail((longest, longest))
    layers = _in_screen_colours(ImageOps.exif_transpose(picture), profile).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", layers.size, "#e9dab4"), layers).convert("RGB")
