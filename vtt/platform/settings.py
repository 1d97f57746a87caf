"""The few things that Gettone remembers between runs, outside any campaign."""

from typing import Literal

import msgspec
from msgspec import Struct

from vtt.platform import atomic, logs, resources


class Settings(Struct):
    # The campaigns opened lately, the latest first.
    recent: tuple[str, ...] = ()
    # A monitor's name; empty for the first that is not the master's.
    players_monitor: str = ""
    rotation: Literal[0, 90, 180, 270] = 0
    start_live: bool = False
    muted: bool = False
    reduced_motion: bool = False
    tour_seen: bool = False
    # How other sites write a roll, as the master has taught it.
    chat_shapes: tuple[str, ...] = ()
    favourite_tables: tuple[str, ...] = ()
    # A folder that also receives the backups.
    second_backups: str = ""


def load_settings() -> Settings:
    try:
        return msgspec.json.decode(atomic.patiently(resources.settings_file().read_bytes), type=Settings)
    except (OSError, ValueError, msgspec.DecodeError):
        return Settings()


def update_settings(**changes: object) -> Settings:
    """Reads the file afresh, since another part of the program may have changed something else."""
    settings = msgspec.structs.replace(load_settings(), **changes)
    file = resources.settings_file()
    try:
        atomic.make_folder(file.parent)
        atomic.write(file, msgspec.json.encode(settings))
    except (OSError, UnicodeError) as error:
        # It only loses a convenience, so it must not stop a game.
        logs.note_exception("The settings were not saved", error)
    return settings
