"""What a campaign remembers of its rewards, what can be asked of them, and what the log says."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from vtt.display import LogLine
from vtt.engine.commands import Command
from vtt.engine.events import Event, Who, kind_of
from vtt.platform.i18n import N_, Text, _, localise, ngettext

DEAREST = 99_999
Price = Annotated[int, Meta(ge=0, le=DEAREST)]
# Loot that is left behind is worth this part of the most that it could have been.
_SCRAP = 4


class Find(Struct, frozen=True, array_like=True):
    """Loot that waits to be picked. The packs say what its cards are, and none costs more than `worth`."""

    number: int
    worth: int
    of_a_case: bool = False

    @property
    def money(self) -> int:
        return max(1, self.worth // _SCRAP)


class Haul(Struct, frozen=True, array_like=True):
    """For each hero."""

    experience: int = 0
    coins: int = 0


class Rewards(Struct, frozen=True, omit_defaults=True):
    # A case is under way, so the shop is shut.
    abroad: bool = False
    cases: int = 0
    # The ids of the wares that have gone from the stock of that number.
    sold: tuple[str, ...] = ()
    sold_from: int = 0
    finds: tuple[Find, ...] = ()
    # Of fights and cases alike.
    victories: int = 0
    haul: Haul = Haul()
    # Of drawn encounters: their occasions, the longest ago first, and the last one's backdrop and foes.
    occasions: tuple[str, ...] = ()
    backdrop: str = ""
    foes: tuple[str, ...] = ()


class Buy(Command, frozen=True):
    """With the id of a `ware`, it is the only one in stock."""

    hero: str
    card: Any
    price: Price
    ware: str = ""


class Sell(Command, frozen=True):
    hero: str
    card: Any
    price: Price


class TakeLoot(Command, frozen=True):
    """Of the oldest find: this card, or without one its money."""

    hero: str
    card: Any = None


class MeetEncounter(Command, frozen=True):
    """A drawn one, with its place and its reason. `foes` are the ids that the next draw avoids."""

    encounter: Any
    foes: tuple[str, ...] = ()
    occasion: str = ""
    reason: Text = ""
    backdrop: str = ""


class Rewarded(Event, frozen=True, tag="reward"):
    what: Literal["earned", "awarded", "loot", "found", "bought", "sold", "level", "raised", "learned"]
    who: Who | None = None
    name: Text = ""
    value: int = 0
    haul: Haul = Haul()


_WORDS = {
    "earned": N_("Each hero earns {haul}"),
    "awarded": N_("{who} receives {haul}"),
    "loot": N_("There is loot to pick from"),
    "found": N_("{who} takes {name} from the loot"),
    "bought": N_("{who} buys {name}"),
    "sold": N_("{who} sells {name}"),
    "level": N_("{who} reaches level {value}"),
    "raised": N_("{who} raises {name} to {value}"),
    "learned": N_("{who} learns {name}"),
}


def count_coins(coins: int) -> str:
    return ngettext("{n} coin", "{n} coins", coins).format(n=coins)


def haul_words(haul: Haul) -> str:
    experience = _("{n} XP").format(n=haul.experience)
    return ", ".join([experience] * bool(haul.experience) + [count_coins(haul.coins)] * bool(haul.coins))


def reward_line(event: Rewarded) -> LogLine:
    haul, wording = haul_words(event.haul), _(_WORDS[event.what])
    text = wording.format(who=event.who, name=localise(event.name), value=event.value, haul=haul)
    return LogLine(kind_of(event), text, "" if "{haul}" in wording else haul)
