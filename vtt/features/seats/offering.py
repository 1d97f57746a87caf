"""Turning commands into taps whose ids say nothing, and last exactly as long as their meaning."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2b

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.actions import Action
from vtt.engine.commands import Command
from vtt.features.printing import HeroSheet, Section
from vtt.features.seats.view import Entry, Group, Sheet, Tap


class Offered(Struct, frozen=True):
    command: Command
    meaning: str


class Offering:
    """An id is made of a tap's words and its `moment`: whatever else would make it another action.

    A moment holds only what the seat knows. So nothing secret moves an id, nor does another player's
    action that has no bearing on it. `made` counts the seat's own taps by meaning, so none lands twice.
    """

    def __init__(self, why_not: Callable[[Command], str], made: Mapping[str, int]) -> None:
        self.why_not, self._made = why_not, made
        self._namesakes = Counter[str]()
        self.offered: dict[str, Offered] = {}

    def tap(self, label: str, command: Command, *moment: object, hint: str = "") -> Tap:
        return replace(self.sure(label, command, *moment), hint=hint, why_not=self.why_not(command))

    def sure(self, label: str, command: Command, *moment: object) -> Tap:
        """One that is known to be allowed, so the rules are not asked until it is pressed."""
        meaning = repr((label, moment))
        self._namesakes[meaning] += 1
        told_apart = f"{meaning}/{self._namesakes[meaning]}/{self._made.get(meaning, 0)}"
        key = blake2b(told_apart.encode(), digest_size=8).hexdigest()
        self.offered[key] = Offered(command, meaning)
        return Tap(label, key)

    def option(self, label: str, command: Command, *moment: object, chosen: bool, hint: str = "") -> Tap:
        """One of several, of which the chosen one has nothing left to do."""
        return Tap(label, hint=hint, chosen=True) if chosen else self.tap(label, command, *moment, hint=hint)

    def of(self, action: Action, *moment: object) -> Tap:
        """An entry of a menu. Its captions are left out, and a submenu of one is a single tap."""
        if isinstance(action.does, Command):
            return self.tap(action.label, action.does, *moment, hint=action.hint)
        entries = [one for one in action.does if one] if isinstance(action.does, Iterable) else []
        if len(entries) == 1 and isinstance(entries[0].does, Command):
            return self.tap(action.label, entries[0].does, *moment)
        return self.among(action.label, [self.of(one, action.label, *moment) for one in entries if one.does])

    def among(self, label: str, choices: Sequence[Tap]) -> Tap:
        refused = choices and all(one.why_not for one in choices)
        return Tap(label, why_not=choices[0].why_not if refused else "", choices=tuple(choices))


def allowed(taps: Iterable[Tap]) -> tuple[Tap, ...]:
    return tuple(tap for tap in taps if not tap.why_not)


def group_of(section: Section, taps: Iterable[Iterable[Tap]] = ()) -> Group:
    """A part of the printed sheet, with the taps of each line in turn."""
    each = iter(taps)
    lines = (Entry(line.name, line.value, line.note, tuple(next(each, ()))) for line in section.lines)
    return Group(section.title, tuple(lines), section.unit)


def filled(*groups: Group) -> tuple[Group, ...]:
    return tuple(group for group in groups if group.entries)


def sheet_of(printed: HeroSheet, groups: Iterable[Group], growth: Iterable[Tap] = ()) -> Sheet:
    return Sheet(printed.description, printed.scores, printed.numbers, filled(*groups), tuple(growth))
