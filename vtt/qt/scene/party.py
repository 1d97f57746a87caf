"""Who sits in the heroes' row, and what they are called there."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from vtt.display import Figure, Seat, kind_name
from vtt.platform.i18n import _
from vtt.platform.short_names import short_names, with_short


def with_short_names(seats: Sequence[Seat]) -> list[Seat]:
    names = short_names([(seat.front.name, seat.short_name) for seat in seats])
    return [replace(seat, short_name=name) for seat, name in zip(seats, names, strict=True)]


def ally_seat(figure: Figure, status: str = "") -> Seat:
    name = figure.front.name
    kind = kind_name(name)
    return Seat(
        figure.key,
        figure.front,
        (figure.health,) if figure.health else (),
        None,
        _("Down") if figure.down else status,
        figure.badges,
        figure.highlight,
        short_name=short_names([(kind, "")])[0] + name.removeprefix(kind),
        ally=True,
    )


def briefly(text: str, seats: Sequence[Seat]) -> str:
    """With the heroes' short names in place of their whole ones. Namesakes keep theirs."""
    bearers = Counter(seat.front.name for seat in seats if not seat.ally)
    short = {
        one.front.name: one.short_name for one in seats if one.front.name and bearers[one.front.name] == 1
    }
    return with_short(text, short)
