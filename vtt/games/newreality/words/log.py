"""The master's log: one line for each event."""

from vtt.display import LogLine, Weight
from vtt.engine.events import kind_of
from vtt.engine.wording import house_rule_changes
from vtt.features.edits import edit_words
from vtt.features.maps.measures import figure
from vtt.features.phrases import before_and_after, count_damage, count_rounds, hit_point_change
from vtt.features.story_events import SharedEvent, shared_line
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.skills import name_of
from vtt.games.newreality.model.state import FOES, HEROES
from vtt.games.newreality.model.values import Adjustment
from vtt.games.newreality.rules.slots import SLOT_NAMES
from vtt.games.newreality.words import arithmetic, names
from vtt.games.newreality.words.house_rules import HOUSE_RULES
from vtt.platform.i18n import N_, _, joined, listed, localise, signed

_DEEDS = {
    "walked": N_("{who} moves {metres} m"),
    "traded": N_("{who} trades the Main action for a second {slot} action"),
    "drew": N_("{who} draws {names}"),
    "sheathed": N_("{who} puts away {names}"),
    "stood": N_("{who} stands up"),
    "other": N_("{who} uses the {slot} action"),
}
_CONDITIONS = {
    "standing": N_("{who} is back on their feet"),
    "ko": N_("{who} is K.O."),
    "dead": N_("{who} dies"),
    "defeated": N_("{who} falls"),
}
_FLIGHTS = {None: N_("{who} tries to flee"), True: N_("{who} gets away"), False: N_("{who} cannot get away")}
_EDITS = {
    "party": N_("{who} changes party"),
    "given": N_("{who} receives {name}"),
    "effect": N_("Effect edited: {who}"),
    "move": N_("{who} chooses an attack"),
}
_SIDES = {HEROES: N_("{who} sides with the heroes"), FOES: N_("{who} turns against the heroes")}
_WOUNDS = {
    "taken": N_("{who}: {wound}"),
    "edited": N_("The wound of {who} is corrected: {wound}"),
    "overdue": N_("The wound of {who} is due to worsen: {wound}"),
    "worsened": N_("The wound of {who} worsens: {wound}"),
    "treated": N_("The wound of {who} is treated: {wound}"),
    "healed": N_("The wound of {who} heals: {wound}"),
}
_SPARED = {
    "repeated": N_("{name} cannot land on {who} two turns running"),
    "warned": N_("{who} is warned in time"),
    "immune": N_("{who} is now immune to the effects of {name}"),
}
_AREAS = {"began": N_("{name} begins"), "changed": N_("{name} changes"), "ended": N_("{name} ends")}
_FORCED = {"hit": N_("forced hit"), "miss": N_("forced miss")}


def describe(event: e.AnyEvent) -> LogLine:
    if isinstance(event, SharedEvent):
        return shared_line(event)
    text, detail = _throw_words(event) if isinstance(event, e.Thrown) else _words(event)
    return LogLine(kind_of(event), text, detail, _weight(event))


def _weight(event: e.AnyEvent) -> Weight:
    match event:
        case e.SessionBegan() | e.FightEnded():
            return "heading"
        case e.EffectEnded() | e.InitiativeRolled() | e.AlliesEndangered() | e.ChatNoted():
            return "minor"
        case e.Aimed() | e.Edited(what="move"):
            return "quiet"
    return "normal"


def waiting_words(clash: e.Clash) -> str:
    return _("Tie") if clash.strike.tied_with else _("Awaits the defence")


def _throw_words(event: e.Thrown) -> tuple[str, str]:
    if isinstance(event, e.Checked):
        result = arithmetic.check_verdict(event) or arithmetic.number(event.roll.total)
        sums = arithmetic.sums_words(event.roll, event.cd)
        forced = _("the master decides") if event.forced else ""
        return f"{event.who}, {arithmetic.tried(event)}: {result}", joined(sums, forced, by="; ")
    strike = event.strike
    defence = event.defence if isinstance(event, e.Settled) else strike.tied_with
    sums = arithmetic.sums_words(strike.roll, defence)
    detail = [arithmetic.strike_name(strike), sums]
    if isinstance(event, e.Settled):
        result = arithmetic.verdict(event)
        detail.append(arithmetic.reason_words(event))
        if event.hit and strike.damage:
            result = f"{result}, {count_damage(event.damage)}"
            detail.append(arithmetic.damage_words(strike.damage + event.shields))
            detail.append(before_and_after(event.before, event.before - event.damage))
        detail.append(event.note)
    else:
        result = waiting_words(event)
        detail.append(
            arithmetic.hundreds_words(strike) if defence else arithmetic.damage_words(strike.damage)
        )
    return f"{arithmetic.route(event)}: {result}", joined(*detail, by="; ")


