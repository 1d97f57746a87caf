"""Fights among cards with random abilities end, stay sound, and tell players nothing of a reserve."""

import random

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import BORIN, KIRA, MOB, NEW_REALITY, Table, npc_fields
from tests.support.abilities import random_abilities, random_tags
from tests.support.seeds import seeds
from vtt.campaign.campaign import Campaign
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games.newreality.auto import tactics
from vtt.games.newreality.model.cards import NpcCard
from vtt.games.newreality.model.commands import StartFight
from vtt.games.newreality.views import abilities
from vtt.games.newreality.views.panel import turn_panel
from vtt.games.newreality.words.abilities import VOCABULARY
from vtt.packs.library import Library

RAT = replace(MOB, name="Rat", hit_points=5, defence_cd=10)


@pytest.mark.parametrize("seed", seeds(12))
def test_a_fight_ends_and_looks_the_same_with_a_reserve(seed):
    chance = random.Random(seed)

    def able(card):
        return replace(card, hit_points=40, abilities=random_abilities(chance, VOCABULARY, [RAT]))

    cards = [*map(able, (KIRA, BORIN, replace(MOB, tags=random_tags(chance)), NpcCard(**npc_fields(BORIN))))]
    table = Table(*cards, chat=False, mode=chance.choice(["quest", "self_run"]))
    other = NEW_REALITY.apply(table.state, AddCreatures(able(MOB)))[0]
    for _step in range(1500):
        if (choice := tactics.choose(table.state)) is None:
            break
        abilities.preview(table.state, turn_panel(table.state).step)
        before, events = table.state, table.do(choice.command)
        assert NEW_REALITY.apply(before, choice.command) == (table.state, events)
        if before.creatures_made == table.state.creatures_made == 2:
            other, more = NEW_REALITY.apply(other, choice.command)
            assert NEW_REALITY.public_view(other, more) == NEW_REALITY.public_view(table.state, events)
    assert table.state.fight is None


@pytest.mark.parametrize("seed", seeds(4))
def test_undo_brings_back_every_state_from_the_file(seed, tmp_path):
    chance = random.Random(seed)
    hero, mob = (replace(card, abilities=random_abilities(chance, VOCABULARY, [RAT])) for card in (KIRA, MOB))
    setup = (AddHero(hero), AddCreatures(mob, 2, reveal=True), StartFight())
    with Campaign.create(
        tmp_path / "c.gettone", "Test", NEW_REALITY, Library([]), setup=setup, seed=seed
    ) as campaign:
        states = []
        while len(states) < 40 and (choice := tactics.choose(campaign.state)):
            states.append(campaign.state)
            campaign.submit(choice.command)
        assert states
        for state in reversed(states):
            assert campaign.undo()
            assert campaign.state == state
