"""The secrecy gate: what players may see and read.

Everything here is built from an allow-list, so a new field or event stays private until it is added.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from vtt.display import Cue, Figure, Hand, Highlight, LogLine, Mark, Meter, PublicView, Seat, Tone
from vtt.engine.events import may_be_told
from vtt.engine.wording import date_words
from vtt.features.abilities.events import AbilityFired, Guarded, headline
from vtt.features.checks.model import attempt_words
from vtt.features.maps.veil import veiled
from vtt.features.phrases import RESULT_NAMES, count_damage, hit_point_change
from vtt.features.stage.arrivals import public_key
from vtt.features.stage.events import TurnChanged
from vtt.features.stage.staging import staged
from vtt.features.story_events import public_line
from vtt.features.table.figures import front_of, health_of
from vtt.games.angoli.model import events as e
from vtt.games.angoli.model.state import Actor, Creature, Draw, Hero, State
from vtt.games.angoli.rules import draws, omens, turns
from vtt.games.angoli.rules.checks import call_of
from vtt.games.angoli.rules.play import who
from vtt.games.angoli.words import checks, faces, log, names
from vtt.games.angoli.words.badges import badges
from vtt.platform.i18n import _, localise, signed

# Their line and its detail hold nothing secret.
_PUBLIC_AS_LOGGED = (
    e.SessionBegan,
    e.DateSet,
    e.RulesChanged,
    e.FightEnded,
    e.Shuffled,
    e.CardBought,
    e.CardReplaced,
    e.ConditionChanged,
    e.DeathDrawn,
    e.Rescued,
    e.SideChanged,
    e.Warned,
    e.TreasureMoved,
    e.Grew,
    e.CareSet,
    e.WeeksPassed,
    e.Recovered,
    e.PotShared,
)


def describe(event: e.AnyEvent, *, numbered: bool = False) -> LogLine | None:
    """With `numbered`, a blow comes with its damage whoever takes it."""
    return public_line(event, lambda told: _own_line(told, numbered))


def _own_line(event: e.AnyEvent, numbered: bool) -> LogLine | None:
    line = log.describe(event)
    match event:
        case e.Attacked(roll=roll):
            text = f"{event.who} → {event.target}: {_attack_verdict(event, numbered)}"
            return LogLine(line.kind, text, names.card_list(roll.cards))
        case e.HorrorFaced() | e.Checked() | e.Treated():
            return LogLine(line.kind, line.text, names.card_list(event.roll.cards))
        case e.EventHappened() | e.MalusTaken():
            return LogLine(line.kind, line.text, localise(event.text))
        case e.TokensMoved():
            moved = open_movement(event)
            return log.describe(moved) if moved else None
        case e.Affected() | e.EffectEnded():
            return line if event.who.side == "hero" else None
        case TurnChanged():
            return line if event.how != "moved" else None
    return line if isinstance(event, _PUBLIC_AS_LOGGED) else None


def open_movement(moved: e.TokensMoved) -> e.TokensMoved | None:
    """Creatures are paid into the pot kind by kind, and players learn only the total."""
    if moved.reason == "creature":
        return replace(moved, amount=moved.total, note="") if moved.total else None
    # The note on a movement by hand is the master's own, and an ally may go by an alias.
    return replace(moved, note="") if moved.reason in ("award", "share", "by_hand", "ally") else moved


def _attack_verdict(attack: e.Attacked, numbered: bool) -> str:
    """Damage to a creature would give away its Armour; a hero's wounds are on their sheet anyway."""
    if not attack.roll.hits:
        return _("Miss")
    if attack.guard.immune:
        return _("Out of reach") if attack.guard.out_of_reach else _("No effect")
    hit = _("Spectacular hit") if attack.roll.spectacular else _("Hit")
    harm = hit_point_change(-attack.damage) if attack.damage else count_damage(0)
    return f"{hit}, {harm}" if numbered or attack.target.side == "hero" else hit


def _verdict(outcome: e.AnyEvent | None, numbered: bool) -> tuple[str, str, Tone]:
    """A headline, a text to read aloud, and whether it is good news for the heroes."""
    match outcome:
        case e.Attacked(roll=roll):
            news: Tone = "good" if outcome.target.side == "foe" else "bad"
            return (
                _attack_verdict(outcome, numbered),
                "",
                news if roll.hits and not outcome.guard.immune else "plain",
            )
        case e.HorrorFaced(loss=loss):
            return (names.nerve_change(-loss), "", "bad") if loss else (_("Holds firm"), "", "good")
        case e.Checked():
            return checks.verdict(outcome)
        case e.Treated(healed=healed):
            return (hit_point_change(healed), "", "good") if healed else (_("Failure"), "", "bad")
        case e.DeathDrawn(fatal=fatal):
            return (_("Death"), "", "bad") if fatal else (_("Holds on"), "", "good")
        case e.EventHappened():
            return localise(outcome.name), localise(outcome.text), "plain"
        case e.MalusTaken():
            return localise(outcome.name), localise(outcome.text), "bad"
    return "", "", "plain"


def draw_title(state: State, draw: Draw, *, brief: bool = False) -> str:
    """A `brief` one leaves out what is attempted."""
    actor, target = state.find(draw.actor), state.find(draw.target)
    kind = _(names.DRAW_NAMES[draw.kind])
    if actor is None:
        return kind
    if target and draw.kind == "attack":
        return f"{who(actor)} → {who(target)}"
    if target and draw.kind == "healing":
        return names.treatment(who(actor), who(target))
    what = names.check_name(draw.suit, draw.skill) if draw.kind == "check" else kind
    return f"{who(actor)} · {what if brief else attempt_words(checks.attempt(state, draw), what)}"


