"""Who comes to the table and who leaves it, in any game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from vtt.engine.cards import Card
from vtt.engine.commands import Command, Handlers
from vtt.engine.dispatch import handlers_in
from vtt.engine.errors import UserError
from vtt.engine.events import Who
from vtt.engine.play import BasePlay, CommonWhy, checked_as, require, require_between
from vtt.features.maps.model import lurkers
from vtt.features.stage import commands as c
from vtt.features.stage import encounters, presenting, staging
from vtt.features.stage.aliases import alias_for
from vtt.features.stage.arrivals import number_newcomer
from vtt.features.stage.events import Entered, Exit, Left, Staged
from vtt.platform.i18n import _

P = TypeVar("P", bound=BasePlay[Any, Any])

MOST_CREATURES, MOST_HEROES = 60, 24
SAMPLE_PARTY_SIZE = 4


class Roster(ABC, Generic[P]):
    """A state has `heroes`, `creatures`, `encounters`, `staging`, `find`, and the counts `heroes_made`,
    `creatures_made` and `arrivals`. A hero has `absent`, and a creature is a `staging.Creature`.
    """

    hero_card: ClassVar[type[Card]]
    # A class, or a union of them.
    creature_card: ClassVar[Any]
    encounter_card: ClassVar[type[Card]]

    # What a game supplies

    @abstractmethod
    def new_hero(self, key: str, card: Any) -> Any: ...

    @abstractmethod
    def new_creature(self, key: str, card: Any) -> Any:
        """Hidden."""

    def seat(self, state: Any, heroes: tuple[Any, ...] = (), creatures: tuple[Any, ...] = ()) -> None:
        state.heroes += heroes
        state.creatures += creatures

    def unseat(self, state: Any, keys: set[str]) -> None:
        state.heroes = tuple(hero for hero in state.heroes if hero.id not in keys)
        state.creatures = tuple(creature for creature in state.creatures if creature.id not in keys)

    def arrive(self, play: P, actor: Any) -> None:
        """What follows from coming into play."""
        return

    def leave(self, play: P, actor: Any, how: Exit) -> None:
        """What follows from going out of it."""
        return

    def is_away(self, hero: Any) -> bool:
        """Out of play for a reason that marking them present undoes."""
        return False

    def entrance(self, who: Who) -> Entered:
        return Entered(who, "revealed")

    # What its rules may use

    def handlers(self) -> Handlers:
        return {
            **handlers_in(staging, presenting, encounters),
            staging.ShowAs: self._show_as,
            c.AddHero: self._add_hero,
            c.AddCreatures: self.add_creatures,
            c.Reveal: self._reveal,
            c.Hide: self._hide,
            c.SetAbsent: self._set_absent,
            c.Remove: self._remove,
            c.SaveEncounter: self._save_encounter,
        }

    def sample(self, cards: Sequence[Card]) -> tuple[list[Command], Command]:
        """What adds the sample's party, and what starts its fight."""
        party = [card for card in cards if isinstance(card, self.hero_card)][:SAMPLE_PARTY_SIZE]
        encounter = next((card for card in cards if isinstance(card, self.encounter_card)), None)
        if not party or encounter is None:
            raise UserError(_("The starter pack is missing, so there is no sample fight."))
        return [*map(c.AddHero, party)], c.StartEncounter(encounter)

    def stage(self, play: P, card: Card, count: int) -> list[Any]:
        """Behind the screen."""
        state, card = play.state, checked_as(card, self.creature_card)
        require_between(count, 1, MOST_CREATURES)
        require(len(state.creatures) + count <= MOST_CREATURES, CommonWhy.TOO_MANY, limit=MOST_CREATURES)
        made = [self.new_creature(f"c{state.creatures_made + n + 1}", card) for n in range(count)]
        alias = alias_for(made[0].card, state.creatures, state.staging.aliases)
        for creature in made:
            creature.alias = alias
        self.seat(state, creatures=tuple(made))
        state.creatures_made += count
        return made

    def show(self, play: P, creatures: Sequence[Any]) -> None:
        self.show_unannounced(play, creatures)
        for creature in creatures:
            play.emit(self.entrance(play.state.who(creature)))

    def show_unannounced(self, play: P, creatures: Sequence[Any]) -> None:
        state = play.state
        for creature in creatures:
            state.staging = state.staging.cleared()
            creature.hidden = creature.leftover = False
            self.arrive(play, creature)
            if not creature.arrival:
                state.arrivals += 1
                creature.arrival = state.arrivals
                number_newcomer(creature, state.creatures)

    def stage_encounter(self, play: P, command: c.StartEncounter) -> tuple[Any, list[Any]]:
        """The encounter, checked, and those of its creatures that open the fight. All are still hidden."""
        encounter = checked_as(command.encounter, self.encounter_card)
        # The reserves of the last fight belong to another scene.
        reserves = {one.id for one in play.state.creatures if one.leftover and one.hidden}
        self.unseat(play.state, reserves - lurkers(play.state))
        opening: list[Any] = []
        for placement in encounter.foes:
            made = self.stage(play, placement.card, placement.count)
            opening += [] if placement.hidden else made
        return encounter, opening

    def add_creatures(self, play: P, command: c.AddCreatures) -> None:
        made = self.stage(play, command.card, command.count)
        if command.reveal:
            self.show(play, made)
        else:
            play.emit(Staged(command.card.name, command.count))

    def _reveal(self, play: P, command: c.Reveal) -> None:
        creatures = [staging.creature_on(play, key) for key in dict.fromkeys(command.creatures)]
        unseen = [creature for creature in creatures if not creature.in_play]
        require(unseen, CommonWhy.NO_CHANGE)
        self.show(play, unseen)

    def _hide(self, play: P, command: c.Hide) -> None:
        creature = staging.creature_on(play, command.creature)
        require(not creature.hidden, CommonWhy.NO_CHANGE)
        self._see_out(play, creature, "hidden")
        creature.hidden = True

    def _show_as(self, play: P, command: staging.ShowAs) -> None:
        creature, wanted = staging.creature_on(play, command.creature), command.visibility
        require(staging.visibility_of(play.state.staging, creature) != wanted, CommonWhy.NO_CHANGE)
        play.emit(staging.Presented(wanted, creature.card.name))
        if wanted in ("front", "back") and not creature.in_play:
            self.show(play, [creature])
        elif wanted in ("absent", "face_down") and not creature.hidden:
            self._hide(play, c.Hide(creature.id))
        play.state.staging = play.state.staging.exposing(creature.id, wanted)

    def _add_hero(self, play: P, command: c.AddHero) -> None:
        state, card = play.state, checked_as(command.card, self.hero_card)
        require(len(state.heroes) < MOST_HEROES, CommonWhy.TOO_MANY, limit=MOST_HEROES)
        state.heroes_made += 1
        hero = self.new_hero(f"h{state.heroes_made}", card)
        self.seat(state, heroes=(hero,))
        self.arrive(play, hero)
        play.emit(Entered(state.who(hero), "joined"))

    def _set_absent(self, play: P, command: c.SetAbsent) -> None:
        hero = presenting.hero_on(play, command.hero)
        require(
            hero.absent != command.absent or (self.is_away(hero) and not hero.absent), CommonWhy.NO_CHANGE
        )
        hero.absent = command.absent
        if hero.absent:
            self._see_out(play, hero, "absent")
        else:
            self.arrive(play, hero)
            play.emit(Entered(play.state.who(hero), "returned"))

    def _remove(self, play: P, command: c.Remove) -> None:
        require(actor := play.state.find(command.actor), CommonWhy.GONE)
        self._see_out(play, actor, "removed")
        self.unseat(play.state, {actor.id})

    def _see_out(self, play: P, actor: Any, how: Exit) -> None:
        play.emit(Left(play.state.who(actor), how))
        self.leave(play, actor, how)

    def _save_encounter(self, play: P, command: c.SaveEncounter) -> None:
        encounters.save(play, checked_as(command.encounter, self.encounter_card))
