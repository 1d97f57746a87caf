"""Undo and redo through a real file."""

import copy

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, TAME_GHOUL
from tests.support.campaigns import FIGHT, new_campaign
from vtt.campaign.campaign import Campaign
from vtt.engine.errors import Refusal
from vtt.features.stage.commands import AddCreatures, AddHero, DelayTurn, MoveInOrder, Remove
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import Effect, ItemCard
from vtt.games.angoli.rules import turns


@pytest.fixture
def path(tmp_path):
    return tmp_path / "test.gettone"


def order(campaign):
    return [actor.id for actor in turns.turn_order(campaign.state)]


def log(campaign):
    return [line.text for moment in reversed(campaign.history()) for line in campaign.lines(moment)]


def test_undoing_a_replaced_card_and_its_damage_restores_everything(path):
    with new_campaign(path, (*FIGHT, c.SetNumber("h1", "tokens", 2))) as campaign:
        campaign.submit(c.AdjustDraw(forced="hit"))
        campaign.submit(c.Advance())
        before = copy.deepcopy(campaign.state)
        campaign.submit(c.ReplaceCard("h1", 0))
        campaign.submit(c.ApplyDraw())
        after = campaign.state
        assert (after.heroes[0].tokens, after.heroes[0].replaced_card) == (0, True)
        assert after.creatures[0].hit_points < 6
    with Campaign(path) as campaign:
        assert campaign.undo()
        assert campaign.undo()
        assert campaign.state == before
        # Undo is no reroll.
        campaign.submit(c.ReplaceCard("h1", 0))
        campaign.submit(c.ApplyDraw())
        assert campaign.state == after


def test_a_removed_ghoul_returns_with_its_wounds_effects_and_place(path):
    hex_ = ItemCard(
        name="Hex", slot="free", target="foe", effects=(Effect("damage", 2), Effect("bonus", -1, 3))
    )
    setup = (*FIGHT, c.GiveTreasure("h1", hex_), c.UseItem("h1", 0, "c2"), MoveInOrder("c2", 1))
    with new_campaign(path, setup) as campaign:
        campaign.submit(Remove("c2"))
        assert order(campaign) == ["h2", "h1", "c1", "c3"]
    with Campaign(path) as campaign:
        assert campaign.undo_name() == "Ghoul 2 leaves the table"
        campaign.undo()
        ghoul = campaign.state.find("c2")
        assert (ghoul.hit_points, ghoul.modifiers[0].amount, ghoul.number) == (4, -1, 2)
        assert order(campaign) == ["h2", "c2", "h1", "c1", "c3"]


def test_a_manual_order_and_the_turn_survive_a_restart(path):
    setup = (AddHero(replace(ADA, hearts=0)), AddCreatures(TAME_GHOUL, 3), c.StartFight())
    with new_campaign(path, setup) as campaign:
        for command in (
            MoveInOrder("c3", 0),
            c.PassTurn(),
            c.SetNumber("c3", "hit_points", 0),
            c.PassTurn(),
        ):
            campaign.submit(command)
    with Campaign(path) as campaign:
        assert (order(campaign), turns.current_actor(campaign.state).id) == (["c3", "c1", "c2", "h1"], "c2")


def test_undo_and_redo_keep_their_names_over_a_restart(path):
    with new_campaign(path) as campaign:
        assert (campaign.undo_name(), campaign.undo(), campaign.redo()) == (None, False, False)
        for command in (c.EnterResult(hits=1), c.Advance(), c.PassTurn()):
            campaign.submit(command)
        campaign.undo()
    with Campaign(path) as campaign:
        assert (campaign.undo_name(), campaign.redo_name()) == ("Bruno → Ghoul 1: 2 damage", "Ada passes")
        assert "Ada passes" not in log(campaign)
        campaign.redo()
        assert (log(campaign)[-1], campaign.redo_name()) == ("Ada passes", None)


def test_a_new_action_drops_what_was_undone_but_a_refused_one_does_not(path):
    with new_campaign(path) as campaign:
        campaign.submit(c.PassTurn())
        campaign.undo()
        with pytest.raises(Refusal):
            campaign.submit(c.ApplyDraw())
        assert campaign.redo_name() == "Bruno passes"
        campaign.submit(DelayTurn())
        assert not campaign.redo()
        assert "Bruno passes" not in log(campaign)
        campaign.undo()
        assert campaign.redo_name() == "Bruno waits until the end of the round"
        campaign.verify()
