"""The last throw as it lies on the table, for the master or for the players."""

from msgspec.structs import replace

from vtt.display import Contest, Throw, Tone
from vtt.engine.events import Who
from vtt.features.checks.model import tally_words
from vtt.features.phrases import count_damage, hit_point_change
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.state import Dice
from vtt.games.newreality.model.values import D100, Roll
from vtt.games.newreality.words import arithmetic, log
from vtt.platform.i18n import _, joined


def open_part(roll: Roll, roller: Who | None) -> Roll | None:
    """What players may know of a sum: a hero's, less its private terms. Never a CD or a creature's bonus."""
    if roll.fixed or roller is None or roller.side != "hero":
        return None
    return replace(roll, terms=tuple(term for term in roll.terms if not term.private))


def verdict_of(throw: e.Thrown, *, public: bool) -> str:
    if isinstance(throw, e.Checked):
        return arithmetic.check_verdict(throw)
    if not isinstance(throw, e.Settled):
        return log.waiting_words(throw)
    verdict = arithmetic.verdict(throw)
    # A hero's hit points are on show anyway; a creature's could be added up from the blows.
    if throw.hit and throw.strike.damage and (not public or throw.target.side == "hero"):
        # Past the last Hit Point, what was lost is less than the blow.
        if 0 < throw.damage <= throw.before:
            return f"{verdict}, {hit_point_change(-throw.damage)}"
        return f"{verdict}, {count_damage(throw.damage)}"
    return verdict


def sides_of(throw: e.Thrown) -> list[tuple[Who | None, Roll]]:
    if isinstance(throw, e.Checked):
        return [(throw.who, throw.roll), *([(None, throw.cd)] if throw.cd else [])]
    defence = throw.defence if isinstance(throw, e.Settled) else throw.strike.tied_with
    return [(throw.strike.attacker, throw.strike.roll), *([(throw.target, defence)] if defence else [])]


def _throw(roller: Who | None, roll: Roll, *, public: bool) -> Throw:
    shown = open_part(roll, roller) if public else roll
    total = "" if shown is None else arithmetic.number(shown.total)
    return Throw(
        str(roller or _("CD")), roll.die, f"{_('CD')} {total}" if total and roll.fixed and roller else total
    )


def tone_of(throw: e.Thrown) -> Tone:
    """Whether it is good news for the heroes."""
    if isinstance(throw, e.Checked) and throw.success is not None:
        return "good" if throw.success == (throw.who.side != "foe") else "bad"
    if isinstance(throw, e.Settled) and throw.hit:
        return "good" if throw.target.side == "foe" else "bad"
    return "good" if isinstance(throw, e.Settled) and throw.target.side != "foe" else "plain"


def _rival(dice: Dice) -> tuple[Throw, ...]:
    """Players may know neither their name nor their bonus."""
    return (Throw(_("Opponent"), dice.rival),) if dice.rival else ()


def _together(dice: Dice, *, public: bool) -> Contest:
    """Each hero's die, side by side."""
    checks, passed = dice.group, sum(bool(one.success) for one in dice.group)
    throws = tuple(replace(_throw(one.who, one.roll, public=public), tone=tone_of(one)) for one in checks)
    throws += _rival(dice)
    if checks[0].cd is None:
        return Contest(str(dice.count), arithmetic.tried(checks[0]), throws)
    verdict = tally_words(passed, len(checks))
    return Contest(str(dice.count), arithmetic.tried(checks[0]), throws, verdict, "good" if passed else "bad")


def contest_of(dice: Dice, *, public: bool) -> Contest | None:
    if dice.group:
        return _together(dice, public=public)
    throw = dice.last
    if throw is None:
        return None
    throws = [_throw(roller, roll, public=public) for roller, roll in sides_of(throw)]
    if isinstance(throw, e.Checked):
        title = f"{throw.who} · {arithmetic.tried(throw)}"
        if rival := _rival(dice):
            throws[1:] = [replace(rival[0], total=theirs.total) for theirs in throws[1:]]
    else:
        name = arithmetic.strike_name(throw.strike, public=public) if throw.strike.attacker else ""
        title = joined(arithmetic.route(throw, public=public), name)
        if not throw.strike.attacker:
            throws[0] = replace(throws[0], label=arithmetic.strike_name(throw.strike, public=public))
        if any(throw.strike.hundreds):
            faces = zip(throws, throw.strike.hundreds, strict=True)
            throws = [Throw(side.label, face, str(face or ""), D100) for side, face in faces]
        elif isinstance(throw, e.Declared | e.Amended):
            throws.append(Throw(str(throw.target)))
    key = "/".join(str(part) for part in (dice.count, *(side.face for side in throws)))
    struck = str(throw.target) if isinstance(throw, e.Attacked) and throw.hit else ""
    return Contest(key, title, tuple(throws), verdict_of(throw, public=public), tone_of(throw), struck)
