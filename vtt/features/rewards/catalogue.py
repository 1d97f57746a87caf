"""What the packs have to sell and to teach, and their occasions for a fight. See docs/rewards.md."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from vtt.display import Emblem
from vtt.engine.card_fields import Part
from vtt.engine.cards import Card
from vtt.features.rewards.model import Price
from vtt.platform.i18n import Text

T = TypeVar("T")
Level = Annotated[int, Meta(ge=1, le=9999)]


class Ware(Part, frozen=True, kw_only=True):
    id: str
    # In a pack, a card's id or name, or the card itself.
    card: Any = None
    price: Price | None = None
    # The least at which a hero can learn it.
    level: Level = 1
    emblem: Emblem = ""
    # It is always in stock.
    staple: bool = False
    # It takes an earlier pack's ware of this id out of the game.
    withdrawn: bool = False

    @property
    def cost(self) -> int:
        return self.price or 0


class Occasion(Part, frozen=True, kw_only=True):
    id: str
    name: Text
    text: Text
    picture: str = ""
    # It suits a group with any of these. With none, it suits any group.
    foes: tuple[str, ...] = ()


class Catalogue(Struct, frozen=True):
    # Of every type, a game's own too.
    rows: Sequence[Any] = ()

    def of(self, row_type: type[T]) -> list[T]:
        return [row for row in self.rows if isinstance(row, row_type)]

    def wares(self, *card_types: type[Card]) -> list[Ware]:
        return [ware for ware in self.of(Ware) if isinstance(ware.card, card_types)]
