"""Small packs on disk."""

from pathlib import Path

MANIFEST = 'format = 1\nsystem = "angoli"\nname = "Mine"\n'


def write_pack(root: Path, cards: str | bytes, manifest: str = MANIFEST, folder: str = "mine") -> Path:
    pack = root / folder
    pack.mkdir(parents=True, exist_ok=True)
    (pack / "pack.toml").write_text(manifest, encoding="utf-8")
    (pack / "cards.toml").write_bytes(cards.encode() if isinstance(cards, str) else cards)
    return pack
