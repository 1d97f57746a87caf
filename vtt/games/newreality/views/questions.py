"""Small questions that end in one command: effects, wounds, revival, flight, movement, time."""

import datetime
from typing import Any, Literal

from vtt.engine.actions import Outcome, Say
from vtt.engine.questions import Answers, Fields, Note, Number, Pick, Question, Words
from vtt.features.table.dates import date_question
from vtt.features.table.viewpoint import Viewpoint
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import LARGEST, MOST_ROUNDS
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import MOST_ROLEPLAY, Grade, Wound
from vtt.games.newreality.rules import turns, wounds
from vtt.games.newreality.rules.downtime import MOST_DAYS
from vtt.games.newreality.views.panel import Flight
from vtt.games.newreality.words import injuries, names
from vtt.platform.i18n import _, joined

At = Viewpoint[State]
# How far back a hit still calls for its wound.
_RECENT_STEPS = 12


def named(state: State, actors: list[Actor]) -> dict[str, str]:
    return {actor.id: str(state.who(actor)) for actor in actors}


def metres(left: int) -> Question:
    return Question(_("Movement"), {"metres": Number(_("Metres"), 1, LARGEST, max(1, left))}, c.Walk)


def deed(slot: Literal["main", "extra", "free"]) -> Question:
    fields = {"note": Words(_("What happens"), _("A manoeuvre, a search, a few words"))}
    return Question(_("Another action"), fields, lambda note: c.TakeAction(slot, note))


def revival(key: str) -> Question:
    advice = Note(_("Whoever is brought back forgets their last 24 hours."))
    fields: Fields = {"means": Words(_("Item or procedure")), "advice": advice}
    return Question(_("Revival"), fields, lambda means: c.Revive(key, means))


def mob(*, reveal: bool = False) -> Question:
    advice = Note(_("A name, then attack CD, defence CD, damage and Hit Points. Add x3 for three."))
    fields: Fields = {"line": Words(_("Mob"), _("Wolf 21 20 8 36")), "advice": advice}
    return Question(_("Mob"), fields, lambda line: c.AddMob(line, reveal))


def time(at: At) -> Outcome:
    if (objection := at.objection(c.PassTime(1))) and not objection.waivable:
        return objection.command
    fields: Fields = {
        "days": Number(_("Days"), 0, MOST_DAYS, 1),
        "hours": Number(_("Hours"), 0, MOST_DAYS),
        "advice": Note(_("Timed effects end, light wounds heal, and neglected ones become due to worsen.")),
    }
    return Question(_("Let time pass"), fields, c.PassTime)


def date(at: At) -> Question:
    now = at.state.now
    clock = {
        "hour": Number(_("Hour"), 0, 23, now.hour),
        "minute": Number(_("Minute"), 0, 59, now.minute, beside=True),
    }

    def set_clock(day: datetime.date, hour: int, minute: int) -> c.SetClock:
        return c.SetClock(datetime.datetime.combine(day, datetime.time(hour, minute)))

    return date_question(now, datetime.MAXYEAR, clock, set_clock)


def flight(_at: At, attempt: Flight) -> Question:
    reasons = {"": "—"} | {reason: _(words) for reason, words in names.EASING_NAMES.items()}
    gap = _("The strongest enemy is {gap} levels higher.").format(gap=attempt.level_gap)
    fields: Fields = {
        "escapes": Pick(_("Outcome"), {True: _("Gets away"), False: _("Does not get away")}),
        "eased": Pick(_("Eased because"), reasons),
        "how": Words(_("How")),
        "gap": Note(gap, visible=attempt.level_gap > 1),
    }
    title = _("{who} tries to flee").format(who=attempt.name)
    return Question(title, fields, lambda **answers: c.DecideFlight(*answers.values()))


def wound_title(state: State, borne: Wound) -> str:
    overdue = _("due to worsen") if wounds.is_overdue(state, borne) else ""
    return joined(_(names.GRADE_NAMES[borne.grade]), names.wound_words(borne), overdue)


def treatment(at: At, key: str, index: int | None = None) -> Question:
    state, patient = at.state, at.state.actor(key)
    borne = {place: wound_title(state, one) for place, one in enumerate(patient.wounds)}
    fields: Fields = {
        "healed": Number(_("Hit Points regained"), 0, LARGEST, int(index is None)),
        "closes": Pick(_("Wound treated"), {None: _("None: first aid only"), **borne}, index),
        "by": Pick(_("Treated by"), {"": "—"} | named(state, state.standing())),
    }
    title = _("Treat {who}").format(who=state.who(patient))
    return Question(title, fields, lambda healed, closes, by: c.Treat(key, healed, closes, by))


