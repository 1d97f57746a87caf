"""Changing a pack's files: one process at a time, and so that a kill leaves a pack that loads."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from vtt.engine.errors import UserError
from vtt.packs.library import Library
from vtt.packs.packs import MANIFEST
from vtt.packs.undo import Step
from vtt.platform import atomic, resources
from vtt.platform.i18n import _

# Each file's new bytes; None for a file that should not exist. A file comes after those that it needs.
Files = Mapping[Path, bytes | None]

_SECONDS_TO_WAIT = 30


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """No other Gettone writes any pack meanwhile. It can be nested."""
    # It brings asyncio with it, so it stays off the start-up path.
    from filelock import FileLock, Timeout

    try:
        atomic.make_folder(folder.parent)
        with FileLock(resources.user_packs_dir().with_suffix(".lock"), _SECONDS_TO_WAIT, is_singleton=True):
            yield
    except Timeout:
        raise UserError(_("Another Gettone is still saving cards. Try again in a moment.")) from None
    except OSError as error:
        message = _("{file} cannot be written: {reason}. Nothing has changed.")
        raise UserError(message.format(file=folder, reason=error.strerror)) from None


class Change:
    """What was done to a pack. `ids` are those of the cards saved or deleted, in order."""

    def __init__(
        self,
        library: Library,
        folder: Path,
        make: Callable[[], object],
        revert: Callable[[], object],
        ids: Iterable[str] = (),
    ) -> None:
        self._library, self._folder, self._make, self._revert = library, folder, make, revert
        self.ids = tuple(ids)
        # What the user should know of how it went.
        self.notes: list[str] = []
        self.redo()

    def named(self, name: str) -> Step:
        return Step(name, self.ids, self.undo, self.redo)

    def undo(self) -> None:
        self._do(self._revert)

    def redo(self) -> None:
        self._do(self._make)

    def _do(self, step: Callable[[], object]) -> None:
        with sole_writer(self._folder):
            step()
            self._library.reload(self._folder)


def contents(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def commit(library: Library, folder: Path, files: Files, ids: Iterable[str]) -> Change:
    before = {file: contents(file) for file in reversed(list(files))}

    def swap(expected: Files, new: Files) -> None:
        for file, data in expected.items():
            if contents(file) != data:
                raise _changed(file)
        # Those of a process that was killed: a living one would hold the lock.
        for stale in (*folder.parent.glob(".*.draft"), *folder.glob(".*.draft")):
            atomic.remove(stale)
        if not folder.exists():
            _create(folder, new)
        elif new.get(folder / MANIFEST, b"") is None:
            _take_away(folder, new)
        else:
            _update(folder, new)

    return Change(library, folder, lambda: swap(before, files), lambda: swap(files, before), ids)


def _changed(file: Path) -> UserError:
    return UserError(
        _("{file} has been changed from outside since then, so it is left as it is.").format(file=file)
    )


def _create(folder: Path, files: Files) -> None:
    with atomic.replacing(folder) as draft:
        for file, data in files.items():
            inside = draft / file.relative_to(folder)
            inside.parent.mkdir(parents=True, exist_ok=True)
            inside.write_bytes(data or b"")


def _take_away(folder: Path, files: Files) -> None:
    for file in folder.rglob("[!.]*"):
        if file.is_file() and file not in files:
            raise _changed(folder)
    with atomic.draft_in(folder.parent) as draft:
        atomic.move(folder, draft)


def _update(folder: Path, files: Files) -> None:
    """Everything is written under other names first, so a full disk changes nothing; then only renamed."""
    with ExitStack() as stack:
        drafts = {}
        for file, data in files.items():
            if data is not None:
                drafts[file] = stack.enter_context(atomic.draft_in(folder))
                drafts[file].write_bytes(data)
        for parent in {file.parent for file in drafts}:
            atomic.make_folder(parent)
        for file in files:
            if file in drafts:
                atomic.publish(drafts[file], file)
            else:
                atomic.remove(file)
    # Only if it is empty.
    with suppress(OSError):
        (folder / "pictures").rmdir()
