"""The few things that Gettone remembers between runs, outside any campaign."""

import logging

import msgspec
from msgspec import Struct

from vtt import resources


class Settings(Struct):
    # The campaigns opened lately, the latest first.
    recent: tuple[str, ...] = ()


def load_settings() -> Settings:
    try:
        return msgspec.json.decode(resources.settings_file().read_bytes(), type=Settings)
    except (OSError, ValueError, msgspec.DecodeError):
        return Settings()


def save_settings(settings: Settings) -> None:
    """A failure only loses a convenience, so it must not stop a game."""
    file = resources.settings_file()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(".draft")
        draft.write_bytes(msgspec.json.encode(settings))
        draft.replace(file)
    except (OSError, UnicodeError):
        logging.getLogger(__name__).warning("Could not save %s", file, exc_info=True)
