"""What the Prepare page shows of this game."""

from typing import Annotated

from msgspec import Meta, Struct

from vtt.engine.actions import Say
from vtt.engine.commands import Command
from vtt.features.table.viewpoint import Viewpoint
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import StatusCard
from vtt.games.newreality.model.state import USUAL_WORSENING_DAYS, State
from vtt.games.newreality.model.statuses import status_named
from vtt.games.newreality.model.values import HouseRules, Mode
from vtt.games.newreality.rules.downtime import MOST_DAYS
from vtt.platform.i18n import _


class WayOfPlaying(Struct, frozen=True):
    mode: Mode = "quest"
    chat: bool = False
    worsening_days: Annotated[int, Meta(ge=1, le=MOST_DAYS)] = USUAL_WORSENING_DAYS

    def commands_from(self, before: "WayOfPlaying") -> list[Command]:
        changes = (
            (self.mode != before.mode, c.SetMode(self.mode)),
            (self.chat != before.chat, c.SetChat(self.chat)),
            (self.worsening_days != before.worsening_days, c.SetWorseningPeriod(self.worsening_days)),
        )
        return [command for changed, command in changes if changed]


def way_of_playing(at: Viewpoint[State]) -> WayOfPlaying:
    return WayOfPlaying(at.state.mode, at.state.chat, at.state.worsening_days)


def house_rules(at: Viewpoint[State]) -> HouseRules:
    return at.state.rules


def adding_status(at: Viewpoint[State], name: str) -> Command | Say:
    if status_named(at.state.statuses, name) in at.state.statuses:
        return Say(_("There is already a status of that name."))
    return c.EditStatus(StatusCard(name=name))
