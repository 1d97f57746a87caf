"""What passes between the master and one player alone. It is kept beside the notes, out of undo's reach."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import Enum

from msgspec.structs import replace

from vtt.campaign.journal.notes import Glimpse, Message, Notebook
from vtt.engine.play import require, require_room
from vtt.platform.i18n import N_

LONGEST_MESSAGE = 500
# From one player, so that no phone can fill the file.
MOST_UNREAD = 20
# The latest with each player, which is all that is shown.
MOST_SHOWN = 50


class Unsent(Enum):
    EMPTY = N_("Write something first.")
    UNREAD = N_("The master has yet to read your earlier messages.")


def _printable(text: str) -> str:
    kept = (one for one in text if one == "\n" or unicodedata.category(one) != "Cc")
    return "".join(kept).strip()


class Mail:
    """Whatever writes raises `UserError` if it is not saved."""

    def __init__(self, notes: Notebook) -> None:
        self._notes = notes
        self.changed: Callable[[Message], object] = lambda _message: None
        self._threads: dict[str, list[Message]] = defaultdict(list)
        self._glimpsed: dict[str, set[str]] = defaultdict(set)
        for message in notes.all(Message):
            self._threads[message.hero].append(message)
        for glimpse in notes.all(Glimpse):
            self._glimpsed[glimpse.hero].add(glimpse.prop)

    def thread(self, hero: str) -> Sequence[Message]:
        """The oldest first."""
        return self._threads[hero][-MOST_SHOWN:]

    def unread(self, hero: str) -> int:
        return sum(not (one.from_master or one.read) for one in self._threads[hero])

    def send(self, hero: str, text: str, *, from_master: bool) -> None:
        """Raises `Refusal`."""
        text = _printable(text.replace("\t", " "))
        require(text, Unsent.EMPTY)
        require_room(text, LONGEST_MESSAGE)
        require(from_master or self.unread(hero) < MOST_UNREAD, Unsent.UNREAD)
        message = self._notes.save(Message(hero=hero, text=text, from_master=from_master, private=True))
        self._threads[hero].append(message)
        self.changed(message)

    def mark_read(self, hero: str) -> None:
        thread = self._threads[hero]
        for place, message in enumerate(thread):
            if not (message.from_master or message.read):
                thread[place] = self._notes.save(replace(message, read=True))

    def glimpsed(self, hero: str) -> set[str]:
        return self._glimpsed[hero]

    def note_glimpsed(self, hero: str, props: Iterable[str]) -> None:
        for prop in set(props) - self._glimpsed[hero]:
            self._notes.save(Glimpse(hero=hero, prop=prop, private=True))
            self._glimpsed[hero].add(prop)
