"""What an edit changed on a card, and several edits of one card told as one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from vtt.engine.cards import Card
from vtt.engine.events import Who, kind_of
from vtt.platform.i18n import N_, Text, _, localise

# The one number that a listed thing goes by.
_AMOUNTS = ("rank", "damage", "count")
_COMMON_FIELDS = {
    "name": N_("Name"),
    "description": N_("Description"),
    "picture": N_("Picture"),
    "special_rules": N_("Special rules"),
    "player": N_("Player"),
    "short_name": N_("Short name"),
    "attack": N_("Attack"),
    "damage": N_("Damage"),
    "tactic": N_("Tactic"),
}


class Change(Struct, frozen=True, omit_defaults=True):
    field: str
    # In a list, the name of the entry, and which of its namesakes it is.
    entry: Text = ""
    nth: int = 0
    # None where the entry is not in the list.
    before: int | Text | None = 0
    after: int | Text | None = 0
    # Something changed that is too long to quote.
    otherwise: bool = False


def _name_of(entry: object) -> Any:
    if isinstance(entry, str | dict):
        return entry
    card = getattr(entry, "card", None)
    return card.name if isinstance(card, Card) else getattr(entry, "name", "")


def _by_name(entries: Iterable[object]) -> dict[tuple[str, int], object]:
    found, namesakes = {}, Counter[str]()
    for entry in entries:
        name = localise(_name_of(entry), "en")
        found[name, namesakes[name]] = entry
        namesakes[name] += 1
    return found


def _amount(entry: object) -> int | None:
    amounts = (getattr(entry, name, None) for name in _AMOUNTS)
    return None if entry is None else next((one for one in amounts if isinstance(one, int)), 0)


def _list_changes(field: str, before: Iterable[object], after: Iterable[object]) -> Iterator[Change]:
    old, new = _by_name(before), _by_name(after)
    for key in old | new:
        was, now = old.get(key), new.get(key)
        if was != now:
            amounts = _amount(was), _amount(now)
            yield Change(field, _name_of(now or was), key[1], *amounts, amounts[0] == amounts[1])


def changes_between(before: Card, after: Card) -> tuple[Change, ...]:
    changes: list[Change] = []
    for field, now in asdict(after).items():
        was = getattr(before, field, now)
        if was == now:
            continue
        if isinstance(now, tuple):
            changes += _list_changes(field, was, now)
        elif type(now) is int or field in ("name", "player", "short_name"):
            changes.append(Change(field, before=was, after=now))
        else:
            changes.append(Change(field, otherwise=True))
    return tuple(changes)


def edited_card(events: Sequence[Any]) -> str:
    """Whose card a step edited, if that is all it did."""
    only_that = len(events) == 1 and kind_of(events[0]) == "edited" and events[0].what == "card"
    return str(events[0].who.id) if only_that else ""


def as_one(edits: Sequence[Any]) -> Any:
    """The oldest first. None if they cancel out."""
    net: dict[object, Change] = {}
    for change in (change for edit in edits for change in edit.changes):
        first = net.get(key := (change.field, localise(change.entry, "en"), change.nth), change)
        net[key] = replace(change, before=first.before, otherwise=first.otherwise or change.otherwise)
    left = (
        one for one in net.values() if one.before != one.after or (one.otherwise and one.after is not None)
    )
    merged = replace(edits[-1], changes=tuple(left))
    # An edit in an old log does not say what it changed.
    return merged if merged.changes or not all(edit.changes for edit in edits) else None


def _value_words(value: int | Text) -> str:
    return str(value).replace("-", "−") if isinstance(value, int) else localise(value) or "—"


def _change_words(change: Change, name: str) -> str:
    if change.before is None:
        return _("{name} added").format(name=name)
    if change.after is None:
        return _("{name} removed").format(name=name)
    if change.before == change.after:
        return _("{name} changed").format(name=name)
    return f"{name} {_value_words(change.before)} → {_value_words(change.after)}"


def edit_words(
    who: Who, changes: Sequence[Change], fields: Mapping[str, str], skill_name: Callable[[str], str]
) -> str:
    """`Ada: Shooting 1 → 3, revolver added`. `fields` are the game's own names for them, untranslated."""

    def name(change: Change) -> str:
        if entry := localise(change.entry):
            return skill_name(entry) if change.field == "skills" else entry
        return _({**_COMMON_FIELDS, **fields}.get(change.field, N_("Details")))

    if not changes:
        return _("Card edited: {who}").format(who=who)
    return f"{who}: " + ", ".join(dict.fromkeys(_change_words(one, name(one)) for one in changes))
