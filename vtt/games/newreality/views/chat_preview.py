"""What a paste would do, row by row, in words."""

from collections.abc import Iterator

from msgspec import Struct

from vtt.engine.actions import Action, later
from vtt.engine.errors import Refusal
from vtt.engine.play import explain
from vtt.features.abilities.events import AbilityEvent
from vtt.games.newreality.chat.paste import Run
from vtt.games.newreality.chat.posts import posts_of
from vtt.games.newreality.chat.reading import Doubt
from vtt.games.newreality.chat.steps import Step
from vtt.games.newreality.chat.throws import rolls_of
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.state import State
from vtt.games.newreality.rules import flow
from vtt.games.newreality.views import chat_choices, chat_shapes
from vtt.games.newreality.views.questions import At
from vtt.games.newreality.words import arithmetic, dice, log
from vtt.platform.i18n import N_, _, joined, listed, ngettext

_LONGEST_QUOTE, _MOST_ROWS, _MOST_SEEN = 120, 100, 3
_FLAGS = {
    "seen": N_("Pasted before, so it is left out. Tick it if it is new."),
    "outcome": N_("This is an outcome that Gettone wrote, so it is left out."),
}


class Row(Struct, frozen=True, kw_only=True):
    """With no `used` it has no tick, and with only a `caption` it stands between the others."""

    key: str
    caption: str = ""
    used: bool | None = None
    choices: tuple[Action, ...] = ()
    amounts: tuple[chat_choices.Amount, ...] = ()
    quote: str = ""
    result: str = ""
    # Whether the result is good news for the heroes.
    tone: str = ""
    sums: str = ""
    flag: str = ""
    # The pasted line, and the sums term by term.
    hint: str = ""


class Preview(Struct, frozen=True):
    rows: tuple[Row, ...] = ()
    message: str = ""
    # A lone die, which the controls of the turn can use too.
    bare: bool = False
    # If the paste stops short, the rows that it deals with first.
    done: tuple[str, ...] | None = None
    # How many rolls it leaves out as pasted before.
    seen: int = 0


def _result(state: State, step: Step) -> tuple[str, str]:
    throws = [event for event in step.events if isinstance(event, e.Thrown)]
    verdicts = [dice.verdict_of(throw, public=False) for throw in throws]
    if len(throws) > 1:
        verdicts = [
            f"{chat_choices.brief(state, one.target)}: {verdict}"
            for one, verdict in zip(throws, verdicts, strict=True)
            if isinstance(one, e.Clash)
        ]
    told = (e.ConditionChanged, e.EffectLanded, e.HitPointsChanged, e.FlightTried, AbilityEvent)
    effects = [log.describe(event).text for event in step.events if isinstance(event, told)]
    tone = dice.tone_of(throws[0]) if len(throws) == 1 else ""
    return joined(*verdicts, *effects, by="\n"), tone


def _sums(step: Step) -> tuple[str, str]:
    """In short, and term by term."""
    roll, against = rolls_of(step.command, step.events)
    if roll is None:
        return (
            f"d{step.post.reading.sides} {step.post.reading.die}"
            if step.post and step.post.is_roll and step.kind == "roll"
            else "",
            "",
        )
    other = arithmetic.number(against.total) if against else ""
    return (
        arithmetic.against(arithmetic.short_roll_words(roll), other),
        arithmetic.sums_words(roll, against),
    )


def _flags(run: Run, step: Step) -> Iterator[str]:
    post = step.post
    if step.status in _FLAGS:
        yield _(_FLAGS[step.status])
    if post and post.reading.doubt and step.status == "unclear":
        yield _(post.reading.doubt.value)
    if post and step.status == "stranger":
        unknown = _("Nobody at the table is called {name}.").format(name=post.stranger)
        yield unknown if post.stranger else _("The line does not say whose roll it is.")
    if step.refusal:
        yield explain(step.refusal)
    if step.again and step.played:
        yield _("It reads like an earlier roll, and counts as a new one.")
    for event in step.events:
        if isinstance(event, e.ChatNoted):
            yield log.disagreement_words(event.claimed, event.total)
        elif isinstance(event, e.AlliesEndangered):
            yield log.describe(event).text
    for name in (name for name, who in run.nicknames.items() if who == run.fix(step.key).who):
        yield _("“{name}” will be remembered as a nickname.").format(name=name)


