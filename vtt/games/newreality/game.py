"""New Reality behind the rule-system protocol."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

from vtt.display import LogLine
from vtt.engine.card_fields import link_lists
from vtt.engine.cards import BadField, Card, SceneCard
from vtt.engine.errors import UserError
from vtt.engine.play import explain
from vtt.engine.randomness import Chance
from vtt.features.oracle.model import OracleTable
from vtt.games.newreality import dispatch, offers
from vtt.games.newreality.model import adventure_cards, commands
from vtt.games.newreality.model import cards as c
from vtt.games.newreality.model.events import AnyEvent, SessionBegan
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.statuses import with_status
from vtt.games.newreality.rules import invariants
from vtt.games.newreality.views import master as view
from vtt.games.newreality.views import public as gate
from vtt.games.newreality.views import solo_view
from vtt.games.newreality.words import faces, log
from vtt.platform.i18n import _

SAMPLE_PARTY_SIZE = 4

Find = Callable[[str], object]


class NewReality:
    id = "newreality"
    name = "New Reality"
    state_type = State
    event_type: Any = AnyEvent
    card_types: Mapping[str, type[Card]] = {
        "status": c.StatusCard,
        "talent": c.TalentCard,
        "item": c.ItemCard,
        "hazard": c.HazardCard,
        "creature": c.CreatureCard,
        "npc": c.NpcCard,
        "hero": c.HeroCard,
        "encounter": c.Encounter,
        "scene": SceneCard,
        "oracle": OracleTable,
        "adventure": adventure_cards.Adventure,
    }

    apply = staticmethod(dispatch.apply)
    offers = staticmethod(offers.offers)
    public_view = staticmethod(gate.public_view)
    explain = staticmethod(explain)
    recount = staticmethod(solo_view.recount)
    summary = staticmethod(view.summary)
    faults = staticmethod(invariants.faults)
    back = staticmethod(faces.back_of)
    flat_fields = staticmethod(faces.flat_fields)

    def new(self, seed: int, cards: Sequence[Card]) -> tuple[State, list[AnyEvent]]:
        # Users' packs load last, so their version of a status wins.
        statuses = (card for card in cards if isinstance(card, c.StatusCard))
        state = State(chance=Chance(seed), statuses=reduce(with_status, statuses, ()))
        return state, [SessionBegan(state.session, state.now)]

    def sample(self, cards: Sequence[Card]) -> list[commands.Command]:
        party = [card for card in cards if isinstance(card, c.HeroCard)][:SAMPLE_PARTY_SIZE]
        encounter = next((card for card in cards if isinstance(card, c.Encounter)), None)
        if not party or encounter is None:
            raise UserError(_("The starter pack is missing, so there is no sample fight."))
        return [*map(commands.AddHero, party), commands.StartEncounter(encounter)]

    def describe(self, event: AnyEvent, *, public: bool = False) -> LogLine | None:
        return gate.describe(event) if public else log.describe(event)

    def pictures(self, state: State) -> Iterable[str]:
        saved = (placement.card for encounter in state.encounters for placement in encounter.foes)
        cards = (*(actor.card for actor in state.actors), *saved)
        scenes = (*state.staging.pictures, *adventure_cards.pictures(state.adventure))
        return {*scenes, *(card.picture for card in cards)} - {""}

    def begins_session(self, event: AnyEvent) -> bool:
        return isinstance(event, SessionBegan)

    def link(self, kind: str, fields: dict[str, Any], find: Find) -> dict[str, Any]:
        if kind == "adventure":
            return adventure_cards.link(fields, find)
        fields = dict(fields)
        for name in ("items", "foes"):
            if isinstance(fields.get(name), list):
                fields[name] = [_counted(entry) for entry in fields[name]]
        if isinstance(fields.get("effects"), list):
            fields["effects"] = [_with_status_name(effect, find) for effect in fields["effects"]]
        return link_lists(fields, ("talents", "items", "foes", "hazards"), find)


def _counted(entry: object) -> object:
    """An id or a whole card stands for one of it."""
    return entry if isinstance(entry, dict) and "card" in entry else {"card": entry}


def _with_status_name(effect: object, find: Find) -> object:
    """A status of the same pack is named in all its languages. Any other is looked up in play."""
    if isinstance(effect, dict) and isinstance(effect.get("status"), str):
        with suppress(BadField):
            found = find(effect["status"])
            if isinstance(found, dict) and found["kind"] == "status":
                return {**effect, "status": found["name"]}
    return effect
