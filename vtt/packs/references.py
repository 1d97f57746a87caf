"""Which card an id or a name stands for."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import Any, get_args, get_origin

from msgspec.structs import replace

from vtt.engine.cards import BadField, Card
from vtt.engine.faults import structs_among
from vtt.engine.field_types import fields
from vtt.engine.names import name_key, name_keys, nearest
from vtt.features.oracle.model import OracleTable
from vtt.platform.i18n import Text, _, fold, localise, spellings


def key_of(card: Card) -> str:
    """Its id within its pack."""
    return card.id.partition("/")[2]


def copy_of(name: Text) -> str:
    return _("{name} (copy)").format(name=localise(name))


def _kinds(annotation: Any) -> Iterable[str]:
    for one in structs_among(annotation):
        if issubclass(one, Card):
            yield str(one.__struct_config__.tag)
        else:
            yield from (kind for part in fields(one) if part.name == "card" for kind in _kinds(part.type))


@cache
def kinds_held(card_type: type[Card]) -> dict[str, tuple[str, ...]]:
    """For each of its lists of other cards, their kinds."""
    lists = (field for field in fields(card_type) if get_origin(field.type) is tuple)
    return {field.name: kinds for field in lists if (kinds := tuple(_kinds(get_args(field.type)[0])))}


class Directory:
    """The cards of one pack or table."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self.cards = list(cards)
        # Most packs refer to nothing by name, so cards are filed only when one is asked for.
        self._filed = 0
        self._by_id, self._by_name, self._loosely = (defaultdict[str, list[Card]](list) for _each in range(3))

    def matches(self, typed: str, kinds: Collection[str], *, loosely: bool) -> list[Card]:
        """An id comes before a name. `loosely` ignores accents, and no `kinds` means any."""
        for card in self.cards[self._filed :]:
            self._by_id[key_of(card)].append(card)
            for name in name_keys(card.name):
                self._by_name[name].append(card)
            for name in {*spellings(card.name), fold(key_of(card))}:
                self._loosely[name].append(card)
        self._filed, exact = len(self.cards), name_key(typed)
        if loosely:
            tried = [(self._by_id, fold(typed)), (self._loosely, fold(typed))]
        else:
            tried = [(self._by_id, typed), (self._by_id, exact), (self._by_name, exact)]
        found = (
            [one for one in index.get(key, ()) if not kinds or one.kind in kinds] for index, key in tried
        )
        return next(filter(None, found), []) if exact else []


def look_up(typed: str, directories: Sequence[Directory], kinds: Collection[str] = ()) -> Card | None:
    """The first directory that has it wins. Raises `BadField` if several of its cards answer to the name."""
    for loosely in (False, True):
        for directory in directories:
            match directory.matches(typed, kinds, loosely=loosely):
                case [card]:
                    return card
                case [*cards] if cards:
                    listed = ", ".join(f"{localise(one.name)} ({key_of(one) or one.kind})" for one in cards)
                    problem = _("“{name}” could be any of {cards}; write the id of one")
                    raise BadField("card", problem.format(name=typed, cards=listed))
    return None


def nearest_card(typed: str, directories: Iterable[Directory], kinds: Collection[str] = ()) -> str:
    """The id or the name that it just misses, if any."""
    cards = [card for one in directories for card in one.cards if not kinds or card.kind in kinds]
    names = (
        name for one in cards for name in ([one.name] if isinstance(one.name, str) else one.name.values())
    )
    return nearest(typed, [*map(key_of, cards), *names])


def relinked(table: OracleTable, key_for: Callable[[str, str], str]) -> OracleTable:
    """`key_for` is given the field and the name of each table that an entry leads to."""
    entries = (
        replace(
            one,
            then=tuple(key_for("then", name) for name in one.then),
            blanks={label: key_for("blanks", name) for label, name in one.blanks.items()},
        )
        if one.then or one.blanks
        else one
        for one in table.entries
    )
    return replace(table, entries=tuple(entries))
