"""The small dialogs of a map."""

import math
import textwrap
from collections.abc import Iterable

from msgspec.structs import replace

from vtt.display import Point
from vtt.engine.actions import Outcome, Say
from vtt.engine.cards import Card
from vtt.engine.questions import Buttons, Fields, Note, Pick, Question, Tick, Words
from vtt.features.maps import commands as c
from vtt.features.maps.card import MapCard, Pin, Room
from vtt.features.maps.measures import figure
from vtt.platform.i18n import Text, _, localise

_USUAL_DIAGONAL = 43


def wrapped(text: str) -> list[str]:
    """For the captions of a menu."""
    return [line for part in text.splitlines() for line in textwrap.wrap(part, 60)]


def _typed(text: str) -> float:
    """With a comma or a point. Zero if it is no positive number."""
    try:
        value = float(text.lower().strip().rstrip('m"').replace(",", "."))
    except ValueError:
        return 0
    return value if 0 < value < math.inf else 0


def _not_a_number(field: str) -> Say:
    return Say(_("Type a number above zero, such as {example}.").format(example=figure(1.5, 1)), field)


def _edited(before: Text, typed: str) -> Text:
    """A text that is left alone keeps its other languages."""
    return before if typed.split() == localise(before).split() else typed.strip()


def name(card: MapCard) -> Question:
    fields = {"name": Words(_("Name"), value=localise(card.name))}
    return Question(_("Rename the map"), fields, lambda name: c.RenameMap(card.id, name))


def room(key: str, old: Room) -> Question:
    fields = {"name": Words(_("Name"), value=localise(old.name))}
    return Question(
        _("A room"), fields, lambda name: c.SaveRoom(key, replace(old, name=_edited(old.name, name)))
    )


def _options(cards: Iterable[Card]) -> dict[str, str]:
    return {"": "—", **{card.id: localise(card.name) for card in cards}}


def pin(key: str, old: Pin, encounters: Iterable[Card], clues: Iterable[Card]) -> Question:
    """It has a line for each clue that it holds, and one more. A card that is missing stays."""
    held, lines = _options(clues), (*old.clues, "")
    fields: Fields = {
        "name": Words(_("Name"), value=localise(old.name)),
        "note": Words(_("Secret note"), value=" ".join(localise(old.note).split())),
        "encounter": Pick(_("Encounter"), _with_own(_options(encounters), old.encounter), old.encounter),
        **{f"clue{place}": Pick(_("Clue"), _with_own(held, one), one) for place, one in enumerate(lines)},
    }

    def make(name: str, note: str, encounter: str, **picked: str) -> Outcome:
        kept = tuple(dict.fromkeys(filter(None, picked.values())))
        return c.SavePin(
            key, Pin(old.at, _edited(old.name, name), _edited(old.note, note), kept, encounter, old.id)
        )

    return Question(_("A pin"), fields, make)


def _with_own(options: dict[str, str], key: str) -> dict[str, str]:
    return options if key in options else options | {key: key.rpartition("/")[2]}


def scale(card: MapCard, start: Point, end: Point) -> Question:
    """Over squares, the drag begins at a corner of one and may go along a row, a column or a diagonal."""
    side = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    fields: Fields = {
        "amount": Words(_("Length"), value=str(max(1, round(side / card.square)))),
        "unit": Buttons("", {"squares": _("Squares"), "metres": _("Metres")}, "squares", beside=True),
        "each": Words(_("Metres in a square"), value=figure(card.metres, 2)),
        "grid": Tick(_("Draw a grid"), card.grid),
    }

    def make(amount: str, unit: str, each: str, grid: bool) -> Outcome:
        many, metres = _typed(amount), _typed(each)
        if not (many and metres):
            return _not_a_number("each" if many else "amount")
        if unit == "metres":
            return c.SetScale(card.id, math.dist(start, end) / many * metres, card.origin, metres, grid)
        square = side / many
        return c.SetScale(card.id, square, (start[0] % square, start[1] % square), metres, grid)

    return Question(_("What did you drag over?"), fields, make, _("Set the scale"))


def flat_screen(diagonal: float) -> Question:
    fields: Fields = {
        "on": Tick(_("The screen lies flat, under miniatures"), True),
        "inches": Words(_("Its diagonal, in inches"), value=figure(diagonal or _USUAL_DIAGONAL, 1)),
        "advice": Note(_("Each square will be one inch wide.")),
    }

    def make(on: bool, inches: str) -> Outcome:
        if on and not _typed(inches):
            return _not_a_number("inches")
        return c.SetDiagonal(_typed(inches) if on else 0)

    return Question(_("True scale"), fields, make)
