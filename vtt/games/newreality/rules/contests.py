"""An attack meeting its defence: criticals, the tie ladder, and the hit."""

from collections.abc import Iterable

from msgspec.structs import replace

from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, require, require_between
from vtt.features.abilities import triggers
from vtt.features.abilities.bearers import by_form
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.cards import LARGEST
from vtt.games.newreality.model.commands import NO_DEFENCE, ROLL
from vtt.games.newreality.model.events import Amended, Attacked, Declared, Opposed, Reason, Spared, Tied
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.skills import key_of, untranslated_name
from vtt.games.newreality.model.state import Actor, Area, State
from vtt.games.newreality.model.values import D100, Forced, HouseRules, Roll, Strike, Term, sum_of
from vtt.games.newreality.rules import effects, harm, modifiers, slots, totals, turns
from vtt.games.newreality.rules.play import Play, require_roleplay
from vtt.games.newreality.rules.totals import Purpose
from vtt.platform.i18n import in_every_language


def judge(attack: Roll, defence: Roll, rules: HouseRules) -> tuple[bool, Reason] | None:
    """Whether the attack hits and why; None for a tie that takes a call or the d100."""
    if attack.critical != defence.critical:
        return attack.critical, "critical"
    straight_to_ladder = attack.critical and rules.double_critical == "ladder"  # NQ-1
    if (margin := attack.total - defence.total) and not straight_to_ladder:
        return margin > 0, "total"
    if attack.fixed or defence.fixed:
        return False, "cd_tie"  # NQ-4
    if attack.rank != defence.rank:
        return attack.rank > defence.rank, "rank"
    return None


def _purpose(strike: Strike) -> Purpose:
    return "checks" if strike.style == "check" else "defences"


def defence_bonus(state: State, defender: Actor, strike: Strike, defence: str) -> Roll:
    return totals.bonus_of(defender, defence, _purpose(strike), "", state.rules)


def _barring(purpose: Purpose, defence: str) -> tuple[str, ...]:
    """What a status must deny to take this answer away. An opposed check is not a defence."""
    return () if purpose == "checks" else ("defence", key_of(defence))


def open_defences(state: State, defender: Actor, strike: Strike) -> list[str]:
    """The legal ones that no status denies, the best first."""
    return list(_open_defences(defender, strike.defences, _purpose(strike), state.rules))


@by_form
def _open_defences(defender: Actor, names: tuple[str, ...], purpose: Purpose, rules: HouseRules) -> list[str]:
    allowed = (name for name in names if not modifiers.denied_by(defender, *_barring(purpose, name)))
    return sorted(allowed, key=lambda name: -totals.bonus_of(defender, name, purpose, "", rules).total)


def deliver(play: Play, strike: Strike, target: Actor, forced: Forced = "") -> None:
    """It waits for the target's turn; a mob has nothing to roll, so for a mob it is settled at once."""
    strike = replace(strike, id=play.next_id(), round=play.state.fight.round if play.state.fight else 0)
    if strike.attacker and strike.style != "check" and not strike.secret:
        target.last_attacker = strike.attacker.id
    with play.secrecy(strike.secret):
        if forced:
            _settle(play, target, strike, None, forced == "hit", "forced")
        elif target.sheet:
            target.incoming += (strike,)
            play.emit(Declared(strike, play.who(target)))
        elif defences := open_defences(play.state, target, strike):
            _meet(play, target, strike, defence_bonus(play.state, target, strike, defences[0]))
        else:
            _settle(play, target, strike, None, True, "undefended")


def _meet(play: Play, defender: Actor, strike: Strike, defence: Roll, note: str = "") -> None:
    attack, defence = totals.with_merits(play.state, strike.roll, defence)
    strike = replace(strike, roll=attack)
    if verdict := judge(attack, defence, play.state.rules):
        _settle(play, defender, strike, defence, *verdict, note)
    else:
        tie = replace(strike, tied_with=defence, secret=play.in_secret)
        _rewrite(defender, tie)
        play.emit(Tied(tie, play.who(defender)))


def _rewrite(defender: Actor, strike: Strike) -> None:
    defender.incoming = tuple(strike if other.id == strike.id else other for other in defender.incoming)


def _settle(
    play: Play, target: Actor, strike: Strike, defence: Roll | None, hit: bool, reason: Reason, note: str = ""
) -> None:
    if target.incoming:
        target.incoming = tuple(other for other in target.incoming if other.id != strike.id)
    target.answered += not play.in_secret
    dealt = max(0, sum_of(strike.damage)) if hit else 0
    shields = harm.softened(target, dealt, strike.tags)
    damage, before = dealt + sum_of(shields), target.hit_points
    outcome = Opposed if strike.style == "check" else Attacked
    play.emit(outcome(strike, play.who(target), defence, hit, reason, shields, damage, before, note))
    if hit and (strike.tags or strike.style == "hazard"):
        attacker = play.state.find(strike.attacker.id) if strike.attacker else None
        triggers.struck(play, attacker, target, strike.tags, card=strike.thrown)
    harm.lose(play, target, damage)
    if strike.area:
        _settle_area(play, target, strike, hit)
    elif hit and strike.effects:
        _land(play, target, strike)


