"""A user's photo or drawing, made upright and small enough to keep in a campaign."""

import io
import struct
import warnings
from pathlib import Path

from PIL import Image, ImageCms, ImageOps

from vtt.content.engraving import SIZE, engrave
from vtt.core.errors import UserError
from vtt.i18n import _

MOST_MEGAPIXELS = 200
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")

# Pillow refuses at twice this figure, before it decodes anything.
Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS * 1_000_000 // 2


def import_portrait(path: Path, *, engraved: bool = False, longest: int = max(SIZE)) -> bytes:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as opened:
            picture = _shrunk_upright(opened, longest)
    except Image.DecompressionBombError:
        limit = _("{file} is larger than {limit} megapixels.")
        raise UserError(limit.format(file=path.name, limit=MOST_MEGAPIXELS)) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error) as error:
        reason = getattr(error, "strerror", None) or _("it is not a picture, or it is damaged")
        raise UserError(
            _("{file} cannot be opened: {reason}.").format(file=path.name, reason=reason)
        ) from None
    stored = io.BytesIO()
    (engrave(picture) if engraved else picture).save(stored, "WEBP", quality=85)
    return stored.getvalue()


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


def _shrunk_upright(picture: Image.Image, longest: int) -> Image.Image:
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
