"""Each wording of a card is stored once, and states and commands refer to it. See docs/formats.md."""

import hashlib
import re
import zlib
from collections.abc import Collection, Mapping

from vtt.platform.i18n import _
from vtt.storage.database import Database

# No text can look like one, since JSON escapes the quotes in it.
_REFERENCE = re.compile(rb'\{"\$card":"(\w+)"\}')


def key_of(card: bytes) -> str:
    return hashlib.blake2b(card, digest_size=8).hexdigest()


def reference(key: str) -> dict[str, str]:
    return {"$card": key}


def _among(keys: Collection[str]) -> str:
    return f"FROM cards WHERE key IN ({', '.join('?' * len(keys))})"


def put(file: Database, cards: Mapping[str, bytes]) -> None:
    """Within a transaction."""
    stored = {key for (key,) in file.query(f"SELECT key {_among(cards)}", *cards)}
    for key, card in cards.items():
        if key not in stored:
            file.run("INSERT INTO cards VALUES (?, ?)", key, zlib.compress(card))


def filled_in(file: Database, data: bytes) -> bytes:
    """With each card in the place of its reference. A large part of a state may refer to others."""
    keys = {key.decode() for key in _REFERENCE.findall(data)}
    if not keys:
        return data
    cards = {key: file.unpacked(card) for key, card in file.query(f"SELECT key, data {_among(keys)}", *keys)}
    if cards.keys() != keys:
        raise file.damage(_("a card is missing"))
    return filled_in(file, _REFERENCE.sub(lambda found: cards[found[1].decode()], data))


def check(file: Database) -> None:
    for key, card in file.query("SELECT key, data FROM cards"):
        if key_of(file.unpacked(card)) != key:
            raise file.damage(_("a card is missing"))
