"""The actions that lead to growth and the shop, from the table and from the end of a case."""

from typing import Any, Literal

from vtt.engine.actions import Action, GoTo, Request, Steps, steps
from vtt.platform.i18n import _

Side = Literal["sheet", "growth", "shop"]


class TurnTo(Request, frozen=True):
    """A side of the Party page."""

    side: Side


def turn_to(side: Side) -> Steps:
    return steps(GoTo("party"), TurnTo(side))


def grow() -> Action:
    return Action(_("Grow"), turn_to("growth"), "G")


def shop(*, loot: bool = False) -> Action:
    return Action(_("Take the loot") if loot else _("Shop"), turn_to("shop"), "L")


def from_the_table(state: Any, *, loot: bool = False) -> list[Action]:
    """A shop that is shut is not worth a button."""
    loot = loot or bool(state.rewards.finds)
    return [*([shop(loot=loot)] if loot or not state.rewards.abroad else ()), grow()]