def hand_of(state: State, draw: Draw, *, numbered: bool = False) -> Hand:
    outcome = draws.outcome_of(state, draw)
    marks: tuple[Mark, ...] = tuple("plain" for _card in draw.hand)
    if isinstance(outcome, e.Attacked | e.HorrorFaced | e.Checked | e.Treated):
        marks = outcome.roll.marks
    numbered = numbered or state.staging.numbers.damage
    verdict = _verdict(outcome if draws.is_complete(state, draw) else None, numbered)
    rival = call_of(state, draw).rival
    return Hand(
        draw_title(state, draw),
        draw.hand,
        marks,
        len(draw.hand),
        *verdict,
        physical=draw.physical,
        drama="fright"
        if isinstance(outcome, e.HorrorFaced) and outcome.loss
        else ""
        if draws.is_scored(draw)
        else "fate",
        struck=str(outcome.target) if isinstance(outcome, e.Attacked) and outcome.roll.hits else "",
        rival=rival,
        to_beat=checks.to_beat(draw.difficulty - 1) if rival else "",
    )


def highlight(actor: Actor, draw: Draw | None, state: State) -> Highlight:
    if draw is None:
        return "acting" if actor is turns.current_actor(state) else ""
    if actor.id == draw.actor:
        return "acting"
    targets = (
        [t.id for t in omens.event_targets(state, draw)]
        if draw.kind == "event" and draw.hand
        else [draw.target]
    )
    return "targeted" if actor.id in targets else ""


def seat_of(state: State, hero: Hero, draw: Draw | None, *, public: bool) -> Seat:
    return Seat(
        hero.id,
        front_of(state, hero),
        (health_of(hero), Meter(_("Ne"), hero.nerve, hero.card.nerve)),
        hero.tokens if state.rules.tokens else None,
        names.status(hero),
        badges(hero, public=public),
        highlight(hero, draw, state),
        dead=hero.condition == "dead",
        short_name=localise(hero.card.short_name),
    )


def figure_of(state: State, creature: Creature, draw: Draw | None, key: str) -> Figure:
    return Figure(
        key,
        front_of(state, creature),
        not creature.standing,
        creature.team == "ally",
        highlight(creature, draw, state),
        badges(creature, public=True),
    )


def cues_of(events: Sequence[e.AnyEvent]) -> list[Cue]:
    cues = []
    for event in events:
        match event:
            case e.Shuffled():
                cues.append(Cue("shuffle"))
            case e.TokensMoved() if moved := open_movement(event):
                cues.append(Cue("chips", moved.destination.id, moved.source.id, moved.amount))
            case e.TreasureMoved(how="used" | "cast"):
                cues.append(Cue("deed", text=log.describe(event).text))
            case AbilityFired(how="fired") | Guarded():
                cues.append(Cue("ability", source=str(event.who), text=headline(event)))
            case e.Warned():
                cues.append(Cue("ability", source=str(event.who), text=_("Ambush!")))
            case e.HorrorFaced(loss=loss) if loss:
                cues.append(Cue("float", event.who.id, text=names.nerve_change(-loss)))
            case e.Treated(healed=healed) if healed:
                cues.append(Cue("float", event.patient.id, text=signed(healed)))
            case e.Attacked(damage=damage) if damage and event.target.side == "hero":
                cues.append(Cue("float", event.target.id, text=signed(-damage)))
    return cues


def heading(state: State) -> str:
    return _("Round {number}").format(number=state.fight.round) if state.fight else date_words(state.date)


def public_view(state: State, events: Sequence[e.AnyEvent] = ()) -> PublicView:
    state = veiled(state)
    # A secret draw must not even sweep away the hand that it interrupts.
    unseen = {creature.id for creature in state.creatures if creature.hidden}
    told = (one for one in state.agenda if not one.secret and unseen.isdisjoint((one.actor, one.target)))
    draw = next(told, None)
    hand = hand_of(state, draw) if draw and draw.begun else None
    if draw and not draw.begun:
        draw = None
    # Nobody has the turn until a creature in sight has been faced, be it in the open or in secret.
    sights = (one.target for one in state.agenda if one.kind == "horror" and one.target)
    if draw is None and not unseen.issuperset(sights):
        draw = Draw(kind="horror")
    waiting = [] if turns.decided(state) else turns.still_to_act(state)
    staked = state.fight.loot if state.fight else state.loot
    creatures = [actor for actor in state.on_table() if isinstance(actor, Creature)]
    turn = _("{who} to act").format(who=who(waiting[0])) if waiting else ""
    following = waiting[1:]
    if turn and draw and draw.kind == "horror":
        # It comes before the turn, and is seldom drawn by whoever acts.
        turn, following = _(names.DRAW_NAMES[draw.kind]), waiting
    view = PublicView(
        heading=heading(state),
        turn=turn,
        upcoming=_("then {who}").format(who=who(following[0])) if following else "",
        pot=max(0, state.pot - state.secret_tokens)
        if state.rules.tokens and (state.fight or state.pot)
        else None,
        loot=tuple(localise(card.name) for card in staked),
        figures=tuple(figure_of(state, creature, draw, public_key(creature)) for creature in creatures),
        seats=tuple(seat_of(state, hero, draw, public=True) for hero in state.heroes if not hero.absent),
        hand=hand,
        announcement=_(RESULT_NAMES[state.result]) if state.result and not creatures else "",
        cues=tuple(cues_of([event for event in events if may_be_told(event)])),
    )
    return staged(view, state.staging, state.creatures, faces.back_in_play)
