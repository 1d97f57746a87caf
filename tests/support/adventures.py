"""Solo parties for the shipped adventures, and a player who goes through one by the rules alone."""

import random
from functools import cache
from itertools import count

from vtt.features.adventure.progress import Choose
from vtt.features.adventure.storyteller import GoOn
from vtt.features.solo.options import PlayOn, RestUntilHealed, SetSolo, SoloOptions
from vtt.features.stage.commands import AddCreatures, AddHero, EndFight
from vtt.games import GAMES
from vtt.games.angoli.auto import adventure as angoli_adventure
from vtt.games.angoli.model import commands as angoli
from vtt.games.angoli.model.state import HouseRules
from vtt.games.newreality.auto import adventure as newreality_adventure
from vtt.games.newreality.model import commands as newreality
from vtt.packs.library import Library
from vtt.platform import resources

_LONG_WAY = 60
TELLERS = {"angoli": angoli_adventure.STORYTELLER, "newreality": newreality_adventure.STORYTELLER}


@cache
def shipped(system):
    return Library([resources.SHIPPED_PACKS]).cards(system)


def card(system, card_id):
    return next(one for one in shipped(system) if one.id.endswith(f"/{card_id}"))


def ready_adventure(system):
    return next(one for one in shipped(system) if one.kind == "adventure")


def solo_setup(system, *heroes, ally="nurse", pace="instant"):
    """As a new solo campaign begins. Only Angoli Oscuri has allies."""
    setup = [SetSolo(SoloOptions(on=True, pace=pace))]
    setup += [AddHero(card(system, hero)) for hero in heroes]
    if system == "angoli":
        setup.append(angoli.SetHouseRules(HouseRules(solo_mercy=True)))
        setup += [AddCreatures(card(system, ally), reveal=True)] if ally else []
    else:
        setup.append(newreality.SetMode("self_run"))
    return setup


class Player:
    def __init__(self, system, setup, seed=1):
        self.system, self.teller = GAMES[system], TELLERS[system]
        self.state, self.events = self.system.new(seed, shipped(system))
        self.random = random.Random(seed)
        self.do(*setup)

    @property
    def progress(self):
        return self.state.adventure

    def do(self, *commands):
        for command in commands:
            self.state, events = self.system.apply(self.state, command)
            self.events += events
        return self

    def begin(self, adventure):
        return self.do(self.teller.begin_type(adventure))

    def settle(self):
        """As Space does, round after round, and then back to the story."""
        for _round in range(200):
            if self.teller.awaits_player(self.state):
                self.do(GoOn())
            if not self.teller.busy(self.state):
                return self
            self.do(PlayOn(whole_round=True))
        raise AssertionError("The table never settles")

    def wander(self):
        for step in count():
            if self.progress.ending:
                break
            if not self.state.able_heroes():
                self.do(RestUntilHealed())
            self.do(Choose(self.random.choice(self.progress.open_choices())))
            if step > _LONG_WAY and self.state.fight:
                # The only way on may be a fight's bad end, which a strong party would never meet.
                self.do(EndFight(self.random.choice(("victory", "retreat", "defeat"))))
            self.settle()
        return self
