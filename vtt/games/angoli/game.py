"""Angoli Oscuri behind the rule-system protocol."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from vtt.display import BANK, LogLine
from vtt.engine.card_fields import link_lists
from vtt.engine.cards import Card, SceneCard, convert_fields
from vtt.engine.errors import UserError
from vtt.engine.play import explain
from vtt.engine.randomness import Chance
from vtt.features.oracle.model import OracleTable
from vtt.games.angoli import dispatch, offers
from vtt.games.angoli.model import adventure_cards, commands
from vtt.games.angoli.model import cards as c
from vtt.games.angoli.model.events import AnyEvent, SessionBegan
from vtt.games.angoli.model.skills import proofread_weapons
from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules import deck, invariants
from vtt.games.angoli.views import master as view
from vtt.games.angoli.views import public as gate
from vtt.games.angoli.views import solo_view
from vtt.games.angoli.words import faces, log
from vtt.platform.i18n import _

SAMPLE_PARTY_SIZE, SAMPLE_PURSE = 4, 3


class AngoliOscuri:
    id = "angoli"
    name = "Angoli Oscuri"
    state_type = State
    event_type: Any = AnyEvent
    card_types: Mapping[str, type[Card]] = {
        "creature": c.CreatureCard,
        "hero": c.HeroCard,
        "ally": c.AllyCard,
        "item": c.ItemCard,
        "spell": c.SpellCard,
        "encounter": c.Encounter,
        "event": c.EventCard,
        "malus": c.MalusCard,
        "scene": SceneCard,
        "oracle": OracleTable,
        "adventure": adventure_cards.Adventure,
    }

    apply = staticmethod(dispatch.apply)
    explain = staticmethod(explain)
    offers = staticmethod(offers.offers)
    public_view = staticmethod(gate.public_view)
    recount = staticmethod(solo_view.recount)
    summary = staticmethod(view.summary)
    faults = staticmethod(invariants.faults)
    back = staticmethod(faces.back_of)
    flat_fields = staticmethod(faces.flat_fields)

    def new(self, seed: int, cards: Sequence[Card]) -> tuple[State, list[AnyEvent]]:
        pile, chance = Chance(seed).shuffled(deck.STANDARD_DECK)
        # Users' packs load last, so their text for a card wins.
        events = {card.card: card for card in cards if isinstance(card, c.EventCard)}
        malus = {card.card: card for card in cards if isinstance(card, c.MalusCard)}
        state = State(
            chance=chance, pile=pile, event_table=tuple(events.values()), malus_table=tuple(malus.values())
        )
        return state, [SessionBegan(state.session, state.date)]

    def sample(self, cards: Sequence[Card]) -> list[commands.Command]:
        party = [card for card in cards if isinstance(card, c.HeroCard)][:SAMPLE_PARTY_SIZE]
        encounter = next((card for card in cards if isinstance(card, c.Encounter)), None)
        if not party or encounter is None:
            raise UserError(_("The starter pack is missing, so there is no sample fight."))
        # Something in each purse, so that buying and replacing a card can be tried at once.
        purses = (commands.MoveTokens(BANK, f"h{n + 1}", SAMPLE_PURSE) for n in range(len(party)))
        return [*map(commands.AddHero, party), *purses, commands.StartEncounter(encounter)]

    def describe(self, event: AnyEvent, *, public: bool = False) -> LogLine | None:
        return gate.describe(event) if public else log.describe(event)

    def pictures(self, state: State) -> Iterable[str]:
        cards: list[Card] = [actor.card for actor in state.actors()]
        cards += (*state.loot, *(state.fight.loot if state.fight else ()))
        for hero in state.heroes:
            cards += (*hero.card.items, *hero.card.spells, *hero.card.unlearned_spells)
        for encounter in state.encounters:
            cards += (*(placement.card for placement in encounter.foes), *encounter.loot)
        scenes = (*state.staging.pictures, *adventure_cards.pictures(state.adventure))
        return {*scenes, *(card.picture for card in cards)} - {""}

    def begins_session(self, event: AnyEvent) -> bool:
        return isinstance(event, SessionBegan)

    def link(self, kind: str, fields: dict[str, Any], find: Callable[[str], object]) -> dict[str, Any]:
        if kind == "adventure":
            return adventure_cards.link(fields, find)
        if kind == "hero":
            # Only in a pack: a hero who is already in a campaign must stay open to edits.
            proofread_weapons(convert_fields(fields, c.HeroCard))
        return link_lists(fields, ("foes", "loot"), find) if kind == "encounter" else fields
