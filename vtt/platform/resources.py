"""Where things are on disk. No other module builds one of these paths."""

import os
import sys
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the data inside the package; a checkout has it beside the package.
_SHIPPED = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _SHIPPED / "assets"
SHIPPED_PACKS = _SHIPPED / "cards"
LOCALES = ASSETS / "locale"
# What in a data folder cannot be made again.
USER_DATA = ("campaigns", "packs", "backups", "bin", "settings.json")
_ON_WINDOWS = sys.platform == "win32"


def _chosen_dir() -> Path | None:
    chosen = os.environ.get("VTT_DATA_DIR")
    return Path(chosen).absolute() if chosen else None


def usual_data_dir() -> Path:
    # The Microsoft Store's Python keeps what it writes to AppData inside itself, and is removed with it.
    # Documents would not do either: OneDrive syncs it, even while a campaign is open.
    if _ON_WINDOWS:
        return Path.home() / "Saved Games" / "Gettone"
    return platformdirs.user_data_path("gettone", appauthor=False)


def waiting_data_dirs() -> list[Path]:
    """Where version 0.1 kept its data on Windows, until `vtt.storage.relocation` has brought that along."""
    if not _ON_WINDOWS or _chosen_dir() or usual_data_dir().exists():
        return []
    plain = platformdirs.user_data_path("gettone", appauthor=False)
    inside_pythons = plain.parent.glob("Packages/PythonSoftwareFoundation.*/LocalCache/Local/gettone")
    folders = (plain, *sorted(inside_pythons))
    return [one for one in folders if any((one / part).exists() for part in USER_DATA)]


def data_dir() -> Path:
    return _chosen_dir() or next(iter(waiting_data_dirs()), None) or usual_data_dir()


def campaigns_dir() -> Path:
    return data_dir() / "campaigns"


def backups_dir() -> Path:
    return data_dir() / "backups"


def bin_dir() -> Path:
    return data_dir() / "bin"


def user_packs_dir() -> Path:
    return data_dir() / "packs"


def seats_dir() -> Path:
    return data_dir() / "seats"


def seats_file(begun: float) -> Path:
    """When a campaign was `begun` names its seats, since that outlives a new name or a move."""
    return seats_dir() / f"{begun:.6f}.json"


def cache_dir() -> Path:
    chosen = _chosen_dir()
    return chosen / "cache" if chosen else platformdirs.user_cache_path("gettone", appauthor=False)


def settings_file() -> Path:
    return data_dir() / "settings.json"


def error_log_file() -> Path:
    return data_dir() / "gettone.log"
