"""The pictures that a page can ask for. The window paints them, as it paints the table's."""

import hashlib
from typing import Literal

from msgspec import Struct

from vtt.display import Back, Front, Handout, PlayingCard


class Portrait(Struct, frozen=True):
    front: Front


class Die(Struct, frozen=True):
    sides: int
    # None for one that is still in the hand.
    face: int | None = None


Subject = Front | Back | PlayingCard | Handout | Portrait | Die | Literal["deck", "chip"]


class Art(Struct, frozen=True):
    subject: Subject
    # In pixels. A handout is at most so wide.
    width: int

    @property
    def picture(self) -> str:
        """The key of the campaign's picture that is in it."""
        subject = self.subject.front if isinstance(self.subject, Portrait) else self.subject
        return subject.picture if isinstance(subject, Front | Handout) else ""

    def name(self, game: str) -> str:
        """Made of what it shows and nothing else, so it tells no more than the picture does."""
        return hashlib.sha256(f"{game} {self!r}".encode(errors="replace")).hexdigest()[:24]
