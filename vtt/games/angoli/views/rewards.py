"""Growth and the shop of Angoli Oscuri, in tokens."""

from collections.abc import Iterator

from msgspec.structs import replace

from vtt.display import Front
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.features.rewards.counter import Counter, Face, RewardViews, Shelf, Tag, Tile, tile_of
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import ItemCard, SpellCard, Treasure
from vtt.games.angoli.model.state import Hero, State
from vtt.games.angoli.rules.rewards import QUARTERMASTER
from vtt.games.angoli.rules.treasure import price_of
from vtt.games.angoli.views import menus
from vtt.games.angoli.views.menus import At
from vtt.games.angoli.words import names
from vtt.games.angoli.words.abilities import card_words
from vtt.platform.i18n import _, joined


def _face(_state: State, card: Treasure) -> Face:
    if isinstance(card, SpellCard):
        cost = names.nerve_change(-card.nerve_cost) if card.nerve_cost else ""
        return Face(card_words(card), cost, "scroll")
    stake = f"{_('Stake')} {card.stake}" if card.stake else ""
    terms = (_("A turn") if card.takes_turn else _("Quick"), stake, _("one use") * card.single_use)
    passive = card.abilities and not (card.effects or card.first_aid)
    words = _("It works by itself.") if passive else joined(*terms)
    return Face(card_words(card), words, "potion" if card.single_use else "ring")


def _growth(at: At, hero: Hero) -> Counter:
    state = at.state

    def priced(tile: Tile, tokens: int) -> Tile:
        dim = state.rules.tokens and tokens > hero.tokens
        return replace(tile, tag=replace(tile.tag, price=str(tokens), dim=dim))

    def point(command: c.Grow, value: int) -> Tile:
        name = names.growth_name(command.growth, command.skill)
        tag = Tag(front=Front(name), effect=f"{value} → {value + 1}")
        return priced(Tile(tag, command), price_of(state.prices, command.growth))

    def spell(card: SpellCard) -> Tile:
        found = _("Found") if card in hero.card.unlearned_spells else ""
        face = _face(state, card)
        face = replace(face, terms=joined(found, face.terms))
        return priced(tile_of(card, face, c.LearnSpell(hero.id, card)), card.sacrifice)

    points, found = list(menus.points_of_growth(hero)), hero.card.unlearned_spells
    known = [one.name for one in (*hero.card.spells, *found)]
    spells = (*found, *(one for one in at.cards(SpellCard) if one.name not in known))
    shelves = (
        Shelf(_("Statistics"), "", tuple(point(*one) for one in points if not one[0].skill), small=True),
        Shelf(_("Skills"), "", tuple(point(*one) for one in points if one[0].skill), small=True),
        Shelf(_("Spells"), _("Learning one destroys its tokens."), tuple(map(spell, spells))),
    )
    purse = names.count_tokens(hero.tokens) if state.rules.tokens else ""
    note = "" if state.rules.tokens else _("This campaign plays without tokens.")
    return Counter(purse, tuple(shelf for shelf in shelves if shelf.tiles), note)


def _laid_out(state: State, hero: Hero) -> Iterator[tuple[Card, Command]]:
    return ((card, c.GiveLoot(index, hero.id)) for index, card in enumerate(state.loot))


def _scrap(card: ItemCard) -> int:
    return (card.cost + 1) // 2


REWARDS = RewardViews(
    quartermaster=QUARTERMASTER,
    currency="token",
    count_money=names.count_tokens,
    face=_face,
    growth=_growth,
    always_grows=True,
    scrap=_scrap,
    laid_out=_laid_out,
)
