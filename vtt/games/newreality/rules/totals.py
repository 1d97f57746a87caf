"""Building a roll and its damage, term by term."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from vtt.features.abilities.bearers import by_form
from vtt.games.newreality.model.cards import CreatureCard, Statistic, Style, Weapon
from vtt.games.newreality.model.skills import COMBAT_SKILLS, is_statistic, key_of, rank_in, statistic_for
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import Adjustment, HouseRules, Roll, Term, TermKind
from vtt.games.newreality.rules import modifiers

Purpose = Literal["attacks", "defences", "checks"]


def check_bonus(state: State, actor: Actor, skill: str, statistic: Literal["", Statistic] = "") -> Roll:
    """All of a roll but its die. For a mob that is its CD, which effects move as they would its roll."""
    return bonus_of(actor, skill, "checks", statistic, state.rules)


@by_form
def bonus_of(
    actor: Actor, skill: str, purpose: Purpose, statistic: Literal["", Statistic], rules: HouseRules
) -> Roll:
    card, key = actor.card, key_of(skill)
    statistic = statistic or statistic_for(actor.sheet, skill)
    in_combat = purpose != "checks" or key in COMBAT_SKILLS
    effects = modifiers.terms_on(actor, "rolls", purpose, statistic, key, *["combat"] * in_combat)
    if isinstance(card, CreatureCard):
        cd = card.attack_cd if purpose == "attacks" else card.defence_cd
        return Roll(None, (Term("cd", cd), *effects))
    terms, rank = [Term("statistic", card.score(statistic), statistic)], rank_in(card, skill)
    if skill and not is_statistic(key):
        untrained = 0 if rank else rules.untrained  # NQ-10
        terms.append(Term("untrained", untrained, skill) if untrained else Term("skill", rank, skill))
    if worst := max((wound.penalty or 0 for wound in actor.wounds), default=0):
        effects.append(Term("wound", -worst))
    return Roll(None, (*terms, *effects), skill or statistic, rank)


def fixed_roll(cd: int) -> Roll:
    return Roll(None, (Term("cd", cd),))


def with_term(roll: Roll, kind: TermKind, amount: int) -> Roll:
    """The master's own modifier is the master's business, so it is private."""
    others = tuple([term for term in roll.terms if term.kind != kind])
    return replace(roll, terms=others + (Term(kind, amount, private=kind == "modifier"),) * bool(amount))


def finished(roll: Roll, die: int | None, adjustment: Adjustment) -> Roll:
    """Of a `bonus`, which has none of the table's terms yet."""
    roll = replace(roll, die=die)
    if adjustment.roleplay and die is not None:
        roll = with_term(roll, "roleplay", adjustment.roleplay)
    return with_term(roll, "modifier", adjustment.modifier) if adjustment.modifier else roll


def with_merits(state: State, one: Roll, other: Roll) -> tuple[Roll, Roll]:
    """Outside PvP the roleplay bonus moves the CD, where there is one, and not the total (NQ-14)."""
    if one.fixed == other.fixed or state.pvp:
        return one, other
    roll, cd = (other, one) if one.fixed else (one, other)
    if "roleplay" in [term.kind for term in roll.terms + cd.terms]:
        merit = sum(term.amount for term in roll.terms if term.kind == "roleplay")
        roll, cd = with_term(roll, "roleplay", 0), with_term(cd, "roleplay", -merit)
    return (cd, roll) if one.fixed else (roll, cd)


def statistic_of_attack(style: Style) -> Statistic:
    return "charisma" if style == "mental" else statistic_for(None, style)


def normal_damage(actor: Actor, style: Style, used: Iterable[Weapon]) -> list[Term]:
    """The statistic rolled, the weapons used, and every boost (NQ-12, NQ-13)."""
    card, statistic = actor.card, statistic_of_attack(style)
    changes = modifiers.terms_on(actor, statistic)
    if isinstance(card, CreatureCard):
        return [Term("damage", card.damage, card.attack), *changes, *modifiers.boosts(actor)]
    weapons = [Term("named", weapon.damage, weapon.name) for weapon in used]
    return [Term("statistic", card.score(statistic), statistic), *changes, *weapons, *modifiers.boosts(actor)]


def from_sheet(roll: Roll) -> int:
    """The part of a bonus that a chat's own dice would know: the statistic and the skill."""
    return sum(term.amount for term in roll.terms if term.kind in ("statistic", "skill", "untrained"))
