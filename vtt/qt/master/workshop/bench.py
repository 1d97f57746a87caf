"""What a game brings to the workshop."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from vtt.core.cards import Card
from vtt.core.oracle import OracleTable
from vtt.display import Front
from vtt.i18n import _, localise
from vtt.qt.art.cards import Face
from vtt.qt.master.desk import CardSource
from vtt.qt.master.widgets.basics import Part
from vtt.qt.master.widgets.forms import Form


def plain_front(card: Card) -> Face:
    return Front(localise(card.name), card.picture)


class Kind(Struct, frozen=True):
    """A kind of card to make. It has either `fields`, beyond name and picture, or a whole `sheet`."""

    title: str
    blank: Card
    fields: Callable[[CardSource, Form], Sequence[Part]] | None = None
    sheet: Callable[[CardSource], Any] | None = None
    front: Callable[[Any], Face] = plain_front
    has_picture: bool = True
    has_description: bool = True
    # If not, its editor paints no card, and its fields take all the room.
    is_card: bool = True


Bench = Mapping[str, Kind]


def _table_fields(_source: CardSource, form: Form) -> Sequence[Part]:
    from vtt.qt.master.oracle.table_fields import table_fields

    return table_fields(form)


def bench_of(*kinds: Kind) -> Bench:
    """Oracle tables are the same in every game."""
    tables = Kind(
        _("Oracle table"),
        OracleTable(name=""),
        _table_fields,
        has_picture=False,
        has_description=False,
        is_card=False,
    )
    return {kind.blank.kind: kind for kind in (*kinds, tables)}
