"""Who makes a check: the menu of a prepared one, and the fields that every game's free one has."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict, replace

from vtt.engine.actions import Action, GoTo, Menu, Outcome, steps
from vtt.engine.questions import Answers, Buttons, Fields, Number, Words
from vtt.features.adventure.format import PreparedCheck
from vtt.features.checks.model import Task
from vtt.features.table.viewpoint import At
from vtt.platform.i18n import _, joined, localise
from vtt.platform.short_names import short_names

# In place of an actor's key.
EVERYONE = "everyone"


def able_heroes(at: At) -> dict[str, str]:
    """By their short names."""
    heroes = at.state.heroes
    called = short_names(
        [(localise(one.card.name), localise(getattr(one.card, "short_name", ""))) for one in heroes]
    )
    return {one.id: name for one, name in zip(heroes, called, strict=True) if one.standing and one.in_play}


def candidates(at: At, others: Mapping[str, str]) -> dict[str, str]:
    """The heroes, all of them together, and any `others`."""
    heroes = able_heroes(at)
    everyone = {EVERYONE: _("Everyone")} if len(heroes) > 1 else {}
    return heroes | everyone | {key: name for key, name in others.items() if key not in heroes}


def chosen(at: At, key: str, but: str = "") -> tuple[str, ...]:
    return tuple(one for one in able_heroes(at) if one != but) if key == EVERYONE else (key,)


def opening_fields(who: Mapping[str, str], key: str, hint: str) -> Fields:
    return {
        "attempt": Words("", hint),
        "actor": Buttons(_("Who"), who, key, columns=min(5, len(who))),
    }


def difficulty_fields(
    label: str, usual: Sequence[int], limits: tuple[int, int], edited: str, answers: Answers
) -> Fields:
    """The usual numbers take one click, and any other is typed beside them."""
    number, fixed = answers["usual" if edited == "usual" else "difficulty"], not answers["opponent"]
    return {
        "usual": Buttons(label, {one: str(one) for one in usual}, number, columns=len(usual), enabled=fixed),
        "difficulty": Number(_("Other"), *limits, number, beside=True, enabled=fixed),
    }


def at_the_table(check: Outcome) -> Outcome:
    return steps(check, GoTo("table"))


def _ways(at: At, task: Task) -> list[Action]:
    ways = []
    for key, name in candidates(at, {}).items():
        way = at.views.check(at, task, chosen(at, key))
        usual = key == EVERYONE if task.group else key == at.selected
        ways.append(replace(way, label=joined(name, way.label), usual=usual))
    return sorted(ways, key=lambda way: not (task.group and way.usual))


def prepared_check(at: At, check: PreparedCheck) -> Menu:
    terms = asdict(check)
    return prepared(at, Task(rival=terms.pop("against"), **terms))


def prepared(at: At, task: Task) -> Menu:
    """One click on whoever tries makes the check."""
    if not able_heroes(at):
        return [Action(_("There is nobody at the table to make a check."))]
    otherwise = _ways(at, replace(task, secret=not task.secret))
    return [
        *_ways(at, task),
        None,
        Action(_("In the open") if task.secret else _("In secret"), otherwise),
        *at.views.more_checks(at, task),
    ]
