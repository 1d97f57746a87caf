"""What the preview says about each pasted line."""

from msgspec import Struct

from vtt.engine.play import explain
from vtt.games.newreality.chat.paste import PastedLine, preview
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.state import State
from vtt.games.newreality.views.questions import At
from vtt.games.newreality.words import arithmetic, dice, log, names
from vtt.platform.i18n import N_, _

_ROLES = {
    "attack": N_("{who} attacks"),
    "defence": N_("{who} defends"),
    "check": N_("{who} makes a check"),
    "d100": N_("{who} rolls the d100"),
    "initiative": N_("{who} rolls for initiative"),
}
_FLAGS = {
    "unclear": N_("This looks like a roll, but it was not understood. Type the die by hand."),
    "stranger": N_("This is a roll, but nobody at the table has that name. Type the die by hand."),
    "seen": N_("This line has been pasted before, so it is left out."),
    "outcome": N_("This is an outcome that Gettone wrote, so it is left out."),
    "dropped": N_("This line is left out."),
}


def reading_words(line: PastedLine) -> str:
    """`Kael attacks: d20 12 + Dexterity 8 + Melee 4 = 24`; empty for a line that is not played."""
    if line.who is None or not line.role:
        return ""
    thrown = arithmetic.roll_words(line.roll) if line.roll else line.die
    return f"{_(_ROLES[line.role]).format(who=line.who)}: {thrown}"


def result_words(line: PastedLine) -> str:
    throws = [event for event in line.events if isinstance(event, e.Thrown)]
    return dice.verdict_of(throws[-1], public=False) if throws else ""


def flag_words(line: PastedLine) -> str:
    """Why the line needs a look; empty when it does not."""
    disagreement = (
        log.disagreement_words(line.claimed, line.roll.total) if line.roll and line.disagrees else ""
    )
    refusal = explain(line.refusal) if line.refusal else ""
    return names.joined(
        _(_FLAGS[line.status]) if line.status in _FLAGS else "", refusal, disagreement, by=" "
    )


class PreviewRow(Struct, frozen=True):
    number: int
    used: bool
    usable: bool
    understood: bool
    takes_roleplay: bool
    reading: str
    result: str
    flag: str
    # Empty unless there is a choice.
    enemies: dict[str, str]
    target: str


def _row(state: State, line: PastedLine) -> PreviewRow:
    attacker = state.find(line.who.id) if line.who and line.role == "attack" else None
    enemies = [other for other in state.standing() if attacker and not state.allied(attacker, other)]
    struck = {
        one.target.id for one in line.events if isinstance(one, e.Clash) and one.strike.attacker == line.who
    }
    return PreviewRow(
        line.number,
        line.status in ("roll", "refused"),
        line.status not in ("unclear", "stranger"),
        line.who is not None,
        line.role in ("attack", "defence", "check"),
        reading_words(line) or line.text[:90],
        result_words(line),
        flag_words(line),
        {other.id: f"→ {state.who(other)}" for other in enemies if len(enemies) > 1 and len(struck) == 1},
        next(iter(struck), ""),
    )


def rows(at: At, text: str, choices: tuple[c.LineChoice, ...]) -> list[PreviewRow]:
    return [_row(at.state, line) for line in preview(at.state, text, choices) if line.status != "prose"]
