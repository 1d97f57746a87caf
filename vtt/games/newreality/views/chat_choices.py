"""What can be corrected on a row of the preview: who, what for, at whom, and the numbers."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.actions import Action, Request
from vtt.engine.events import Who
from vtt.games.newreality.chat.naming import callings
from vtt.games.newreality.chat.steps import Step
from vtt.games.newreality.chat.throws import rolls_of
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model import skills
from vtt.games.newreality.model.cards import LARGEST
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import MOST_ROLEPLAY, Move
from vtt.games.newreality.rules import moves, targeting
from vtt.games.newreality.views.panel import move_name
from vtt.platform.i18n import _, fold, joined, listed

_LONG_NAME = 14


class Correct(Request, frozen=True):
    correction: c.Correction


class Amount(Struct, frozen=True):
    field: Literal["cd", "roleplay", "metres"]
    name: str
    caption: str
    low: int
    high: int
    value: int


def brief(state: State, who: Who) -> str:
    """A row has room for three words. A long name gives its first, if that calls nobody else."""
    name = str(who)
    short = joined(name.split(" ")[0], str(who.number or ""), by=" ")
    return short if len(name) > _LONG_NAME and callings(state).things.get(fold(short)) == (who.id,) else name


def _who(state: State, step: Step, fix: c.Correction, actor: Actor | None) -> Action:
    """Another's roll starts afresh, since a move goes by its place on the sheet."""
    others = [
        Action(str(state.who(one)), Correct(c.Correction(fix.key, fix.use, one.id)), checked=one is actor)
        for one in state.on_table()
        if one.sheet
    ]
    label = brief(state, state.who(actor)) if actor else _("Whose is it?")
    return Action(label, others if step.kind == "roll" else None, hint=_("Who rolled"))


def _purposes(state: State, step: Step, fix: c.Correction, actor: Actor) -> list[Action | None]:
    plain = c.Correction(fix.key, fix.use, actor.id if step.kind == "roll" else "", roleplay=fix.roleplay)
    command = step.command
    aimed = fix.targets if isinstance(command, c.Attack) else ()
    attacks = [
        Action(
            move_name(actor, move),
            Correct(
                replace(
                    plain,
                    role="attack",
                    move=move,
                    targets=aimed if _keeps_aim(state, actor, move, aimed) else (),
                )
            ),
            checked=isinstance(command, c.Attack) and command.move == move,
        )
        for move in moves.all_moves(actor)
        if moves.needs_die(state, actor, move) == (step.kind == "roll")
        and (step.kind != "deed" or moves.power_of(actor, move))
    ]
    if step.kind != "roll" or actor.sheet is None:
        return [*attacks]

    def using(role: Literal["defence", "check"], keys: list[str]) -> list[Action]:
        named = {skills.name_of(key): key for key in keys}
        return [Action(name, Correct(replace(plain, role=role, skill=key))) for name, key in named.items()]

    waiting = [name for strike in actor.incoming for name in strike.defences]
    usual = [name for pair in skills.DEFENCES.values() for name in pair]
    known = [*(skill.name for skill in actor.sheet.skills), *skills.SKILLS]
    free = [name for name in known if skills.key_of(name) not in skills.COMBAT_SKILLS]
    return [
        Action(_("Attack"), attacks),
        Action(_("Defence"), using("defence", waiting or usual)),
        Action(_("Check"), using("check", [*free, *skills.STATISTICS])),
        Action(_("Initiative"), Correct(replace(plain, role="initiative"))),
    ]


def _keeps_aim(state: State, actor: Actor, move: Move, aimed: tuple[str, ...]) -> bool:
    power = moves.power_of(actor, move)
    return (len(aimed) == 1 or moves.reaches_many(power)) and not moves.is_helpful(state, power)


def _purpose(step: Step, actor: Actor) -> str:
    match step.command:
        case c.Attack(move=move):
            return move_name(actor, move or Move())
        case c.Defend():
            roll, _against = rolls_of(step.command, step.events)
            return skills.name_of(roll.skill if roll else step.command.defence) or _("Defence")
        case c.Check(skill=skill):
            return skills.name_of(skill) or _("Check")
        case c.TryWeakness():
            return _("Weakness")
        case c.RollInitiative():
            return _("Initiative")
        case c.RollOff():
            return "d100"
        case c.Walk():
            return _("Movement")
        case c.Flee():
            return _("Flee")
    return _("Passes") if step.kind == "mob" else _("What for?")


def _targets(state: State, command: c.Attack, fix: c.Correction, actor: Actor) -> Action:
    move = command.move or Move()
    power = moves.power_of(actor, move)
    aimed = command.targets or tuple(other.id for other in targeting.default_targets(state, actor, move))

    def picked(key: str) -> tuple[str, ...]:
        toggled = tuple(other for other in aimed if other != key) if key in aimed else (*aimed, key)
        return toggled or (key,) if moves.reaches_many(power) else (key,)

    helpful = moves.is_helpful(state, power)
    able = [one for one in (state.on_table() if helpful else state.standing()) if helpful or one is not actor]
    menu = [
        Action(str(state.who(one)), Correct(replace(fix, targets=picked(one.id))), checked=one.id in aimed)
        for one in sorted(able, key=lambda one: state.allied(actor, one) != helpful)
    ]
    label = listed(brief(state, state.who(one)) for key in aimed if (one := state.find(key))) or "—"
    if len(aimed) > 1:
        label = _("{count} targets").format(count=len(aimed))
    return Action(f"→ {label}", menu, hint=_("Target"))


def _attackers(state: State, command: c.Defend, fix: c.Correction, actor: Actor) -> Iterator[Action]:
    made = {strike.id: who for strike in actor.incoming if (who := strike.attacker)}
    if who := made.get(command.attack):
        menu = [
            Action(str(one), Correct(replace(fix, targets=(one.id,))), checked=one == who)
            for one in {one.id: one for one in made.values()}.values()
        ]
        yield Action(f"← {brief(state, who)}", menu if len(menu) > 1 else None, hint=_("The attack answered"))


def choices(state: State, step: Step, fix: c.Correction) -> Iterator[Action]:
    """Each is a word of the row's sentence, with the menu that changes it."""
    actor, command = state.find(step.actor), step.command
    yield _who(state, step, fix, actor)
    if actor is None or (command is None and step.status != "refused"):
        return
    fixed = isinstance(command, c.Walk | c.RollOff)
    yield Action(
        _purpose(step, actor), None if fixed else _purposes(state, step, fix, actor), hint=_("What for")
    )
    if isinstance(command, c.Attack):
        yield _targets(state, command, fix, actor)
    elif isinstance(command, c.Defend):
        yield from _attackers(state, command, fix, actor)


def amounts(step: Step, fix: c.Correction) -> Iterator[Amount]:
    if isinstance(step.command, c.Walk):
        yield Amount("metres", _("Metres"), _("Metres"), 1, LARGEST, step.command.metres)
    if step.kind != "roll" or not isinstance(step.command, c.Attack | c.Defend | c.Check):
        return
    _roll, against = rolls_of(step.command, step.events)
    cd = next((term.amount for term in (against.terms if against else ()) if term.kind == "cd"), 0)
    alone = sum(isinstance(event, e.Clash) for event in step.events) == 1
    if fix.cd or (cd and alone) or isinstance(step.command, c.Check):
        yield Amount("cd", _("CD of this line"), _("CD"), 0, LARGEST, fix.cd or cd)
    yield Amount("roleplay", _("Roleplay of this line"), _("RP"), -MOST_ROLEPLAY, MOST_ROLEPLAY, fix.roleplay)