def _answer(state: State, step: Step) -> Row:
    silent = listed(state.who(one) for key in step.actor.split() if (one := state.find(key)))
    quote = _("The master answers without waiting for {who}").format(who=silent)
    return Row(key=step.key, used=step.played, quote=quote)


def _row(run: Run, step: Step, text: str) -> Row:
    state, fix = step.state or run.state, run.fix(step.key)
    if step.kind == "answer":
        return _answer(state, step)
    flag = " ".join(_flags(run, step))
    if step.status in ("unclear", "outcome") and step.post:
        teach = Action(_("Mark the name and the die…"), later(chat_shapes.teach, text, step.post.line.number))
        teachable = step.post.reading.doubt in (Doubt.NO_DIE, Doubt.IMPOSSIBLE, Doubt.BAD_SUM)
        return Row(key=step.key, quote=step.text[:_LONGEST_QUOTE], flag=flag, choices=(teach,) * teachable)
    (result, tone), (sums, terms) = _result(state, step), _sums(step)
    if step.kind == "mob":
        result, sums = joined(result, sums), ""
    return Row(
        key=step.key,
        used=None if step.status == "stranger" else step.played,
        choices=tuple(chat_choices.choices(state, step, fix)),
        amounts=tuple(chat_choices.amounts(step, fix)),
        quote="" if step.command and (result or sums) else step.text[:_LONGEST_QUOTE],
        result=result,
        tone=tone,
        sums=sums if step.command else "",
        flag=flag,
        hint=joined(step.text[: 4 * _LONGEST_QUOTE], terms, by="\n"),
    )


def _rows(before: State, run: Run, text: str) -> Iterator[Row]:
    """Of a whole chat that is pasted again, only the last old lines are listed."""
    old = [step for step in run.steps if step.status == "seen"][:-_MOST_SEEN]
    old += [step for step in run.steps if step.status == "outcome"][1:]
    if hidden := sum(step.status == "seen" for step in old):
        words = ngettext("{n} earlier line was pasted before", "{n} earlier lines were pasted before", hidden)
        yield Row(key="earlier", caption=words.format(n=hidden))
    if before.has_master and before.fight and run.state.fight and run.state.fight.round > before.fight.round:
        yield Row(key="round", caption=_("Round {number}").format(number=run.state.fight.round))
    skipped, answering = {step.key for step in old}, before.mode != "quest"
    shown = [step for step in run.steps if step.key not in skipped]
    for step in shown[:_MOST_ROWS]:
        if step.kind == "mob" and not answering:
            answering = True
            yield Row(key="mobs", caption=_("The master answers"))
        yield _row(run, step, text)
    if len(shown) > _MOST_ROWS:
        yield Row(key="more", caption=_("Further lines: {count}").format(count=len(shown) - _MOST_ROWS))


def _message(run: Run) -> str:
    if not run.steps and not run.waiting:
        return _(
            "No roll was recognised in this text. Type the die by hand, "
            "or teach Gettone this site’s way from the Chat menu."
        )
    due = isinstance(flow.next_command(run.state), c.EndRound) and (
        run.waiting or any(step.played for step in run.steps)
    )
    waiting = ngettext("{n} more roll waits in the box.", "{n} more rolls wait in the box.", len(run.waiting))
    return joined(
        _("Then the round stops for the master’s outcome.") if due else "",
        waiting.format(n=len(run.waiting)) if run.waiting else "",
        by=" ",
    )


def holds_a_roll(at: At, text: str, shapes: tuple[str, ...]) -> bool:
    return any(post.is_roll for post in posts_of(at.state, text[: c.LONGEST_PASTE], shapes))


def preview(at: At, command: c.Paste) -> Preview:
    if not command.text.strip():
        return Preview(message=_("What is recognised appears here, before anything is applied."))
    try:
        run = Run(at.state, command)
    except Refusal as refusal:
        return Preview(message=explain(refusal))
    return Preview(
        tuple(_rows(at.state, run, command.text)),
        _message(run),
        any(post.reading.shape == "bare" for post in run.posts),
        (*command.done, *(step.key for step in run.steps)) if run.waiting else None,
        sum(step.status == "seen" for step in run.steps),
    )
