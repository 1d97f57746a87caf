"""What the server knows of each guest, and all that it can ask of the window."""

import re
from collections.abc import Callable, Collection
from concurrent.futures import Future
from typing import Protocol, TypeVar

from vtt.display import Front
from vtt.platform.i18n import LANGUAGES, language
from vtt.web.art import Art
from vtt.web.feed import Feed
from vtt.web.pages import Pages
from vtt.web.parts import Parts
from vtt.web.seating import Guest, Seating

T = TypeVar("T")

_MOST_ANSWERS = 32


class Place:
    """One guest's page."""

    def __init__(self, presence_changed: Callable[[], object]) -> None:
        self.feed = Feed(presence_changed)
        self.language = language()
        # By name. They are the only ones that it may fetch.
        self.shown: dict[str, Art] = {}
        self._answers: dict[str, str] = {}

    def show(self, pages: Pages, parts: Parts, pictures: Collection[str]) -> None:
        """`pictures` are the keys of those that this guest may see."""
        drawn = {name: pages.part(name, self.language, values) for name, values in parts.items()}
        for part in drawn.values():
            self.shown |= {
                name: art for name, art in part.arts.items() if not art.picture or art.picture in pictures
            }
        self.feed.publish({name: part.html for name, part in drawn.items()})

    def once(self, nonce: str, deed: Callable[[], str]) -> str:
        """A phone that heard no answer asks again, and gets the first."""
        if nonce not in self._answers:
            self._answers[nonce] = deed()
            if len(self._answers) > _MOST_ANSWERS:
                del self._answers[next(iter(self._answers))]
        return self._answers[nonce]


class House(Protocol):
    """The server's thread reads these attributes, and calls only `call`, `picture` and `note_visit`."""

    seating: Seating
    pages: Pages
    # By the guest's id.
    places: dict[str, Place]
    screen: Feed

    def call(self, work: Callable[[], T]) -> Future[T]:
        """On the window's thread."""

    def picture(self, art: Art) -> Future[bytes]:
        """As WebP."""

    def note_visit(self) -> None: ...

    def heroes(self, language: str) -> tuple[tuple[str, Front], ...]: ...

    def ask(self, hero: str, device: str, instead_of: Guest | None, language: str) -> str:
        """Gives the new guest's token, or raises `UserError`."""

    def refresh(self, guest_id: str, language: str) -> None: ...

    def act(self, guest_id: str, nonce: str, tap: str, message: str) -> str:
        """Gives the reason why not, if there is one."""


def fulfil(answer: Future[T], work: Callable[[], T]) -> None:
    """An error goes to the request that waits, which would otherwise wait for ever."""
    try:
        answer.set_result(work())
    except Exception as error:
        answer.set_exception(error)


def language_of(accepted: str) -> str:
    """The first of ours that the browser lists, or else the table's."""
    listed = (re.split("[-;]", one.strip().lower())[0] for one in accepted.split(","))
    return next((code for code in listed if code in LANGUAGES), language())


def device_of(agent: str) -> str:
    return next((name for name in ("iPhone", "iPad", "Android") if name in agent), "")
