"""The names by which a chat calls those at the table, their skills and their talents."""

import re
from collections.abc import Iterator, Mapping
from typing import Generic, TypeVar

from vtt.games.newreality.chat.lines import unmarked
from vtt.games.newreality.model import skills
from vtt.games.newreality.model.state import Actor, State
from vtt.platform.i18n import Text, fold, spellings

T = TypeVar("T")

_ORDINALS = {
    1: "primo prima first",
    2: "secondo seconda second",
    3: "terzo terza third",
    4: "quarto quarta fourth",
}
_ARTICLES = re.compile(r"^(?:(?:il|lo|la|the|sir|ser|don|lady|lord) |l')")
_SKILL_WORDS = {"schivata": "dodge", "parata": "parry", "percezione": "perception", "distanza": "ranged"}


class Names(Generic[T]):
    """Finds folded names in folded text. Where names overlap, the longest."""

    def __init__(self, things: Mapping[str, T]) -> None:
        self.things = {name: thing for name, thing in things.items() if name}
        choices = "|".join(map(re.escape, sorted(self.things, key=len, reverse=True)))
        self.pattern = re.compile(rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)")

    def mentions(self, words: str) -> list[tuple[re.Match[str], T]]:
        return [(found, self.things[found[0]]) for found in self.pattern.finditer(words)]

    def first(self, words: str) -> T | None:
        return self.things[found[0]] if (found := self.pattern.search(words)) else None


def as_typed(name: Text) -> set[str]:
    return {unmarked(spelling).removeprefix("@") for spelling in spellings(name)}


def _full_names(actor: Actor) -> Iterator[str]:
    yield from (f"{name} {actor.number}" if actor.number else name for name in as_typed(actor.card.name))
    for nickname in actor.sheet.nicknames if actor.sheet else ():
        yield from as_typed(nickname)


def _short_names(actor: Actor) -> Iterator[str]:
    for name in (*as_typed(actor.card.name), *as_typed(actor.alias)):
        words = _ARTICLES.sub("", name).split(" ")
        openings = (" ".join(words[:count]) for count, last in enumerate(words, start=1) if len(last) > 2)
        for short in (name, *openings):
            yield short
            if short and actor.number:
                yield from (f"{short}{joint}{actor.number}" for joint in (" ", "", " #", " n. ", " numero "))
                yield from (f"{ordinal} {short}" for ordinal in _ORDINALS.get(actor.number, "").split())


def callings(state: State) -> Names[tuple[str, ...]]:
    """The ids that each name may mean: `Lupo` is any wolf, and `Lupo 2` is one."""
    short: dict[str, dict[str, None]] = {}
    full: dict[str, dict[str, None]] = {}
    for actor in state.on_table():
        for known, names in ((short, _short_names(actor)), (full, _full_names(actor))):
            for name in names:
                known.setdefault(name, {})[actor.id] = None
    return Names({name: tuple(ids) for name, ids in (short | full).items()})


def skill_in(actor: Actor, words: str) -> str:
    """A skill if one is named, or else a bare statistic."""
    own = {fold(skill.name): skill.name for skill in (actor.sheet.skills if actor.sheet else ())}
    known = {word: key for word, key in skills.KEYS.items() if key in skills.SKILLS}
    # "Will" and "forza" are also ordinary words, and only count where they are what is rolled.
    bare = {
        f"{verb} {word}": key
        for word, key in skills.KEYS.items()
        for verb in ("usa", "utilizza", "tira", "tira su", "tiro su", "tiro di", "prova di", "uses", "rolls")
        if skills.is_statistic(key)
    }
    return Names(_SKILL_WORDS | own | known).first(words) or Names(bare).first(words) or ""


def game_words(state: State) -> Names[bool]:
    """What may differ between two rolls that a site writes in the same way, numbers apart."""
    words = [*skills.KEYS, *_SKILL_WORDS, *callings(state).things]
    for sheet in filter(None, (actor.sheet for actor in state.on_table())):
        for part in (sheet.skills, sheet.talents, sheet.weapons):
            words += (word for one in part for word in as_typed(one.name))
    return Names(dict.fromkeys(words, True))
