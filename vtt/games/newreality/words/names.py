"""Short names and phrases that the log, the cards and the windows share."""

import datetime

from vtt.engine.wording import date_words
from vtt.features.maps.footprint import Form
from vtt.features.phrases import RESULT_NAMES, count_damage, count_rounds, hit_point_change
from vtt.games.newreality.model.cards import USUAL_ROUNDS, Effect, EffectCard, EffectKind, Power, Reach
from vtt.games.newreality.model.events import FightEnded
from vtt.games.newreality.model.skills import STATISTICS, name_of, untranslated_name
from vtt.games.newreality.model.state import Actor
from vtt.games.newreality.model.values import Condition, Easing, Grade, Lasting, Mode, Wound
from vtt.games.newreality.rules import modifiers
from vtt.platform.i18n import N_, _, joined, listed, localise, signed

MODE_NAMES: dict[Mode, str] = {
    "quest": N_("Quest with a master"),
    "self_run": N_("Self-run fight"),
    "refereed_pvp": N_("Refereed PvP"),
    "unrefereed_pvp": N_("Unrefereed PvP"),
}
STYLE_NAMES = {
    "brawl": N_("Melee attack"),
    "melee": N_("Melee attack"),
    "ranged": N_("Ranged attack"),
    "magic": N_("Magic attack"),
    "mental": N_("Mental attack"),
    "hazard": N_("Hazard"),
    "check": N_("Opposed check"),
}
CONDITION_NAMES: dict[Condition, str] = {
    "ko": N_("K.O."),
    "dead": N_("Lifeless"),
    "defeated": N_("Out of the fight"),
}
GRADE_NAMES: dict[Grade, str] = {
    "light": N_("Light wound"),
    "moderate": N_("Moderate wound"),
    "severe": N_("Severe wound"),
    "crippling": N_("Crippling wound"),
}
EASING_NAMES: dict[Easing, str] = {
    "petty_cause": N_("the quarrel is a petty one"),
    "level_gap": N_("the gap in levels is large"),
}
REACH_NAMES: dict[Reach, str] = {
    "one": N_("One target"),
    "self": N_("The user"),
    "several": N_("Several targets"),
    "area": N_("An area"),
}
EFFECT_NAMES: dict[EffectKind, str] = {
    "normal_damage": N_("Normal Damage"),
    "damage": N_("Damage"),
    "heal": N_("Healing"),
    "cleanse": N_("End a status"),
    "wake": N_("Wake from K.O."),
    "revive": N_("Revival"),
    "modifier": N_("Bonus or malus"),
    "boost": N_("Damage boost"),
    "shield": N_("Shield"),
    "lasting_damage": N_("Damage each round"),
    "regeneration": N_("Healing each round"),
    "status": N_("Status"),
    "push": N_("Push"),
    "pull": N_("Pull"),
    "note": N_("Told effect"),
}
SHAPE_NAMES: dict[Form, str] = {
    "circle": N_("Circle"),
    "square": N_("Square"),
    "around": N_("Around the user"),
    "cone": N_("Cone"),
    "line": N_("Straight line"),
}
_SHAPE_WORDS: dict[Form, str] = {
    "circle": N_("a radius of {metres} m"),
    "square": N_("a square of {metres} m"),
    "around": N_("{metres} m around the user"),
    "cone": N_("a cone of {metres} m"),
    "line": N_("a line of {metres} m"),
}
# What the log calls each field of an edited card.
FIELD_NAMES = {str(statistic): untranslated_name(statistic) for statistic in STATISTICS} | {
    "level": N_("Level"),
    "hit_points": N_("Hit Points"),
    "movement": N_("Movement"),
    "party": N_("Party"),
    "attack_cd": N_("Attack CD"),
    "defence_cd": N_("Defence CD"),
    "attack_kind": N_("Kind of attack"),
    "initiative": N_("Initiative"),
}
KIND_NAMES = {
    "creature": N_("Mob"),
    "npc": N_("NPC"),
    "hero": N_("Hero"),
    "talent": N_("Talent"),
    "item": N_("Item"),
    "hazard": N_("Hazard"),
    "status": N_("Status"),
}


def moment_words(moment: datetime.datetime) -> str:
    return f"{date_words(moment)}, {moment:%H:%M}"


def range_words(metres: int) -> str:
    return _("range {metres} m").format(metres=metres) if metres else ""


def ground_words(card: EffectCard) -> str:
    """Its shape and its range. An area that starts at its user has no range."""
    footprint = card.footprint
    shape = _(_SHAPE_WORDS[footprint.form]).format(metres=card.size) if footprint else ""
    near = footprint and footprint.starts_at_user
    return joined(shape, range_words(card.range) if isinstance(card, Power) and not near else "")


def ending_words(ending: FightEnded) -> str:
    if ending.winners:
        return _("Victory for {who}").format(who=listed(ending.winners))
    return _(RESULT_NAMES[ending.result])


def change_words(effect: Effect) -> str:
    """What an effect does, without its duration."""
    amount, status = effect.amount, localise(effect.status).upper()
    match effect.kind:
        case "normal_damage":
            return joined(_("Normal Damage"), signed(amount) if amount else "", by=" ")
        case "damage":
            return count_damage(amount)
        case "heal":
            return hit_point_change(amount)
        case "cleanse":
            return _("ends {status}").format(status=status) if status else _("ends every negative status")
        case "wake":
            return _("wakes from K.O.")
        case "revive":
            return _("brings the dead back")
        case "push":
            return _("pushes {metres} m").format(metres=amount)
        case "pull":
            return _("drags {metres} m").format(metres=amount)
        case "modifier":
            return f"{name_of(effect.on)} {signed(amount)}"
        case "boost":
            return _("damage {amount}").format(amount=signed(amount))
        case "shield":
            return _("shield {amount}").format(amount=amount)
        case "lasting_damage" | "regeneration":
            change = hit_point_change(amount if effect.kind == "regeneration" else -amount)
            return _("{change} each round").format(change=change)
        case "status":
            return status
        case "note":
            return localise(effect.text)


def _timed(change: str, rounds: int | None) -> str:
    return _("{change} for {rounds}").format(change=change, rounds=count_rounds(rounds)) if rounds else change


def effect_words(effect: Effect, *, timed: bool = True) -> str:
    """As a card prints it. A status with no duration of its own has the table's, which a card cannot know."""
    usual = 0 if effect.kind == "status" else USUAL_ROUNDS
    words = _timed(change_words(effect), (effect.rounds or usual) if timed and effect.lasts else None)
    return _("{effect} (material)").format(effect=words) if effect.material else words


def borne_words(lasting: Lasting) -> str:
    return localise(modifiers.label(lasting)) if lasting.status else change_words(lasting.effect)


def lasting_words(lasting: Lasting) -> str:
    return _timed(borne_words(lasting), lasting.rounds)


def badge(lasting: Lasting) -> str:
    words = f"{borne_words(lasting)} ({lasting.rounds})" if lasting.rounds else borne_words(lasting)
    return _("{effect}, private").format(effect=words) if lasting.private else words


def wound_words(wound: Wound) -> str:
    penalty = _("{amount} to rolls").format(amount=signed(-wound.penalty)) if wound.penalty else ""
    return joined(wound.nature, wound.place, wound.hindrance, penalty, by=", ")


def status(actor: Actor) -> str:
    if not actor.standing:
        return _(CONDITION_NAMES[actor.condition])
    if actor.away:
        return _("Off the scene")
    return _("Hidden") if actor.hidden else _("Absent") if actor.absent else ""
