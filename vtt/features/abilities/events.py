"""What abilities put in the log, for the master and for the players."""

from typing import Literal

from vtt.display import LogLine
from vtt.engine.events import Event, Who, kind_of, may_be_told
from vtt.features.abilities import words
from vtt.features.abilities.memory import NamedCondition
from vtt.features.abilities.model import When
from vtt.features.abilities.tags import with_tag
from vtt.features.phrases import count_rounds
from vtt.platform.i18n import N_, Text, _, listed, localise


class AbilityFired(Event, frozen=True, kw_only=True, tag="ability"):
    """The game's own events for its effects follow it."""

    who: Who
    name: Text = ""
    # The kind of its first effect, which names an ability that has no name.
    effect: str
    when: When
    hits: int = 0
    tag: str = ""
    half: bool = False
    targets: tuple[Who, ...] = ()
    # The hero who used a weakness.
    by: Who | None = None
    how: Literal["fired", "offered", "skipped", "failed"] = "fired"

    @property
    def title(self) -> str:
        return words.title(self.name, self.effect, self.when)


class Guarded(Event, frozen=True, tag="guarded"):
    who: Who
    how: str
    tag: str


class LoopStopped(Event, frozen=True, tag="loop"):
    cards: tuple[Who, ...]


class Conditioned(Event, frozen=True, tag="conditioned"):
    who: Who
    condition: NamedCondition
    ended: bool = False


AbilityEvent = AbilityFired | Guarded | LoopStopped | Conditioned

_GUARDS = {
    "immune": N_("{who} is immune to {tag}"),
    "vulnerable": N_("{who} is vulnerable to {tag}"),
    "ignore_armour": N_("{who} has no protection from {tag}"),
}


def ability_line(event: AbilityEvent) -> LogLine:
    kind = kind_of(event)
    match event:
        case AbilityFired():
            why = words.moment(event.when, event.hits, event.tag, half=event.half)
            return LogLine(kind, _fired(event), why, "minor" if event.how == "offered" else "normal")
        case Guarded():
            return LogLine(kind, with_tag(_(_GUARDS[event.how]), event.tag, who=event.who))
        case LoopStopped():
            why = _("The abilities of {cards} keep setting each other off.")
            return LogLine(
                kind, _("The chain stops here"), why.format(cards=words.joined(map(str, event.cards)))
            )
        case Conditioned(condition=condition):
            wording = _("{who}: {name} ends") if event.ended else "{who}: {name}"
            lasts = count_rounds(condition.rounds) if condition.rounds and not event.ended else ""
            name = localise(condition.name)
            return LogLine(kind, wording.format(who=event.who, name=name), lasts)


def public_ability_line(event: AbilityEvent) -> LogLine | None:
    """What happened, without why or how much."""
    unseen = isinstance(event, AbilityFired) and event.how in ("offered", "skipped")
    if unseen or isinstance(event, LoopStopped) or not may_be_told(event):
        return None
    line = ability_line(event)
    return LogLine(line.kind, line.text)


def _fired(event: AbilityFired) -> str:
    values = {"who": event.who, "name": event.title, "hero": event.by}
    if event.how == "skipped":
        return _("{who}: {name} is skipped").format_map(values)
    if event.how == "offered":
        return _("{who} may use {name}").format_map(values)
    if event.how == "failed":
        return _("{hero} fails against {who}: {name}").format_map(values)
    if event.by:
        return _("{hero} finds the weakness of {who}: {name}").format_map(values)
    others = listed(target for target in event.targets if target.id != event.who.id)
    return f"{event.who}: {event.title}" + (f" → {others}" if others else "")


def foreseen(events: list[Event]) -> list[str]:
    """The master's preview, from the events of a command that was only tried."""
    fired = [event for event in events if isinstance(event, AbilityFired) and event.how == "fired"]
    return [ability_line(event).text for event in fired]


def headline(event: AbilityFired | Guarded) -> str:
    """A few words for the players' screen, over the card of `event.who`."""
    return event.title if isinstance(event, AbilityFired) else words.title("", event.how, "always")
