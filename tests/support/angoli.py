"""The cast of the rules document's worked examples, and a table to play them on."""

from typing import Any, TypeVar

import msgspec
import pytest
from msgspec.structs import replace

from vtt.display import ACE, JACK, JOKER, KING, QUEEN, SUIT_SIGNS, PlayingCard
from vtt.engine.errors import Refusal
from vtt.engine.play import explain
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games.angoli import dispatch
from vtt.games.angoli.game import GAME
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import CreatureCard, HeroCard, Skill, Weapon
from vtt.games.angoli.model.events import AnyEvent
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Actor, Draw, Hero, HouseRules, State
from vtt.games.angoli.rules import invariants, turns
from vtt.games.angoli.rules.play import who
from vtt.games.angoli.views import public

T = TypeVar("T")

ANGOLI = GAME

# Nerve is hearts + clubs: Ada 4, Bruno 5, Carla 2, a Ghoul 4 and a Cultist 3.
ADA = HeroCard(
    name="Ada",
    spades=3,
    hearts=2,
    clubs=2,
    diamonds=2,
    athletics=8,
    hit_points=10,
    mythos=8,
    skills=(Skill("shooting", "spades", 1),),
    weapons=(Weapon("Revolver", "shooting", 3),),
)
BRUNO = replace(ADA, name="Bruno", hearts=3, skills=(*ADA.skills, Skill("medicine", "diamonds", 2)))
CARLA = replace(ADA, name="Carla", hearts=1, clubs=1, skills=(*ADA.skills, Skill("first_aid", "diamonds", 1)))
GHOUL = CreatureCard(
    name="Ghoul",
    cost=3,
    armour=1,
    athletics=9,
    hit_points=6,
    hearts=2,
    clubs=2,
    horror_cards=2,
    horror_modifier=-1,
    horror_damage=1,
    attack="Claws",
    attack_cards=2,
    attack_bonus=1,
    damage=2,
)
# For the examples that are not about horror.
TAME_GHOUL = replace(GHOUL, horror_cards=0)
CULTIST = CreatureCard(name="Cultist", cost=1, athletics=8, hit_points=6, hearts=1, clubs=2)

_RANKS = {"J": JACK, "Q": QUEEN, "K": KING, "A": ACE}
_SUITS = {sign: suit for suit, sign in SUIT_SIGNS.items()}


def cards(text: str) -> tuple[PlayingCard, ...]:
    """`8♥ K♣ Joker`"""
    return tuple(
        PlayingCard(JOKER, "hearts")
        if word == "Joker"
        else PlayingCard(_RANKS.get(word[:-1]) or int(word[:-1]), _SUITS[word[-1]])
        for word in text.split()
    )


class Table:
    """Plays commands through the rules. Heroes are h1, h2... and creatures c1, c2..., in order of entry."""

    def __init__(self, *heroes: HeroCard, seed: int = 1, **house_rules: Any) -> None:
        self.state: State = ANGOLI.new(seed, [])[0]
        self.events: list[AnyEvent] = []
        if HouseRules(**house_rules) != self.state.rules:
            self.do(c.SetHouseRules(HouseRules(**house_rules)))
        self.do(*map(AddHero, heroes))

    def do(self, *commands: c.Command, force: bool = False) -> "Table":
        for command in commands:
            self.state, events = dispatch.apply(self.state, command, force=force)
            self.events += events
            assert invariants.faults(self.state) == []
        return self

    def refuses(self, command: c.Command, why: Why, *, force: bool = False) -> Refusal:
        before = msgspec.json.encode(self.state)
        with pytest.raises(Refusal) as raised:
            dispatch.apply(self.state, command, force=force)
        assert raised.value.code is why
        assert msgspec.json.encode(self.state) == before
        assert "{" not in explain(raised.value)
        return raised.value

    def fight(self, *foes: CreatureCard) -> "Table":
        return self.do(*(AddCreatures(foe, reveal=True) for foe in foes), c.StartFight())

    def stack(self, text: str) -> "Table":
        """Moves these cards to the top of the pile, from the pile or the discards."""
        top = cards(text)
        self.state = replace(
            self.state,
            pile=top + tuple(card for card in self.state.pile if card not in top),
            discards=tuple(card for card in self.state.discards if card not in top),
        )
        return self

    def deal(self, text: str, command: c.Command | None = None) -> "Table":
        """Deals these cards with Space, or with `command`, and leaves the draw open."""
        self.stack(text).do(command or c.Advance())
        assert self.draw.hand == cards(text)
        return self

    def play(self, text: str, command: c.Command | None = None) -> "Table":
        return self.deal(text, command).do(c.ApplyDraw())

    def set(self, actor: str, **numbers: int) -> "Table":
        return self.do(*(c.SetNumber(actor, number, value) for number, value in numbers.items()))

    def pass_until(self, actor: str) -> "Table":
        for _turn in range(20):
            if self.acting == actor:
                return self
            self.do(c.PassTurn())
        raise AssertionError(f"{actor} never acts")

    def finish_round(self) -> "Table":
        number = self.state.fight.round
        while self.state.fight.round == number and self.acting:
            self.do(c.PassTurn())
        return self

    def __getitem__(self, actor_id: str) -> Any:
        actor: Actor | None = self.state.find(actor_id)
        assert actor is not None
        return actor

    @property
    def draw(self) -> Draw:
        assert self.state.draw is not None
        return self.state.draw

    @property
    def due(self) -> list[tuple[str, str]]:
        return [(draw.kind, draw.actor) for draw in self.state.agenda]

    @property
    def acting(self) -> str | None:
        actor = turns.current_actor(self.state)
        return actor.id if actor else None

    @property
    def order(self) -> list[str]:
        return [str(who(actor)) for actor in turns.turn_order(self.state)]

    @property
    def purses(self) -> list[int]:
        heroes: tuple[Hero, ...] = self.state.heroes
        return [hero.tokens for hero in heroes]

    def all(self, kind: type[T]) -> list[T]:
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind: type[T]) -> T:
        return self.all(kind)[-1]

    def public_log(self) -> list[str]:
        return [str(line) for event in self.events if (line := public.describe(event))]
