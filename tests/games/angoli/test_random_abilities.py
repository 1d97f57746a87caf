"""Whatever abilities the cards have, play stays whole, keeps its secrets and ends."""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from msgspec.structs import replace

from tests.campaign.test_random_play import play
from tests.games.angoli.test_secrecy import betrays_nothing
from tests.support.abilities import random_abilities, random_tags
from tests.support.angoli import ADA, ANGOLI, TAME_GHOUL, Table, cards
from tests.support.seeds import seeds
from tests.support.trials import played
from vtt.features.stage.commands import AddHero
from vtt.games.angoli import dispatch
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AbleCard, CreatureCard, Encounter, HeroCard, Placement
from vtt.games.angoli.model.events import Attacked
from vtt.games.angoli.rules import flow, odds
from vtt.games.angoli.words.abilities import VOCABULARY
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.trials.trial import prepare

SEEDS = pytest.mark.parametrize("seed", seeds(4))


@pytest.fixture(scope="module")
def library():
    return Library([resources.SHIPPED_PACKS])


def gifted(rng, card, most=3):
    if isinstance(card, Encounter):
        return replace(card, foes=tuple(replace(one, card=gifted(rng, one.card)) for one in card.foes))
    if not isinstance(card, AbleCard):
        return card
    if isinstance(card, HeroCard):
        card = replace(card, weapons=tuple(replace(one, tags=random_tags(rng)) for one in card.weapons))
    if hasattr(card, "tags"):
        card = replace(card, tags=random_tags(rng))
    return replace(card, abilities=random_abilities(rng, VOCABULARY, [TAME_GHOUL], most))


def deck_for(seed, library):
    rng = random.Random(seed)
    return [gifted(rng, card) for card in library.cards("angoli")]


@SEEDS
def test_every_invariant_holds_and_undo_is_exact(seed, library, tmp_path):
    assert c.Advance in play(seed, tmp_path / "a.gettone", library, deck_for(seed, library))


@SEEDS
def test_no_back_and_no_reserve_is_betrayed(seed, library):
    betrays_nothing(seed, deck_for(seed, library))


@SEEDS
def test_automatic_players_are_never_refused_and_their_fights_end(seed, library):
    deck, rng = deck_for(seed, library), random.Random(seed)
    heroes, foes = ([card for card in deck if type(card) is kind] for kind in (HeroCard, CreatureCard))
    for _fight in range(6):
        state = ANGOLI.new(seed, deck)[0]
        for hero in rng.sample(heroes, 3):
            state = dispatch.apply(state, AddHero(hero))[0]
        encounter = Encounter(name="Any", foes=tuple(map(Placement, rng.sample(foes, 2))))
        assert played(prepare("angoli", state, encounter), 2).fights == 2


@SEEDS
def test_the_odds_equal_dealing_every_hand_through_the_rules(seed):
    rng, compared = random.Random(seed), 0
    while compared < 8:
        table = Table(gifted(rng, replace(ADA, hearts=5, spades=2), 6)).fight(gifted(rng, TAME_GHOUL, 6))
        state = replace(table.state, pile=cards("A♥ 2♥ 7♦ 8♦ K♠"), discards=())
        draw = flow.next_draw(state)
        if flow.next_milestone(state) or draw.kind != "attack":
            continue
        draw = (opened := dispatch.apply(state, c.AdjustDraw(modifier=1))[0]).draw
        damage = Counter()
        for order in permutations(opened.pile):
            dealt = dispatch.apply(replace(opened, pile=order, discards=cards("9♣ " * 16)), c.Advance())[0]
            events = dispatch.apply(dealt, c.ApplyDraw())[1]
            damage[next(event.damage for event in events if isinstance(event, Attacked))] += 1
        opened = replace(opened, discards=cards("9♣ " * 16))
        told = odds.damage_of(opened, draw, odds.hits_of(opened, draw))
        assert told == {amount: Fraction(ways, damage.total()) for amount, ways in damage.items()}
        compared += 1
