"""A solo campaign's shop and loot. Both deal in the rulebook's tokens, at the prices on the cards."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from vtt.display import BANK
from vtt.engine.cards import Card
from vtt.engine.play import require, without
from vtt.features.adventure.format import Ending
from vtt.features.rewards.catalogue import Ware
from vtt.features.rewards.model import Haul
from vtt.features.rewards.quartermaster import Quartermaster
from vtt.games.angoli.model.cards import Encounter, ItemCard
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Hero, State
from vtt.games.angoli.rules import tokens
from vtt.games.angoli.rules.play import Play
from vtt.platform.i18n import Text

# The most that a case's special award (AO-53) may cost. Its tokens are in the case itself.
_AWARDS = {"victory": 9, "bittersweet": 4}


class AngoliQuartermaster(Quartermaster[Play]):
    goods = (ItemCard,)

    def is_on(self, state: State) -> bool:
        return state.solo.options.on

    def money(self, state: State, hero: Hero) -> int:
        return hero.tokens

    def pay(self, play: Play, hero: Hero, amount: int, what: Text) -> Haul:
        require(play.state.rules.tokens, Why.TOKENS_OFF)
        source, destination = (hero.id, BANK) if amount > 0 else (BANK, hero.id)
        tokens.move(play, source, destination, abs(amount), "shop" if what else "award", what)
        return Haul()

    def belongings(self, hero: Hero) -> list[tuple[Card, int]]:
        items = hero.card.items
        return [(items[place], count) for place, count in Counter(map(items.index, items)).items()]

    def give(self, play: Play, hero: Hero, card: ItemCard) -> None:
        hero.card = replace(hero.card, items=(*hero.card.items, card))

    def take(self, play: Play, hero: Hero, card: ItemCard) -> None:
        hero.card = replace(hero.card, items=without(hero.card.items, hero.card.items.index(card)))

    def is_used_up(self, card: ItemCard) -> bool:
        return card.single_use

    def printed_price(self, card: Card) -> int | None:
        return card.cost if isinstance(card, ItemCard) else None

    def reward_case(self, play: Play, ending: Ending) -> None:
        if ending in _AWARDS:
            self.leave_loot(play, _AWARDS[ending], of_a_case=True)

    def with_loot(self, state: State, encounter: Encounter, goods: Sequence[Ware]) -> Encounter:
        """One time in two, part of the pot is swapped for an item, as a master may do (AO-47)."""
        pot = sum(foes.card.cost * foes.count for foes in encounter.foes if not foes.hidden)
        cards = (ware.card for ware in goods if 0 < ware.card.cost < pot)
        new = [card for card in cards if not any(self.owns(hero, card) for hero in state.heroes)]
        if not new or state.chance.aside(("any loot", state.arrivals), 2):
            return encounter
        return replace(encounter, loot=(new[state.chance.aside(("loot", state.arrivals), len(new))],))


QUARTERMASTER = AngoliQuartermaster()
