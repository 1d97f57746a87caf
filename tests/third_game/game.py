"""Fisticuffs: a whole game made only of shared parts. Each blow takes 1 from the first opponent standing."""

import datetime
from copy import copy
from types import SimpleNamespace

from msgspec import Struct
from msgspec.structs import replace

from vtt.display import (
    HOME_THEME,
    Back,
    Figure,
    Front,
    LogLine,
    Meter,
    Piece,
    PublicView,
    Row,
    Seat,
    TableView,
)
from vtt.engine.actions import Action, Use
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.engine.dispatch import Dispatcher
from vtt.engine.events import Event, Who, may_be_told
from vtt.engine.play import BasePlay, CommonWhy, require
from vtt.engine.randomness import Chance
from vtt.features.journal import Vitals
from vtt.features.oracle.model import OracleTable
from vtt.features.solo.options import Solo
from vtt.features.stage import events as stage
from vtt.features.stage.arrivals import known_as, public_key
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.features.stage.roster import Roster
from vtt.features.stage.staging import Staging, settle_staging, staged
from vtt.features.table import gestures, keys
from vtt.features.table.controls import Controls
from vtt.features.table.viewpoint import Views
from vtt.games.record import Game


class Boxer(Card, frozen=True, kw_only=True, tag="hero"):
    hit_points: int = 3


class Thug(Card, frozen=True, kw_only=True, tag="creature"):
    hit_points: int = 2


class Actor(Struct):
    id: str
    card: Boxer | Thug
    hit_points: int
    hidden: bool = False
    absent: bool = False
    leftover: bool = False
    arrival: int = 0
    number: int = 0
    alias: str = ""

    in_play = property(lambda self: not (self.hidden or self.absent))
    standing = property(lambda self: self.hit_points > 0)
    condition = property(lambda self: "standing" if self.standing else "dead")
    side = property(lambda self: "hero" if self.card.kind == "hero" else "foe")
    who = property(lambda self: Who(self.id, known_as(self), self.side, self.number, self.hidden))
    front = property(lambda self: Front(str(self.who), self.card.picture))
    health = property(lambda self: Meter("Wind", self.hit_points, self.card.hit_points))


class State(Struct):
    chance: Chance
    heroes: tuple[Actor, ...] = ()
    creatures: tuple[Actor, ...] = ()
    staging: Staging = Staging()
    solo: Solo[Thug] = Solo()
    heroes_made: int = 0
    creatures_made: int = 0
    arrivals: int = 0
    session: int = 1
    ended_session: int = 0

    encounters, adventure, fight = (), None, None
    actors = property(lambda self: self.heroes + self.creatures)

    def find(self, key):
        return next((actor for actor in self.actors if actor.id == key), None)

    def who(self, actor):
        return actor.who

    def working_copy(self):
        return replace(self, heroes=tuple(map(copy, self.heroes)), creatures=tuple(map(copy, self.creatures)))


class Punch(Command, frozen=True):
    side: str = "foe"


class Punched(Event, frozen=True, tag="punched"):
    who: Who


class Opened(Event, frozen=True, tag="session"):
    pass


class Ring(Roster):
    hero_card, creature_card = Boxer, Thug

    def new_hero(self, key, card):
        return Actor(key, card, card.hit_points)

    def new_creature(self, key, card):
        return Actor(key, card, card.hit_points, hidden=True)


def punch(play, command):
    targets = [one for one in play.state.actors if one.side == command.side and one.in_play and one.standing]
    require(targets, CommonWhy.GONE)
    targets[0].hit_points -= 1
    play.emit(Punched(targets[0].who))


RULES = Dispatcher(BasePlay, {**Ring().handlers(), Punch: punch}, afterwards=(settle_staging,))


def back(card):
    fights = isinstance(card, Boxer | Thug)
    return Back(card.name, card.description, f"It takes {card.hit_points} blows.") if fights else None


def describe(event):
    if isinstance(event, Opened):
        return LogLine("session", "The bell rings", weight="heading")
    return LogLine("punched", f"{event.who} reels") if isinstance(event, Punched) else stage.stage_line(event)


def describe_in_public(event):
    told = isinstance(event, Opened | Punched | stage.Entered) and may_be_told(event)
    return describe(event) if told else None


def seats(state):
    return tuple(Seat(hero.id, hero.front, (hero.health,), None) for hero in state.heroes)


def table(state, _events=()):
    pieces = (
        Piece(Figure(one.id, one.front, not one.standing), back(one.card), one.hidden, one.health, "")
        for one in state.creatures
    )
    return TableView(pieces=tuple(pieces), seats=seats(state), deck=False)


def public_view(state, _events=()):
    figures = (Figure(public_key(one), one.front, not one.standing) for one in state.creatures if one.in_play)
    view = PublicView(figures=tuple(figures), seats=seats(state), deck=False)
    return staged(view, state.staging, state.creatures, lambda creature: back(creature.card))


VIEWS = Views(
    kinds={"creature": "Thug", "hero": "Boxer"},
    columns=("Ring", "Wind"),
    table=table,
    order=lambda state: [Row(a.id, a.front, (str(a.hit_points),), hidden=a.hidden) for a in state.actors],
    back=lambda actor: back(actor.card),
    subject=lambda _state: "",
    calendar=lambda _state: ("Fight night", "Saturday"),
    controls=lambda _at: Controls(title="Seconds out", next=Action("Punch", Punch())),
    keys=lambda: {
        "Ring": [Action("Punch", Use.NEXT, "Space"), Action("Hit back", Punch("hero")), *keys.cards()]
    },
    seat=lambda _at, _hero: [Action("Punch", Punch())],
    aim=lambda _state, _key: None,
    target=lambda _state: "",
    set_number=lambda *_edit: Command(),
    improvise=lambda _at, name, count: AddCreatures(Thug(name=name), count),
    take=lambda _at, card, count, _spot: AddCreatures(card, count),
    card_menu=gestures.adding,
    actor_menu=lambda at, key: [gestures.reveal_or_hide(one) for one in at.state.creatures if one.id == key],
)

GAME = Game(
    id="fisticuffs",
    name="Fisticuffs",
    theme=HOME_THEME,
    card_types={"creature": Thug, "hero": Boxer, "oracle": OracleTable},
    back=back,
    flat_fields=lambda _card: {},
    link=lambda _kind, fields, _find: fields,
    state_type=State,
    event_type=stage.StageEvent | Punched | Opened,
    new=lambda seed, _cards: (State(Chance(seed)), [Opened()]),
    sample=lambda _cards: [AddHero(Boxer(name="Primo")), AddCreatures(Thug(name="Bruiser"), reveal=True)],
    apply=RULES.apply,
    faults=lambda state: [f"{one.id} is below zero" for one in state.actors if one.hit_points < 0],
    pictures=lambda state: {*state.staging.pictures, *(one.card.picture for one in state.actors)} - {""},
    views=VIEWS,
    public_view=public_view,
    describe=describe,
    describe_in_public=describe_in_public,
    recount=lambda _state, event: describe(event),
    journal=SimpleNamespace(
        MEASURES=("Wind",),
        role=lambda event: {Opened: "session", Punched: "deed"}.get(type(event)) or stage.stage_role(event),
        vitals=lambda state: tuple(Vitals(one.id, one.card.name, (one.hit_points,)) for one in state.heroes),
        today=lambda _state: datetime.date(1933, 6, 29),
    ),
)
