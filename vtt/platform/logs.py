"""The log that a user can attach to a report. Nothing that a user typed may reach it, file names included."""

import re
import sqlite3
import sys
import threading
import time
import traceback
from contextlib import closing, suppress
from pathlib import Path

from vtt.platform import resources

LIBRARIES = (
    "PySide6-Essentials",
    "Pillow",
    "msgspec",
    "platformdirs",
    "filelock",
    "tomli-w",
    "tomlkit",
    "chardet",
    "markdown-it-py",
    "mdit-py-plugins",
    "pypdfium2",
    "python-calamine",
    "openpyxl",
    "miniaudio",
    "wakepy",
    "numpy",
    "shapely",
    "starlette",
    "uvicorn",
    "Jinja2",
    "MarkupSafe",
    "segno",
)
MOST_BYTES, OLDER_FILES = 500_000, 2
# Their messages are made of names in the program. Any other may quote a card or a note.
_IMPERSONAL = (AttributeError, NameError, ImportError, IndexError, ZeroDivisionError, RecursionError)
_QUOTED_OR_PATH = re.compile(r"""["“«].*["”»]|(?<!\w)'.*'|(?<!\w)(?:[A-Za-z]:)?[/\\].*""", re.DOTALL)

_guard = threading.Lock()
_last_entry: tuple[Path, str] | None = None


def version_of(distribution: str) -> str:
    from importlib import metadata

    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return ""


def note_start(*details: str) -> None:
    import platform

    machine = f"{platform.system()} {platform.release()} {platform.machine()}"
    libraries = [f"{name} {version}" for name in LIBRARIES if (version := version_of(name))]
    programs = [f"Python {platform.python_version()}", f"SQLite {sqlite3.sqlite_version}", *libraries]
    bundle = " (bundle)" if getattr(sys, "frozen", False) else ""
    note(
        "\n  ".join((f"Gettone {version_of('gettone')}{bundle} on {machine}", ", ".join(programs), *details))
    )


def note_warning(source: str, text: str) -> None:
    note(f"{source}: {_QUOTED_OR_PATH.sub('[…]', text)[:500]}")


def note_exception(what: str, error: BaseException) -> None:
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link and link not in chain:
        chain.append(link)
        link = link.__cause__ or link.__context__
    note("\n".join((what, *map(_described, reversed(chain)))))


def _described(error: BaseException) -> str:
    lines = ["Traceback (most recent call last):"]
    for frame in traceback.extract_tb(error.__traceback__)[-40:]:
        # The folders above would name the user.
        lines.append(f"  {'/'.join(Path(frame.filename).parts[-3:])}:{frame.lineno} in {frame.name}")
    told = getattr(error, "sqlite_errorname", "") or getattr(error, "strerror", "")
    if isinstance(error, _IMPERSONAL):
        told = _QUOTED_OR_PATH.sub("[…]", str(error))
    return "\n".join((*lines, type(error).__name__ + (f": {told}" if told else "")))


def note(text: str) -> None:
    """A fault that repeats on every frame is written once. A log that cannot be written stops nothing."""
    from logging import makeLogRecord
    from logging.handlers import RotatingFileHandler

    global _last_entry
    file = resources.error_log_file()
    with _guard, suppress(OSError):
        if _last_entry == (file, text):
            return
        file.parent.mkdir(parents=True, exist_ok=True)
        # Closed each time: Windows cannot rotate a file that another Gettone holds open.
        with closing(
            RotatingFileHandler(file, "a", MOST_BYTES, OLDER_FILES, "utf-8", errors="replace")
        ) as log:
            log.namer = lambda name: str(file.with_suffix(f"{Path(name).suffix}.log"))
            log.handle(makeLogRecord({"msg": f"{time.strftime('%Y-%m-%d %H:%M:%S')} {text}"}))
        _last_entry = file, text
