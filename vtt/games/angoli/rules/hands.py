"""Changing an open draw: real cards, bought and replaced cards, and the master's overrides."""

from msgspec.structs import asdict

from vtt.display import DESTROYED, JOKER, RANKS, UNKNOWN_RANK, PlayingCard
from vtt.engine.play import CommonWhy, pick, require, require_between, without
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.events import (
    CardBought,
    CardReplaced,
    Dealt,
    DrawAdjusted,
    DrawCancelled,
    WeaponChosen,
)
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.skills import weapons_of
from vtt.games.angoli.model.state import Draw, Hero, State
from vtt.games.angoli.rules import deck, draws, horror, omens, tokens
from vtt.games.angoli.rules.flow import opened
from vtt.games.angoli.rules.play import Play, who

EXTRA_CARD_PRICE = REPLACEMENT_PRICE = 2


def _go_physical(play: Play, draw: Draw) -> None:
    """Virtual cards that were already dealt have been seen, so they are discarded, not put back."""
    deck.discard_hand(play, draw)
    draw.physical = True
    draw.given_hits = draw.given_damage = None


def enter_cards(play: Play, command: commands.EnterCards) -> None:
    draw, cards = opened(play), command.cards
    size = draws.hand_size(play.state, draw)
    require(cards, Why.HAND_SHORT, have=0, size=size)
    require(
        len(cards) <= (draws.LARGEST_HAND if draws.is_scored(draw) else 1),
        Why.HAND_LONG,
        have=len(cards),
        size=size,
    )
    for card in cards:
        _check_real_card(play, draw, card)
    play.insist(len(cards) <= size, Why.HAND_LONG, have=len(cards), size=size)
    _go_physical(play, draw)
    draw.hand = cards
    if not draws.is_scored(draw):
        draw.target = ""
    play.emit(Dealt(draw.kind, draws.drawer(play.state, draw), cards, secret=draw.secret))


def _check_real_card(play: Play, draw: Draw, card: PlayingCard) -> None:
    if card.rank == JOKER:
        require(draws.is_scored(draw), Why.JOKER_REDRAWN)
        require(play.state.rules.specials != "off", Why.NO_JOKERS)
        return
    require(card.rank in RANKS or (card.rank == UNKNOWN_RANK and draw.kind == "death"), Why.NEEDS_RANK)
    require(card.suit or draws.is_scored(draw), Why.NEEDS_SUIT)
    if draw.kind == "malus":
        play.insist(
            not omens.malus_is_held(play.state, draw, card), Why.MALUS_HELD, who=who(play.hero(draw.actor))
        )


def enter_result(play: Play, command: commands.EnterResult) -> None:
    draw = opened(play)
    require(draws.is_scored(draw), Why.ONE_CARD_DRAW)
    require(command.hits is not None or command.damage is not None, CommonWhy.NO_CHANGE)
    require(command.damage is None or draw.kind in ("attack", "horror"), Why.NO_DAMAGE)
    require_between(command.hits or 0, 0, draws.LARGEST_HAND)
    require_between(command.damage or 0, 0, 999)
    _go_physical(play, draw)
    draw.given_hits, draw.given_damage = command.hits, command.damage
    play.emit(DrawAdjusted(hits=command.hits, damage=command.damage))


def adjust_draw(play: Play, command: commands.AdjustDraw) -> None:
    draw = opened(play)
    changes = {name: new for name, new in asdict(command).items() if new not in (None, getattr(draw, name))}
    require(changes, CommonWhy.NO_CHANGE)
    require(draws.is_scored(draw) or changes.keys() == {"secret"}, Why.ONE_CARD_DRAW)
    require_between(command.modifier or 0, -20, 20)
    require_between(command.extra_cards or 0, -draws.LARGEST_HAND, draws.LARGEST_HAND)
    if changes.get("secret") is False and (drawer := draws.drawer(play.state, draw)):
        require(not drawer.hidden, CommonWhy.NOT_IN_PLAY, who=drawer)
    for name, new in changes.items():
        setattr(draw, name, new)
    play.emit(DrawAdjusted(command.modifier, command.extra_cards, command.forced, command.secret))
    if "extra_cards" in changes:
        _top_up(play, draw)


def choose_weapon(play: Play, command: commands.ChooseWeapon) -> None:
    hero = play.hero(command.hero)
    weapon = pick(weapons_of(hero.card), command.index)
    require(hero.weapon != command.index, CommonWhy.NO_CHANGE)
    hero.weapon, hero.usual_weapon = command.index, None
    play.emit(WeaponChosen(who(hero), weapon.name))
    if (draw := play.state.draw) and draw.kind == "attack":
        _top_up(play, draw)


def _top_up(play: Play, draw: Draw) -> None:
    if draw.hand and not draw.physical and not draws.is_complete(play.state, draw):
        draws.deal(play, draw)


def cancel_draw(play: Play, _command: commands.CancelDraw) -> None:
    draw = play.draw
    play.emit(DrawCancelled(draw.kind, draws.drawer(play.state, draw)))
    if draw.kind == "horror":
        horror.remember_sight(play, draw)
    deck.close_draw(play, draw)


def _sharing_limits(state: State, hero: Hero) -> tuple[Hero, ...]:
    return state.heroes if state.rules.limits_per == "table" else (hero,)  # AQ-18


def has_bought_card(state: State, hero: Hero) -> Hero | None:
    return next((other for other in _sharing_limits(state, hero) if other.bought_card), None)


def has_replaced_card(state: State, hero: Hero) -> Hero | None:
    return next((other for other in _sharing_limits(state, hero) if other.replaced_card), None)


def buy_card(play: Play, _command: commands.BuyCard) -> None:
    draw = play.draw
    require(draw.kind in ("attack", "check", "healing"), Why.NOT_OWN_DRAW)
    require(play.actor(draw.actor).side == "hero", Why.NOT_OWN_DRAW)
    hero, size = play.hero(draw.actor), draws.hand_size(play.state, draw)
    require(size < draws.LARGEST_HAND, CommonWhy.TOO_MANY, limit=draws.LARGEST_HAND)
    with play.secrecy(draw.secret):
        play.emit(CardBought(who(hero)))
        tokens.stake(play, hero, EXTRA_CARD_PRICE, "extra_card")
    play.insist(play.state.fight, CommonWhy.NO_FIGHT)
    buyer = has_bought_card(play.state, hero)
    play.insist(not buyer, Why.CARD_BOUGHT, who=who(buyer or hero))
    hero.bought_card = True
    draw.bought_cards += 1
    draw.given_hits = draw.given_damage = None
    _top_up(play, draw)


def replace_card(play: Play, command: commands.ReplaceCard) -> None:
    draw, hero = play.draw, play.hero(command.payer)
    old = pick(draw.hand, command.index)
    with play.secrecy(draw.secret):
        new = None
        if draw.physical:
            # The player draws the new card from their own deck and calls it out.
            draw.hand = without(draw.hand, command.index)
        else:
            (new,) = draws.deal_cards(play, draw, 1)
            draw.hand = (*draw.hand[: command.index], new, *draw.hand[command.index + 1 : -1])
            play.state.discards += (old,)
        play.emit(CardReplaced(who(hero), old, new))
        tokens.pay(play, hero, DESTROYED, REPLACEMENT_PRICE, "replacement")
    replacer = has_replaced_card(play.state, hero)
    play.insist(not replacer, Why.CARD_REPLACED, who=who(replacer or hero))
    hero.replaced_card = True
    if not draws.is_scored(draw):
        draw.target = ""
