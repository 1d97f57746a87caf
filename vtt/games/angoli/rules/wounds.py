"""Falling, dying and rescue (AQ-12, AQ-13)."""

from collections.abc import Sequence

from vtt.engine.derived import until_changed
from vtt.engine.play import require
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.cards import AllyCard
from vtt.games.angoli.model.events import ConditionChanged, DeathDrawn, Rescued
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.skills import FIRST_AID, trained
from vtt.games.angoli.model.state import Actor, Condition, Draw, Hero, State
from vtt.games.angoli.rules.play import Play, who
from vtt.games.angoli.rules.turns import current_actor, spend_turn, undecided

MERCY_DRAWS = 3


def set_hit_points(play: Play, actor: Actor, value: int) -> None:
    actor.hit_points = max(0, min(value, actor.card.hit_points))
    if actor.hit_points and not actor.standing:
        set_condition(play, actor, "standing")
    elif not actor.hit_points and actor.standing:
        set_condition(play, actor, "dying" if isinstance(actor, Hero) else "dead")


def set_condition(play: Play, actor: Actor, condition: Condition) -> None:
    actor.condition = condition
    if isinstance(actor, Hero):
        actor.safe_draws = 0
    if condition != "standing":
        actor.clear_effects()
    play.emit(ConditionChanged(who(actor), condition))


@until_changed
def dying(state: State) -> Sequence[Hero]:
    return [hero for hero in state.heroes if hero.in_play and hero.condition == "dying"]


def call_death_draws(play: Play) -> None:
    called = [draw.actor for draw in play.state.agenda if draw.kind == "death"]
    play.state.agenda += tuple(
        Draw(kind="death", actor=h.id) for h in dying(play.state) if h.id not in called
    )


def death_outcome(state: State, draw: Draw) -> DeathDrawn:
    card = draw.hand[0]
    return DeathDrawn(who(state.actor(draw.actor)), card, fatal=card.suit == "spades")


def resolve_death(play: Play, draw: Draw) -> None:
    hero, outcome = play.hero(draw.actor), death_outcome(play.state, draw)
    play.emit(outcome)
    if outcome.fatal:
        set_condition(play, hero, "dead")
        return
    hero.safe_draws += 1
    if play.state.rules.solo_mercy and hero.safe_draws >= MERCY_DRAWS:
        set_condition(play, hero, "stable")


def gives_first_aid(actor: Actor) -> bool:
    if isinstance(actor, Hero):
        return trained(actor.card, FIRST_AID)
    return isinstance(actor.card, AllyCard) and actor.card.first_aid


def _death_card_is_out(state: State, patient: Actor) -> bool:
    return any(draw.kind == "death" and draw.actor == patient.id and draw.hand for draw in state.agenda)


def insist_in_time(play: Play, patient: Actor) -> None:
    play.insist(not _death_card_is_out(play.state, patient), Why.DEATH_CARD_OUT, who=who(patient))


def possible_rescue(state: State) -> commands.Rescue | None:
    """A rescue that could be made right now: while the fight rages, by the hero or ally whose turn it is."""
    down = dying(state)
    if not (patients := down and [patient for patient in down if not _death_card_is_out(state, patient)]):
        return None
    helpers = [current_actor(state)] if undecided(state) else state.standing("hero", "ally")
    able = (helper for helper in helpers if helper and gives_first_aid(helper))
    return next((commands.Rescue(helper.id, patients[0].id) for helper in able), None)


def only_a_card_could_rescue(state: State) -> bool:
    """No turn is needed any more and no card is on the table, but nobody can do it by hand."""
    if not dying(state) or undecided(state) or (state.draw and state.draw.hand):
        return False
    return not possible_rescue(state)


def rescue(play: Play, command: commands.Rescue) -> None:
    rescuer, patient = play.actor(command.rescuer), play.hero(command.patient)
    require(patient.condition == "dying", Why.NOT_DYING, who=who(patient))
    play.able(rescuer.id)
    insist_in_time(play, patient)
    play.insist(gives_first_aid(rescuer), Why.NEEDS_FIRST_AID, who=who(rescuer))
    spend_turn(play, rescuer)
    play.emit(Rescued(who(rescuer), who(patient)))
    set_condition(play, patient, "stable")
