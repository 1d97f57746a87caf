"""The master's log: one line for each event."""

from vtt.display import LogLine, Weight
from vtt.engine.events import kind_of
from vtt.engine.wording import date_words, house_rule_changes
from vtt.features.checks.model import attempt_words
from vtt.features.edits import edit_words
from vtt.features.phrases import RESULT_NAMES, before_and_after, count_damage, hit_point_change
from vtt.features.story_events import SharedEvent, shared_line
from vtt.games.angoli.model import events as e
from vtt.games.angoli.model.skills import skill_name
from vtt.games.angoli.words import arithmetic, checks, house_rules, names
from vtt.platform.i18n import N_, _, joined, localise, ngettext, signed

_CONDITIONS = {
    "standing": N_("{who} is back on their feet"),
    "dying": N_("{who} is dying"),
    "stable": N_("{who} is stable"),
    "dead": N_("{who} dies"),
}
_TREASURE = {
    "swapped": N_("{name} is at stake"),
    "revealed": N_("{name} comes to light"),
    "given": N_("{who} receives {name}"),
    "used": N_("{who} uses {name}"),
    "learned": N_("{who} learns {name}"),
    "cast": N_("{who} casts {name}"),
}
_TOKEN_REASONS: dict[e.TokenReason, str] = {
    "creature": N_("creature revealed"),
    "treasure": N_("treasure revealed"),
    "event": N_("Event bought"),
    "loot": N_("swapped for loot"),
    "share": N_("share of the pot"),
    "remainder": N_("what the shares left over"),
    "lost": N_("pot not won"),
    "award": N_("special award"),
    "by_hand": N_("moved by the master"),
    "extra_card": N_("extra card"),
    "replacement": N_("card replaced"),
    "item": N_("magic item"),
    "ally": N_("ally called"),
    "wage": N_("wages"),
    "spell": N_("spell learned"),
    "growth": N_("growth"),
    "shop": N_("shop"),
    "effect": N_("card effect"),
    "adventure": N_("adventure"),
    "start": N_("starting tokens"),
    "left": N_("hero left the party"),
}
_FORCED = {"": N_("the cards decide"), "hit": N_("forced hit"), "miss": N_("forced miss")}


def describe(event: e.AnyEvent) -> LogLine:
    if isinstance(event, SharedEvent):
        return shared_line(event)
    text, detail = _words(event)
    return LogLine(kind_of(event), text, detail, _weight(event))


def _weight(event: e.AnyEvent) -> Weight:
    match event:
        case e.SessionBegan() | e.FightEnded() | e.WeeksPassed():
            return "heading"
        case e.TokensMoved() | e.EffectEnded() | e.Shuffled(automatic=True):
            return "minor"
        case e.Dealt() | e.Aimed() | e.WeaponChosen():
            return "quiet"
    return "normal"


def token_reason(event: e.TokensMoved) -> str:
    reason, note = _(_TOKEN_REASONS[event.reason]), localise(event.note)
    return f"{reason}: {note}" if note else reason


def _words(event: e.AnyEvent) -> tuple[str, str]:
    """The line and the detail under it."""
    match event:
        case e.Attacked(roll=roll):
            result = count_damage(event.damage) if roll.hits else _("miss")
            change = before_and_after(event.before, event.before - event.damage) if event.damage else ""
            parts = (
                localise(event.weapon),
                arithmetic.roll_words(roll),
                arithmetic.damage_words(event),
                change,
            )
            return f"{event.who} → {event.target}: {result}", joined(*parts, by="; ")
        case e.HorrorFaced():
            result = names.nerve_change(-event.loss) if event.loss else _("holds firm")
            text = _("{who} faces {creature}: {result}").format(
                who=event.who, creature=event.creature or _("the horror"), result=result
            )
            if localise(event.sight):
                # The master's words may be a sight or a deed, so no verb goes before them.
                text = f"{event.who}, {attempt_words(event.sight, _('Horror'))}: {result}"
            return text, f"{arithmetic.roll_words(event.roll)}; {arithmetic.horror_words(event)}"
        case e.Checked(roll=roll):
            return checks.line(event), f"{arithmetic.roll_words(roll)}; {arithmetic.hits_words(roll)}"
        case e.Treated(roll=roll):
            text = f"{names.treatment(event.who, event.patient)}: {hit_point_change(event.healed)}"
            return text, f"{arithmetic.roll_words(roll)}; {arithmetic.hits_words(roll)}"
        case e.DeathDrawn():
            wording = _("{who} draws {card}: death") if event.fatal else _("{who} draws {card} and holds on")
            return wording.format(who=event.who, card=event.card), ""
        case e.EventHappened():
            return _("Event {card}: {name}").format(card=event.card, name=localise(event.name)), _omen_text(
                event
            )
        case e.MalusTaken():
            text = _("Malus Verbis for {who}: {name}").format(who=event.who, name=localise(event.name))
            return text, _omen_text(event)
        case e.TokensMoved():
            route = f"{names.account_name(event.source)} → {names.account_name(event.destination)}"
            return f"{route}: {names.count_tokens(event.amount)}", token_reason(event)
        case e.RulesChanged():
            return _("House rules changed"), house_rule_changes(
                house_rules.HOUSE_RULES, event.before, event.after
            )
        case e.SessionBegan():
            return _("Session {number}").format(number=event.number), date_words(event.date)
        case e.WeeksPassed(weeks=weeks):
            return ngettext("{n} week passes", "{n} weeks pass", weeks).format(n=weeks), date_words(
                event.date
            )
    return _plain_words(event), ""


