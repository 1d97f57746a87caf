"""The calendar, game sessions, and recovery over weeks (AQ-15)."""

import datetime

from msgspec.structs import replace

from vtt.engine.play import CommonWhy, require, require_between
from vtt.features.stage.commands import StartSession
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.events import CareSet, DateSet, Recovered, SessionBegan, WeeksPassed
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.skills import MEDICINE, PSYCHOLOGY, trained
from vtt.games.angoli.model.state import DOCTOR, Care, Hero, State
from vtt.games.angoli.rules.play import Play, who
from vtt.games.angoli.rules.turns import arrive
from vtt.games.angoli.rules.wounds import dying, set_hit_points

MOST_WEEKS = 520
LAST_DATE = datetime.date(9000, 1, 1)


def set_care(play: Play, command: commands.SetCare) -> None:
    hero, care = play.living_hero(command.hero), command.care
    require(care != hero.care, CommonWhy.NO_CHANGE)
    require(hero.condition != "dying", Why.STILL_DYING, who=who(hero))
    tracks = (
        (care.wounds, hero.care.wounds, MEDICINE, Why.NEEDS_MEDICINE),
        (care.nerve, hero.care.nerve, PSYCHOLOGY, Why.NEEDS_PSYCHOLOGY),
    )
    for carer_id, previous, skill, why in tracks:
        if carer_id not in ("", DOCTOR, previous):
            carer = play.living_hero(carer_id)
            play.insist(carer is not hero, Why.OWN_CARER)
            require(carer.can_care, Why.UNFIT_CARER, who=who(carer))
            play.insist(trained(carer.card, skill), why, who=who(carer))
    if care.institution != hero.care.institution:
        play.insist(not (play.state.fight and care.institution), CommonWhy.IN_FIGHT)
        arrive(play, hero)
    hero.care = care
    play.emit(CareSet(who(hero), care))


def _weekly_recovery(state: State, hero: Hero) -> tuple[int, int]:
    """Hit points and Nerve regained in one week."""

    def attends(carer_id: str) -> bool:
        carer = state.find(carer_id)
        return carer_id == DOCTOR or (isinstance(carer, Hero) and carer.can_care)

    care = hero.care
    return (
        1 + attends(care.wounds) + (care.institution == "hospital"),
        1 + attends(care.nerve) + (care.institution == "sanatorium"),
    )


def _is_whole(hero: Hero) -> bool:
    return (hero.hit_points, hero.nerve) == (hero.card.hit_points, hero.card.nerve)


def _cured(hero: Hero) -> bool:
    """Of what their ward treats, if they are in one."""
    full = {"hospital": hero.hit_points == hero.card.hit_points, "sanatorium": hero.nerve == hero.card.nerve}
    return full.get(hero.care.institution, False)


def convalescence(state: State, most_weeks: int) -> tuple[int, State]:
    """The weeks that it takes, and a copy with everyone as they leave them.

    One week at a time, since a carer counts only from the week after they get up or leave a ward.
    """
    state = state.working_copy()
    patients = [hero for hero in state.heroes if hero.condition in ("standing", "stable")]
    for week in range(most_weeks):
        if all(map(_is_whole, patients)):
            return week, state
        for hero, (healed, calmed) in [(hero, _weekly_recovery(state, hero)) for hero in patients]:
            hero.hit_points = min(hero.card.hit_points, hero.hit_points + healed)
            hero.nerve = min(hero.card.nerve, hero.nerve + calmed)
            hero.condition = "standing"
            if _cured(hero):
                hero.care = replace(hero.care, institution="")
    return most_weeks, state


def pass_weeks(play: Play, command: commands.PassWeeks) -> None:
    state = play.state
    require_between(command.weeks, 1, MOST_WEEKS)
    require(not state.fight, CommonWhy.IN_FIGHT)
    require(not state.agenda, Why.DRAW_OPEN)
    for hero in dying(state):
        require(False, Why.STILL_DYING, who=who(hero))
    state.date = min(LAST_DATE, state.date + datetime.timedelta(weeks=command.weeks))
    play.emit(WeeksPassed(command.weeks, state.date))
    _weeks, later = convalescence(state, command.weeks)
    for hero, rested in zip(state.heroes, later.heroes, strict=True):
        if rested.standing:
            _recover(play, hero, rested)
    for ally in state.standing("ally"):
        if healed := min(command.weeks, ally.card.hit_points - ally.hit_points):
            play.emit(Recovered(who(ally), healed, 0))
            set_hit_points(play, ally, ally.hit_points + healed)
    if not state.pot:
        state.result = None


def pass_days(play: Play, days: int) -> None:
    """Those of an adventure, which are no rest."""
    play.state.date += min(datetime.timedelta(days), LAST_DATE - play.state.date)
    play.emit(DateSet(play.state.date))


def _recover(play: Play, hero: Hero, rested: Hero) -> None:
    healed, calmed = rested.hit_points - hero.hit_points, rested.nerve - hero.nerve
    if healed or calmed:
        play.emit(Recovered(who(hero), healed, calmed))
    set_hit_points(play, hero, hero.hit_points + healed)
    hero.nerve += calmed
    hero.clear_effects()
    # Care ends with the need for it, so nobody is forgotten in a ward.
    if _cured(hero):
        hero.care = replace(hero.care, institution="")
        play.emit(CareSet(who(hero), hero.care))
    if _is_whole(hero):
        hero.care = Care()


def set_date(play: Play, command: commands.SetDate) -> None:
    require(command.date != play.state.date, CommonWhy.NO_CHANGE)
    require_between(command.date.year, 1, LAST_DATE.year - 1)
    play.state.date = command.date
    play.emit(DateSet(command.date))


def start_session(play: Play, _command: StartSession) -> None:
    state = play.state
    state.session += 1
    for hero in state.heroes:
        hero.replaced_card = False
    play.emit(SessionBegan(state.session, state.date))
