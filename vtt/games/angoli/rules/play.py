"""One command being played, with the look-ups that every rule needs."""

from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, require
from vtt.features.fighting.play import FightPlay
from vtt.games.angoli.model.events import AnyEvent
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Actor, Creature, Draw, Fight, Hero, State
from vtt.games.angoli.model.state import who as who


def hero_in(state: State, hero_id: str) -> Hero:
    if isinstance(hero := state.actor(hero_id), Hero):
        return hero
    raise Refusal(CommonWhy.HEROES_ONLY)


def creature_in(state: State, creature_id: str) -> Creature:
    if isinstance(creature := state.actor(creature_id), Creature):
        return creature
    raise Refusal(CommonWhy.GONE)


class Play(FightPlay[State, AnyEvent, Actor, Fight]):
    # The secret draws that are off the agenda while a seat acts.
    set_aside: tuple[Draw, ...] = ()

    def hero(self, hero_id: str) -> Hero:
        return hero_in(self.state, hero_id)

    def living_hero(self, hero_id: str) -> Hero:
        hero = self.hero(hero_id)
        require(hero.condition != "dead", Why.DEAD, who=who(hero))
        return hero

    @property
    def draw(self) -> Draw:
        if not self.state.agenda:
            raise Refusal(Why.NO_DRAW)
        return self.state.agenda[0]

    def interrupt_with(self, draw: Draw) -> Draw:
        """Opens `draw` now. The one that was open waits, with its cards."""
        self.state.agenda = (draw, *self.state.agenda)
        return draw
