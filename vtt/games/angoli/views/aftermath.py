"""After a fight: who is to be stabilised, how the pot is shared, and what some weeks of rest would give."""

from collections.abc import Mapping

from msgspec import Struct

from vtt.display import Front
from vtt.engine.actions import Action, Menu, Outcome, Say
from vtt.engine.wording import date_words
from vtt.features.checks.menus import able_heroes
from vtt.features.table.figures import front_of
from vtt.games.angoli import dispatch
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.skills import FIRST_AID, MEDICINE, PSYCHOLOGY, skill_of, trained
from vtt.games.angoli.model.state import DOCTOR, Actor, Care, Hero, State
from vtt.games.angoli.rules import downtime, draws, flow, tokens
from vtt.games.angoli.rules.checks import healing_difficulty, healing_skill
from vtt.games.angoli.rules.play import hero_in, who
from vtt.games.angoli.rules.wounds import gives_first_aid
from vtt.games.angoli.views import master
from vtt.games.angoli.views.menus import At
from vtt.games.angoli.words import faces, names
from vtt.platform.i18n import _, joined, localise

MOST_WEEKS, MOST_SHARE = downtime.MOST_WEEKS, tokens.MOST_TOKENS
NO_CARE = Care()


class Patient(Struct, frozen=True, kw_only=True):
    key: str
    front: Front
    status: str
    first_aid: str
    hurt: bool
    # Space treats this one.
    is_next: bool
    alive: bool
    care: Care
    # Who can be chosen, by the field of `care`.
    carers: Mapping[str, Mapping[str, str]]
    outlook: str
    recovers: bool


class Aftermath(Struct, frozen=True, kw_only=True):
    patients: tuple[Patient, ...]
    treatment_due: bool
    # None in a campaign without tokens.
    pot: int | None
    equal_shares: Mapping[str, int]
    rest: str
    # About the first piece of loot, which is one click from each hero.
    who_takes: str
    takers: tuple[Action, ...]


def _helpers(state: State) -> list[Hero]:
    """The most skilled first."""
    able = (hero for hero in state.heroes if hero.standing and not hero.absent)
    return sorted(able, key=lambda hero: -healing_skill(hero).rank)


def _healing_is_dealt(state: State) -> bool:
    draw = flow.next_draw(state)
    return bool(draw and draw.kind == "healing" and draws.is_complete(state, draw))


def next_treatment(at: At) -> c.Stabilise | c.ApplyDraw | None:
    """The first hero whom the rules let someone stabilise, with the best healer; then the last hand."""
    state = at.state
    last = c.ApplyDraw() if _healing_is_dealt(state) else None
    if state.fight or (flow.next_draw(state) and not last):
        return last
    treatments = (c.Stabilise(helper.id, hero.id) for hero in state.heroes for helper in _helpers(state))
    return next(filter(at.allows, treatments), last)


def next_step(at: At, sharing: c.SharePot) -> Outcome:
    """Space treats each of the wounded in turn, then shares the pot as it is set out on the page."""
    state = at.state
    if isinstance(treatment := next_treatment(at), c.Stabilise):
        return treatment
    if state.pot and not (state.fight or flow.next_draw(state)):
        return sharing
    if master.next_step(state):
        return c.Advance()
    return Say(_("Only the rest is left. Choose its weeks, and let them pass."))


def helpers_menu(at: At, key: str) -> Menu:
    """The untrained are listed too, since the master may allow them."""
    dying = hero_in(at.state, key).condition == "dying"
    for ally in filter(gives_first_aid, at.state.standing("ally") if dying else ()):
        yield Action(str(who(ally)), c.Rescue(ally.id, key))
    for helper in _helpers(at.state):
        command = c.Rescue(helper.id, key) if dying else c.Stabilise(helper.id, key)
        skill = skill_of(helper.card, FIRST_AID) if dying else healing_skill(helper)
        yield Action(f"{who(helper)} · {faces.skill_words(skill)}", command)


def loot_menu(at: At) -> Menu:
    for index, card in enumerate(at.state.loot):
        for hero in at.state.heroes:
            yield Action(f"{localise(card.name)} → {who(hero)}", c.GiveLoot(index, hero.id))
        yield None


