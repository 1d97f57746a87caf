"""This game's reckoning of a fight, for fitting an antagonist to a party."""

from msgspec.structs import replace

from vtt.features.adventure.finale import Matchmaker
from vtt.games.newreality.model.cards import LARGEST, Character, CreatureCard, Foe, Sheet
from vtt.games.newreality.model.skills import DEFENCES, rank_in, statistic_for
from vtt.games.newreality.model.state import Actor
from vtt.games.newreality.model.values import D20
from vtt.games.newreality.rules import moves, threats

_NOTCH = 3
# An antagonist attacks at least this well, or it would have to make up for it with rare and enormous blows.
_SUREST = 23


def _as_mob(foe: Foe) -> CreatureCard:
    """Only a mob has numbers that can be fitted."""
    if isinstance(foe, CreatureCard):
        return foe
    shared = {name: getattr(foe, name) for name in Character.__struct_fields__}
    return CreatureCard(**shared, attack_cd=21, defence_cd=21, tactic=foe.tactic)


def _bonus(sheet: Sheet, skill: str) -> int:
    return sheet.score(statistic_for(sheet, skill)) + rank_in(sheet, skill)


def _above(number: int) -> float:
    return min(D20, max(1, D20 - number)) / D20


class NewRealityMatchmaker(Matchmaker):
    tolls = (0.85, 1.42, 1.95, 2.1)
    damages = range(3, 41)
    yardstick = CreatureCard(name="", attack_cd=21, defence_cd=20, damage=8, hit_points=30)
    fresh = 2.0

    def stronger(self, foe: Foe, rank: int) -> CreatureCard:
        mob = _as_mob(foe)
        return replace(
            mob,
            hit_points=min(LARGEST, round(mob.hit_points * (1 + rank / 6))),
            attack_cd=min(LARGEST, mob.attack_cd + 2 * rank),
            defence_cd=min(LARGEST, mob.defence_cd + rank),
            damage=min(LARGEST, mob.damage + rank),
        )

    def dealt(self, member: Actor, foe: Foe) -> float:
        mob, sheet = _as_mob(foe), member.sheet
        steady = (effect for one in mob.abilities if one.when == "always" for effect in one.effects)
        armour = sum(effect.amount for effect in steady if effect.kind == "armour")
        return max(
            _above(mob.defence_cd - _bonus(sheet, moves.style_of(member, move)) if sheet else D20 // 2)
            * max(1, threats.damage_of(member, move) - armour)
            for move in moves.basic_moves(member)
        )

    def taken(self, member: Actor, foe: Foe) -> float:
        mob, sheet = _as_mob(foe), member.sheet
        if sheet is None:
            return mob.damage / 2
        best = max(_bonus(sheet, skill) for skill in DEFENCES[mob.attack_kind])
        return (1 - _above(mob.attack_cd - 1 - best)) * mob.damage

    def recast(self, foe: Foe, damage: int, attack: int = 0, defence: int = 0) -> CreatureCard:
        mob = _as_mob(foe)
        return replace(
            mob,
            damage=damage,
            attack_cd=max(1, max(mob.attack_cd, _SUREST) + _NOTCH * attack),
            defence_cd=max(1, mob.defence_cd + _NOTCH * defence),
            tactic="random" if mob.tactic == "flees" else mob.tactic,
        )
