"""What the journal makes of this game's events and states."""

import datetime

from vtt.features.journal import Role, Vitals
from vtt.features.stage.events import stage_role
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.state import State
from vtt.platform.i18n import N_

MEASURES = (N_("Hit Points"),)

_ROLES: dict[type, Role] = {
    e.SessionBegan: "session",
    e.ClockSet: "date",
    e.FightEnded: "fight_end",
    e.Checked: "deed",
    e.Opposed: "deed",
    e.Revived: "fall",
}


def role(event: e.AnyEvent) -> Role | None:
    match event:
        case e.ConditionChanged(condition="ko" | "dead") if event.who.side != "foe":
            return "fall"
        case e.WoundChanged(how="taken" | "worsened") if event.who.side == "hero":
            return "fall"
        case e.Edited(what="given") | e.WoundChanged(how="healed"):
            return "deed"
    return _ROLES.get(type(event)) or stage_role(event)


def vitals(state: State) -> tuple[Vitals, ...]:
    return tuple(Vitals(hero.id, hero.card.name, (hero.hit_points,)) for hero in state.heroes)


def today(state: State) -> datetime.date:
    return state.now.date()
