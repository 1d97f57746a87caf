"""The smallest game that has abilities: every attack hits, and turns go down the list."""

from copy import copy
from typing import Literal

from vtt.engine.cards import Card, build_card
from vtt.engine.commands import Command
from vtt.engine.derived import Watched
from vtt.engine.dispatch import Dispatcher
from vtt.engine.events import Who
from vtt.engine.randomness import Chance
from vtt.features.abilities import firing, passives, triggers
from vtt.features.abilities.bearers import Bearer, Repertoire
from vtt.features.abilities.checking import check_abilities
from vtt.features.abilities.model import BaseAbility, BaseEffect, SharedKind
from vtt.features.abilities.vocabulary import Kind, Vocabulary
from vtt.features.fighting.state import BaseState
from vtt.features.solo.options import Solo
from vtt.platform.i18n import signed


class Effect(BaseEffect, frozen=True):
    STEADY = PASSIVE = ("armour",)

    kind: Literal["damage", "heal", "lose_turn", "armour", SharedKind]
    card: "str | Creature" = ""


class Ability(BaseAbility, frozen=True, kw_only=True):
    effects: tuple[Effect, ...] = ()


class Creature(Card, frozen=True, kw_only=True, tag="creature"):
    hit_points: int = 10
    armour: int = 1
    private: bool = False
    abilities: tuple[Ability, ...] = ()

    @property
    def repertoire(self):
        return Repertoire([self])

    def check(self):
        check_abilities(self)


VOCABULARY = Vocabulary(
    ability=Ability,
    effect=Effect,
    own_kinds={"armour": Kind("Armour", ("amount", "rounds"), signed=True)},
    change=lambda effect: f"{signed(effect.amount)} Armour",
    summonable=(Creature,),
    skills=lambda: {"throwing": "Throwing"},
    heal=2,
    damage=2,
    check=10,
    hits=3,
    hold=Effect("lose_turn"),
    stronger=Effect("armour", 1),
    weaker=Effect("armour", -1),
)


def creature(name, *abilities, **fields):
    return build_card(Creature, {"name": name, "abilities": abilities, **fields})


class Actor(Bearer):
    card: Creature
    side: str
    in_play: bool = True
    lost_turns: int = 0

    @property
    def standing(self):
        return self.hit_points > 0

    def changing(self, name, value):
        Watched.changing(self, name, value)


class State(BaseState):
    actors: tuple[Actor, ...]
    fight: bool = True
    turn: str = ""
    # The attacker and the victim of an attack that has not landed.
    aimed: tuple[str, ...] = ()
    lucky: bool = True
    solo: Solo = Solo()

    def everyone(self):
        return self.actors

    def allied(self, one, other):
        return one.side == other.side

    def who(self, actor):
        return Who(actor.id, actor.card.name, actor.side, hidden=not actor.in_play)

    def working_copy(self):
        twin = copy(self)
        twin.actors = tuple(map(copy, self.actors))
        return twin


class Attack(Command, frozen=True):
    actor: str
    target: str
    damage: int = 2
    tags: tuple[str, ...] = ()
    hits: int = 1


class SetHitPoints(Command, frozen=True):
    actor: str
    value: int


class NewRound(Command, frozen=True):
    pass


class NewTurn(Command, frozen=True):
    actor: str


class EndFight(Command, frozen=True):
    pass


def _hurt(play, attacker, victim, raw, tags, armour=0, **blow):
    damage = passives.guard(victim, tags).damage(raw, armour, least=1)
    triggers.struck(play, attacker, victim, tags, **blow)
    victim.hit_points, victim.last_attacker = max(0, victim.hit_points - damage), attacker.id


def _attack(play, command):
    attacker, victim = play.state.find(command.actor), play.state.find(command.target)
    armour = victim.card.armour + passives.total(victim, "armour")
    _hurt(play, attacker, victim, command.damage + command.hits - 1, command.tags, armour, hits=command.hits)
    if not passives.attacks_again(attacker):
        play.state.turn = ""


def _affect(play, due, effect, target):
    state = play.state
    match effect.kind:
        case "damage":
            _hurt(play, due.actor, target, effect.amount, (effect.tag,) if effect.tag else (), attack=False)
        case "heal":
            target.hit_points = min(target.card.hit_points, target.hit_points + effect.amount)
        case "lose_turn":
            target.lost_turns = max(target.lost_turns, effect.amount)
        case "flee":
            target.in_play = False
        case "take_blow":
            state.aimed = (state.aimed[0], target.id)
        case "summon":
            for _ in range(min(effect.amount, 20 - len(state.actors))):
                state.actors += (
                    Actor(
                        effect.card,
                        target.side,
                        id=f"s{len(state.actors)}",
                        hit_points=effect.card.hit_points,
                    ),
                )


def _turn(play, command):
    play.state.turn = command.actor
    triggers.turn_began(play, play.state.find(command.actor))


def _end(play, _command):
    triggers.fight_ended(play)
    play.state.fight = False


ABILITIES = firing.AbilityRules(
    effect_type=Effect,
    order=lambda state: [actor for actor in state.actors if actor.in_play],
    current=lambda state: state.find(state.turn),
    open_blows=lambda state, _guard: [(*map(state.find, state.aimed), ())] if state.aimed else [],
    affect=_affect,
    spend_turn=lambda play, _actor: setattr(play.state, "turn", ""),
    start_check=lambda play, choice: triggers.weakness_tried(
        play, choice.due.attacker, choice.due.actor, choice.command.key, passed=play.state.lucky
    ),
)
RULES = Dispatcher(
    triggers.AbilityPlay,
    {
        Attack: _attack,
        SetHitPoints: lambda play, command: setattr(
            play.state.find(command.actor), "hit_points", command.value
        ),
        NewRound: lambda play, _command: triggers.round_began(play),
        NewTurn: _turn,
        EndFight: _end,
    },
    nested=(ABILITIES.handlers,),
    afterwards=(ABILITIES.settle, firing.rest),
)


class Fight:
    """Each goes by its card's name."""

    def __init__(self, *foes, heroes=()):
        sides = [*((card, "hero") for card in heroes or [creature("Ada")]), *((card, "foe") for card in foes)]
        self.state = State(
            tuple(Actor(card, side, id=card.name, hit_points=card.hit_points) for card, side in sides),
            chance=Chance(0),
        )
        self.do(NewTurn("Ada"))

    def do(self, command):
        self.state, self.events = RULES.apply(self.state, command)
        return self.events

    def __getitem__(self, name):
        return self.state.find(name)

    def choices(self):
        return ABILITIES.choices(self.state)
