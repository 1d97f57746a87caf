"""New Reality in a trial."""

from collections.abc import Sequence

from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.features.abilities import passives
from vtt.features.arena import Arena
from vtt.features.stage.commands import EndFight
from vtt.games.newreality import dispatch
from vtt.games.newreality.auto import tactics
from vtt.games.newreality.model.cards import CreatureCard, Encounter, Foe, NpcCard, Placement
from vtt.games.newreality.model.events import AnyEvent, ConditionChanged, HitPointsChanged
from vtt.games.newreality.model.state import HEROES, Actor, State
from vtt.games.newreality.model.values import Adjustment
from vtt.games.newreality.rules import moves, threats
from vtt.games.newreality.rules.play import Play


class NewRealityArena(Arena):
    grim = False
    usual_fights = 500
    even_match, turns_per_second = 8.0, 2400
    play, encounter_card, placement = Play, Encounter, Placement
    perform = staticmethod(dispatch.perform)
    choose = staticmethod(tactics.choose)

    def party_alone(self, state: State) -> State:
        state = dispatch.apply(state, EndFight("retreat"))[0] if state.fight else state.working_copy()
        state.actors = (*state.heroes, *self.allies(state))
        for actor in state.actors:
            if state.pvp:
                # An encounter is fought together, even by heroes who duel each other in this campaign.
                actor.card = replace(actor.card, party=HEROES)
            actor.incoming, actor.initiative = (), None
        state.chat, state.adjustment, state.seen_lines = False, Adjustment(), ()
        return state

    def allies(self, state: State) -> list[Actor]:
        return [actor for actor in state.standing() if state.side_of(actor) == "ally"]

    def foes(self, cards: Sequence[Card]) -> list[Foe]:
        return [card for card in cards if isinstance(card, CreatureCard | NpcCard) and not card.party.strip()]

    def is_unique(self, card: Foe) -> bool:
        return isinstance(card, NpcCard)

    def menace(self, card: Foe) -> tuple[float, float]:
        actor = Actor(id="", card=card, hit_points=card.hit_points)
        blow = threats.damage_of(actor, moves.basic_moves(actor)[0]) * 1.15 ** len(card.talents)
        blow *= passives.attacks_of(actor) * 1.1 ** len(card.abilities)
        attack, defence = (card.attack_cd, card.defence_cd) if isinstance(card, CreatureCard) else (22, 22)
        # Somebody with a sheet answers on their own turn, and has potions to drink.
        resolve = (0.7 if card.tactic == "flees" else 1) * (1.4 if actor.sheet else 1)
        return blow * 1.12 ** min(attack - 20, 12), resolve * card.hit_points * 1.09 ** min(defence - 20, 24)

    def healing(self, events: Sequence[AnyEvent]) -> int:
        changes = (event for event in events if type(event) is HitPointsChanged and event.who.side == "hero")
        return sum(max(0, change.after - change.before) for change in changes)

    def casualties(self, events: Sequence[AnyEvent]) -> tuple[set[str], set[str], set[str]]:
        changes = [event for event in events if type(event) is ConditionChanged]
        return (
            {change.who.id for change in changes if change.condition == "ko"},
            {change.who.id for change in changes if change.condition == "dead"},
            set(),
        )
