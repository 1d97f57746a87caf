"""With a master, Space proposes what the tactic on the card says."""

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, BRUNO, CARLA, CULTIST, Table
from vtt.games.angoli.auto import tactics
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard
from vtt.games.angoli.rules import flow
from vtt.games.angoli.views import master


def facing(tactic, seed=1, last=ADA):
    table = Table(ADA, BRUNO, last, seed=seed).set("h3", hit_points=4)
    return table.fight(replace(CULTIST, tactic=tactic, hit_points=20))


def proposed(table, actor="c1"):
    return flow.next_draw(table.pass_until(actor).state).target


def test_the_weakest_is_proposed_again_after_the_master_has_chosen_another():
    table = facing("weakest")
    assert proposed(table) == "h3"
    assert table.do(c.Aim("h1")).play("2♥ 3♥").state.fight.round == 2
    assert proposed(table) == "h3"


def test_the_last_attacker_is_proposed():
    assert proposed(facing("last_attacker").pass_until("h2").play("2♥ 3♥ 4♥")) == "h2"


def test_chance_proposes_anyone_and_whom_an_automatic_foe_would_take():
    tables = [facing("random", seed) for seed in range(20)]
    targets = list(map(proposed, tables))
    assert targets == [tactics.choose(table.state).command.target for table in tables]
    assert set(targets) == {"h1", "h2", "h3"}


def test_one_who_cannot_be_hurt_is_passed_over():
    assert proposed(facing("weakest", last=replace(CARLA, armour=20)).set("h2", hit_points=9)) == "h2"


def test_an_ally_follows_its_tactic_too():
    table = Table(ADA).fight(AllyCard(name="Dog"), CULTIST, CULTIST).set("c3", hit_points=2)
    assert proposed(table) == "c3"


@pytest.mark.parametrize(("choice", "left"), [((), []), ((c.Aim("h1"),), ["c1"])])
def test_space_stops_to_propose_flight_and_aiming_overrides_it(choice, left):
    table = facing("flees").set("c1", hit_points=10).pass_until("h3").deal("2♥ 3♥ 4♥").do(c.Advance())
    assert master.next_step(table.state) == "Cultist flees"
    assert [one.id for one in table.do(*choice, c.Advance()).state.creatures] == left
