"""Teaching Gettone how another site writes a roll, and making it forget."""

import re

from vtt.engine.actions import Action, Menu, Outcome, Request, Say, later
from vtt.engine.questions import Answers, Fields, Note, Pick, Question, Words
from vtt.games.newreality.chat import naming, shapes
from vtt.games.newreality.chat.lines import Line, lines_of
from vtt.games.newreality.model.commands import LONGEST_PASTE
from vtt.games.newreality.model.values import D100
from vtt.games.newreality.views.questions import At
from vtt.platform.i18n import _, fold

_MOST_LINES, _AROUND = 40, 14


class Learn(Request, frozen=True):
    shape: str


class Forget(Request, frozen=True):
    shape: str


def _shown(shape: str) -> str:
    gaps = {"{name}": _("‹name›"), "{die}": _("‹die›"), "{number}": "#", "{words}": "…"}
    return re.sub(r"\{\w+\}", lambda gap: gaps.get(gap[0], gap[0]), shape)


def _dice(line: Line) -> dict[tuple[int, int], str]:
    """Each number that could be a die, marked among its neighbours."""
    words = fold(line.plain)
    return {
        (start, end): f"…{words[max(0, start - _AROUND) : start]}«{found[0]}»{words[end : end + _AROUND]}…"
        for found in shapes.NUMBER.finditer(words)
        for start, end in [found.span()]
        if 1 <= int(found[0]) <= D100
    }


def teach(at: At, text: str, number: int = -1) -> Outcome:
    known, table = naming.game_words(at.state), naming.callings(at.state)
    able = [
        one for one in lines_of(text[:LONGEST_PASTE]) if len(one.plain) <= shapes.LONGEST_LINE and _dice(one)
    ]
    lines = {one.number: one for one in sorted(able, key=lambda one: one.number != number)[:_MOST_LINES]}
    if not lines:
        return Say(_("First paste a line with a roll in it."))

    def make(line: int, name: str, die: tuple[int, int]) -> Learn | Say:
        words = fold(lines[line].plain)
        found = naming.Names({fold(name): True}).pattern.search(words)
        if not found and (name or not lines[line].above):
            return Say(_("Write the name just as it is in the line."), "name")
        if found and found.start() < die[1] and die[0] < found.end():
            return Say(_("That number is part of the name."), "die")
        shape = shapes.shape_of(words, found.span() if found else None, die, known)
        if not shapes.is_usable(shape):
            return Say(_("A name and a number alone could be anything."), "line")
        return Learn(shape)

    def marks(line: Line) -> tuple[Words, Pick]:
        mention = table.pattern.search(fold(line.plain))
        typed = re.search(re.escape(mention[0]), line.plain, re.I) if mention else None
        guess = (
            typed[0]
            if typed
            else mention[0]
            if mention
            else ""
            if line.above
            else line.plain.split()[0].strip(":")
        )
        dice = _dice(line)
        hint = _("Empty if it is on the line above")
        return Words(_("The name in it"), hint, guess), Pick(_("The die in it"), dice, next(iter(dice)))

    def revise(edited: str, answers: Answers) -> Fields:
        changed: Fields = {}
        if edited == "line":
            name, die = marks(lines[answers["line"]])
            changed, answers = {"name": name, "die": die}, {**answers, "name": name.value, "die": die.value}
        made = make(**answers)
        return {**changed, "shape": Note(_shown(made.shape) if isinstance(made, Learn) else made.text, "")}

    name, die = marks(next(iter(lines.values())))
    fields: Fields = {
        "line": Pick(_("Line"), {key: one.plain[:44] for key, one in lines.items()}),
        "name": name,
        "die": die,
        "advice": Note(_("From now on, in every campaign, lines of this shape are rolls:")),
        "shape": Note("", ""),
    }
    return Question(_("How this site writes a roll"), fields, make, _("Remember"), revise)


def menu(text: str, taught: tuple[str, ...]) -> Menu:
    yield Action(_("Teach a way of writing rolls…"), later(teach, text))
    if taught:
        yield Action(_("Forget a way"), [Action(_shown(shape), Forget(shape)) for shape in taught])
