"""What fights and expeditions earn, and what it buys. None of it is the rulebook's."""

from collections.abc import Sequence
from enum import Enum
from math import ceil, sqrt
from typing import ClassVar

from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.engine.commands import Handlers, Perform
from vtt.engine.play import CommonWhy, checked, require, swapped, without
from vtt.features.adventure.format import Ending
from vtt.features.rewards.model import Haul, Rewarded
from vtt.features.rewards.quartermaster import NoDeal, Quartermaster
from vtt.games.newreality.model import growth, hands
from vtt.games.newreality.model.cards import ActorCard, CreatureCard, ItemCard, Sheet, Skill, TalentCard
from vtt.games.newreality.model.growth import Earnings, WeaponCard
from vtt.games.newreality.model.skills import is_statistic, key_of, rank_in, untranslated_name
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.rules import roster
from vtt.games.newreality.rules.play import Play
from vtt.platform.i18n import N_, Text, in_every_language

# For each level of the party: an adventure's experience, and the most that its loot may cost.
_ADVENTURES: dict[Ending, tuple[int, int]] = {"victory": (16, 24), "bittersweet": (11, 12), "defeat": (5, 0)}


class Short(Enum):
    COINS = N_("That costs {need} coins, and {who} has {have}.")
    POINTS = N_("Points needed: {need}. {who} has {have}, and each level brings more.")
    EXPERIENCE = N_("The next level takes {need} XP, and {who} has {have}.")
    LEVEL = N_("That takes level {level}.")
    LIMIT = N_("Training takes it no further than {limit}.")
    UNKNOWN = N_("That is nothing that can be trained.")


def earnings_of(state: State, hero: Actor) -> Earnings:
    return state.earnings.get(hero.id, Earnings())


def _sheet(hero: Actor) -> Sheet:
    assert hero.sheet
    return hero.sheet


def _credit(play: Play, hero: Actor, *, experience: int = 0, points: int = 0, coins: int = 0) -> None:
    has, who = earnings_of(play.state, hero), play.who(hero)
    require(has.experience >= -experience, Short.EXPERIENCE, who=who, need=-experience, have=has.experience)
    require(has.points >= -points, Short.POINTS, who=who, need=-points, have=has.points)
    require(has.coins >= -coins, Short.COINS, who=who, need=-coins, have=has.coins)
    left = Earnings(has.experience + experience, has.points + points, has.coins + coins)
    play.state.earnings = play.state.earnings | {hero.id: left}


def _pay_each(play: Play, haul: Haul) -> None:
    for hero in play.state.attending():
        _credit(play, hero, experience=haul.experience, coins=haul.coins)
    play.emit(Rewarded("earned", haul=haul))


def _earn(play: Play, experience: int) -> None:
    play.state.rewards = replace(play.state.rewards, haul=Haul(experience, ceil(experience / 2)))
    _pay_each(play, play.state.rewards.haul)


def worth_of(card: ActorCard) -> float:
    """In experience. Its numbers tell, so a mob typed on the spot is worth something too."""
    if isinstance(card, CreatureCard):
        return (
            sqrt(card.hit_points * max(1, card.damage)) * max(3, card.attack_cd + card.defence_cd - 28) / 15
        )
    return sqrt(card.hit_points) * (card.level + 2) / 2


def present_value(sheet: Sheet, raises: str, name: str) -> int:
    if raises == "hit_points":
        return sheet.hit_points
    return sheet.score(key) if is_statistic(key := key_of(name)) else rank_in(sheet, name)


def _trained(sheet: Sheet, raises: str, name: str, value: int) -> Sheet:
    if raises != "skill":
        return replace(sheet, **{key_of(name) if raises == "statistic" else raises: value})
    keys = [key_of(skill.name) for skill in sheet.skills]
    place = keys.index(key_of(name)) if key_of(name) in keys else len(keys)
    skill = replace((*sheet.skills, Skill(name))[place], rank=value)
    return replace(sheet, skills=swapped(sheet.skills, place, skill))


