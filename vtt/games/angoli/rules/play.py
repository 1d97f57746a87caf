"""One command being played, with the look-ups that every rule needs."""

from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, require
from vtt.features.abilities.triggers import AbilityPlay
from vtt.games.angoli.model.events import AnyEvent
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Actor, Creature, Draw, Fight, Hero, State
from vtt.games.angoli.model.state import who as who


def actor_in(state: State, actor_id: str) -> Actor:
    if actor := state.by_id.get(actor_id):
        return actor
    raise Refusal(CommonWhy.GONE)


def hero_in(state: State, hero_id: str) -> Hero:
    if isinstance(hero := actor_in(state, hero_id), Hero):
        return hero
    raise Refusal(CommonWhy.HEROES_ONLY)


def creature_in(state: State, creature_id: str) -> Creature:
    if isinstance(creature := actor_in(state, creature_id), Creature):
        return creature
    raise Refusal(CommonWhy.GONE)


def require_able(actor: Actor) -> None:
    if not (actor.in_play and actor.standing):
        raise Refusal(Why.DOWN if actor.in_play else Why.NOT_IN_PLAY, who=who(actor))


class Play(AbilityPlay[State, AnyEvent]):
    # The secret draws that are off the agenda while a seat acts.
    set_aside: tuple[Draw, ...] = ()

    def actor(self, actor_id: str) -> Actor:
        return actor_in(self.state, actor_id)

    def hero(self, hero_id: str) -> Hero:
        return hero_in(self.state, hero_id)

    def living_hero(self, hero_id: str) -> Hero:
        hero = self.hero(hero_id)
        require(hero.condition != "dead", Why.DEAD, who=who(hero))
        return hero

    @property
    def fight(self) -> Fight:
        if self.state.fight is None:
            raise Refusal(Why.NO_FIGHT)
        return self.state.fight

    @property
    def draw(self) -> Draw:
        if not self.state.agenda:
            raise Refusal(Why.NO_DRAW)
        return self.state.agenda[0]

    def interrupt_with(self, draw: Draw) -> Draw:
        """Opens `draw` now. The one that was open waits, with its cards."""
        self.state.agenda = (draw, *self.state.agenda)
        return draw
