"""One process at a time may write to a campaign.

The lock is the operating system's, so it ends with the process however that ends. It is on an empty file
beside the campaign, since a lock on the campaign itself would get in the way of SQLite's and of readers.
"""

import errno
import os
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path

from vtt.core.errors import UserError
from vtt.i18n import _

if sys.platform == "win32":
    import msvcrt

    def _seize(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _give_up(descriptor: int, file: Path) -> None:
        with suppress(OSError):
            msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
        os.close(descriptor)
        # Windows refuses if another process has opened it meanwhile.
        with suppress(OSError):
            file.unlink()

else:
    import fcntl

    def _seize(descriptor: int) -> None:
        # Unlike a POSIX record lock, this one survives the closing of other descriptors of the file.
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _give_up(descriptor: int, file: Path) -> None:
        with suppress(OSError):
            if _is_still(descriptor, file):
                file.unlink()
        os.close(descriptor)


class InUse(UserError):
    """Nothing is wrong with the file."""


# For each lock file of this process, its descriptor and how many hold it.
_held: dict[Path, tuple[int, int]] = {}
_guard = threading.RLock()


class Lock:
    """Raises `InUse`. The process that holds it may take it again, as a window does to reopen a campaign."""

    def __init__(self, path: Path) -> None:
        real = Path(os.path.realpath(path))
        file = real.parent / f".{real.name}.lock"
        with _guard:
            descriptor, holders = _held.get(file) or (_acquire(file, path), 0)
            if descriptor is not None:
                _held[file] = descriptor, holders + 1
        self._finalizer = None if descriptor is None else weakref.finalize(self, _release, file)

    def release(self) -> None:
        if self._finalizer:
            self._finalizer()

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_exception: object) -> None:
        self.release()


def _acquire(file: Path, path: Path) -> int | None:
    """None where there can be no lock, as in a read-only folder. The campaign can still be looked at."""
    for _attempt in range(5):
        try:
            descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o666)
        except OSError:
            return None
        try:
            _seize(descriptor)
        except OSError as error:
            os.close(descriptor)
            if error.errno not in (errno.EAGAIN, errno.EACCES):
                return None
            message = _("{file} is open in another Gettone window. Close it there first.")
            raise InUse(message.format(file=path)) from None
        # The last holder may have removed the file between the opening and the locking.
        if _is_still(descriptor, file):
            return descriptor
        os.close(descriptor)
    return None


def _is_still(descriptor: int, file: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(descriptor), file.stat())
    except OSError:
        return False


def _release(file: Path) -> None:
    with _guard:
        descriptor, holders = _held.pop(file)
        if holders > 1:
            _held[file] = descriptor, holders - 1
        else:
            _give_up(descriptor, file)
