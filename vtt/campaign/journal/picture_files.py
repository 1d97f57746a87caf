"""The story's pictures, as files beside an export. One at a time is in memory."""

import hashlib
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from vtt.campaign.journal.export import Chronicle
from vtt.engine.errors import UserError

Read = Callable[[str], bytes | None]
# Told the share that is done. It may raise, to stop the work.
Report = Callable[[float], object]

# What both browsers and Obsidian show.
_SUFFIXES = {"JPEG": "jpg", "PNG": "png", "WEBP": "webp", "AVIF": "avif", "GIF": "gif", "BMP": "bmp"}
_NAME = re.compile(rf"[0-9a-f]{{16}}\.({'|'.join(_SUFFIXES.values())})")


def keys_in(chronicle: Chronicle) -> list[str]:
    fronts = (*chronicle.heroes, *(front for episode in chronicle.episodes for front in episode.cast))
    return [one.picture for one in fronts] + [episode.picture for episode in chronicle.episodes]


def is_ours(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def _as_file(data: bytes) -> tuple[str, bytes]:
    from vtt.packs.pictures import portraits

    with portraits.opened(data) as picture:
        suffix = _SUFFIXES.get(picture.format or "")
    if suffix is None:
        suffix, data = "webp", portraits.import_portrait(data, longest=portraits.LONGEST_SCENE)
    return f"{hashlib.sha256(data).hexdigest()[:16]}.{suffix}", data


def save_all(keys: Iterable[str], read: Read, folder: Path, report: Report) -> dict[str, str]:
    """The file's name for each key. As on a card, a picture that cannot be read is simply absent."""
    wanted, names = list(dict.fromkeys(filter(None, keys))), {}
    for number, key in enumerate(wanted):
        report(number / len(wanted))
        stored = read(key)
        try:
            names[key], data = _as_file(stored or b"")
        except UserError:
            continue
        folder.mkdir(exist_ok=True)
        (folder / names[key]).write_bytes(data)
    return names
