"""One process at a time may write to a campaign.

The lock is the operating system's, so it ends with the process however that ends. It is on an empty file
beside the campaign, since a lock on the campaign itself would get in the way of SQLite's and of readers.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from vtt.engine.errors import UserError
from vtt.platform.i18n import _


class InUse(UserError):
    """Nothing is wrong with the file."""


@contextmanager
def locked(path: Path, *, wait: bool = False) -> Iterator[None]:
    """Waits, or raises `InUse`. The process that holds it may take it again, as to reopen a campaign."""
    # Slow to import, and the home screen has no use for it.
    from filelock import FileLock, Timeout

    real = Path(os.path.realpath(path))
    file = real.parent / f".{real.name}.lock"
    lock = FileLock(file, blocking=wait, thread_local=False, is_singleton=True, fallback_to_soft=False)
    held = False
    try:
        # FileLock would make a missing folder.
        if real.parent.is_dir():
            held = bool(lock.acquire())
    except Timeout:
        message = _("{file} is open in another Gettone window. Close it there first.")
        raise InUse(message.format(file=path)) from None
    except OSError:
        # Where there can be no lock, as in a read-only folder, the campaign can still be looked at.
        pass
    try:
        yield
    finally:
        if held:
            if lock.lock_counter <= 1:
                # FileLock removes it only on Windows. Elsewhere it is safe to while the lock is held.
                with suppress(OSError):
                    file.unlink()
            lock.release()