class NewRealityQuartermaster(Quartermaster[Play]):
    goods = (ItemCard, WeaponCard)
    lessons = (TalentCard,)
    tables: ClassVar = {"advancement": growth.Advancement, "training": growth.Training}

    def is_on(self, state: State) -> bool:
        return state.solo.options.on or state.rules.rewards

    def money(self, state: State, hero: Actor) -> int:
        return earnings_of(state, hero).coins

    def pay(self, play: Play, hero: Actor, amount: int, what: Text) -> Haul:
        _credit(play, hero, coins=-amount)
        return Haul(coins=abs(amount))

    def belongings(self, hero: Actor) -> Sequence[tuple[Card, int]]:
        sheet = _sheet(hero)
        weapons = ((WeaponCard.of(weapon), 1) for weapon in sheet.weapons)
        return [*weapons, *((stack.card, stack.count) for stack in sheet.items)]

    def give(self, play: Play, hero: Actor, card: ItemCard | WeaponCard) -> None:
        """A better weapon is taken in hand in place of those of its kind. Any other is left sheathed."""
        sheet = _sheet(hero)
        if isinstance(card, ItemCard):
            roster.rewrite(hero, roster.with_item(sheet, card))
            return
        weapons, held = (*sheet.weapons, card.weapon()), hands.in_hand(sheet.weapons)
        if card.damage > hands.damage_of(hands.best_of_kind(sheet.weapons, card.attack)):
            others = [place for place in held if weapons[place].kind != card.attack]
            held = [*others[: hands.MOST_WIELDED - 1], len(sheet.weapons)]
        roster.rewrite(hero, replace(sheet, weapons=hands.holding(weapons, held)))

    def take(self, play: Play, hero: Actor, card: ItemCard | WeaponCard) -> None:
        sheet = _sheet(hero)
        if isinstance(card, WeaponCard):
            weapons = hands.holding(sheet.weapons, hands.in_hand(sheet.weapons))
            place = [*map(WeaponCard.of, weapons)].index(card)
            roster.rewrite(hero, replace(sheet, weapons=without(weapons, place)))
            return
        roster.rewrite(hero, roster.without_one(sheet, [stack.card for stack in sheet.items].index(card)))

    def is_used_up(self, card: ItemCard | WeaponCard) -> bool:
        return isinstance(card, ItemCard) and card.single_use

    def reward_case(self, play: Play, ending: Ending) -> None:
        if heroes := play.state.attending():
            level = max(_sheet(hero).level for hero in heroes)
            experience, loot = _ADVENTURES[ending]
            _earn(play, experience * level)
            if loot:
                self.leave_loot(play, loot * level, of_a_case=True)

    def reward_fight(self, play: Play) -> None:
        """Only the beaten count, whose backs are earned, and none that another of them called up."""
        state = play.state
        if not self.is_on(state):
            return
        foes = (one for one in state.creatures if state.side_of(one) == "foe" and not one.hidden)
        worth = sum(worth_of(one.card) for one in foes if one.beaten and not one.summoned)
        state.rewards = replace(state.rewards, haul=Haul())
        if worth and (heroes := state.attending()):
            companions = sum(
                state.side_of(one) == "ally" and one.in_play and not one.summoned for one in state.creatures
            )
            _earn(play, ceil(worth / (len(heroes) + companions)))
            self.leave_loot(play, ceil(worth), of_a_case=False)

    def handlers(self, perform: Perform) -> Handlers:
        return super().handlers(perform) | {
            growth.LevelUp: self._level_up,
            growth.Train: self._train,
            growth.LearnTalent: self._learn,
            growth.Award: self._award,
        }

    def _level_up(self, play: Play, command: growth.LevelUp) -> None:
        hero, step = self.customer(play, command.hero), command.advancement
        sheet = _sheet(hero)
        _credit(play, hero, experience=-step.experience, points=step.points)
        grown = replace(sheet, level=sheet.level + 1, hit_points=sheet.hit_points + step.hit_points)
        roster.rewrite(hero, checked(grown))
        play.emit(Rewarded("level", play.who(hero), value=grown.level))

    def _train(self, play: Play, command: growth.Train) -> None:
        hero, training, name = self.customer(play, command.hero), command.training, command.name.strip()
        sheet, raises = _sheet(hero), training.raises
        kind = "statistic" if is_statistic(key_of(name)) else "skill" if name else "hit_points"
        require(kind == raises, Short.UNKNOWN)
        value = present_value(sheet, raises, name) + training.amount
        require(value <= training.up_to, Short.LIMIT, limit=training.up_to)
        _credit(play, hero, points=-training.price)
        roster.rewrite(hero, checked(_trained(sheet, raises, name, value)))
        words = untranslated_name(name) if name else N_("Hit Points")
        play.emit(Rewarded("raised", play.who(hero), in_every_language(words), value))

    def _learn(self, play: Play, command: growth.LearnTalent) -> None:
        hero, talent = self.customer(play, command.hero), checked(command.card)
        sheet, who = _sheet(hero), play.who(hero)
        require(
            all(one.name != talent.name for one in sheet.talents), NoDeal.OWNED, who=who, name=talent.name
        )
        require(sheet.level >= command.level, Short.LEVEL, level=command.level)
        _credit(play, hero, points=-command.price)
        roster.rewrite(hero, replace(sheet, talents=(*sheet.talents, talent)))
        play.emit(Rewarded("learned", who, talent.name))

    def _award(self, play: Play, command: growth.Award) -> None:
        haul = Haul(command.experience, command.coins)
        require(self.is_on(play.state), NoDeal.OFF)
        require(haul != Haul() and (command.hero or play.state.attending()), CommonWhy.NO_CHANGE)
        if not command.hero:
            _pay_each(play, haul)
            return
        hero = self.customer(play, command.hero)
        _credit(play, hero, experience=haul.experience, coins=haul.coins)
        play.emit(Rewarded("awarded", play.who(hero), haul=haul))


QUARTERMASTER = NewRealityQuartermaster()
