"""Draws against a difficulty: free checks, and stabilising the wounded (AQ-14)."""

from vtt.engine.play import require, require_between
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.cards import Skill
from vtt.games.angoli.model.events import Checked, Treated
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.skills import FIRST_AID, MEDICINE, skill_of
from vtt.games.angoli.model.state import Actor, Draw, Hero, State
from vtt.games.angoli.rules.combat import effort
from vtt.games.angoli.rules.play import Play, actor_in, who
from vtt.games.angoli.rules.scoring import Terms, roll_of
from vtt.games.angoli.rules.wounds import set_hit_points


def open_check(play: Play, command: commands.StartCheck) -> Draw:
    actor = play.actor(command.actor)
    require(actor.standing, Why.DOWN, who=who(actor))
    require_between(command.difficulty, 1, 99)
    return Draw(
        kind="check",
        actor=actor.id,
        suit=command.suit,
        skill=command.skill,
        difficulty=command.difficulty,
        secret=command.secret or who(actor).hidden,
    )


def check_terms(state: State, draw: Draw) -> Terms:
    actor = actor_in(state, draw.actor)
    rank = skill_of(actor.card, draw.skill).rank if draw.skill and isinstance(actor, Hero) else 0
    return effort(actor, max(1, actor.card.level(draw.suit)), rank, draw.difficulty)


def check_outcome(state: State, draw: Draw) -> Checked:
    roll = roll_of(draw, check_terms(state, draw), state.rules.specials)
    return Checked(who(actor_in(state, draw.actor)), draw.suit, draw.skill, roll)


def resolve_check(play: Play, draw: Draw) -> None:
    play.emit(check_outcome(play.state, draw))


def healing_skill(healer: Hero) -> Skill:
    skills = (skill_of(healer.card, name) for name in (FIRST_AID, MEDICINE))
    return max(skills, key=lambda skill: (skill.rank, healer.card.level(skill.suit)))


def healing_difficulty(patient: Actor) -> int:
    return 8 + (patient.card.hit_points - patient.hit_points) // 3


def open_healing(play: Play, command: commands.Stabilise) -> Draw:
    healer, patient = play.hero(command.healer), play.living_hero(command.patient)
    require(healer.standing, Why.DOWN, who=who(healer))
    require(patient.condition != "dying", Why.STILL_DYING, who=who(patient))
    require(patient.hit_points < patient.card.hit_points, Why.UNHURT, who=who(patient))
    require(not any(d.kind == "healing" and d.target == patient.id for d in play.state.agenda), Why.DRAW_OPEN)
    skill = healing_skill(healer)
    play.insist(not play.state.fight, Why.IN_FIGHT)
    play.insist(skill.rank >= 1, Why.NEEDS_HEALER, who=who(healer))
    play.insist(not patient.treated, Why.TREATED, who=who(patient))
    return Draw(
        kind="healing",
        actor=healer.id,
        target=patient.id,
        suit=skill.suit,
        skill=skill.name,
        difficulty=healing_difficulty(patient),
    )


def healing_outcome(state: State, draw: Draw) -> Treated:
    healer, patient = actor_in(state, draw.actor), actor_in(state, draw.target)
    roll = roll_of(draw, check_terms(state, draw), state.rules.specials)
    healed = 0 if roll.failed else min(1 + roll.hits, patient.card.hit_points - patient.hit_points)
    return Treated(who(healer), who(patient), roll, healed, patient.hit_points)


def resolve_healing(play: Play, draw: Draw) -> None:
    patient, outcome = play.hero(draw.target), healing_outcome(play.state, draw)
    play.emit(outcome)
    patient.treated = True
    set_hit_points(play, patient, patient.hit_points + outcome.healed)
