"""Text to paste back into the chat: what settles a dispute, and nothing that the players may not know."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from vtt.engine.events import may_be_told
from vtt.features.abilities.events import AbilityFired
from vtt.features.abilities.words import moment
from vtt.features.phrases import before_and_after
from vtt.features.stage.events import Entered, FightBegan, RoundBegan, TurnChanged
from vtt.games.newreality.chat.lines import OWN_MARK
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.values import Term, sum_of
from vtt.games.newreality.rules import turns
from vtt.games.newreality.views import public
from vtt.games.newreality.views.questions import At
from vtt.games.newreality.words import arithmetic, log, names
from vtt.games.newreality.words.badges import badges
from vtt.platform.i18n import _, joined, listed, localise, speaking

_MOST_STEPS_TOLD = 40
_BOOKKEEPING = (
    e.SessionBegan,
    e.ClockSet,
    e.RulesChanged,
    e.ModeSet,
    e.AlliesEndangered,
    TurnChanged,
    FightBegan,
    RoundBegan,
)


def _is_bookkeeping(event: e.AnyEvent) -> bool:
    match event:
        case Entered(how="joined" | "returned") | e.Acted(deed="traded" | "drew" | "sheathed"):
            return True
    return isinstance(event, _BOOKKEEPING)


def _reason(blow: e.Settled) -> str:
    """A creature's rank is a secret, and so is an outcome that was forced."""
    among_heroes = all(who and who.side == "hero" for who in (blow.strike.attacker, blow.target))
    if blow.reason == "rank" and not among_heroes:
        return _("the tie goes to the higher skill")
    return "" if blow.reason in ("forced", "undefended") else arithmetic.reason_words(blow)


def _damage(blow: e.Settled) -> str:
    """A hero's own terms, which their sheet shows anyway. What a creature's shields took stays untold."""
    strike, on_hero = blow.strike, blow.target.side == "hero"
    by_hero = strike.attacker is not None and strike.attacker.side == "hero" and not strike.private
    terms = tuple(term for term in strike.damage if by_hero and not term.private)
    if not on_hero:
        return arithmetic.damage_words(terms)
    shields = tuple(term for term in blow.shields if not term.private)
    if max(0, sum_of(terms + shields)) != blow.damage or not terms:
        terms = (Term("damage", blow.damage - sum_of(shields)),)
    sums = arithmetic.damage_words(terms + shields) if len(terms + shields) > 1 else ""
    return joined(sums, before_and_after(blow.before, blow.before - blow.damage), by="; ")


def _line(event: e.AnyEvent, cast: set[str], *, numbered: bool) -> str:
    """`cast` are the names of the talents and items that heroes have used in the open."""
    if not may_be_told(event) or _is_bookkeeping(event):
        return ""
    line = public.describe(event, numbered=numbered)
    match event:
        case e.Settled() if line:
            damage = _damage(event) if event.hit and event.strike.damage else ""
            line = replace(line, detail=joined(line.detail, _reason(event), damage, by="; "))
        case AbilityFired() if line and event.when != "action":
            line = replace(line, detail=moment(event.when, tag=event.tag))
        case e.EffectLanded() if localise(event.lasting.source) in cast:
            line = log.describe(event)
        case e.HitPointsChanged() if line:
            change = before_and_after(event.before, event.after)
            line = replace(line, text=f"{event.who}: {change}")
    return str(line or "")


def _cast_by_heroes(events: Sequence[e.AnyEvent]) -> Iterator[str]:
    for event in filter(may_be_told, events):
        if isinstance(event, e.Used) and event.who.side == "hero":
            yield localise(event.name)
        elif isinstance(event, e.Clash) and (who := event.strike.attacker) and who.side == "hero":
            yield from [localise(event.strike.name)] * bool(event.strike.name and not event.strike.private)


def _told(state: State, events: Sequence[e.AnyEvent]) -> Iterator[str]:
    """An attack is told once, as it last stood: its result repeats all that its declaration said."""
    events = [*map(public.without_the_unseen, events)]
    cast = set(_cast_by_heroes(events))
    lines = [
        (event, line)
        for event in events
        if (line := _line(event, cast, numbered=state.staging.numbers.damage))
    ]
    latest = {event.strike.id: event for event, _line in lines if isinstance(event, e.Clash)}
    return (
        line for event, line in lines if not isinstance(event, e.Clash) or latest[event.strike.id] is event
    )


def _standing(state: State) -> Iterator[str]:
    for hero in (hero for hero in state.heroes if not hero.absent):
        health = f"{state.who(hero)} {_('HP')} {hero.hit_points}/{hero.card.hit_points}"
        borne = badges(replace(hero, incoming=()), public=True)
        yield joined(health, names.status(hero), *borne)
    # In a quest the players post in any order.
    if state.mode != "quest" and (actor := turns.current_actor(state)):
        yield _("{who} to act").format(who=state.who(actor))


def outcome_parts(state: State, events: Sequence[e.AnyEvent], language: str) -> tuple[str, str]:
    """What `events` did; and how the heroes stand in `state`."""
    with speaking(language):
        told, standing = (
            "\n".join(f"{OWN_MARK} {line}" for line in part)
            for part in (_told(state, events), _standing(state))
        )
        return told, standing


def since(at: At, step: int, language: str) -> tuple[str, str]:
    events = [event for events in reversed(at.recent(_MOST_STEPS_TOLD, after=step)) for event in events]
    return outcome_parts(at.state, events, language)


def effects_borne(at: At) -> str:
    borne = ((at.state.who(actor), badges(actor)) for actor in at.state.on_table())
    return "\n".join(f"{who}: {listed(texts)}" for who, texts in borne if texts)
