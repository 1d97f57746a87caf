"""The menu bar of Angoli Oscuri, and its keys."""

from collections.abc import Callable

from vtt.display import BANK, POT
from vtt.engine.actions import Action, Outcome, Say, Use, later
from vtt.features.stage.commands import DelayTurn
from vtt.features.table import hand, keys, solo
from vtt.features.table.viewpoint import Keys
from vtt.games.angoli.auto.stops import ACCEPT_KEY
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.state import Draw, Hero
from vtt.games.angoli.rules import flow, turns, wounds
from vtt.games.angoli.views import abilities, checks, controls, menus, questions
from vtt.games.angoli.views.menus import At
from vtt.platform.i18n import _


def _adjusts(text: str, change: Callable[[Draw], c.AdjustDraw], key: str) -> Action:
    # With no draw to adjust, the rules are asked all the same, and they say why.
    return Action(text, later(lambda at: change(flow.next_draw(at.state) or Draw(kind="check"))), key)


def _type_cards(at: At) -> Outcome:
    return Use.ENTRY if flow.next_draw(at.state) else Say(_("No draw is open."))


def _replace(at: At) -> Outcome:
    stop = hand.present_stop(at) if at.solo else None
    for way in stop.ways if stop else ():
        if isinstance(way.command, c.ReplaceCard):
            return way.command
    return list(menus.replacements(at)) or Say(_("There is no card on the table to replace."))


def _rescue(at: At) -> Outcome:
    patients, helper = wounds.dying(at.state), turns.current_actor(at.state)
    if way := controls.rescue(at.state):
        return way[1]
    if not patients:
        return Say(_("Nobody is dying."))
    return (
        c.Rescue(helper.id, patients[0].id) if isinstance(helper, Hero) else menus.first_aid(at, patients[0])
    )


def _gear(at: At) -> Outcome:
    candidates = (turns.current_actor(at.state), at.state.find(at.selected))
    hero = next((actor for actor in candidates if isinstance(actor, Hero)), None)
    entries = [*abilities.offered(at), *(menus.resources(at, hero) if hero else ())]
    return entries or Say(_("Select a hero first."))


def _on_the_hand() -> list[Action]:
    return [
        Action(_("Buy an extra card"), c.BuyCard(), "X"),
        Action(_("Replace a card…"), later(_replace), "C"),
        Action(_("Ignore the effect"), later(abilities.ignore), "I"),
    ]


def dates() -> list[Action]:
    return [Action(_("Set the date…"), later(questions.date))]


def for_master() -> Keys:
    draw = [
        Action(_("The next thing"), Use.NEXT, "Space"),
        Action(_("Apply and stop"), c.ApplyDraw(), "Return"),
        Action(_("Whole party: horror, First Aid"), Use.SERIES, "W"),
        Action(_("Draw one card"), c.DrawCard(), "D"),
        *keys.targets(),
        keys.free_check(checks.free),
        Action(_("Horror check…"), later(checks.horror_check), "Shift+K"),
        None,
        Action(_("Type real cards"), later(_type_cards), "T"),
        Action(_("Pick real cards…"), later(controls.pick_cards), "G"),
        *_on_the_hand(),
        None,
        _adjusts(_("Modifier +1"), lambda old: c.AdjustDraw(modifier=old.modifier + 1), "Shift+Up"),
        _adjusts(_("Modifier −1"), lambda old: c.AdjustDraw(modifier=old.modifier - 1), "Shift+Down"),
        _adjusts(
            _("One card more"), lambda old: c.AdjustDraw(extra_cards=old.extra_cards + 1), "Shift+Right"
        ),
        _adjusts(
            _("One card fewer"), lambda old: c.AdjustDraw(extra_cards=old.extra_cards - 1), "Shift+Left"
        ),
        Action(_("Force a hit"), c.AdjustDraw(forced="hit"), "H"),
        Action(_("Force a miss"), c.AdjustDraw(forced="miss"), "M"),
        _adjusts(_("In secret, or in the open"), lambda old: c.AdjustDraw(secret=not old.secret), "S"),
        Action(_("Cancel this draw"), c.CancelDraw(), "Backspace"),
        Action(_("Shuffle"), c.Shuffle(), "Shift+D"),
    ]
    fight = [
        Action(_("Start the fight"), c.StartFight(), "Shift+Space"),
        keys.start_an_encounter(),
        Action(_("Buy an Event"), c.BuyEvent(), "E"),
        Action(_("Buy an Event in secret"), c.BuyEvent(secret=True), "Shift+E"),
        None,
        Action(_("Rescue"), later(_rescue), "R"),
        Action(_("Abilities, items, spells and allies…"), later(_gear), "U"),
        Action(_("Pass the turn"), c.PassTurn(), "N"),
        Action(_("Delay the turn"), DelayTurn(), "Shift+N"),
        *keys.endings(dates()),
    ]
    table = [
        *keys.cards(),
        None,
        Action(_("The pot…"), later(menus.pot), "P"),
        Action(_("Share the pot"), c.SharePot()),
        Action(_("Move tokens…"), later(questions.tokens, BANK, POT), "Shift+P"),
    ]
    return {_("Draw"): draw, _("Fight"): fight, _("Cards and tokens"): table}


def for_solo() -> list[Action]:
    return [
        *_on_the_hand(),
        Action(_("Abilities, items, spells and allies…"), keys.on_table(controls.gear), "U"),
        Action(_("Type real cards"), Use.ENTRY, "T"),
        Action(_("Accept the death"), later(solo.accept_death), ACCEPT_KEY),
        Action(_("Pass the turn"), c.PassTurn(), "N"),
    ]
