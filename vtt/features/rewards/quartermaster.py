"""Buying, selling and loot in any game. A game supplies its money, its sheets and what a case is worth."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace

from vtt.display import Scenery
from vtt.engine.cards import Card
from vtt.engine.commands import Handlers, Perform
from vtt.engine.play import BasePlay, CommonWhy, checked_as, require
from vtt.features.adventure.format import Ending
from vtt.features.adventure.progress import SceneEntered
from vtt.features.adventure.running import scenario_of
from vtt.features.rewards import drawing
from vtt.features.rewards.catalogue import Ware
from vtt.features.rewards.model import Buy, Find, Haul, MeetEncounter, Rewarded, Rewards, Sell, TakeLoot
from vtt.features.stage.commands import StartEncounter
from vtt.platform.i18n import N_, Text

P = TypeVar("P", bound=BasePlay[Any, Any])

_OCCASIONS_KEPT = 30


class NoDeal(Enum):
    OFF = N_("This campaign plays without loot and a shop.")
    IN_FIGHT = N_("Finish this fight first.")
    SHUT = N_("The shop is shut until the adventure is over.")
    PAST_CARING = N_("{who} is past caring.")
    SOLD_OUT = N_("That one has been sold.")
    OWNED = N_("{who} already has {name}.")
    NO_LOOT = N_("There is no loot to take.")


def _abroad(state: Any) -> bool:
    if state.adventure:
        return not state.adventure.ending
    return bool(state.staging.running.scenario and (story := scenario_of(state)) and story.dealt)


def why_shut(state: Any) -> NoDeal | None:
    return NoDeal.SHUT if _abroad(state) else NoDeal.IN_FIGHT if state.fight else None


class Quartermaster(ABC, Generic[P]):
    # The cards that the shop sells, and those that growth teaches.
    goods: ClassVar[tuple[type[Card], ...]]
    lessons: ClassVar[tuple[type[Card], ...]] = ()
    # The game's own tables in a pack, by name.
    tables: ClassVar[Mapping[str, type[Any]]] = {}

    @abstractmethod
    def is_on(self, state: Any) -> bool: ...

    @abstractmethod
    def money(self, state: Any, hero: Any) -> int: ...

    @abstractmethod
    def pay(self, play: P, hero: Any, amount: int, what: Text) -> Haul:
        """A negative amount is received. Returns what is left for the log to tell of it."""

    @abstractmethod
    def belongings(self, hero: Any) -> Sequence[tuple[Card, int]]:
        """Their goods, and how many of each."""

    @abstractmethod
    def give(self, play: P, hero: Any, card: Any) -> None: ...

    @abstractmethod
    def take(self, play: P, hero: Any, card: Any) -> None: ...

    @abstractmethod
    def is_used_up(self, card: Any) -> bool:
        """Of any other, one is all that a hero has a use for."""

    @abstractmethod
    def reward_case(self, play: P, ending: Ending) -> None: ...

    def printed_price(self, card: Card) -> int | None:
        """In a game whose cards carry one."""
        return None

    def with_loot(self, state: Any, encounter: Any, goods: Sequence[Ware]) -> Any:
        """A drawn encounter, in a game that lays out loot before the fight."""
        return encounter

    def owns(self, hero: Any, card: Card) -> bool:
        return not self.is_used_up(card) and any(one.name == card.name for one, _n in self.belongings(hero))

    def handlers(self, perform: Perform) -> Handlers:
        return {
            Buy: self._buy,
            Sell: self._sell,
            TakeLoot: self._take_loot,
            MeetEncounter: partial(_meet, perform),
        }

    def follow(self, play: P) -> None:
        """After every command: a case that has ended brings its reward, and a new stock."""
        state = play.state
        if (abroad := _abroad(state)) == state.rewards.abroad:
            return
        state.rewards = replace(state.rewards, abroad=abroad, cases=state.rewards.cases + (not abroad))
        if not abroad and state.adventure and self.is_on(state):
            self.reward_case(play, state.adventure.ending)

    def leave_loot(self, play: P, worth: int, *, of_a_case: bool) -> None:
        """Every case that is won has some, and one fight in two."""
        rewards: Rewards = play.state.rewards
        find = Find(rewards.victories + 1, worth, of_a_case)
        found = [find] * (of_a_case or play.state.chance.aside(("find", find.number), 2))
        play.state.rewards = replace(rewards, victories=find.number, finds=(*rewards.finds, *found))
        if found:
            play.emit(Rewarded("loot"))

    def customer(self, play: P, key: str) -> Any:
        state = play.state
        require(self.is_on(state), NoDeal.OFF)
        require(not state.fight, NoDeal.IN_FIGHT)
        hero: Any = next((one for one in state.heroes if one.id == key), None)
        require(hero, CommonWhy.GONE)
        require(hero.condition != "dead", NoDeal.PAST_CARING, who=state.who(hero))
        return hero

    def _shopper(self, play: P, key: str) -> Any:
        hero = self.customer(play, key)
        require(not _abroad(play.state), NoDeal.SHUT)
        return hero

    def _hand_over(self, play: P, hero: Any, card: object) -> Card:
        thing: Card = checked_as(card, self.goods)
        require(not self.owns(hero, thing), NoDeal.OWNED, who=play.state.who(hero), name=thing.name)
        self.give(play, hero, thing)
        return thing

    def _buy(self, play: P, command: Buy) -> None:
        state, hero = play.state, self._shopper(play, command.hero)
        require(command.ware not in (sold := drawing.sold(state)), NoDeal.SOLD_OUT)
        card = self._hand_over(play, hero, command.card)
        paid = self.pay(play, hero, command.price, card.name)
        if command.ware:
            number = drawing.stock_number(state)
            state.rewards = replace(state.rewards, sold=(*sold, command.ware), sold_from=number)
        play.emit(Rewarded("bought", state.who(hero), card.name, haul=paid))

    def _sell(self, play: P, command: Sell) -> None:
        hero, card = self._shopper(play, command.hero), command.card
        require(any(one == card for one, _count in self.belongings(hero)), CommonWhy.GONE)
        self.take(play, hero, card)
        paid = self.pay(play, hero, -command.price, card.name)
        play.emit(Rewarded("sold", play.state.who(hero), card.name, haul=paid))

    def _take_loot(self, play: P, command: TakeLoot) -> None:
        state, hero = play.state, self.customer(play, command.hero)
        require(state.rewards.finds, NoDeal.NO_LOOT)
        find, *later = state.rewards.finds
        state.rewards = replace(state.rewards, finds=tuple(later))
        if command.card is not None:
            card = self._hand_over(play, hero, command.card)
            play.emit(Rewarded("found", state.who(hero), card.name))
        elif (paid := self.pay(play, hero, -find.money, "")) != Haul():
            play.emit(Rewarded("awarded", state.who(hero), haul=paid))


def _meet(perform: Perform, play: BasePlay[Any, Any], command: MeetEncounter) -> None:
    state, encounter = play.state, checked_as(command.encounter, Card)
    if command.reason:
        play.emit(SceneEntered(encounter.name, command.reason, command.backdrop))
    if command.backdrop:
        state.staging = state.staging.showing(Scenery(command.backdrop))
    read = (*(one for one in state.rewards.occasions if one != command.occasion), command.occasion)
    state.rewards = replace(
        state.rewards, occasions=read[-_OCCASIONS_KEPT:], backdrop=command.backdrop, foes=command.foes
    )
    perform(play, StartEncounter(encounter))
