"""Card files already parsed, kept on disk: reading one takes a twentieth of the time that TOML does.

They are only ever a short cut. One that is missing, stale, damaged or cannot be saved is made again.
"""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from vtt.platform import resources

_DIGEST_SIZE = 16


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=_DIGEST_SIZE).digest()


def _place(file: Path) -> Path:
    return resources.cache_dir() / f"{_digest(ascii(file).encode()).hex()}.table"


def recall(file: Path, source: bytes, kind: Any = dict[str, Any]) -> Any:
    """`source` is what the file holds now, or whatever else the copy was made from. None if there is none."""
    with suppress(OSError, msgspec.DecodeError):
        kept = _place(file).read_bytes()
        seal, body = kept[:_DIGEST_SIZE], kept[_DIGEST_SIZE:]
        if seal == _digest(source + body):
            return msgspec.msgpack.decode(body, type=kind)
    return None


def keep(file: Path, source: bytes, table: object, kind: Any = dict[str, Any]) -> None:
    with suppress(OSError, OverflowError, RecursionError, UnicodeError, msgspec.MsgspecError):
        body = msgspec.msgpack.encode(table)
        # A date would come back as text.
        if msgspec.msgpack.decode(body, type=kind) == table:
            resources.cache_dir().mkdir(parents=True, exist_ok=True)
            _place(file).write_bytes(_digest(source + body) + body)
