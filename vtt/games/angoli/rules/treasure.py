"""Loot, and what players buy with tokens: items, spells, allies, growth."""

from msgspec.structs import replace

from vtt.display import BANK, DESTROYED, POT
from vtt.engine.play import CommonWhy, checked, pick, require, without
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.cards import Effect, EffectCard, HeroCard, ItemCard, Treasure
from vtt.games.angoli.model.events import Affected, Grew, TreasureMoved
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.skills import skill_of
from vtt.games.angoli.model.state import Actor, Hero, Prices
from vtt.games.angoli.rules import effects, roster, tokens
from vtt.games.angoli.rules.horror import lose_nerve
from vtt.games.angoli.rules.play import Play, who
from vtt.games.angoli.rules.roster import ROSTER
from vtt.games.angoli.rules.turns import spend_quick_use, spend_turn
from vtt.games.angoli.rules.wounds import insist_in_time


def swap_loot(play: Play, command: commands.SwapLoot) -> None:
    state, card = play.state, checked(command.card)
    play.emit(TreasureMoved(card.name, "swapped"))
    if state.rules.tokens:
        play.insist(card.cost <= state.pot, Why.POT_SHORT, need=card.cost, have=state.pot)
        tokens.move(play, POT, BANK, min(card.cost, state.pot), "loot", card.name)
    if state.fight:
        state.fight.loot += (card,)
    else:
        state.loot += (card,)


def reveal_treasure(play: Play, command: commands.RevealTreasure) -> None:
    card = checked(command.card)
    require(play.state.fight, CommonWhy.NO_FIGHT)
    play.emit(TreasureMoved(card.name, "revealed"))
    tokens.add_to_pot(play, card.cost, "treasure", card.name)


def _hand_over(play: Play, hero: Hero, card: Treasure) -> None:
    if isinstance(card, ItemCard):
        hero.card = replace(hero.card, items=(*hero.card.items, card))
    else:
        hero.card = replace(hero.card, unlearned_spells=(*hero.card.unlearned_spells, card))
    play.emit(TreasureMoved(card.name, "given", who(hero)))


def give_loot(play: Play, command: commands.GiveLoot) -> None:
    _hand_over(play, play.living_hero(command.hero), pick(play.state.loot, command.index))
    play.state.loot = without(play.state.loot, command.index)


def give_treasure(play: Play, command: commands.GiveTreasure) -> None:
    _hand_over(play, play.living_hero(command.hero), checked(command.card))


def pass_item(play: Play, command: commands.PassItem) -> None:
    """Also from the dead, whose gear would otherwise leave the table with them."""
    giver, taker = play.hero(command.hero), play.living_hero(command.to)
    require(giver is not taker, CommonWhy.NO_CHANGE)
    _hand_over(play, taker, pick(giver.card.items, command.index))
    giver.card = replace(giver.card, items=without(giver.card.items, command.index))


def _targets(play: Play, hero: Hero, card: EffectCard, chosen_id: str) -> list[Actor]:
    chosen = play.seen(chosen_id) if chosen_id else None
    if chosen:
        require(chosen.condition != "dead", Why.DEAD, who=who(chosen))
    targets = effects.reached(play.state, card, chosen, hero)
    require(targets or not card.acts or card.target == "pot", CommonWhy.NO_TARGET)
    return targets


def _spend_time(play: Play, hero: Hero, card: Treasure, targets: list[Actor]) -> None:
    if isinstance(card, ItemCard) and not card.takes_turn:
        spend_quick_use(play, hero)
    else:
        spend_turn(play, hero)
    # Before the fight nothing would limit the blows.
    strikes = card.has("damage", "lose_turn") and any(target.team == "foe" for target in targets)
    play.insist(play.state.fight or not strikes, Why.FIGHT_FIRST)


def _take_effect(play: Play, hero: Hero, card: Treasure, targets: list[Actor]) -> None:
    for patient in targets if effects.mends(card) else ():
        if patient.condition == "dying":
            play.insist(card.first_aid, Why.NO_RESCUE, who=who(patient))
            insist_in_time(play, patient)
            # If the master has waived the rule, this once the card does rescue.
            card = replace(card, first_aid=True)
    effects.apply_effects(play, card, targets, hero)


def use_item(play: Play, command: commands.UseItem) -> None:
    hero = play.hero(command.hero)
    play.able(hero.id)
    item = pick(hero.card.items, command.index)
    targets = _targets(play, hero, item, command.target)
    play.emit(TreasureMoved(item.name, "used", who(hero)))
    tokens.stake(play, hero, item.stake, "item", item.name)
    _spend_time(play, hero, item, targets)
    if item.single_use:
        hero.card = replace(hero.card, items=without(hero.card.items, command.index))
    _take_effect(play, hero, item, targets)


def learn_spell(play: Play, command: commands.LearnSpell) -> None:
    hero, spell = play.living_hero(command.hero), checked(command.card)
    play.insist(hero.condition != "dying", Why.STILL_DYING, who=who(hero))
    require(all(known.name != spell.name for known in hero.card.spells), Why.SPELL_KNOWN, who=who(hero))
    play.emit(TreasureMoved(spell.name, "learned", who(hero)))
    tokens.pay(play, hero, DESTROYED, spell.sacrifice, "spell", spell.name)
    unlearned = tuple(other for other in hero.card.unlearned_spells if other.name != spell.name)
    hero.card = replace(hero.card, spells=(*hero.card.spells, spell), unlearned_spells=unlearned)


def cast_spell(play: Play, command: commands.CastSpell) -> None:
    hero = play.hero(command.hero)
    play.able(hero.id)
    spell = pick(hero.card.spells, command.index)
    play.insist(not (spell.rite and play.state.fight), Why.RITE, name=spell.name)
    targets = _targets(play, hero, spell, command.target)
    _spend_time(play, hero, spell, targets)
    play.emit(TreasureMoved(spell.name, "cast", who(hero)))
    _take_effect(play, hero, spell, targets)
    if spell.nerve_cost:
        play.emit(Affected(who(hero), Effect("nerve", -spell.nerve_cost)))
        lose_nerve(play, hero, spell.nerve_cost)


def call_ally(play: Play, command: commands.CallAlly) -> None:
    hero = play.living_hero(command.hero)
    require(play.state.fight, CommonWhy.NO_FIGHT)
    ROSTER.show(play, ROSTER.stage(play, command.card, 1))
    tokens.stake(play, hero, command.card.cost, "ally", command.card.name)


def price_of(prices: Prices, growth: commands.Growth) -> int:
    return int(getattr(prices, growth, prices.suit))


def _grown(sheet: HeroCard, command: commands.Grow) -> tuple[HeroCard, int]:
    if command.growth != "skill":
        value = getattr(sheet, command.growth) + 1
        return replace(sheet, **{command.growth: value}), value
    skill = skill_of(sheet, command.skill)
    better = replace(skill, rank=skill.rank + 1)
    skills = tuple(better if other is skill else other for other in sheet.skills)
    return replace(sheet, skills=skills if skill in sheet.skills else (*skills, better)), better.rank


def grow(play: Play, command: commands.Grow) -> None:
    """Growth draws no card, so there is none to replace."""
    hero = play.living_hero(command.hero)
    require(command.growth != "skill" or command.skill.strip(), Why.NO_SKILL)
    sheet, value = _grown(hero.card, command)
    roster.rewrite_sheet(hero, sheet)
    play.emit(Grew(who(hero), command.growth, command.skill, value))
    tokens.pay(play, hero, BANK, price_of(play.state.prices, command.growth), "growth")
    play.insist(not play.state.fight, CommonWhy.IN_FIGHT)
