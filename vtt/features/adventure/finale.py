"""Fitting an antagonist to the party that it meets, and to what time and clues have done to it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.features.adventure.format import Fight, Story

# What each effect does to the harm that the whole fight is fitted to do, and to the antagonist's Hit Points.
_HARM = {"guarded": 1.2, "alone": 0.75}
_TOUGHNESS = {"tougher": 1.2, "frail": 0.75}
_ROUNDS = 5
# Minions come only while they leave the antagonist this share of the fight.
_OWN_SHARE = 0.5


class Matchmaker(ABC):
    """A game's rough reckoning of a fight. It settles nothing: the fight is then played by the rules."""

    # The share of the party's Hit Points that an antagonist is fitted to take, by the party's size.
    tolls: ClassVar[Sequence[float]]
    damages: ClassVar[Sequence[int]]

    @abstractmethod
    def party(self, state: Any) -> Sequence[Any]:
        """Heroes and allies who are not dead."""

    @abstractmethod
    def dealt(self, member: Any, foe: Any) -> float:
        """The damage that a member of the party does to a foe's card in a round."""

    @abstractmethod
    def taken(self, member: Any, foe: Any) -> float: ...

    @abstractmethod
    def recast(self, foe: Any, damage: int, attack: int = 0, defence: int = 0) -> Any:
        """With that damage, and so many notches better at hitting and harder to hit."""

    def finale(self, state: Any, story: Story, fight: Fight, effects: Sequence[str]) -> list[tuple[Any, int]]:
        party, cards, card = self.party(state), story.held_cards(), antagonist_card(story)
        size = max(1, len(party))

        def rounds_to_fell(foe: Any) -> float:
            return float(foe.hit_points / max(0.5, sum(self.dealt(one, foe) for one in party)))

        def harm(foe: Any) -> float:
            traits = [one for one in (*foe.abilities, *getattr(foe, "talents", ())) if not _is_flaw(one)]
            return max(0.3, sum(self.taken(one, foe) for one in party) / size) * 1.1 ** len(traits)

        toll = self.tolls[min(size, len(self.tolls)) - 1] * sum(one.card.hit_points for one in party)
        for effect in effects:
            toll *= _HARM.get(effect, 1)
        damage = min(self.damages, key=lambda one: abs(harm(self.recast(card, one)) * _ROUNDS - toll))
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


def _is_flaw(trait: object) -> bool:
    return getattr(trait, "when", "") == "weakness"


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