def _omen_text(event: e.OmenDrawn) -> str:
    text = localise(event.text)
    return _("{text} Effect ignored.").format(text=text).strip() if event.ignored else text


def _plain_words(event: e.AnyEvent) -> str:
    match event:
        case e.FightEnded():
            return _(RESULT_NAMES[event.result])
        case e.DateSet():
            return _("It is now {date}").format(date=date_words(event.date))
        case e.SideChanged():
            wording = (
                _("{who} turns against the heroes") if event.hostile else _("{who} sides with the heroes")
            )
            return wording.format(who=event.who)
        case e.Warned():
            return _("{who} senses an ambush").format(who=event.who)
        case e.ConditionChanged(condition="dead") if event.who.side == "ally":
            # The same ally can be called again, and a companion comes back.
            return _("{who} falls").format(who=event.who)
        case e.ConditionChanged():
            return _(_CONDITIONS[event.condition]).format(who=event.who)
        case e.TreasureMoved():
            return _(_TREASURE[event.how]).format(who=event.who, name=localise(event.name))
        case e.Edited(what="card"):
            return edit_words(event.who, event.changes, names.FIELD_NAMES, skill_name)
        case e.Edited():
            return _("Effects cleared: {who}").format(who=event.who)
        case e.NumberSet():
            return f"{event.who}: {_(names.STAT_NAMES[event.number])} {event.before} → {event.after}"
        case e.Shuffled():
            return _("The deck is shuffled")
        case e.Dealt():
            return f"{_draw_name(event)} {names.card_list(event.cards)}".strip()
        case e.DrawCancelled():
            return _("Cancelled: {draw}").format(draw=_draw_name(event))
        case e.Aimed():
            return _("Target: {who}").format(who=event.target)
        case e.WeaponChosen():
            return _("{who} takes up {weapon}").format(who=event.who, weapon=localise(event.weapon))
        case e.DrawAdjusted():
            return _("This draw: {change}").format(change=", ".join(_adjustments(event)))
        case e.CardBought():
            return _("{who} buys an extra card").format(who=event.who)
        case e.CardReplaced():
            wording = _("{who} replaces {old} with {new}") if event.new else _("{who} replaces {old}")
            return wording.format(who=event.who, old=event.old, new=event.new)
        case e.Rescued():
            return _("{who} rescues {patient}").format(who=event.who, patient=event.patient)
        case e.Affected():
            return f"{event.who}: {names.effect_words(event.effect)}" + " × 2" * event.doubled
        case e.EffectEnded():
            return _("{source} wears off for {who}").format(who=event.who, source=localise(event.source))
        case e.Grew():
            stat = names.growth_name(event.growth, event.skill)
            return _("{who} raises {stat} to {value}").format(who=event.who, stat=stat, value=event.value)
        case e.CareSet():
            return _("Care for {who}: {care}").format(who=event.who, care=names.care_words(event.care))
        case e.Recovered():
            gains = ((hit_point_change, event.hit_points), (names.nerve_change, event.nerve))
            return f"{event.who}: " + ", ".join(words(amount) for words, amount in gains if amount)
        case e.PotShared():
            return _("The pot is shared: {tokens}").format(tokens=names.count_tokens(event.total))
    raise AssertionError(f"no words for {kind_of(event)}")


def _draw_name(event: e.Dealt | e.DrawCancelled) -> str:
    name = _(names.DRAW_NAMES[event.draw])
    return f"{name} ({event.who})" if event.who else name


def _adjustments(event: e.DrawAdjusted) -> list[str]:
    changes = []
    if event.modifier is not None:
        changes.append(_("modifier {amount}").format(amount=signed(event.modifier)))
    if event.extra_cards is not None:
        changes.append(_("cards {amount}").format(amount=signed(event.extra_cards)))
    if event.forced is not None:
        changes.append(_(_FORCED[event.forced]))
    if event.hidden is not None:
        changes.append(_("in secret") if event.hidden else _("in the open"))
    if event.hits is not None:
        changes.append(names.count_hits(event.hits))
    if event.damage is not None:
        changes.append(count_damage(event.damage))
    return changes
