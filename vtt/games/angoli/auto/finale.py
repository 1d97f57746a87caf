"""This game's reckoning of a fight, for fitting an antagonist to a party."""

from msgspec.structs import replace

from vtt.features.adventure.finale import Matchmaker
from vtt.games.angoli.model.cards import CreatureCard
from vtt.games.angoli.model.skills import skill_of, weapons_of
from vtt.games.angoli.model.state import Actor, Hero

_ACE, _RANKS = 14, 13


def _blow(cards: int, bonus: int, damage: int, target: Actor | CreatureCard) -> float:
    card = target if isinstance(target, CreatureCard) else target.card
    hit = min(1, max(0, (_ACE + 1 - card.athletics + bonus) / _RANKS))
    return max(0, (1 - (1 - hit) ** cards) * (damage - 1 - card.armour) + cards * hit)


class AngoliMatchmaker(Matchmaker):
    tolls = (1.35, 1.33, 1.2, 1.07, 0.94)
    damages = range(1, 7)
    yardstick = CreatureCard(name="", athletics=9, hit_points=10, attack_cards=3, attack_bonus=1, damage=2)
    fresh = 1.8

    def stronger(self, foe: CreatureCard, rank: int) -> CreatureCard:
        return replace(
            foe,
            cost=min(999, foe.cost + rank),
            hit_points=min(999, round(foe.hit_points * (1 + rank / 4))),
            athletics=min(99, foe.athletics + (rank + 1) // 2),
            attack_bonus=min(99, foe.attack_bonus + rank),
            damage=min(999, foe.damage + rank // 2),
        )

    def dealt(self, member: Actor, foe: CreatureCard) -> float:
        if not isinstance(member, Hero):
            return _blow(member.card.attack_cards, member.card.attack_bonus, member.card.damage, foe)
        sheet = member.card
        armed = ((weapon, skill_of(sheet, weapon.skill)) for weapon in weapons_of(sheet))
        return max(_blow(getattr(sheet, skill.suit), skill.rank, one.damage, foe) for one, skill in armed)

    def taken(self, member: Actor, foe: CreatureCard) -> float:
        return _blow(foe.attack_cards, foe.attack_bonus, foe.damage, member)

    def recast(self, foe: CreatureCard, damage: int, attack: int = 0, defence: int = 0) -> CreatureCard:
        return replace(
            foe,
            damage=damage,
            attack_cards=min(foe.attack_cards, max(3, damage + 1)),
            attack_bonus=foe.attack_bonus + 2 * attack,
            athletics=max(2, foe.athletics + 2 * defence),
            tactic="random" if foe.tactic == "flees" else foe.tactic,
        )
