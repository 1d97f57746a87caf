"""What the master sets up beforehand: house rules, prices and the two card tables."""

from msgspec.structs import astuple

from vtt.display import JOKER
from vtt.engine.play import CommonWhy, checked, require, require_between
from vtt.features.stage.events import Prepared
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.cards import EVENT_TABLE, MALUS_TABLE, EventCard
from vtt.games.angoli.model.events import RulesChanged
from vtt.games.angoli.rules import deck, tokens
from vtt.games.angoli.rules.play import Play


def set_house_rules(play: Play, command: commands.SetHouseRules) -> None:
    state, before = play.state, play.state.rules
    require(command.rules != before, CommonWhy.NO_CHANGE)
    state.rules = command.rules
    play.emit(RulesChanged(before, state.rules))
    if not state.rules.tokens:
        tokens.forfeit_pot(play)
    if deck.full_deck(before) != deck.full_deck(state.rules):
        for draw in state.agenda:
            draw.hand = tuple(card for card in draw.hand if card.rank != JOKER)
        deck.shuffle(play)


def set_prices(play: Play, command: commands.SetPrices) -> None:
    require(command.prices != play.state.prices, CommonWhy.NO_CHANGE)
    for price in astuple(command.prices):
        require_between(price, 0, 999)
    play.state.prices = command.prices
    play.emit(Prepared("prices"))


def edit_omen(play: Play, command: commands.EditOmen) -> None:
    state, omen = play.state, checked(command.omen)
    require(omen not in state.event_table and omen not in state.malus_table, CommonWhy.NO_CHANGE)
    if isinstance(omen, EventCard):
        state.event_table = EVENT_TABLE.with_one(state.event_table, omen)
    else:
        state.malus_table = MALUS_TABLE.with_one(state.malus_table, omen)
    play.emit(Prepared("omen", omen.name))
