"""Text to paste back into the chat. It is made from the public wording alone."""

from collections.abc import Sequence

from vtt.games.newreality.model.events import AnyEvent, Clash
from vtt.games.newreality.model.state import State
from vtt.games.newreality.views import public
from vtt.games.newreality.views.questions import At
from vtt.games.newreality.words import names
from vtt.platform.i18n import speaking

_MOST_STEPS_TOLD = 40


def _told(events: Sequence[AnyEvent]) -> list[str]:
    """An attack is told once, as it last stood: its result repeats all that its declaration said."""
    lines = [(event, line) for event in events if (line := public.describe(event))]
    latest = {event.strike.id: event for event, _line in lines if isinstance(event, Clash)}
    return [
        str(line) for event, line in lines if not isinstance(event, Clash) or latest[event.strike.id] is event
    ]


def outcome_text(state: State, events: Sequence[AnyEvent], language: str) -> str:
    return names.joined(*outcome_parts(state, events, language), by="\n")


def outcome_parts(state: State, events: Sequence[AnyEvent], language: str) -> tuple[str, str]:
    """What `events` did; and how the heroes stand in `state`, and who is next."""
    with speaking(language):
        told = _told(events)
        view = public.public_view(state)
        standing = [
            names.joined(
                " ".join([seat.front.name, *(f"{m.label} {m.value}/{m.maximum}" for m in seat.meters)]),
                seat.status,
                *seat.badges,
            )
            for seat in view.seats
        ]
        turn = names.joined(view.heading, view.turn) if view.turn else ""
        return names.joined(*told, by="\n"), names.joined(*standing, turn, by="\n")


def since(at: At, step: int, language: str) -> tuple[str, str]:
    events = [event for events in reversed(at.recent(_MOST_STEPS_TOLD, after=step)) for event in events]
    return outcome_parts(at.state, events, language)


def effects_borne(at: At) -> str:
    borne = ((at.state.who(actor), names.badges(actor)) for actor in at.state.on_table())
    return "\n".join(f"{who}: {names.listed(badges)}" for who, badges in borne if badges)
