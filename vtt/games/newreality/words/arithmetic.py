"""Totals explained term by term, and what a contest is called."""

from collections.abc import Iterable

from vtt.features.checks.model import attempt_words
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.skills import key_of, name_of
from vtt.games.newreality.model.values import Roll, Strike, Term, sum_of
from vtt.games.newreality.words import names
from vtt.platform.i18n import N_, _, localise

_TERM_NAMES = {
    "cd": N_("CD"),
    "roleplay": N_("roleplay"),
    "modifier": N_("modifier"),
    "wound": N_("wound"),
    "damage": N_("damage"),
    "shield": N_("shield"),
    "named": N_("effect"),
    "bonus": N_("talent"),
}
_DEFENDED = {"dodge": N_("Dodged"), "parry": N_("Parried"), "dispel": N_("Dispelled")}
_REASONS: dict[e.Reason, str] = {
    "critical": N_("a natural 20 always succeeds"),
    "cd_tie": N_("a tie with a CD goes to the defender"),
    "rank": N_("the tie goes to the higher skill, {attack} against {defence}"),
    "d100": N_("the d100 settles the tie, {attack} against {defence}"),
    "call": N_("the tie is settled by decision"),
    "forced": N_("the master decides"),
    "undefended": N_("no defence"),
}


def _term_name(term: Term) -> str:
    if term.kind == "untrained":
        return _("{skill}, untrained").format(skill=name_of(localise(term.name)))
    if term.kind in ("statistic", "skill"):
        return name_of(localise(term.name))
    return localise(term.name) or _(_TERM_NAMES[term.kind])


def number(amount: int) -> str:
    return str(amount).replace("-", "−")


def sum_words(terms: Iterable[Term], start: str = "") -> str:
    """`Dexterity 14 + Sword 6 − Shield 10`"""
    words = (f"{'−' if term.amount < 0 else '+'} {_term_name(term)} {abs(term.amount)}" for term in terms)
    return " ".join((start, *words)).strip().removeprefix("+ ")


def roll_words(roll: Roll) -> str:
    """`d20 11 + Dexterity 14 + Melee 5 = 30`"""
    words = sum_words(roll.terms, "" if roll.fixed else f"d20 {roll.die}")
    return words if len(roll.terms) + (not roll.fixed) == 1 else f"{words} = {number(roll.total)}"


def short_roll_words(roll: Roll) -> str:
    """`11 + 19 = 30`"""
    if roll.fixed:
        return f"{_('CD')} {number(roll.total)}"
    bonus = sum_of(roll.terms)
    return f"{roll.die} {'−' if bonus < 0 else '+'} {abs(bonus)} = {number(roll.total)}"


def damage_words(terms: tuple[Term, ...]) -> str:
    total = f" = {max(0, sum_of(terms))}" if len(terms) > 1 else ""
    nameless = len(terms) == 1 and terms[0].kind == "damage" and not localise(terms[0].name)
    words = number(terms[0].amount) if nameless else sum_words(terms) + total
    return _("damage: {sum}").format(sum=words) if terms else ""


def against(attack: str, defence: str) -> str:
    if attack and defence:
        return _("{attack} against {defence}").format(attack=attack, defence=defence)
    return attack or defence


def sums_words(roll: Roll, other: Roll | None) -> str:
    return against(roll_words(roll), roll_words(other) if other else "")


def strike_name(strike: Strike, *, public: bool = False) -> str:
    return ("" if public and strike.private else localise(strike.name)) or _(names.STYLE_NAMES[strike.style])


def route(clash: e.Clash, *, public: bool = False) -> str:
    return f"{clash.strike.attacker or strike_name(clash.strike, public=public)} → {clash.target}"


def verdict(outcome: e.Settled) -> str:
    if isinstance(outcome, e.Opposed):
        return _("{who} prevails").format(who=outcome.strike.attacker if outcome.hit else outcome.target)
    if outcome.hit:
        return _("Critical hit") if outcome.strike.roll.critical else _("Hit")
    if outcome.defence is None or outcome.defence.fixed:
        return _("Miss")
    return _(_DEFENDED.get(key_of(outcome.defence.skill), N_("Resisted")))


def tried(check: e.Checked) -> str:
    return attempt_words(check.attempt, name_of(check.roll.skill))


def check_verdict(check: e.Checked) -> str:
    if check.success is None:
        return ""
    if check.success:
        return _("Critical success") if check.roll.critical else _("Success")
    return _("Failure")


def hundreds_words(strike: Strike) -> str:
    first, second = (str(face or "…") for face in strike.hundreds)
    return f"d100 {against(first, second)}" if any(strike.hundreds) else ""


def reason_words(outcome: e.Settled) -> str:
    if outcome.reason == "total":
        return _("the two natural 20s cancel out") if outcome.strike.roll.critical else ""
    ranks = (outcome.strike.roll.rank, outcome.defence.rank if outcome.defence else 0)
    attack, defence = outcome.strike.hundreds if outcome.reason == "d100" else ranks
    return _(_REASONS[outcome.reason]).format(attack=attack, defence=defence)
