"""The keys that mean the same in every game. Each is named once, and worked out when it is pressed."""

from collections.abc import Callable, Sequence

from vtt.engine.actions import Action, GoTo, Menu, Outcome, Request, Say, Use, later, menu_of, steps
from vtt.engine.commands import Command
from vtt.features.maps.model import lurkers
from vtt.features.rewards import ways_in
from vtt.features.solo.options import RestUntilHealed, Retreat
from vtt.features.stage.commands import EndFight, Hide, Remove, Reveal, StartEncounter, StartSession
from vtt.features.stage.presenting import ShowBoard
from vtt.features.stage.sessions import EndSession
from vtt.features.table import hand, solo
from vtt.features.table.gestures import Flip
from vtt.features.table.viewpoint import At, Keys, S, Viewpoint
from vtt.platform.i18n import _, localise


class OpenRecap(Request, frozen=True):
    pass


def unseen(at: At) -> tuple[str, ...]:
    """One that waits under a map's fog counts only while it is selected."""
    waiting = lurkers(at.state) - {at.selected}
    return tuple(one.id for one in at.state.creatures if not one.in_play and one.id not in waiting)


def next_to_reveal(at: At) -> str:
    """The selected creature if it is hidden, else the next hidden one: V, V, V reveals three."""
    hidden = unseen(at)
    return at.selected if at.selected in hidden else next(iter(hidden), "")


def _reveal(at: At, everyone: bool) -> Outcome:
    if not unseen(at):
        return Say(_("No creature is hidden."))
    return Reveal(unseen(at) if everyone else (next_to_reveal(at),))


def _on_creature(at: At, command: Callable[[str], Command]) -> Outcome:
    if any(creature.id == at.selected for creature in at.state.creatures):
        return command(at.selected)
    return Say(_("Select a creature first."))


def _flip(at: At) -> Flip:
    return Flip(at.selected)


def _library() -> Action:
    return Action(_("Add from the library"), Use.LIBRARY, "Ctrl+K", anywhere=True)


def _reading() -> list[Action]:
    return [
        Action(_("Flip on my screen"), later(_flip), "F"),
        Action(_("More for the selected card…"), Use.SELECTION, "A"),
    ]


def cards() -> list[Action]:
    return [
        _library(),
        Action(_("Reveal to the players"), later(_reveal, False), "V"),
        Action(_("Reveal all"), later(_reveal, True), "Shift+V"),
        Action(_("Hide from the players"), later(_on_creature, Hide), "Shift+H"),
        *_reading(),
        Action(_("Remove the selected creature"), later(_on_creature, Remove), "Delete"),
    ]


def targets() -> list[Action]:
    return [
        Action(_("Next target"), Use.NEXT_TARGET, "Right"),
        Action(_("Previous target"), Use.PREVIOUS_TARGET, "Left"),
    ]


def endings(dates: Sequence[Action]) -> list[Action | None]:
    """Of the fight, of the session, and then the game's own ways to pass time."""
    return [
        None,
        Action(_("End in victory"), EndFight("victory")),
        Action(_("End in retreat"), EndFight("retreat")),
        Action(_("End in defeat"), EndFight("defeat")),
        None,
        *_sessions(),
        *dates,
    ]


def encounters(at: At) -> list[Action]:
    return [Action(localise(one.name), steps(StartEncounter(one), GoTo("table"))) for one in at.encounters()]


def start_an_encounter() -> Action:
    return Action(_("Start an encounter…"), later(encounters), "O")


def _sessions() -> list[Action]:
    return [
        Action(_("End the session"), steps(EndSession(), OpenRecap())),
        Action(_("Start a new session"), StartSession()),
    ]


def free_check(question: Callable[[Viewpoint[S]], Outcome]) -> Action:
    return Action(_("Free check…"), later(question), "K")


def after_recap(at: At) -> list[Action]:
    label, ended = _("Start session {number}").format(number=at.state.session + 1), at.state.ended_session
    on_tv = [] if at.solo else [Action(_("Show to the players"), ShowBoard("recap"))]
    return [*on_tv, Action(label, StartSession(), usual=ended == at.state.session)]


def calendar(at: At) -> list[Action]:
    return [*_sessions(), Action(_("Where we were"), OpenRecap()), *at.views.dates()]


def on_table(view: Callable[[Viewpoint[S]], Menu]) -> Outcome:
    """A menu that is about the table, from whichever page."""
    return steps(GoTo("table"), menu_of(view))


def menus(at: At) -> Keys:
    if not (at.solo and at.views.solo):
        return at.views.keys()
    oracle = Action(_("Ask the oracle"), solo.ASK_ORACLE, "Q", anywhere=True)
    return {
        _("Fight"): [
            Action(_("Play the round"), Use.NEXT, "Space"),
            Action(_("One step"), later(solo.one_step), "Return"),
            Action(_("Play a card (1 to 9)…"), on_table(hand.menu), "P"),
            *targets(),
            None,
            *at.views.solo.keys(),
            None,
            *_reading(),
            Action(_("Retreat"), Retreat(), "R"),
        ],
        _("Story"): [
            Action(_("Draw an encounter…"), on_table(solo.encounter_menu), "O"),
            _library(),
            *([oracle] if at.has_oracle else ()),
            Action(_("Rest until healed"), RestUntilHealed(), "H"),
            ways_in.grow(),
            ways_in.shop(),
            free_check(at.views.solo.free_check),
            None,
            *calendar(at),
        ],
    }
