"""All that New Reality supplies."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import Any

from vtt.display import Theme
from vtt.engine.card_fields import Find, link_lists
from vtt.engine.cards import BadField, Card
from vtt.engine.randomness import Chance
from vtt.features.oracle.rules import Oracle
from vtt.features.shared_cards import SHARED_CARDS, SHARED_PREPARED, back_of, pictures_in
from vtt.games.newreality import dispatch, odds_command
from vtt.games.newreality.arena import NewRealityArena
from vtt.games.newreality.auto.adventure import STORYTELLER
from vtt.games.newreality.model import adventure_cards, commands
from vtt.games.newreality.model import cards as c
from vtt.games.newreality.model.events import AnyEvent, SessionBegan
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.statuses import STATUSES, with_status
from vtt.games.newreality.rules import invariants, oracle, preparation
from vtt.games.newreality.rules.rewards import QUARTERMASTER
from vtt.games.newreality.rules.roster import ROSTER
from vtt.games.newreality.views import journal, public, solo_view
from vtt.games.newreality.views.table import VIEWS
from vtt.games.newreality.words import faces, log, paper
from vtt.games.newreality.words.abilities import VOCABULARY
from vtt.games.record import Game


def _counted(entry: object) -> object:
    """An id or a whole card stands for one of it."""
    return entry if isinstance(entry, dict) and "card" in entry else {"card": entry}


def _with_status_name(effect: object, find: Find) -> object:
    """A status of the same pack is named in all its languages. Any other is looked up in play."""
    if isinstance(effect, dict) and isinstance(effect.get("status"), str):
        with suppress(BadField):
            found = find(effect["status"], "status")
            if isinstance(found, dict) and found["kind"] == "status":
                return {**effect, "status": found["name"]}
    return effect


def _with_status_names(fields: Any, find: Find) -> Any:
    if isinstance(fields, dict) and isinstance(fields.get("effects"), list):
        return fields | {"effects": [_with_status_name(effect, find) for effect in fields["effects"]]}
    return fields


def _new(seed: int, cards: Sequence[Card]) -> tuple[State, list[AnyEvent]]:
    # Users' packs load last, so their version of a status wins.
    statuses = (card for card in cards if isinstance(card, c.StatusCard))
    state = State(chance=Chance(seed), statuses=reduce(with_status, statuses, ()))
    return state, [SessionBegan(state.session, state.now)]


def _sample(cards: Sequence[Card]) -> list[commands.Command]:
    party, fight = ROSTER.sample(cards)
    return [*party, fight]


def _link(kind: str, fields: dict[str, Any], find: Find) -> dict[str, Any]:
    if kind == "adventure":
        return adventure_cards.link(fields, find)
    fields = dict(fields)
    for name in ("items", "foes"):
        if isinstance(fields.get(name), list):
            fields[name] = [_counted(entry) for entry in fields[name]]
    if isinstance(fields.get("abilities"), list):
        fields["abilities"] = [_with_status_names(ability, find) for ability in fields["abilities"]]
    return link_lists(_with_status_names(fields, find), ("talents", "items", "foes", "hazards"), find)


GAME = Game(
    id="newreality",
    name="New Reality",
    theme=Theme(
        ground="#080d1c",
        panel="#0f1830",
        field="#060a16",
        line="#24406e",
        text="#dcebff",
        muted="#8aa2c8",
        accent="#3aa7d9",
        bright="#8be6ff",
        good="#7fe8b0",
        bad="#ff8a9a",
        felt="#17305e",
        felt_edge="#050a18",
        backdrop="skylands",
        frame="#0a1226",
        paper="#dbe9f7",
        band="#1b4580",
        ink="#0c1630",
    ),
    card_types={
        "status": c.StatusCard,
        "talent": c.TalentCard,
        "item": c.ItemCard,
        "hazard": c.HazardCard,
        "creature": c.CreatureCard,
        "npc": c.NpcCard,
        "hero": c.HeroCard,
        "encounter": c.Encounter,
        **SHARED_CARDS,
        "adventure": adventure_cards.Adventure,
    },
    back=partial(back_of, faces.back_of),
    flat_fields=faces.flat_fields,
    link=_link,
    state_type=State,
    event_type=AnyEvent,
    new=_new,
    sample=_sample,
    apply=dispatch.apply,
    faults=invariants.faults,
    pictures=pictures_in,
    prepared=(*SHARED_PREPARED, STATUSES),
    follow_prepared=preparation.with_present_statuses,
    views=VIEWS,
    public_view=public.public_view,
    describe=log.describe,
    describe_in_public=public.describe,
    recount=solo_view.recount,
    journal=journal,
    oracle=Oracle(oracle.SCALE, oracle.possible),
    storyteller=STORYTELLER,
    quartermaster=QUARTERMASTER,
    arena=NewRealityArena(),
    odds=odds_command.add_arguments,
    abilities=VOCABULARY,
    hero_sheet=paper.hero_sheet,
)
