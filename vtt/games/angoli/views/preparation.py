"""What the Prepare page shows of this game."""

from msgspec import Struct

from vtt.display import PlayingCard
from vtt.engine.prepared import PreparedKind
from vtt.features.table.viewpoint import Viewpoint
from vtt.games.angoli.model.cards import EVENT_TABLE, Encounter, EventCard, MalusCard
from vtt.games.angoli.model.state import HouseRules, Prices, State
from vtt.games.angoli.rules.deck import STANDARD_DECK
from vtt.games.angoli.rules.omens import event_on, malus_on
from vtt.platform.i18n import _

RULEBOOK = HouseRules()


class OmenText(Struct, frozen=True):
    omen: EventCard | MalusCard
    # The pack's, if that is another.
    original: EventCard | MalusCard | None


def omens(at: Viewpoint[State], table: PreparedKind) -> dict[PlayingCard, OmenText]:
    omen_on = event_on if table is EVENT_TABLE else malus_on
    texts: dict[PlayingCard, EventCard | MalusCard] = {
        card: omen_on(at.state, card) for card in STANDARD_DECK
    }
    originals = table.by_id(at.cards(type(texts[STANDARD_DECK[0]])))
    return {
        card: OmenText(omen, None if originals.get(omen.card) == omen else originals.get(omen.card))
        for card, omen in texts.items()
    }


def house_rules(at: Viewpoint[State]) -> HouseRules:
    return at.state.rules


def prices(at: Viewpoint[State]) -> Prices:
    return at.state.prices


def cost_words(encounter: Encounter) -> str:
    shown, hidden = (
        sum(foe.card.cost * foe.count for foe in encounter.foes if foe.hidden is flag)
        for flag in (False, True)
    )
    wording = _(
        "Tokens: {shown} at the start, {hidden} more in reserve, {loot} swapped for loot. "
        "About 2 a hero is a fair fight, 3 a hard one."
    )
    return wording.format(shown=shown, hidden=hidden, loot=sum(card.cost for card in encounter.loot))
