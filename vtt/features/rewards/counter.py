"""Growth and the shop as one hero sees them: rows of priced cards."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from vtt.display import Emblem, Front
from vtt.engine.actions import Action, Outcome, Say
from vtt.engine.cards import Card
from vtt.features.rewards import drawing
from vtt.features.rewards.catalogue import Ware
from vtt.features.rewards.model import Buy, Sell, TakeLoot
from vtt.features.rewards.quartermaster import NoDeal, Quartermaster, why_shut
from vtt.features.rewards.ways_in import Side
from vtt.features.table.viewpoint import Viewpoint
from vtt.platform.i18n import _, capital, joined, localise, ngettext

Currency = Literal["token", "coin", "point", "experience"]


class Tag(Struct, frozen=True, kw_only=True):
    """All that is painted of something on offer."""

    front: Front
    effect: str = ""
    flavour: str = ""
    # How it is used.
    terms: str = ""
    price: str = ""
    currency: Currency = "token"
    # It cannot be had now.
    dim: bool = False
    # Across it, such as "Sold".
    stamp: str = ""


class Tile(Struct, frozen=True):
    tag: Tag
    does: Outcome
    # For a tooltip, and for whoever cannot see it.
    hint: str = ""


class Shelf(Struct, frozen=True):
    title: str
    note: str
    tiles: tuple[Tile, ...]
    # Plaques, in place of whole cards.
    small: bool = False


class Counter(Struct, frozen=True):
    purse: str
    shelves: tuple[Shelf, ...]
    note: str = ""


class Face(Struct, frozen=True):
    effect: str
    terms: str
    emblem: Emblem


class RewardViews(Struct, frozen=True, kw_only=True):
    quartermaster: Quartermaster[Any]
    currency: Currency
    count_money: Callable[[int], str]
    # Given a state and a card.
    face: Callable[[Any, Any], Face]
    growth: Callable[[Viewpoint[Any], Any], Counter]
    # It is the rulebook's own, so it needs no other reward.
    always_grows: bool = False
    # Whether a hero has earned something that only growth can use.
    ripe: Callable[[Viewpoint[Any], Any], bool] = lambda _at, _hero: False
    # What the shop gives for a card that no pack sells.
    scrap: Callable[[Any], int]
    # Loot that the game's own rules have laid out: each card, and what gives it to this hero.
    laid_out: Callable[[Any, Any], Iterable[tuple[Card, Outcome]]] = lambda _state, _hero: ()


def tile_of(card: Card, face: Face, does: Outcome, emblem: Emblem = "", **tag: Any) -> Tile:
    name = localise(card.name)
    hint = joined(name, localise(card.description), face.effect, face.terms, by="\n")
    front = Front(name, card.picture, emblem or face.emblem)
    effect = capital(face.effect) or localise(card.description)
    flavour = localise(card.description) if face.effect else ""
    return Tile(Tag(front=front, effect=effect, flavour=flavour, terms=face.terms, **tag), does, hint)


def as_actions(counter: Counter, price_words: Callable[[Tag], str]) -> Iterator[Action]:
    """What the hero can afford, for a screen that has no room for cards."""
    for tile in (tile for shelf in counter.shelves for tile in shelf.tiles if not tile.tag.dim):
        tag = tile.tag
        name = tag.front.name if tile.hint else f"{tag.front.name} {tag.effect}"
        yield Action(f"{name} · {price_words(tag)}", tile.does, hint=tag.effect if tile.hint else "")


class _Shop:
    def __init__(self, at: Viewpoint[Any], game: RewardViews, hero: Any) -> None:
        self.state, self.game, self.hero, self.keeper = at.state, game, hero, game.quartermaster
        self.goods = at.catalogue().wares(*self.keeper.goods)
        self.listed = {localise(ware.card.name): ware for ware in self.goods}
        self.money = self.keeper.money(self.state, hero)

    def _tile(self, card: Card, does: Outcome, **tag: Any) -> Tile:
        ware = self.listed.get(localise(card.name))
        emblem = ware.emblem if ware else ""
        return tile_of(
            card, self.game.face(self.state, card), does, emblem, currency=self.game.currency, **tag
        )

    def _owned(self, card: Card) -> str:
        return _("Owned") if self.keeper.owns(self.hero, card) else ""

    def loot(self) -> Iterator[Shelf]:
        state, key, take = self.state, self.hero.id, _("Take")
        if laid_out := tuple(self._tile(*one, price=take) for one in self.game.laid_out(state, self.hero)):
            yield Shelf(_("Loot"), _("It was won with the pot."), laid_out)
        for find in state.rewards.finds[:1]:
            cards = (ware.card for ware in drawing.picks(state.chance, find, self.goods))
            tiles = [
                self._tile(card, TakeLoot(key, card), price=take, stamp=owned, dim=bool(owned))
                for card in cards
                for owned in [self._owned(card)]
            ]
            front = Front(self.game.count_money(find.money), emblem="purse")
            effect = _("Leave the rest where it lies.")
            tiles.append(Tile(Tag(front=front, effect=effect, price=take), TakeLoot(key)))
            more = len(state.rewards.finds) - 1
            waiting = ngettext("{n} more find waits.", "{n} more finds wait.", more).format(n=more)
            yield Shelf(_("Loot"), f"{_('Pick one.')} {waiting * bool(more)}".strip(), tuple(tiles))

    def _on_sale(self, ware: Ware) -> Tile:
        stamp = _("Sold") if ware.id in drawing.sold(self.state) else self._owned(ware.card)
        buy = Buy(self.hero.id, ware.card, ware.cost, "" if ware.staple else ware.id)
        dim = bool(stamp) or ware.cost > self.money
        return self._tile(ware.card, buy, price=str(ware.cost), stamp=stamp, dim=dim)

    def _to_sell(self, card: Card, count: int) -> Tile:
        ware = self.listed.get(localise(card.name))
        price = (ware.cost + 1) // 2 if ware else self.game.scrap(card)
        does = Sell(self.hero.id, card, price) if price else Say(_("Nobody would pay for that."))
        tile = self._tile(card, does, price=f"+{price}", dim=not price)
        return replace(tile, tag=replace(tile.tag, effect=f"×{count}" if count > 1 else ""))

    def trade(self) -> Iterator[Shelf]:
        if why := why_shut(self.state):
            yield Shelf(_("Shut"), _(why.value), ())
            return
        stock = tuple(map(self._on_sale, drawing.stock(self.state, self.goods)))
        yield Shelf(_("For sale"), _("The stock changes with every adventure and every session."), stock)
        if owned := tuple(self._to_sell(*one) for one in self.keeper.belongings(self.hero)):
            yield Shelf(_("Sell"), _("The shop pays half."), owned, small=True)


def _shop(at: Viewpoint[Any], game: RewardViews, hero: Any) -> Counter:
    shop = _Shop(at, game, hero)
    note = _("Unofficial: the shop is no part of the rulebook.")
    return Counter(game.count_money(shop.money), (*shop.loot(), *shop.trade()), note)


def sides(at: Viewpoint[Any], game: RewardViews) -> Sequence[Side]:
    if game.quartermaster.is_on(at.state):
        return "sheet", "growth", "shop"
    return ("sheet", "growth") if game.always_grows else ()


def is_ripe(at: Viewpoint[Any], game: RewardViews, key: str) -> bool:
    return game.ripe(at, at.state.find(key))


def counter(at: Viewpoint[Any], game: RewardViews, key: str, side: Side) -> Counter:
    hero = at.state.find(key)
    if hero.condition == "dead":
        return Counter("", (), _(NoDeal.PAST_CARING.value).format(who=at.state.who(hero)))
    return _shop(at, game, hero) if side == "shop" else game.growth(at, hero)
