"""Where things are on disk. No other module builds one of these paths."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout has it beside the package.
_SHIPPED = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _SHIPPED / "assets"
SHIPPED_PACKS = _SHIPPED / "cards"
LOCALES = ASSETS / "locale"


def data_dir() -> Path:
    chosen = os.environ.get("VTT_DATA_DIR")
    return Path(chosen).absolute() if chosen else platformdirs.user_data_path("gettone", appauthor=False)


def campaigns_dir() -> Path:
    return data_dir() / "campaigns"


def backups_dir() -> Path:
    return data_dir() / "backups"


def bin_dir() -> Path:
    return data_dir() / "bin"


def user_packs_dir() -> Path:
    return data_dir() / "packs"


def cache_dir() -> Path:
    return data_dir() / "cache"


def settings_file() -> Path:
    return data_dir() / "settings.json"


def error_log_file() -> Path:
    return data_dir() / "gettone.log"
