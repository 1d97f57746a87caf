"""The secrecy gate: what players may see and read.

Everything here is built from an allow-list, so a new field or event stays private until it is added.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from vtt.display import Contest, Cue, Figure, Highlight, LogLine, PublicView, Seat
from vtt.engine.events import Who, may_be_told
from vtt.features.abilities.events import AbilityFired, Guarded, headline
from vtt.features.maps.veil import veiled
from vtt.features.stage.arrivals import public_key
from vtt.features.stage.events import Left, TurnChanged
from vtt.features.stage.staging import staged
from vtt.features.story_events import public_line
from vtt.features.table.figures import front_of, health_of, plain_front
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import HeroCard
from vtt.games.newreality.model.state import Actor, Dice, State
from vtt.games.newreality.model.values import Roll
from vtt.games.newreality.rules import turns
from vtt.games.newreality.words import arithmetic, dice, faces, log, names
from vtt.games.newreality.words.badges import badges_of, creature_badges
from vtt.platform.i18n import _, joined, localise, signed

# Their line and its detail hold nothing secret.
_PUBLIC_AS_LOGGED = (
    e.SessionBegan,
    e.ClockSet,
    e.RulesChanged,
    e.ModeSet,
    e.OutcomeGiven,
    e.FightEnded,
    e.Acted,
    e.FlightTried,
    e.Used,
    e.AlliesEndangered,
    e.Spared,
    e.AreaChanged,
    e.Crossed,
    e.Shoved,
    e.ConditionChanged,
    e.FinishingBlowDealt,
    e.Revived,
)


def without_the_unseen(event: e.AnyEvent) -> e.AnyEvent:
    """An area is told the same whether or not it catches someone under the fog."""
    if isinstance(event, e.Used):
        return replace(event, targets=tuple(who for who in event.targets if not who.hidden))
    if isinstance(event, e.AreaChanged):
        return replace(event, inside=tuple(who for who in event.inside if not who.hidden))
    return event


def describe(event: e.AnyEvent, *, numbered: bool = False) -> LogLine | None:
    """With `numbered`, a blow comes with its damage whoever takes it."""
    return public_line(without_the_unseen(event), lambda told: _own_line(told, numbered))


def _own_line(event: e.AnyEvent, numbered: bool) -> LogLine | None:
    line = log.describe(event)
    if isinstance(event, e.Thrown):
        return LogLine(line.kind, *_throw_words(event, numbered))
    match event:
        case e.EffectLanded() | e.EffectEnded():
            return line if event.who.side == "hero" or event.lasting.status else None
        case e.HitPointsChanged():
            return LogLine(line.kind, line.text, localise(event.source)) if event.who.side == "hero" else None
        case e.WoundChanged():
            return line if event.who.side == "hero" and event.how not in ("edited", "overdue") else None
        case TurnChanged():
            # A pass would read differently after an action taken in secret.
            return line if event.how in ("delayed", "again") else None
        case Left():
            return line if event.how == "bystander" else None
    return line if isinstance(event, _PUBLIC_AS_LOGGED) else None


def _roll_words(roller: Who | None, roll: Roll) -> str:
    if shown := dice.open_part(roll, roller):
        return arithmetic.roll_words(shown)
    return "" if roll.fixed else f"d20 {roll.die}"


def _throw_words(throw: e.Thrown, numbered: bool) -> tuple[str, str]:
    first, *rest = (_roll_words(roller, roll) for roller, roll in dice.sides_of(throw))
    sums, verdict = arithmetic.against(first, "".join(rest)), dice.verdict_of(throw, public=not numbered)
    if isinstance(throw, e.Checked):
        return joined(f"{throw.who}, {arithmetic.tried(throw)}", verdict, by=": "), sums
    name, hundreds = (
        arithmetic.strike_name(throw.strike, public=True),
        arithmetic.hundreds_words(throw.strike),
    )
    detail = joined(name, sums, hundreds, throw.note if isinstance(throw, e.Settled) else "", by="; ")
    return f"{arithmetic.route(throw, public=True)}: {verdict}", detail


def seat_of(hero: Actor, highlight: Highlight, *, public: bool) -> Seat:
    return Seat(
        hero.id,
        plain_front(hero.card),
        (health_of(hero),),
        None,
        names.status(hero),
        badges_of(hero, public=public),
        highlight,
        dead=hero.condition == "dead",
        short_name=localise(hero.card.short_name) if isinstance(hero.card, HeroCard) else "",
    )


def figure_of(state: State, creature: Actor, highlight: Highlight, key: str) -> Figure:
    front, ally = front_of(state, creature), state.side_of(creature) == "ally"
    return Figure(key, front, not creature.standing, ally, highlight, creature_badges(creature))


def floats(events: Sequence[e.AnyEvent]) -> Iterator[tuple[Who, Cue]]:
    for event in events:
        match event:
            case e.Attacked(damage=damage) if damage:
                yield event.target, Cue("float", event.target.id, text=signed(-damage))
            case e.HitPointsChanged() if event.after != event.before:
                yield event.who, Cue("float", event.who.id, text=signed(event.after - event.before))


def moments(events: Sequence[e.AnyEvent]) -> Iterator[Cue]:
    for event in events:
        if isinstance(event, Guarded) or (isinstance(event, AbilityFired) and event.how == "fired"):
            yield Cue("ability", source=str(event.who), text=headline(event))


def _cues(events: Sequence[e.AnyEvent]) -> Iterator[Cue]:
    yield from moments(events)
    yield from (cue for who, cue in floats(events) if who.side == "hero")
    for event in events:
        if isinstance(event, e.FinishingBlowDealt):
            yield Cue("deed", text=log.describe(event).text)


def heading(state: State) -> str:
    if state.fight:
        return _("Round {number}").format(number=state.fight.round)
    return names.moment_words(state.now)


def public_view(state: State, events: Sequence[e.AnyEvent] = ()) -> PublicView:
    state = veiled(state)
    waiting = turns.still_to_act(state)
    creatures = [actor for actor in state.on_table() if not actor.is_hero]

    def highlight(actor: Actor) -> Highlight:
        if waiting and actor is waiting[0]:
            return "acting"
        return "targeted" if any(not strike.secret for strike in actor.incoming) else ""

    view = PublicView(
        heading=heading(state),
        turn=_("{who} to act").format(who=state.who(waiting[0])) if waiting else "",
        upcoming=_("then {who}").format(who=state.who(waiting[1])) if len(waiting) > 1 else "",
        figures=tuple(
            figure_of(state, one, highlight(one), one.id if one.is_hero else public_key(one))
            for one in creatures or duellists(state)
        ),
        seats=tuple(seat_of(hero, highlight(hero), public=True) for hero in state.heroes if not hero.absent),
        contest=contest_of(state.public_dice, numbered=state.staging.numbers.damage),
        deck=False,
        announcement=names.ending_words(state.ending)
        if state.ending and not _foes_in(state, creatures)
        else "",
        cues=tuple(_cues(list(filter(may_be_told, events)))),
    )
    return staged(view, state.staging, state.creatures, faces.back_in_play)


def duellists(state: State) -> list[Actor]:
    """In a fight among heroes alone, their own cards face each other."""
    on_table = state.on_table()
    return on_table if state.fight and all(actor.is_hero for actor in on_table) else []


def contest_of(thrown: Dice, *, numbered: bool) -> Contest | None:
    contest, throw = dice.contest_of(thrown, public=True), thrown.last
    if contest and throw and numbered and not thrown.group:
        return replace(contest, verdict=dice.verdict_of(throw, public=False))
    return contest


def _foes_in(state: State, creatures: list[Actor]) -> bool:
    return any(state.side_of(creature) == "foe" for creature in creatures)
