"""The master's table, with every secret on it, and what the next key will do."""

from collections.abc import Collection, Sequence

from vtt.display import Highlight, Piece, TableView
from vtt.features.phrases import RESULT_NAMES
from vtt.features.stage.commands import EndFight
from vtt.features.table.figures import advice, piece_of
from vtt.games.newreality import dispatch
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import CreatureCard
from vtt.games.newreality.model.events import AnyEvent
from vtt.games.newreality.model.skills import name_of
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.rules import checks, contests, flow, ground, targeting, turns
from vtt.games.newreality.views import public
from vtt.games.newreality.views.panel import ahead, move_name
from vtt.games.newreality.words import dice, faces, names
from vtt.games.newreality.words.badges import badges_of
from vtt.platform.i18n import _, listed


def table_view(state: State, events: Sequence[AnyEvent] = ()) -> TableView:
    marks = _highlights(state)
    creatures = sorted(state.creatures, key=lambda creature: (not creature.in_play, creature.arrival))
    creatures = [*public.duellists(state), *creatures]
    return TableView(
        pieces=tuple(_piece(state, creature, marks.get(creature.id, "")) for creature in creatures),
        seats=tuple(public.seat_of(hero, marks.get(hero.id, ""), public=False) for hero in state.heroes),
        contest=dice.contest_of(state.dice, public=False),
        deck=False,
        die=True,
        advice=_advice(state),
        cues=(*public.moments(events), *(cue for _who, cue in public.floats(events))),
    )


def _highlights(state: State) -> dict[str, Highlight]:
    coming = ahead(state)
    if coming.actor is None:
        return {}
    return {**{target.id: "targeted" for target in coming.targets}, coming.actor.id: "acting"}


def _caption(creature: Actor) -> str:
    card = creature.card
    if isinstance(card, CreatureCard):
        return _("Att {attack} · Def {defence}").format(attack=card.attack_cd, defence=card.defence_cd)
    return (_("Level {level}") if creature.is_hero else _("NPC, level {level}")).format(level=card.level)


def _piece(state: State, creature: Actor, highlight: Highlight) -> Piece:
    figure, back = public.figure_of(state, creature, highlight, creature.id), faces.back_in_play(creature)
    return piece_of(state, creature, figure, back, _caption(creature), badges_of(creature))


def _advice(state: State) -> str:
    if state.creatures or state.fight:
        return ""
    duel = _("The first attack starts the fight.") if turns.contested(state) else ""
    return advice(state, names.ending_words(state.ending) if state.ending else duel)


def next_step(state: State) -> str:
    """What Space would do; empty when nothing is due."""
    return step_words(state, ahead(state).step)


def opening_of_next_round(state: State, seated: Collection[str] = ()) -> str:
    """Its first attack or defence, once the outcome is due. Empty where a player's die is awaited."""
    if state.chat or not isinstance(ahead(state).step, c.EndRound):
        return ""
    after = dispatch.apply(state, c.EndRound())[0]
    step = flow.next_command(after)
    # On a map they may want to walk first.
    actor = turns.current_actor(after) if isinstance(step, c.Attack) else None
    theirs = roller(after, step) in seated or (actor and ground.whereabouts(after, actor))
    return step_words(after, step) if isinstance(step, c.Attack | c.Defend) and not theirs else ""


def roller(state: State, step: flow.Step | None) -> str:
    """Whose own player could make the step."""
    if isinstance(step, c.Defend):
        defender, strike = contests.waiting(state, step.attack)
        return "" if strike.secret else defender.id
    return step.actor if isinstance(step, c.Attack | c.AnswerCall) else ""


def step_words(state: State, step: flow.Step | None) -> str:
    actor = turns.current_actor(state)
    match step:
        case c.RollOff():
            return _("Settle the tie with the d100")
        case c.Defend():
            defender = state.who(contests.waiting(state, step.attack)[0])
            if step.defence == c.NO_DEFENCE:
                return _("{who} cannot defend").format(who=defender)
            return _("{who} defends with {skill}").format(who=defender, skill=name_of(step.defence))
        case c.Attack(move=move) if move and actor:
            targets = listed(map(state.who, targeting.default_targets(state, actor, move)))
            return f"{state.who(actor)} → {targets}: {move_name(actor, move)}"
        case c.AnswerCall() if (hero := state.find(step.actor)) and (due := checks.awaited(state, hero.id)):
            return _("{who} rolls {skill}").format(who=state.who(hero), skill=name_of(due[1].skill))
        case c.Flee() if actor:
            return _("{who} tries to flee").format(who=state.who(actor))
        case c.DecideFlight() if state.fight and (fugitive := state.find(state.fight.fleeing)):
            return _("Let {who} get away").format(who=state.who(fugitive))
        case c.EndTurn() if actor:
            return _("End the turn of {who}").format(who=state.who(actor))
        case c.EndRound():
            return _("Give the outcome and start the next round")
        case EndFight(result=result):
            return _("End the fight: {result}").format(result=_(RESULT_NAMES[result]))
        case c.StartFight():
            return _("Start the fight")
    return ""
