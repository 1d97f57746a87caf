"""Keeps the screens lit while the players' is open: talk touches no key."""

from threading import Event, Thread

from vtt.platform import logs


def _hold(released: Event) -> None:
    from wakepy import keep

    with keep.presenting(on_fail=lambda _result: logs.note("The screens cannot be kept awake here")):
        released.wait()


class Vigil:
    """wakepy gets a thread: it may wait seconds for the desktop, and must start and end in the same one."""

    def __init__(self) -> None:
        self._released: Event | None = None

    def keep(self, awake: bool) -> None:
        if awake and not self._released:
            self._released = Event()
            # Every system lets go by itself when the process ends.
            Thread(target=_hold, args=(self._released,), daemon=True).start()
        elif self._released and not awake:
            self._released.set()
            self._released = None
