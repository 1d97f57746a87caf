"""The menu bar of New Reality, and its keys."""

from collections.abc import Callable

from msgspec.structs import replace

from vtt.engine.actions import Action, Outcome, Request, Use, later
from vtt.features.stage.commands import DelayTurn
from vtt.features.table import keys
from vtt.features.table.viewpoint import Keys
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import NpcCard, Slot
from vtt.games.newreality.model.values import Adjustment
from vtt.games.newreality.rules import flow
from vtt.games.newreality.views import controls, menus, questions, rolls
from vtt.games.newreality.views.questions import At
from vtt.platform.i18n import _


class OpenChat(Request, frozen=True):
    pass


def _adjusts(text: str, change: Callable[[Adjustment], Adjustment], key: str) -> Action:
    return Action(text, later(lambda at: c.AdjustRoll(change(at.state.adjustment))), key)


def _give_outcome(at: At) -> Outcome:
    return controls.EndRoundAsTyped() if isinstance(flow.next_command(at.state), c.EndRound) else None


def _act() -> Action:
    return Action(_("Attack, talent or item…"), later(controls.act), "U")


def dates() -> list[Action]:
    return [
        Action(_("Let time pass…"), later(questions.time)),
        Action(_("Set the date…"), later(questions.date)),
    ]


def for_master() -> Keys:
    dice = [
        Action(_("The next thing"), Use.NEXT, "Space"),
        Action(_("The next thing, without its abilities"), controls.AdvanceSkipping(), "X"),
        Action(_("Give the outcome and stop"), later(_give_outcome), "Return"),
        Action(_("Roll for me"), controls.Throw(c.Advance(c.ROLL)), "D"),
        Action(_("Type a real die"), Use.ENTRY, "T"),
        *keys.targets(),
        keys.free_check(rolls.check),
        Action(_("Waiting attacks…"), later(menus.waiting_attacks), "W"),
        Action(_("A wound for the last hit…"), later(questions.wound_after_hit), "I"),
        None,
        _adjusts(_("Roleplay +1"), lambda old: replace(old, roleplay=old.roleplay + 1), "Shift+Right"),
        _adjusts(_("Roleplay −1"), lambda old: replace(old, roleplay=old.roleplay - 1), "Shift+Left"),
        _adjusts(_("Modifier +1"), lambda old: replace(old, modifier=old.modifier + 1), "Shift+Up"),
        _adjusts(_("Modifier −1"), lambda old: replace(old, modifier=old.modifier - 1), "Shift+Down"),
        _adjusts(
            _("Force a hit"), lambda old: replace(old, forced="" if old.forced == "hit" else "hit"), "H"
        ),
        _adjusts(
            _("Force a miss"), lambda old: replace(old, forced="" if old.forced == "miss" else "miss"), "M"
        ),
        _adjusts(_("In secret, or in the open"), lambda old: replace(old, secret=not old.secret), "S"),
        None,
        Action(_("Play by chat"), OpenChat(), "Ctrl+L", anywhere=True),
    ]
    slots: dict[Slot, str] = {
        "movement": _("Movement…"),
        "main": _("Main action…"),
        "extra": _("Extra action…"),
        "free": _("Free action…"),
    }
    turn = [
        _act(),
        Action(_("Abilities…"), later(controls.ability_menu), "Y"),
        *(
            Action(slots[slot], later(menus.slot_menu, slot), f"Alt+{n}")
            for n, slot in enumerate(slots, start=1)
        ),
        None,
        Action(_("End the turn"), c.EndTurn(), "N"),
        Action(_("Delay the turn"), DelayTurn(), "Shift+N"),
        Action(_("Flee"), c.Flee()),
    ]
    fight = [
        Action(_("Start the fight"), c.StartFight(), "Shift+Space"),
        keys.start_an_encounter(),
        Action(_("Areas and hazards…"), later(menus.areas), "E"),
        Action(_("End the round"), controls.EndRoundAsTyped()),
        *keys.endings(dates()),
    ]
    cards = [
        *keys.cards(),
        None,
        Action(_("A mob from four numbers…"), questions.mob()),
        Action(_("A new NPC…"), menus.Write(NpcCard(name=""))),
    ]
    return {_("Dice"): dice, _("Turn"): turn, _("Fight"): fight, _("Cards"): cards}


def for_solo() -> list[Action]:
    return [
        _act(),
        Action(_("Abilities…"), keys.on_table(controls.ability_menu), "Y"),
        Action(_("Defend…"), keys.on_table(controls.own_defences), "W"),
        Action(_("Type a real die"), Use.ENTRY, "T"),
        Action(_("Stand up"), c.StandUp()),
        Action(_("End the turn"), c.EndTurn(), "N"),
    ]
