"""The table as a solo player may see it."""

from collections.abc import Sequence

from msgspec.structs import replace

from vtt.display import LogLine, TableView
from vtt.engine.events import may_be_told
from vtt.features.rewards.model import haul_words
from vtt.features.solo.foes import as_seen
from vtt.features.solo.stops import odds_to_hit
from vtt.features.solo.veil import involves_unknown, recounted
from vtt.features.table.controls import Controls
from vtt.games.newreality import odds
from vtt.games.newreality.auto.hand import chance_of
from vtt.games.newreality.auto.watching import plan_of
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.commands import Attack
from vtt.games.newreality.model.state import State
from vtt.games.newreality.rules import turns
from vtt.games.newreality.views import abilities, master, panel, public
from vtt.games.newreality.words import arithmetic, chances, log, names
from vtt.games.newreality.words.abilities import VOCABULARY
from vtt.platform.i18n import _, joined, localise


def _on_an_ally(event: e.AnyEvent | None) -> bool:
    """The player reads an ally's Hit Points as they do a hero's."""
    return isinstance(event, e.Settled) and event.target.side == "ally"


def table_view(state: State, events: Sequence[e.AnyEvent] = ()) -> TableView:
    whole = master.table_view(state, [one for one in events if may_be_told(one) or not state.solo.veiled])
    secret = {creature.id for creature in state.creatures if not state.solo.shows(creature.card)}
    contest = whole.contest
    if involves_unknown(state.solo, state.dice.last):
        contest = public.contest_of(state.dice, numbered=_on_an_ally(state.dice.last))
    return replace(
        as_seen(state, whole, plan_of, VOCABULARY),
        contest=contest,
        cues=tuple(cue for cue in whole.cues if cue.target not in secret),
    )


def prompt(state: State) -> Controls:
    step, actor = panel.ahead(state).step, turns.current_actor(state)
    prospects = odds.prospects(state, step)
    veiled = involves_unknown(state.solo, tuple(prospects))
    known = None
    if veiled and isinstance(step, Attack) and step.move and actor and actor.is_hero:
        known = chance_of(state, actor, step.move, prospects[0].target.id)
    chance = odds_to_hit(known) if veiled else chances.odds_line(prospects)
    if due := turns.due_attack(state):
        declared = e.Declared(due[1], state.who(due[0]))
        line = recount(state, declared)
        return Controls(
            title=arithmetic.route(declared),
            terms=master.next_step(state),
            text=line.detail if line else "",
            odds=chance,
        )
    if actor is None:
        ending = names.ending_words(state.ending) if state.ending else ""
        haul = haul_words(state.rewards.haul) if state.ending and state.ending.result == "victory" else ""
        return Controls(title=public.heading(state), text=joined(ending, haul))
    if not state.solo.shows(actor.card):
        return Controls(title=_("{who} to act").format(who=state.who(actor)), odds=chance)
    turn = panel.turn_panel(state)
    chosen = next((option for option in turn.attacks if option.chosen), None)
    text = joined(chosen.summary, turn.warning, turn.obstacle) if chosen else ""
    return Controls(title=master.next_step(state), text=joined(text, abilities.reminder(state)), odds=chance)


def _outcome(event: e.AnyEvent) -> LogLine | None:
    if told := public.describe(event, numbered=_on_an_ally(event)):
        return told
    line = log.describe(event)
    match event:
        case e.HitPointsChanged(before=before, after=after):
            # Both the change and its shields may come from the creature's back.
            wording = _("{who} recovers") if after > before else _("{who} is struck")
            return LogLine(line.kind, wording.format(who=event.who), localise(event.source))
        case e.EffectLanded(lasting=lasting):
            text = _("{source} takes effect on {who}").format(source=localise(lasting.source), who=event.who)
            return LogLine(line.kind, text)
        case e.EffectEnded(lasting=lasting):
            text = _("{source} wears off for {who}").format(source=localise(lasting.source), who=event.who)
            return replace(line, text=text)
    return None


def recount(state: State, event: e.AnyEvent) -> LogLine | None:
    return recounted(state.solo, event, log.describe(event), _outcome)
