"""The cast of the rules document's worked examples, and a table to play them on."""

import tomllib
from typing import Any, TypeVar

import msgspec
import pytest

from vtt.engine.cards import build_card
from vtt.engine.errors import Refusal
from vtt.engine.play import explain
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games.newreality.game import GAME as NEW_REALITY
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import (
    CreatureCard,
    Effect,
    HeroCard,
    ItemCard,
    Sheet,
    Skill,
    StatusCard,
    TalentCard,
    Weapon,
)
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import Adjustment, HouseRules, Move
from vtt.games.newreality.rules import turns
from vtt.platform import resources

T = TypeVar("T")

PACK = resources.SHIPPED_PACKS / "new-reality"
STATUSES = [
    build_card(StatusCard, fields)
    for fields in tomllib.loads((PACK / "statuses.toml").read_text(encoding="utf-8"))["status"]
]


def skills(**ranks: int) -> tuple[Skill, ...]:
    return tuple(Skill(name, rank) for name, rank in ranks.items())


KIRA = HeroCard(
    name="Kira",
    strength=10,
    dexterity=14,
    will=6,
    charisma=8,
    intellect=7,
    hit_points=60,
    skills=skills(brawl=3, melee=5, ranged=4, dodge=4, parry=2, dispel=1, acumen=2),
    weapons=(Weapon("Sword", "melee", 6), Weapon("Bow", "ranged", 5)),
)
BORIN = HeroCard(
    name="Borin",
    strength=15,
    dexterity=8,
    will=12,
    charisma=10,
    intellect=6,
    hit_points=80,
    skills=skills(brawl=6, magic=4, dodge=2, parry=5, dispel=3),
    weapons=(Weapon("Axe", "melee", 8), Weapon("Staff", "magic", 4)),
)
# A third party, with Borin's numbers.
CORA = msgspec.structs.replace(BORIN, name="Cora")
MOB = CreatureCard(name="Mob", attack_cd=25, defence_cd=25, damage=12, hit_points=40, initiative=0)

SWORD, BOW, AXE, STAFF = Move("melee"), Move("ranged"), Move("brawl"), Move("magic")
PUNCH, TALENT, ITEM = Move("brawl", unarmed=True), Move(talent=0), Move(item=0)
POTION = ItemCard(name="Potion", potion=True, effects=(Effect("heal", 10),))


def npc_fields(hero: HeroCard) -> dict[str, Any]:
    return {name: getattr(hero, name) for name in Sheet.__struct_fields__}


def malus(amount: int, on: str = "rolls", rounds: int = 0, **more: Any) -> Effect:
    return Effect("modifier", amount, rounds, on, **more)


def status(name: str, rounds: int = 0, **more: Any) -> Effect:
    return Effect("status", rounds=rounds, status=name, **more)


def with_talent(card: T, *effects: Effect, name: str = "Talent", **fields: Any) -> T:
    talent = TalentCard(name=name, effects=effects, **fields)
    return msgspec.structs.replace(card, talents=(*card.talents, talent))


class Table:
    """Play is by chat, so every die is typed, and the cards act in the order given."""

    def __init__(
        self, *cards: Any, mode: str = "", fight: bool = True, chat: bool = True, **rules: Any
    ) -> None:
        self.state: State = NEW_REALITY.new(1, STATUSES)[0]
        self.events: list[Any] = []
        cards = cards or (KIRA, BORIN)
        self.state.mode = mode or ("refereed_pvp" if all(isinstance(x, HeroCard) for x in cards) else "quest")
        self.state.chat, self.state.rules = chat, HouseRules(**rules)
        for card in cards:
            self.do(AddHero(card) if isinstance(card, HeroCard) else AddCreatures(card, reveal=True))
        if fight:
            for place, actor in enumerate(self.state.actors):
                self.do(c.SetNumber(actor.id, "initiative", 50 - place))
            self.do(c.StartFight())

    def __getitem__(self, name: str) -> Actor:
        return next(actor for actor in self.state.actors if str(self.state.who(actor)) == name)

    def ids(self, *names: str) -> tuple[str, ...]:
        return tuple(self[name].id for name in names)

    def do(self, *commands: c.Command, force: bool = False) -> list[Any]:
        """Each step must leave the last state untouched, give a sound and storable one, and have words."""
        events = []
        for command in commands:
            before, frozen = self.state, msgspec.json.encode(self.state)
            self.state, more = NEW_REALITY.apply(before, command, force=force)
            assert msgspec.json.encode(before) == frozen
            assert msgspec.json.decode(msgspec.json.encode(self.state), type=State) == self.state
            assert NEW_REALITY.faults(self.state) == []
            assert more
            assert all(NEW_REALITY.describe(event).text for event in more)
            events += more
        self.events += events
        return events

    def refusal(self, command: c.Command) -> Refusal:
        with pytest.raises(Refusal) as caught:
            NEW_REALITY.apply(self.state, command)
        assert explain(caught.value)
        return caught.value

    def why(self, command: c.Command) -> Any:
        return self.refusal(command).code

    def last(self, kind: type[T]) -> T:
        return next(event for event in reversed(self.events) if isinstance(event, kind))

    @property
    def acting(self) -> str | None:
        actor = turns.current_actor(self.state)
        return str(self.state.who(actor)) if actor else None

    def turn_of(self, name: str) -> None:
        """Passes turns, and rounds, until it is theirs."""
        while self.acting != name:
            self.do(c.EndTurn() if self.acting else c.EndRound())

    def next_round(self) -> None:
        number = self.state.fight.round
        while self.state.fight.round == number:
            self.do(c.EndTurn() if self.acting else c.EndRound())

    def attack(
        self, who: str, targets: str, move: Move, die: int | None = None, roleplay: int = 0, **more: Any
    ) -> None:
        self.turn_of(who)
        self.do(c.Attack(self.ids(*targets.split(", ")), move, die, Adjustment(roleplay), **more))

    def defend(self, who: str, defence: str, die: int, roleplay: int = 0) -> e.Attacked | None:
        self.turn_of(who)
        events = self.do(c.Defend(defence, die, Adjustment(roleplay)))
        return next((event for event in events if isinstance(event, e.Attacked)), None)

    def give(self, name: str, effect: Effect, source: str = "") -> None:
        self.do(c.AddEffect(self[name].id, effect, source))

    def log(self, *, public: bool = False) -> list[str]:
        return [
            str(line)
            for event in self.events
            if (line := (NEW_REALITY.describe_in_public if public else NEW_REALITY.describe)(event))
        ]


def totals(attack: e.Settled) -> tuple[int, int]:
    return attack.strike.roll.total, attack.defence.total
