"""The table in words, for screen readers, which cannot see into a scene."""

from vtt.display import Meter, TableView
from vtt.platform.i18n import _


def _meter(meter: Meter) -> str:
    return f"{meter.label} {meter.value}/{meter.maximum}"


def spoken(view: TableView) -> str:
    parts = [
        *(
            (
                piece.figure.front.name,
                _("Hidden") if piece.hidden else "",
                _meter(piece.health) if piece.health else "",
                piece.look,
                piece.plan,
                *map(str, piece.badges),
            )
            for piece in view.pieces
        ),
        *(
            (seat.front.name, seat.status, *map(_meter, seat.meters), *map(str, seat.badges))
            for seat in view.seats
        ),
    ]
    parts += [
        (one.shortcut, one.name, one.effect, one.odds, one.cost, one.why_not) for one in view.held or ()
    ]
    if hand := view.hand:
        parts.append((hand.title, *map(str, hand.cards), hand.verdict))
    if contest := view.contest:
        throws = (f"{throw.label} {throw.total}" for throw in contest.throws)
        parts.append((contest.title, *throws, contest.verdict))
    if view.pot is not None:
        parts.append((f"{_('Pot')} {view.pot}",))
    return ". ".join(", ".join(filter(None, words)) for words in parts)