def _land(play: Play, target: Actor, strike: Strike, area: Area | None = None) -> None:
    name, private = (area.name, area.private) if area else (strike.name, strike.private)
    by = strike.attacker.id if strike.attacker else ""
    effects.land(
        play,
        target,
        strike.effects,
        name,
        private=private,
        area=area,
        cast=strike.round,
        tags=strike.tags,
        by=by,
        origin=strike.origin,
    )


def _settle_area(play: Play, target: Actor, strike: Strike, hit: bool) -> None:
    """One success keeps off an area's effects for good, all but the material ones."""
    area = play.state.area(strike.area)
    if area is None or target.id in area.immune or not strike.effects:
        return
    if not hit:
        area.immune += (target.id,)
        play.emit(Spared(play.who(target), area.name, "immune", secret=area.private))
        harm.end_effects(play, target, lambda borne: borne.area == area.id and not borne.effect.material)
    elif target.id in area.inside:
        _land(play, target, strike, area)


def waiting(state: State, attack_id: int) -> tuple[Actor, Strike]:
    """With no id, the attack that is due, or else the oldest."""
    everything = turns.waiting_attacks(state)
    if not attack_id:
        require(everything, Why.NO_ATTACK)
        return turns.due_attack(state) or everything[0]
    for defender, strike in everything:
        if strike.id == attack_id:
            return defender, strike
    raise Refusal(CommonWhy.GONE)


def answered_by(strikes: Iterable[Strike], defence: str) -> Strike | None:
    """The first that the defence fits (NQ-8)."""
    return next((strike for strike in strikes if key_of(defence) in map(key_of, strike.defences)), None)


def defend(play: Play, command: commands.Defend) -> None:
    state = play.state
    defender, strike = waiting(state, command.attack)
    if not command.attack:
        strike = answered_by((strike, *defender.incoming), command.defence) or strike
    require(not any(other.tied_with for other in defender.incoming), Why.TIE_OPEN)
    play.insist(turns.may_answer(state, defender, strike), CommonWhy.NOT_THEIR_TURN, who=play.who(defender))
    if strike.style != "check":
        slots.note_defence(play, defender)
    defence = command.defence.strip() or next(iter(open_defences(state, defender, strike)), NO_DEFENCE)
    adjustment = play.take_adjustment(command.adjustment)
    with play.secrecy(strike.secret or adjustment.secret):
        if adjustment.forced:
            _settle(play, defender, strike, None, adjustment.forced == "hit", "forced", command.note)
        elif defence == NO_DEFENCE:
            _settle(play, defender, strike, None, True, "undefended", command.note)
        else:
            legal = answered_by([strike], defence)
            play.insist(legal, Why.WRONG_DEFENCE, defence=in_every_language(untranslated_name(defence)))
            slots.insist_allowed(play, defender, *_barring(_purpose(strike), defence))
            bonus = defence_bonus(state, defender, strike, defence)
            _meet(
                play,
                defender,
                strike,
                totals.finished(bonus, play.face(command.die), adjustment),
                command.note,
            )


def call_attack(play: Play, command: commands.CallAttack) -> None:
    defender, strike = waiting(play.state, command.attack)
    with play.secrecy(strike.secret):
        reason: Reason = "call" if strike.tied_with else "forced"
        _settle(play, defender, strike, strike.tied_with, command.hit, reason)


def open_tie(state: State) -> tuple[Actor, Strike]:
    due = turns.due_attack(state)
    if due is None or not due[1].tied_with:
        raise Refusal(Why.NO_TIE)
    return due


def roll_off(play: Play, command: commands.RollOff) -> None:
    """Equal dice are thrown again: by the program if it threw both, or else by the players (NQ-3)."""
    defender, strike = open_tie(play.state)
    asked = (command.attacker, command.defender)
    neither_named = asked == (None, None)
    first, second = (
        play.face(die, D100) if die is not None or (neither_named and known is None) else known
        for die, known in zip(asked, strike.hundreds, strict=True)
    )
    rolled_both = asked == (ROLL, ROLL) or (neither_named and strike.hundreds == (None, None))
    strike = replace(strike, hundreds=(first, second))
    with play.secrecy(strike.secret):
        if first is not None and second is not None and first != second:
            _settle(play, defender, strike, strike.tied_with, first > second, "d100")
            return
        play.emit(Tied(strike, play.who(defender)))
    _rewrite(defender, replace(strike, hundreds=(None, None)) if first == second else strike)
    if rolled_both:
        roll_off(play, command)


def amend_attack(play: Play, command: commands.AmendAttack) -> None:
    defender, old = waiting(play.state, command.attack)
    require(not old.tied_with, Why.TIE_OPEN)
    roll, damage = old.roll, old.damage
    if command.roleplay is not None and not roll.fixed:
        require_roleplay(command.roleplay)
        roll = totals.with_term(roll, "roleplay", command.roleplay)
    if command.modifier is not None:
        require_between(command.modifier, -LARGEST, LARGEST)
        roll = totals.with_term(roll, "modifier", command.modifier)
    if command.damage is not None and command.damage != sum_of(damage):
        require_between(command.damage, 0, LARGEST)
        damage += (Term("modifier", command.damage - sum_of(damage), private=True),)
    strike = replace(old, roll=roll, damage=damage)
    require(strike != old, CommonWhy.NO_CHANGE)
    _rewrite(defender, strike)
    # Only the roleplay bonus is the players' business.
    play.emit(Amended(strike, play.who(defender), secret=strike.secret or command.roleplay is None))
