"""Pictures that cards may use, by key, until a campaign takes its own copy."""

import hashlib
from pathlib import Path

# Pictures to their owner, who should hear why they cannot be used.
FOREIGN_SUFFIXES = (".heic", ".heif", ".svg", ".psd", ".jxl")


def _key(identity: bytes) -> str:
    return hashlib.sha256(identity).hexdigest()[:24]


class PictureShelf:
    def __init__(self) -> None:
        self._sources: dict[str, Path | bytes] = {}

    def add_file(self, path: Path) -> str:
        """The key changes with the file, but the file is not read until someone looks at it."""
        status = path.stat()
        key = _key(ascii((str(path), status.st_size, status.st_mtime_ns)).encode())
        self._sources[key] = path
        return key

    def files(self) -> dict[str, Path]:
        return {key: source for key, source in self._sources.items() if isinstance(source, Path)}

    def add_files(self, files: dict[str, Path]) -> None:
        """From another shelf."""
        self._sources.update(files)

    def add(self, data: bytes) -> str:
        key = _key(data)
        self._sources[key] = data
        return key

    def hold(self, key: str) -> None:
        """Reads it now, for a file that is about to go."""
        if data := self.read(key):
            self._sources[key] = data

    def size(self, key: str) -> int:
        source = self._sources.get(key, b"")
        try:
            return source.stat().st_size if isinstance(source, Path) else len(source)
        except OSError:
            return 0

    def read(self, key: str) -> bytes | None:
        source = self._sources.get(key)
        if not isinstance(source, Path):
            return source
        try:
            return source.read_bytes()
        except OSError:
            return None