def _words(event: e.AnyEvent) -> tuple[str, str]:
    """The line and the detail under it."""
    match event:
        case e.RulesChanged():
            return _("House rules changed"), house_rule_changes(HOUSE_RULES, event.before, event.after)
        case e.SessionBegan():
            return _("Session {number}").format(number=event.number), names.moment_words(event.now)
        case e.InitiativeRolled(roll=roll):
            text = _("Initiative of {who}: {total}").format(who=event.who, total=roll.total)
            return text, arithmetic.roll_words(roll)
        case e.Acted():
            slot, things = _(SLOT_NAMES[event.slot]), listed(map(localise, event.names))
            text = _(_DEEDS[event.deed]).format(
                who=event.who, slot=slot, names=things, metres=figure(event.metres)
            )
            return text, {"other": things, "stood": slot}.get(event.deed, "")
        case e.FlightTried():
            eased = _(names.EASING_NAMES[event.eased]) if event.eased else ""
            return _(_FLIGHTS[event.escaped]).format(who=event.who), joined(eased, event.note, by="; ")
        case e.Edited(what="card"):
            return edit_words(event.who, event.changes, names.FIELD_NAMES, name_of), ""
        case e.Edited(what="party", name=str(party)) if party in _SIDES:
            return _(_SIDES[party]).format(who=event.who), ""
        case e.Edited():
            name = localise(event.name)
            return _(_EDITS[event.what]).format(
                who=event.who, name=name
            ), "" if event.what == "given" else name
        case e.Used():
            text = _("{who} uses {name}").format(who=event.who, name=localise(event.name))
            return text, listed(target for target in event.targets if event.targets != (event.who,))
        case e.EffectLanded(lasting=lasting):
            return f"{event.who}: {names.lasting_words(lasting)}", localise(lasting.source)
        case e.AreaChanged():
            rounds = count_rounds(event.rounds) if event.rounds else ""
            detail = joined(listed(event.inside), rounds, by="; ")
            return _(_AREAS[event.how]).format(name=localise(event.name)), detail
        case e.Shoved():
            moved = _("{who} is dragged {metres} m") if event.pulled else _("{who} is pushed {metres} m")
            return moved.format(who=event.who, metres=figure(event.metres)), localise(event.source)
        case e.HitPointsChanged():
            change = before_and_after(event.before, event.after)
            detail = joined(localise(event.source), arithmetic.sum_words(event.shields), change, by="; ")
            return f"{event.who}: {hit_point_change(event.after - event.before)}", detail
        case e.Revived():
            start, end = map(names.moment_words, event.forgotten)
            lost = _("remembers nothing from {start} to {end}").format(start=start, end=end)
            text = _("{who} comes back to life").format(who=event.who)
            return text, joined(localise(event.means), lost, by="; ")
        case e.WoundChanged(wound=wound):
            text = _(_WOUNDS[event.how]).format(who=event.who, wound=_(names.GRADE_NAMES[wound.grade]))
            return text, names.wound_words(wound)
        case e.ChatNoted(claimed=None):
            return _("A pasted line was not understood"), event.line
        case e.ChatNoted():
            return disagreement_words(event.claimed, event.total), event.line
    return _plain_words(event), ""


def disagreement_words(claimed: int | None, total: int | None) -> str:
    wording = _("The chat says {claimed}, but the sheet gives {total}, which is what counts")
    return wording.format(claimed=claimed, total=total)


def friendly_fire_words(allies: str) -> str:
    return _("Friendly fire: this also reaches {who}").format(who=allies)


def _plain_words(event: e.AnyEvent) -> str:
    match event:
        case e.OutcomeGiven():
            return _("Outcome: {text}").format(text=event.text)
        case e.FightEnded():
            return names.ending_words(event)
        case e.ClockSet():
            return _("It is now {date}").format(date=names.moment_words(event.now))
        case e.ModeSet():
            return _("Mode: {mode}").format(mode=_(names.MODE_NAMES[event.mode]))
        case e.ConditionChanged():
            return _(_CONDITIONS[event.condition]).format(who=event.who)
        case e.FinishingBlowDealt():
            return _("{who} deals {target} the finishing blow").format(who=event.who, target=event.target)
        case e.NumberSet():
            label = _("Hit Points") if event.number == "hit_points" else _("Initiative")
            return f"{event.who}: {label} {'—' if event.before is None else event.before} → {event.after}"
        case e.Aimed():
            return _("Target: {who}").format(who=listed(event.targets) or "—")
        case e.RollAdjusted():
            return _("Next roll: {change}").format(change=adjustment_words(event.adjustment) or "—")
        case e.AlliesEndangered():
            return friendly_fire_words(listed(event.allies))
        case e.EffectEnded():
            return _("{source} wears off for {who}").format(
                who=event.who, source=names.borne_words(event.lasting)
            )
        case e.Crossed():
            crossed = _("{who} enters {name}") if event.entering else _("{who} is out of {name}")
            return crossed.format(who=event.who, name=localise(event.name))
        case e.Spared():
            return _(_SPARED[event.why]).format(who=event.who, name=localise(event.name))
    raise AssertionError(f"no words for {kind_of(event)}")


def adjustment_words(adjustment: Adjustment) -> str:
    return joined(
        _("roleplay {amount}").format(amount=signed(adjustment.roleplay)) if adjustment.roleplay else "",
        _("modifier {amount}").format(amount=signed(adjustment.modifier)) if adjustment.modifier else "",
        _(_FORCED[adjustment.forced]) if adjustment.forced else "",
        _("in secret") if adjustment.secret else "",
        by=", ",
    )