def _first_aid(hero: Hero, hurt: bool) -> str:
    if hero.condition == "dying":
        return _("Rescue")
    if hurt and not hero.treated:
        return _("Stabilise, difficulty {number}").format(number=healing_difficulty(hero))
    return _("Treated") if hurt else _("Unhurt") if hero.standing else "—"


def _carers(state: State, hero: Hero, skill: str, chosen: str) -> dict[str, str]:
    others = (other for other in state.heroes if other is not hero and other.condition != "dead")
    able = {
        one.id: str(who(one)) if one.can_care else f"{who(one)} ({names.status(one)})"
        for one in others
        if (one.can_care and trained(one.card, skill)) or one.id == chosen
    }
    return {"": _("Nobody"), **able, DOCTOR: _("A doctor")}


def _patient(state: State, hero: Hero, after: Actor, *, is_next: bool) -> Patient:
    alive, purse = hero.condition != "dead", names.count_tokens(hero.tokens) if state.rules.tokens else ""
    hurt = alive and hero.hit_points < hero.card.hit_points
    tracks = (
        (_("HP"), hero.hit_points, after.hit_points, hero.card.hit_points),
        (_("Nerve"), hero.nerve, after.nerve, hero.card.nerve),
    )
    return Patient(
        key=hero.id,
        front=front_of(state, hero),
        status=joined(names.status(hero), purse),
        first_aid=_first_aid(hero, hurt),
        hurt=hurt,
        is_next=is_next,
        alive=alive,
        care=hero.care,
        carers={
            "wounds": _carers(state, hero, MEDICINE, hero.care.wounds),
            "nerve": _carers(state, hero, PSYCHOLOGY, hero.care.nerve),
        },
        outlook="\n".join(
            f"{name} {now}/{most}" + (f" → {then}/{most}" if then != now else "")
            for name, now, then, most in tracks
        ),
        recovers=(after.hit_points, after.nerve) != (hero.hit_points, hero.nerve),
    )


def _rest(at: At, weeks: int) -> tuple[State, str]:
    """The preview is the rules' own answer to passing those weeks."""
    if objection := at.objection(c.PassWeeks(weeks)):
        return at.state, objection.reason
    rested, _events = dispatch.apply(at.state, c.PassWeeks(weeks))
    rates = _("A week gives back 1 Hit Point and 1 Nerve; a carer adds 1, and so does a ward.")
    return rested, f"{date_words(at.state.date)} → {date_words(rested.date)}\n{rates}"


def aftermath(at: At, weeks: int) -> Aftermath:
    state, (rested, rest) = at.state, _rest(at, weeks)
    due = None if state.draw else next_treatment(at)
    first = due.patient if isinstance(due, c.Stabilise) else ""
    takers, called = tokens.sharers(state) if state.loot else [], able_heroes(at)
    return Aftermath(
        patients=tuple(
            _patient(state, hero, rested.find(hero.id) or hero, is_next=hero.id == first)
            for hero in state.heroes
        ),
        treatment_due=due is not None,
        pot=state.pot if state.rules.tokens else None,
        equal_shares=dict(tokens.equal_shares(state)),
        rest=rest,
        who_takes=_("Who takes {name}?").format(name=localise(state.loot[0].name)) if state.loot else "",
        takers=tuple(Action(called.get(hero.id, str(who(hero))), c.GiveLoot(0, hero.id)) for hero in takers),
    )


def pot_words(at: At, sharing: c.SharePot) -> str:
    state = at.state
    if not state.rules.tokens:
        lines = [_("This campaign plays without tokens.")]
    elif objection := at.objection(sharing):
        lines = [objection.reason]
    else:
        left = state.pot - sum(amount for _hero, amount in sharing.shares or ())
        wording = _("The pot holds {pot}. These shares leave {left} for the party reserve.")
        lines = [wording.format(pot=state.pot, left=left)]
    if state.reserve:
        lines.append(_("Party reserve: {tokens}").format(tokens=names.count_tokens(state.reserve)))
    if state.loot:
        lines.append(_("Loot: {names}").format(names=", ".join(localise(card.name) for card in state.loot)))
    return "\n".join(lines)
