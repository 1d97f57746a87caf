"""A check in words: for the log, the master's preview and the players' screen."""

from vtt.display import Tone
from vtt.features.checks.model import attempt_words
from vtt.games.angoli.model.events import Checked
from vtt.games.angoli.model.state import Draw, State
from vtt.games.angoli.rules import checks
from vtt.games.angoli.words import arithmetic, names
from vtt.platform.i18n import _, joined, localise


def to_beat(number: int) -> str:
    return _("{number} to beat").format(number=number)


def _result(check: Checked) -> str:
    if check.resisting:
        return to_beat(check.roll.needs)
    return _("success") if check.roll.hits else _("failure")


def line(check: Checked) -> str:
    tried = attempt_words(check.attempt, names.check_name(check.suit, check.skill))
    if check.resisting:
        return _("{who} resists, {check}: {result}").format(who=check.who, check=tried, result=_result(check))
    who = _("{attack} against {defence}").format(attack=check.who, defence=check.against)
    return f"{who if check.against else check.who}, {tried}: {_result(check)}"


def verdict(check: Checked) -> tuple[str, str, Tone]:
    if check.resisting:
        return _result(check), "", "plain"
    if not check.roll.hits:
        return _("Failure"), "", "bad"
    return _("Spectacular success") if check.roll.spectacular else _("Success"), "", "good"


def preview(state: State, draw: Draw, check: Checked) -> str:
    """For the master, who reads a prepared outcome before it is applied, once it is certain."""
    if check.resisting:
        return _result(check)
    call = checks.call_of(state, draw)
    if check.roll.hits or call.passed:
        text = localise(call.task.success.text)
    else:
        is_last = sum(other.call == draw.call for other in state.agenda) == 1
        text = localise(call.task.failure.text) if is_last else ""
    return joined(f"{arithmetic.hits_words(check.roll)}: {_result(check)}", text)


def attempt(state: State, draw: Draw) -> str:
    return localise(checks.task_of(state, draw).attempt)
