"""Fitting an antagonist to the party that it meets, and to what time and clues have done to it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.features.abilities.model import BaseAbility, BaseEffect
from vtt.features.adventure.format import Fight, Story
from vtt.platform.i18n import LANGUAGES, localise

# What each effect does to the harm that the whole fight is fitted to do, and to the antagonist's Hit Points.
_HARM = {"guarded": 1.2, "alone": 0.75}
_TOUGHNESS = {"tougher": 1.25, "frail": 0.75}
_ROUNDS = 6
# Of a member's Hit Points, so that no fight is one throw.
_WORST_BLOW = 0.45
# However fast a foe heals, this share of the party's damage is taken to stick.
_MENDING = 0.4
_TRICKS = ("condition", "lose_turn", "immune", "horror", "damage", "modifier", "athletics")
# Minions come only while they leave the antagonist this share of the fight.
_OWN_SHARE = 0.5
_RANKS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


class Matchmaker(ABC):
    """A game's rough reckoning of a fight. It settles nothing: the fight is then played by the rules."""

    # The share of the party's Hit Points that an antagonist is fitted to take, by the party's size.
    tolls: ClassVar[Sequence[float]]
    damages: ClassVar[Sequence[int]]
    # A middling foe, and how many of it a good ready-made hero could fell, one at a time, before falling.
    yardstick: ClassVar[Any]
    fresh: ClassVar[float]

    @abstractmethod
    def dealt(self, member: Any, foe: Any) -> float:
        """The damage that a member of the party does to a foe's card in a round."""

    @abstractmethod
    def taken(self, member: Any, foe: Any) -> float: ...

    @abstractmethod
    def recast(self, foe: Any, damage: int, attack: int = 0, defence: int = 0) -> Any:
        """With that damage, and so many notches better at hitting and harder to hit."""

    @abstractmethod
    def stronger(self, foe: Any, rank: int) -> Any:
        """Each rank is worth between one and a half and two of the one before."""

    def rank(self, state: Any) -> int:
        """The highest whose foes are no harder for these heroes than plain ones are for new heroes."""
        heroes = [one for one in state.party() if one.card.kind == "hero"]

        def felled(foe: Any) -> float:
            lasting = (one.card.hit_points / max(0.1, self.taken(one, foe)) for one in heroes)
            dealt = sum(self.dealt(one, foe) * rounds for one, rounds in zip(heroes, lasting, strict=True))
            return float(dealt / foe.hit_points / max(1, len(heroes)))

        ranks = range(len(_RANKS) - 1)
        return next(
            (n for n in ranks if felled(self.stronger(self.yardstick, n + 1)) < self.fresh), len(ranks)
        )

    def promoted(self, foe: Any, rank: int) -> Any:
        """A creature of its own, `Ghoul II`, so that what is known of a plain one stays true."""
        if not rank:
            return foe
        name = {code: f"{localise(foe.name, code)} {_RANKS[rank]}" for code in LANGUAGES}
        return replace(self.stronger(foe, rank), id=f"{foe.id}#{rank}", name=name)

    def finale(self, state: Any, story: Story, fight: Fight, effects: Sequence[str]) -> list[tuple[Any, int]]:
        party, cards, card = state.party(), story.held_cards(), antagonist_card(story)
        size = max(1, len(party))
        if rank := self.rank(state):
            card = self.stronger(card, rank)
            cards = {foes.card: self.promoted(cards[foes.card], rank) for foes in fight.foes}

        def rounds_to_fell(foe: Any) -> float:
            dealt = sum(self.dealt(one, foe) for one in party)
            return float(foe.hit_points / max(0.5, dealt * _MENDING, dealt - _regrowth(foe)))

        def harm(foe: Any) -> float:
            return max(0.3, sum(self.taken(one, foe) for one in party) / size) * _ferocity(foe)

        # A fight is lost with the last hero, however many allies still stand.
        health = sum(one.card.hit_points / (1 if one.card.kind == "hero" else 2) for one in party)
        toll = self.tolls[min(size, len(self.tolls)) - 1] * health
        for effect in effects:
            toll *= _HARM.get(effect, 1)
        for ability, sure in _traits(card):
            if sure.kind == "summon" and isinstance(sure.card, Card):
                toll -= min(toll / 3, sure.amount * harm(sure.card) * rounds_to_fell(sure.card))
            elif sure.kind == "damage" and ability.target == "enemies":
                toll -= min(toll / 3, sure.amount * size)
        bearable = [one for one in self.damages if one <= health / size * _WORST_BLOW] or self.damages[:1]
        damage = min(bearable, key=lambda one: abs(harm(self.recast(card, one)) * _ROUNDS - toll))
        fitted, wanted = self.recast(card, damage), _minions(fight, size, effects)
        minions: dict[str, int] = {}
        # They are felled first, while the antagonist strikes too.
        spent, rounds = 0.0, 0.0
        for key in wanted:
            longer = rounds + rounds_to_fell(cards[key])
            cost = spent + harm(cards[key]) * longer
            if cost + harm(fitted) * longer <= toll * (1 - _OWN_SHARE):
                spent, rounds, minions[key] = cost, longer, minions.get(key, 0) + 1
        hit_points = fitted.hit_points * ((toll - spent) / harm(fitted) - rounds) / rounds_to_fell(fitted)
        for effect in effects:
            hit_points *= _TOUGHNESS.get(effect, 1)
        attack = effects.count("fiercer") - effects.count("slow")
        champion = self.recast(card, damage, attack, -effects.count("open"))
        champion = replace(champion, hit_points=min(999, max(4, round(hit_points))))
        return [(champion, 1), *((cards[key], count) for key, count in minions.items())]


def _traits(foe: Any) -> Iterator[tuple[BaseAbility, BaseEffect]]:
    return ((one, effect) for one in foe.abilities if one.when != "weakness" for effect in one.effects)


def _regrowth(foe: Any) -> int:
    return sum(
        effect.amount for one, effect in _traits(foe) if one.when == "round_start" and effect.kind == "heal"
    )


def _ferocity(foe: Any) -> float:
    """How much more harm it does than its plain attack would."""
    more = sum(
        effect.amount / (2 if ability.half or ability.when != "always" else 1)
        for ability, effect in _traits(foe)
        if "attacks" in (effect.kind, effect.change)
    )
    tricks = [effect for _ability, effect in _traits(foe) if effect.kind in _TRICKS]
    return (1 + max(0, more)) * 1.1 ** (len(tricks) + len(getattr(foe, "talents", ())))


def _minions(fight: Fight, party: int, effects: Sequence[str]) -> list[str]:
    listed = [key for key, count in fight.against(party).items() for _each in range(count)]
    guards = [foes.card for foes in fight.foes[:1]] * effects.count("guarded")
    return [] if "alone" in effects else listed + guards


def antagonist_card(story: Story) -> Card:
    """A creature of its own, with another's picture, attack and abilities."""
    assert story.antagonist
    model, name = story.held_cards()[story.antagonist.card], story.antagonist.name
    description = story.secrets[0].line if story.secrets else model.description
    return replace(model, id=f"{model.id}#antagonist", name=name, description=description)
