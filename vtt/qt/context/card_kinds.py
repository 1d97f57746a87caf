"""What a game brings to the workshop."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from vtt.engine.cards import Card
from vtt.features.table.figures import plain_front
from vtt.qt.art.cards import Face
from vtt.qt.context.context import CardSource
from vtt.qt.widgets.basics import Part
from vtt.qt.widgets.forms import Form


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


CardKinds = Mapping[str, Kind]


def card_kinds_of(*kinds: Kind) -> CardKinds:
    return {kind.blank.kind: kind for kind in kinds}
