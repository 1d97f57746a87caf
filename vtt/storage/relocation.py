"""Brings along what version 0.1 kept in AppData on Windows. The originals are only read.

There may be several such folders, since each Python from the Microsoft Store had its own.
"""

import filecmp
import itertools
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec

from vtt.platform import atomic, logs, resources
from vtt.platform.settings import Settings
from vtt.storage.locks import InUse, locked


def bring_data_along() -> None:
    """All of it or none. After a failure the old folder stays in use, and the next start tries again."""
    folders, home = resources.waiting_data_dirs(), resources.usual_data_dir()
    if not folders:
        return
    try:
        atomic.make_folder(home.parent)
        with ExitStack() as locks, atomic.replacing(home) as draft:
            draft.mkdir()
            moved = {}
            for folder in folders:
                for campaign in folder.glob("campaigns/*.gettone"):
                    locks.enter_context(locked(campaign))
                for item in _items(folder):
                    copy = _copy(item, draft / item.relative_to(folder))
                    moved[item.resolve()] = home / copy.relative_to(draft)
            (draft / "settings.json").write_bytes(msgspec.json.encode(_settings(folders, moved)))
    except (OSError, InUse) as error:
        logs.note_exception("The data folder was not brought along", error)


def _items(folder: Path) -> Iterator[Path]:
    """Files, but each pack whole: two packs of one name must not be mixed."""
    yield from sorted(folder.glob("packs/*"))
    for part in ("campaigns", "backups", "bin"):
        files = sorted(file for file in (folder / part).rglob("*") if file.is_file())
        yield from (file for file in files if not file.name.endswith((".lock", "-journal")))


def _copy(item: Path, wanted: Path) -> Path:
    """Under a numbered name if something different has the one wanted."""
    numbered = (wanted.with_stem(f"{wanted.stem} ({number})") for number in itertools.count(2))
    target = next(one for one in itertools.chain([wanted], numbered) if not one.exists() or _same(item, one))
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if item.is_dir() else shutil.copy2)(item, target)
        # A campaign is not whole without the journal that a crash left beside it.
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{item}-journal", f"{target}-journal")
    return target


def _same(one: Path, other: Path) -> bool:
    if not (one.is_dir() and other.is_dir()):
        return filecmp.cmp(one, other, shallow=False)
    names, others = ({path.name for path in folder.iterdir()} for folder in (one, other))
    return names == others and all(_same(one / name, other / name) for name in names)


def _settings(folders: list[Path], moved: dict[Path, Path]) -> Settings:
    """The first folder's, with the recent campaigns of all, at their new addresses."""
    found = []
    for folder in folders:
        with suppress(FileNotFoundError, ValueError, msgspec.DecodeError):
            found.append(msgspec.json.decode((folder / "settings.json").read_bytes(), type=Settings))
    recent = (str(moved.get(Path(path), path)) for settings in found for path in settings.recent)
    return msgspec.structs.replace(found[0] if found else Settings(), recent=tuple(dict.fromkeys(recent)))