def wound(at: At, key: str, index: int | None = None, others: tuple[str, ...] = ()) -> Question:
    """`others` may be given it instead."""
    actor = at.state.actor(key)
    old = Wound("light") if index is None else actor.wounds[index]

    def of_grade(grade: Grade, penalty: int) -> Fields:
        kinds = {_(kind): _(kind) for kind in injuries.KINDS[grade]}
        return {
            "kind": Pick(_("Kind of injury"), kinds if index is None else {"": "—"} | kinds),
            "penalty": Number(_("Penalty to rolls"), 0, MOST_ROLEPLAY, penalty),
        }

    def revise(edited: str, answers: Answers) -> Fields:
        if edited == "kind" and index is not None:
            return {"nature": Words(_("Nature"), value=answers["kind"])}
        return of_grade(answers["grade"], wounds.USUAL_PENALTY[answers["grade"]]) if edited == "grade" else {}

    def make(kind: str, nature: str, who: str = key, **answers: Any) -> c.SetWound:
        return c.SetWound(who, Wound(nature=nature or kind, **answers), index)

    graded, victims = of_grade(old.grade, old.penalty or 0), [at.state.actor(one) for one in (key, *others)]
    fields: Fields = {
        "grade": Pick(_("Grade"), {grade: _(name) for grade, name in names.GRADE_NAMES.items()}, old.grade),
        "kind": graded["kind"],
        "nature": Words(_("Nature"), _("Or in your own words"), old.nature),
        "place": Words(_("Place on the body"), _("Left arm"), old.place),
        "hindrance": Words(_("Hindrance"), _("Cannot lift a shield"), old.hindrance),
        "penalty": graded["penalty"],
        "advice": Note(_("The victim picks the grade, and the master may change it.")),
    }
    if others:
        return Question(
            _("A wound"), {"who": Pick(_("For"), named(at.state, victims)), **fields}, make, revise=revise
        )
    return Question(_("A wound for {who}").format(who=at.state.who(actor)), fields, make, revise=revise)


def can_be_wounded(state: State, event: object) -> str:
    """Whom the event has hurt, if it is a hit and they can bear a wound."""
    victim = state.find(event.target.id) if isinstance(event, e.Attacked) and event.damage else None
    return victim.id if victim and victim.sheet and wounds.wounds_apply(state) else ""


def unwounded(at: At) -> list[str]:
    """Those lately hit who have been given no wound since, the latest first."""
    hit: dict[str, bool] = {}
    for event in (event for events in at.recent(_RECENT_STEPS) for event in reversed(events)):
        if isinstance(event, e.WoundChanged) and event.how == "taken":
            hit.setdefault(event.who.id, False)
        elif key := can_be_wounded(at.state, event):
            hit.setdefault(key, True)
    return [key for key, due in hit.items() if due]


def wound_after_hit(at: At) -> Outcome:
    if victims := unwounded(at):
        return wound(at, victims[0], others=tuple(victims[1:]))
    return Say(_("No hit is waiting for a wound. Right-click someone to give one."))


def effect_numbers(at: At, key: str, index: int) -> Question:
    lasting = at.state.actor(key).effects[index]
    left = lasting.rounds or 0
    fields = {
        "rounds": Number(_("Rounds"), 0, MOST_ROUNDS, left, enabled=not lasting.area),
        "amount": Number(_("Amount"), -LARGEST, LARGEST, lasting.effect.amount),
    }
    return Question(
        names.borne_words(lasting),
        fields,
        lambda rounds, amount: c.EditEffect(key, index, None if rounds == left else rounds, amount),
    )


def finishing_blow(at: At, key: str) -> Question:
    state, target, acting = at.state, at.state.actor(key), turns.current_actor(at.state)
    warning = _("This kills {who}, with no defence. It takes the Main action.").format(who=state.who(target))
    # Once a duel is won it is nobody's turn, so it has to ask.
    able = sorted(state.standing(), key=lambda actor: state.allied(actor, target))
    fields: Fields = {
        "warning": Note(warning, ""),
        "by": Pick(_("Dealt by"), named(state, able), acting and acting.id),
    }
    return Question(_("Finishing blow"), fields, lambda by: c.FinishingBlow(key, by or ""), _("Kill"))
