"""What a [[link]] leads to, and what leads to it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from vtt.campaign.journal.markup import Link, linkable, links_in
from vtt.campaign.journal.notes import Clock, Entry, Milestone, Named, Notebook, Person, Place, Thread
from vtt.display import Front
from vtt.platform.i18n import N_, fold

Kind = Literal["thread", "person", "place", "clock", "hero", "creature"]

LISTED: dict[Kind, type[Named]] = {"person": Person, "place": Place, "thread": Thread, "clock": Clock}
KIND_NAMES: dict[Kind, str] = {
    "thread": N_("Thread"),
    "person": N_("Person"),
    "place": N_("Place"),
    "clock": N_("Clock"),
    "hero": N_("Hero"),
    "creature": N_("Creature"),
}


class Subject(Struct, frozen=True):
    kind: Kind
    name: str
    # Heroes and creatures have a picture instead.
    note: Named | None = None
    picture: str = ""


def _key(name: str) -> str:
    return fold(linkable(name))


def subjects_of(
    notes: Notebook, heroes: Iterable[Front], creatures: Iterable[Front], *, public: bool = False
) -> list[Subject]:
    listed = (Subject(kind, note.name, note) for kind, sort in LISTED.items() for note in notes.all(sort))
    return [
        *(one for one in listed if not (public and one.note and one.note.private)),
        *(Subject("hero", one.name, picture=one.picture) for one in heroes),
        *(Subject("creature", one.name, picture=one.picture) for one in creatures),
    ]


class Directory:
    """Case and accents do not count. Of two namesakes, the exact one or else the first is meant."""

    def __init__(self, subjects: Iterable[Subject]) -> None:
        self.subjects = list(subjects)
        self._bearers: dict[str, list[Subject]] = {}
        self._former: dict[str, list[tuple[float, Subject]]] = {}
        for subject in self.subjects:
            self._bearers.setdefault(_key(subject.name), []).append(subject)
            for name, until in subject.note.former if subject.note else ():
                self._former.setdefault(_key(name), []).append((until, subject))

    def find(self, link: Link) -> Subject | None:
        """Whoever bore the name when the link was written, or else bears it, or else last did."""
        key = _key(link.name)
        former = sorted(self._former.get(key, ()), key=lambda one: one[0])
        then = [one for until, one in former if one.note and one.note.made <= link.written <= until]
        now = sorted(self._bearers.get(key, ()), key=lambda one: linkable(one.name) != link.name)
        return next(iter((*then, *now, *(one for _until, one in reversed(former)))), None)

    def of_note(self, place: int) -> Subject | None:
        return next((one for one in self.subjects if one.note and one.note.place == place), None)

    def _leads(self, links: Iterable[Link], target: Subject | Link) -> bool:
        if isinstance(target, Link):
            return any(_key(one.name) == _key(target.name) and not self.find(one) for one in links)
        return any(self.find(link) == target for link in links)

    def listed_mentions(self, target: Subject | Link) -> Iterator[Subject]:
        """Those whose notes link to it. A link stands for a name that nothing has."""
        linking = (one for one in self.subjects if one.note and one != target and "[[" in one.note.text)
        return (one for one in linking if one.note and self._leads(links_in(one.note.prose), target))

    def told_mentions(self, notes: Notebook, target: Subject | Link) -> Iterator[Entry | Milestone]:
        """The entries that link to it and its own events, the newest first."""
        note = target.note if isinstance(target, Subject) else None
        for one in notes.naming((target.name, *(name for name, _until in (note.former if note else ())))):
            if isinstance(one, Milestone):
                yield from [one] if note and one.about == note.place else []
            elif "[[" in one.text and self._leads(links_in(one.prose), target):
                yield one
