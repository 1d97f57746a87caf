"""Writing down, as a fight goes on, what it gives away of a back and the damage that it deals."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from vtt.engine.play import BasePlay
from vtt.features.abilities import passives
from vtt.features.abilities.bearers import is_halved
from vtt.features.abilities.memory import adding
from vtt.features.abilities.tags import MELEE
from vtt.features.solo import lore
from vtt.features.solo.known_back import SPANS
from vtt.features.solo.lore import Span
from vtt.features.solo.options import SoloNoted, Tally
from vtt.features.solo.tactics import Chose

# Beyond any number on a card.
_FAR = 99_999


def fresh_events(play: BasePlay[Any, Any]) -> Sequence[Any]:
    """One command may play many others, and each event counts once."""
    fresh, play.noted = play.events[play.noted :], len(play.events)
    return fresh


def tally(state: Any, key: str, dealt: int, taken: int) -> None:
    if dealt or taken:
        before = state.solo.tallies.get(key, Tally())
        after = Tally(before.dealt + dealt, before.taken + taken)
        state.solo = replace(state.solo, tallies={**state.solo.tallies, key: after})


def narrow(state: Any, foe: Any, name: str, news: Span) -> None:
    if not state.solo.shows(foe.card) and news != Span():
        spans = state.solo.lore_of(foe.card).spans
        lore.rewrite(state, foe.card, spans={**spans, name: spans.get(name, Span()).narrowed(news)})


def note_blow(state: Any, foe: Any, damage: int) -> None:
    if damage > worst_blow(state, foe) and not state.solo.shows(foe.card):
        spans = state.solo.lore_of(foe.card).spans
        lore.rewrite(state, foe.card, spans={**spans, "worst_blow": Span(damage, damage)})


def worst_blow(state: Any, foe: Any) -> int:
    span: Span = state.solo.lore_of(foe.card).spans.get("worst_blow", Span())
    return span.high or 0


def ends_of(state: Any, foe: Any, name: str, value: int, *, altered: bool) -> tuple[int, int]:
    """The least and the most that the player can take `value` for. An effect may have `altered` it."""
    if state.solo.reads(foe.card, SPANS[name][1]):
        return value, value
    span = Span() if altered else state.solo.lore_of(foe.card).spans.get(name, Span())
    return -_FAR if span.low is None else span.low, _FAR if span.high is None else span.high


def _note_abilities(play: BasePlay[Any, Any], foe: Any) -> None:
    state, card = play.state, foe.card
    known = state.solo.lore_of(card)
    aloft = passives.guarding(foe, (MELEE,)) if passives.guard(foe, (MELEE,)).out_of_reach else []
    shown = [*passives.shown_abilities(foe), *(one.source.ability for one in aloft if one.source)]
    seen = adding(known.seen, map(lore.line_of, shown))
    weaknesses = lore.weaknesses_of(card)
    # What shrugs off a blow makes one look for another way, and what is badly hurt drops its guard.
    if foe.standing and (is_halved(foe) or any(one.has("immune") for one in shown)):
        if any(line not in seen + known.learnt for line in weaknesses):
            play.emit(SoloNoted("spotted", card.name))
        seen = adding(seen, weaknesses)
    used = (lore.line_of(one) for one in shown if one.when == "weakness")
    lore.rewrite(state, card, seen=seen, learnt=adding(known.learnt, used))


def note_foes(play: BasePlay[Any, Any], foes: Iterable[Any], events: Iterable[Any]) -> None:
    """After every command. `foes` are those in sight."""
    state = play.state
    reasons = {(one.who.id, one.reason) for one in events if isinstance(one, Chose) and one.who}
    alike = set()
    for foe in foes:
        chose = (foe.id, foe.card.tactic) in reasons
        # Asked last, since it goes through the bestiary.
        if not (chose or foe.card.abilities) or state.solo.shows(foe.card):
            continue
        if chose:
            lore.learn(state, foe.card, [lore.TACTIC])
        # A crowd of one kind has nothing more to tell than the first of it.
        looks = foe.card.id, foe.hit_points, foe.memory.shown, len(foe.memory.conditions)
        if foe.card.abilities and looks not in alike:
            alike.add(looks)
            _note_abilities(play, foe)
    if not state.fight and (state.solo.tallies or state.solo.declined):
        state.solo = replace(state.solo, tallies={}, declined=())
