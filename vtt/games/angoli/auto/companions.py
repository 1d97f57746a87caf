"""Allies who stay with a solo party from one fight to the next. They draw wages, and stay hurt."""

from msgspec.structs import replace

from vtt.display import BANK
from vtt.games.angoli.model.state import Creature, State
from vtt.games.angoli.rules import tokens, wounds
from vtt.games.angoli.rules.play import Play
from vtt.games.angoli.rules.roster import ROSTER

WAGE = 1


def _allies(state: State) -> list[Creature]:
    return [one for one in state.creatures if one.team == "ally" and one.in_play]


def _rejoin(play: Play) -> None:
    """One who fell comes back with a single Hit Point. The richest hero pays each, while anyone can."""
    state = play.state
    for place, card in enumerate(state.solo.companions):
        ROSTER.show_unannounced(play, ROSTER.stage(play, card, 1))
        for _key, hit_points in state.solo.companions_health[place : place + 1]:
            state.creatures[-1].hit_points = min(card.hit_points, max(1, hit_points))
        payer = max(state.heroes, key=lambda hero: hero.tokens, default=None)
        if payer and state.rules.tokens:
            tokens.move(play, payer.id, BANK, min(WAGE, payer.tokens), "wage", card.name)


def keep_companions(play: Play) -> None:
    """Allies who are there between fights are companions. A fight's end clears them, and they return."""
    state = play.state
    waiting = state.solo.fighting and not state.fight and wounds.dying(state)
    if state.fight or waiting:
        # While somebody is dying, those who stand are still there (AQ-26), and those who fell rescue nobody.
        found = ((key, state.find(key), before) for key, before in state.solo.companions_health)
        health = tuple((key, ally.hit_points if ally else before) for key, ally, before in found)
        state.solo = replace(state.solo, companions_health=health, fighting=True)
        return
    if state.solo.fighting:
        _rejoin(play)
    allies = [one for one in _allies(state) if one.side == "ally"]
    state.solo = replace(
        state.solo,
        companions=tuple(one.card for one in allies),
        companions_health=tuple((one.id, one.hit_points) for one in allies),
        fighting=False,
    )


def weeks_to_mend(state: State) -> int:
    return max((one.card.hit_points - one.hit_points for one in state.standing("ally")), default=0)
