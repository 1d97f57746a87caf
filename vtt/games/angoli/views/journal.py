"""What the journal makes of this game's events and states."""

import datetime

from vtt.features.journal import Role, Vitals
from vtt.features.stage.events import stage_role
from vtt.games.angoli.model import events as e
from vtt.games.angoli.model.state import State
from vtt.platform.i18n import N_

MEASURES = (N_("Hit Points"), N_("Nerve"), N_("Tokens"))

_ROLES: dict[type, Role] = {
    e.SessionBegan: "session",
    e.DateSet: "date",
    e.WeeksPassed: "date",
    e.FightEnded: "fight_end",
    e.Checked: "deed",
    e.Grew: "deed",
    e.MalusTaken: "fall",
}


def role(event: e.AnyEvent) -> Role | None:
    match event:
        case e.ConditionChanged(condition="dying" | "dead") if event.who.side != "foe":
            return "fall"
        case e.TreasureMoved(how="given" | "learned") | e.HorrorFaced(creature=None):
            return "deed"
    return _ROLES.get(type(event)) or stage_role(event)


def vitals(state: State) -> tuple[Vitals, ...]:
    measures = len(MEASURES) if state.rules.tokens else len(MEASURES) - 1
    return tuple(
        Vitals(hero.id, hero.card.name, (hero.hit_points, hero.nerve, hero.tokens)[:measures])
        for hero in state.heroes
    )


def today(state: State) -> datetime.date:
    return state.date
