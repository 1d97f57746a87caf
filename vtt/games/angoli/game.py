"""All that Angoli Oscuri supplies."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from vtt.display import BANK, HOME_THEME
from vtt.engine.card_fields import Find, link_lists
from vtt.engine.cards import Card, convert_fields
from vtt.engine.randomness import Chance
from vtt.features.abilities.summons import summoned_by
from vtt.features.oracle.rules import Oracle
from vtt.features.shared_cards import SHARED_CARDS, SHARED_PREPARED, back_of, pictures_in
from vtt.games.angoli import dispatch, odds_command
from vtt.games.angoli.arena import AngoliArena
from vtt.games.angoli.auto.adventure import STORYTELLER
from vtt.games.angoli.model import adventure_cards, commands
from vtt.games.angoli.model import cards as c
from vtt.games.angoli.model.events import AnyEvent, SessionBegan
from vtt.games.angoli.model.skills import known_skill, proofread_weapons
from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules import deck, invariants, oracle
from vtt.games.angoli.rules.rewards import QUARTERMASTER
from vtt.games.angoli.rules.roster import ROSTER
from vtt.games.angoli.views import journal, public, solo_view
from vtt.games.angoli.views.table import VIEWS
from vtt.games.angoli.words import abilities, faces, log, paper
from vtt.games.record import Game

SAMPLE_PURSE = 3


def _new(seed: int, cards: Sequence[Card]) -> tuple[State, list[AnyEvent]]:
    pile, chance = Chance(seed).shuffled(deck.STANDARD_DECK)
    # Users' packs load last, so their text for a card wins.
    events = {card.card: card for card in cards if isinstance(card, c.EventCard)}
    malus = {card.card: card for card in cards if isinstance(card, c.MalusCard)}
    state = State(
        chance=chance, pile=pile, event_table=tuple(events.values()), malus_table=tuple(malus.values())
    )
    return state, [SessionBegan(state.session, state.date)]


def _sample(cards: Sequence[Card]) -> list[commands.Command]:
    party, fight = ROSTER.sample(cards)
    # Something in each purse, so that buying and replacing a card can be tried at once.
    purses = (commands.MoveTokens(BANK, f"h{n + 1}", SAMPLE_PURSE, starting=True) for n in range(len(party)))
    return [*party, *purses, fight]


def _pictures(state: State) -> Iterable[str]:
    cards: list[Card] = [*state.loot, *(state.fight.loot if state.fight else ())]
    for hero in state.heroes:
        cards += (*hero.card.items, *hero.card.spells, *hero.card.unlearned_spells)
    for encounter in state.encounters:
        cards += encounter.loot
    return pictures_in(state, [*cards, *summoned_by((*state.event_table, *state.malus_table))])


def _link(kind: str, fields: dict[str, Any], find: Find) -> dict[str, Any]:
    if kind == "adventure":
        return adventure_cards.link(fields, find)
    if kind == "hero":
        fields = link_lists(fields, ("items", "spells", "unlearned_spells"), find)
        # Only in a pack: a hero who is already in a campaign must stay open to edits.
        proofread_weapons(convert_fields(fields, c.HeroCard))
    return link_lists(fields, ("foes", "loot"), find) if kind == "encounter" else fields


GAME = Game(
    id="angoli",
    name="Angoli Oscuri",
    theme=HOME_THEME,
    card_types={
        "creature": c.CreatureCard,
        "hero": c.HeroCard,
        "ally": c.AllyCard,
        "item": c.ItemCard,
        "spell": c.SpellCard,
        "encounter": c.Encounter,
        "event": c.EventCard,
        "malus": c.MalusCard,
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
    pictures=_pictures,
    prepared=(*SHARED_PREPARED, c.EVENT_TABLE, c.MALUS_TABLE),
    views=VIEWS,
    public_view=public.public_view,
    describe=log.describe,
    describe_in_public=public.describe,
    recount=solo_view.recount,
    journal=journal,
    oracle=Oracle(oracle.SCALE, oracle.possible),
    storyteller=STORYTELLER,
    quartermaster=QUARTERMASTER,
    arena=AngoliArena(),
    odds=odds_command.add_arguments,
    implied={c.Skill: known_skill},
    hero_sheet=paper.hero_sheet,
    deck=paper.deck,
    abilities=abilities.VOCABULARY,
)
