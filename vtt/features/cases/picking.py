"""Which parts a case is made of: what a campaign has read least lately, and otherwise chance."""

import random
from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeVar

from vtt.features.adventure.casebook import Casebook
from vtt.features.cases.parts import Hook, Incident, Locale, Parts, Villain

PLACES, DECK = 5, 3
# How many of a case's decks hold a scene that could happen anywhere.
_ROAMING = 3

P = TypeVar("P", Hook, Villain, Locale, Incident)


class Picked(NamedTuple):
    hook: Hook
    villain: Villain
    decks: tuple[tuple[Locale, tuple[Incident, ...]], ...]

    def ids(self) -> set[str]:
        scenes = (scene.id for _place, deck in self.decks for scene in deck)
        return {self.hook.id, self.villain.id, *(place.id for place, _deck in self.decks), *scenes}


def _freshest(
    parts: Sequence[P], used: Sequence[str], shunned: Collection[str], dice: random.Random
) -> list[P]:
    last = {key: place for place, key in enumerate(used)}
    return sorted(dice.sample(parts, len(parts)), key=lambda one: (last.get(one.id, -1), one.id in shunned))


def at_large(book: Casebook) -> list[str]:
    """The antagonists who have not been beaten since they were last met, the longest ago first."""
    latest = {case.antagonist: place for place, case in enumerate(book.cases)}
    return [key for key in sorted(latest, key=latest.__getitem__) if book.cases[latest[key]].fate != "beaten"]


def _villain(parts: Parts, book: Casebook, shunned: Collection[str], dice: random.Random) -> Villain:
    """One who got away sits out a case, and then comes back."""
    met = [case.antagonist for case in book.cases]
    fresh = _freshest(parts.antagonists, met, shunned, dice)
    # Not twice running, or a player who keeps losing would meet nobody new.
    returned = len(met) > 1 and met[-1] in at_large(Casebook(cases=book.cases[:-1]))
    due = (one for key in at_large(book) if key != met[-1] and not returned for one in fresh if one.id == key)
    return next(due, fresh[0])


def _places(
    places: Sequence[Locale], unread: Sequence[Incident], shunned: Collection[str], lair: str
) -> list[Locale]:
    left, chosen = list(places), list[Locale]()

    def drawbacks(place: Locale) -> tuple[bool, int, bool]:
        own = sum(scene.place == place.id for scene in unread)
        return (
            place.id in shunned,
            -min(own, DECK - 1),
            place.picture in (lair, *(one.picture for one in chosen)),
        )

    while left and len(chosen) < PLACES:
        chosen.append(min(left, key=drawbacks))
        left.remove(chosen[-1])
    return chosen


def _pick(parts: Parts, seed: int, book: Casebook, shunned: Collection[str]) -> Picked:
    dice = random.Random(f"case/{seed}")
    hook = _freshest(parts.hooks, [case.hook for case in book.cases], shunned, dice)[0]
    villain, known = _villain(parts, book, shunned, dice), {"", *(place.id for place in parts.places)}
    scenes = _freshest([one for one in parts.scenes if one.place in known], book.read, shunned, dice)
    # Once all have been read, the older half are as good as new.
    unread = [one for one in scenes if one.id not in book.read] or scenes[: len(scenes) // 2]
    visited = [key for case in book.cases for key in case.places]
    places = _places(
        _freshest(parts.places, visited, shunned, dice),
        unread,
        {*shunned, *visited[-PLACES - 1 :]},
        villain.lair.picture,
    )
    dice.shuffle(places)
    decks: dict[str, list[Incident]] = {place.id: [] for place in places}
    free = {one.id for one in scenes}

    def fill(source: Sequence[Incident], homes: Collection[str] | None, sizes: Sequence[int]) -> None:
        """`homes` are those that a scene may have besides its deck's own place; None is any."""
        for size, (key, deck) in zip(sizes, decks.items(), strict=False):
            for scene in source:
                if len(deck) < size and scene.id in free and (homes is None or scene.place in (key, *homes)):
                    deck.append(scene)
                    free.remove(scene.id)

    full = [DECK] * PLACES
    fill(unread, (), dice.sample([DECK - 1] * _ROAMING + full[_ROAMING:], PLACES))
    fill([one for one in unread if not one.place], None, full)
    fill(unread, (), full)
    # Rather than repeat a scene, a lead takes the party to another place's.
    fill(unread, None, full)
    for deck in decks.values():
        dice.shuffle(deck)
    fill(scenes, ("",), full)
    return Picked(
        hook, villain, tuple((place, tuple(decks[place.id])) for place in places if decks[place.id])
    )


def pick(parts: Parts, seed: int, book: Casebook) -> Picked:
    """With no past to go by, an odd seed keeps clear of its neighbours, so no two in a row are alike."""
    near = [_pick(parts, seed + step, book, ()) for step in (-1, 1) if seed % 2 and not book.cases]
    return _pick(parts, seed, book, {key for one in near for key in one.ids()})
