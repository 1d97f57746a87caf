"""Angoli Oscuri in a trial."""

from collections.abc import Sequence

from vtt.engine.cards import Card
from vtt.features.arena import Arena
from vtt.features.solo.tactics import Choice, EventPolicy
from vtt.features.stage.commands import EndFight
from vtt.games.angoli import dispatch
from vtt.games.angoli.auto import gear_tactics, tactics
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import CreatureCard, Encounter, Placement
from vtt.games.angoli.model.events import Affected, AnyEvent, ConditionChanged, MalusTaken
from vtt.games.angoli.model.state import Actor, State
from vtt.games.angoli.rules.play import Play

GREAT_HORROR = 10


class AngoliArena(Arena):
    grim = True
    usual_fights = 2000
    even_match, turns_per_second = 1.05, 5000
    play, encounter_card, placement = Play, Encounter, Placement
    perform = staticmethod(dispatch.perform)

    def party_alone(self, state: State) -> State:
        state = state.working_copy()
        allies = tuple(one for one in state.creatures if one.side == "ally" and one.in_play and one.standing)
        if state.fight:
            state = dispatch.apply(state, EndFight("retreat"))[0]
            for ally in allies:
                ally.clear_effects()
        state.creatures, state.agenda = allies, ()
        return state

    def allies(self, state: State) -> list[Actor]:
        return state.standing("ally")

    def foes(self, cards: Sequence[Card]) -> list[CreatureCard]:
        return [card for card in cards if type(card) is CreatureCard]

    def is_unique(self, card: CreatureCard) -> bool:
        return card.cost >= GREAT_HORROR

    def menace(self, card: CreatureCard) -> tuple[float, float]:
        blow = card.damage + card.attack_cards / 2 + card.attack_bonus / 3 - 1
        steady = (effect for one in card.abilities if one.when == "always" for effect in one.effects)
        blow *= 1 + sum(effect.amount for effect in steady if effect.kind == "attacks")
        resolve = 0.7 if card.tactic == "flees" else 1
        return blow, resolve * card.hit_points * (1 + card.armour / 2) * 1.12 ** min(card.athletics - 8, 12)

    def choose(self, state: State, events: EventPolicy) -> Choice[c.Command] | None:
        return gear_tactics.last_resort(state) or tactics.choose(state, events) or tactics.aftercare(state)

    def healing(self, events: Sequence[AnyEvent]) -> int:
        felt = (event.effect for event in events if type(event) is Affected and event.who.side == "hero")
        return sum(effect.amount for effect in felt if effect.kind == "heal")

    def casualties(self, events: Sequence[AnyEvent]) -> tuple[set[str], set[str], set[str]]:
        changes = [event for event in events if type(event) is ConditionChanged]
        return (
            {change.who.id for change in changes if change.condition == "dying"},
            {change.who.id for change in changes if change.condition == "dead"},
            {event.who.id for event in events if type(event) is MalusTaken},
        )
