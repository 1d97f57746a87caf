"""Small copies of pictures, kept on disk: reading one takes a fiftieth of the time that decoding does.

They are only ever a short cut. One that is missing, damaged or cannot be saved is made again.
"""

import hashlib
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from vtt.platform import atomic, resources

# For each size, so that a crowd's large copies never push out its small ones.
MOST_BYTES = 32_000_000
_MOST_PRINT_BYTES = 64_000_000
_QUALITY = 90
# The copy's size, the whole picture's size, and whether it has transparency.
_HEADER = struct.Struct("<4I?3x")
_FORMATS = {False: QImage.Format.Format_RGB32, True: QImage.Format.Format_ARGB32_Premultiplied}


class Miniature(NamedTuple):
    image: QImage
    whole: QSize


@lru_cache(maxsize=48)
def _name(source: bytes) -> str:
    return hashlib.sha256(source).hexdigest()[:32]


def _file(source: bytes, side: int) -> Path:
    return resources.cache_dir() / f"{_name(source)}-{side}.pixels"


def is_kept(source: bytes, side: int) -> bool:
    with suppress(OSError):
        return _file(source, side).exists()
    return False


def miniature(source: bytes, side: int, decode: Callable[[bytes], QImage]) -> Miniature:
    """At most `side` pixels each way. Its image is null if `source` is not a picture."""
    file = _file(source, side)
    with suppress(OSError):
        if found := _unpacked(file.read_bytes()):
            return found
    image = whole = decode(source)
    if max(whole.width(), whole.height()) > side:
        size = whole.size().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        image = whole.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    made = Miniature(image.convertToFormat(_FORMATS[image.hasAlphaChannel()]), whole.size())
    if not image.isNull():
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(_packed(made))
            _thin(f"-{side}{file.suffix}", MOST_BYTES)
    return made


def print_copy(source: bytes, side: int, decode: Callable[[bytes, int], QImage]) -> QImage:
    """One that is too large to keep as pixels is kept as a JPEG, which it becomes in a PDF anyway."""
    file = _file(source, side).with_suffix(".print")
    with suppress(OSError):
        if (kept := file.read_bytes())[-4:] == _checksum(kept[:-4]) and kept[:-4]:
            return decode(kept[:-4], side)
    image = decode(source, side)
    if not (image.isNull() or image.hasAlphaChannel()):
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            # To a file, since a buffer made in Python can deadlock a thread: see `reader_of`.
            with atomic.draft_in(file.parent) as draft:
                if image.save(str(draft), "JPEG", _QUALITY):  # type: ignore[call-overload]
                    file.write_bytes((body := draft.read_bytes()) + _checksum(body))
            _thin(file.suffix, _MOST_PRINT_BYTES)
    return image


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body).to_bytes(4)


def _packed(made: Miniature) -> bytes:
    image, whole = made
    sizes = image.width(), image.height(), whole.width(), whole.height()
    body = _HEADER.pack(*sizes, image.hasAlphaChannel()) + bytes(image.constBits())
    return body + _checksum(body)


def _unpacked(data: bytes) -> Miniature | None:
    body = memoryview(data)[:-4]
    if len(body) < _HEADER.size or _checksum(body) != data[-4:]:
        return None
    width, height, whole_width, whole_height, transparent = _HEADER.unpack_from(body)
    dots = body[_HEADER.size :]
    if not dots or len(dots) != 4 * width * height:
        return None
    image = QImage(dots, width, height, _FORMATS[transparent]).copy()
    return Miniature(image, QSize(whole_width, whole_height))


def _thin(suffix: str, most: int) -> None:
    """The oldest go first."""
    files = [(file.stat(), file) for file in resources.cache_dir().glob(f"*{suffix}")]
    total = 0
    for status, file in sorted(files, key=lambda found: -found[0].st_mtime_ns):
        total += status.st_size
        if total > most:
            file.unlink()
