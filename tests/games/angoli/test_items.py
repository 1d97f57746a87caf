"""What an item costs in time and in tokens: AQ-24, AQ-25."""

import pytest
from msgspec.structs import replace

from tests.support.adventures import card
from tests.support.angoli import ADA, BRUNO, CULTIST, Table
from vtt.engine.play import CommonWhy
from vtt.features.stage.commands import AddCreatures, EndFight
from vtt.games.angoli.auto import tactics
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard, Effect, ItemCard, SpellCard
from vtt.games.angoli.model.refusals import Why

GAUNTLET, LEECH, GOGGLES, WATCH, SALTS = (
    card("angoli", name)
    for name in ("galvanic-gauntlet", "brass-leech", "aether-goggles", "drowned-watch", "smelling-salts")
)
# It acts before the heroes.
BRUTE = replace(CULTIST, hit_points=30, hearts=9)


def armed(*items, foe=BRUTE):
    return Table(replace(ADA, items=items)).set("h1", tokens=16, hit_points=5).fight(foe)


def test_a_gauntlet_strikes_once_on_its_owners_turn_and_ends_it():
    table = armed(GAUNTLET)
    table.refuses(c.UseItem("h1", 0), CommonWhy.NOT_THEIR_TURN)
    table.pass_until("h1").do(c.UseItem("h1", 0))
    assert (table["c1"].hit_points, table.purses, table.state.pot, table.acting) == (27, [14], 1 + 2, "c1")
    table.refuses(c.UseItem("h1", 0), CommonWhy.NOT_THEIR_TURN)


@pytest.mark.parametrize("item", [LEECH, WATCH, replace(GOGGLES, slot="main")], ids=["heal", "stun", "says"])
def test_these_take_the_turn_too(item):
    table = armed(item)
    table.refuses(c.UseItem("h1", 0), CommonWhy.NOT_THEIR_TURN)
    assert table.pass_until("h1").do(c.UseItem("h1", 0)).state.fight.round == 2


@pytest.mark.parametrize("item", [GOGGLES, replace(GAUNTLET, slot="free")], ids=["other", "says"])
def test_a_quick_item_is_used_at_any_moment_once_a_round_by_each_hero(item):
    table = Table(*(replace(hero, items=(item, SALTS)) for hero in (ADA, BRUNO)))
    table.set("h1", tokens=9).set("h2", tokens=9).fight(BRUTE).do(c.UseItem("h1", 0), c.UseItem("h2", 0))
    assert (table.acting, table.state.fight.acted) == ("c1", ())
    table.pass_until("h1").refuses(c.UseItem("h1", 1), Why.QUICK_ITEM_USED)
    assert table.finish_round().do(c.UseItem("h1", 1))["h1"].card.items == (item,)


def test_no_foe_is_struck_for_free_before_the_fight_starts():
    bolt = SpellCard(name="Bolt", target="foe", effects=(Effect("damage", 3),))
    table = Table(replace(ADA, items=(GAUNTLET,), spells=(bolt,))).set("h1", tokens=16)
    table.do(AddCreatures(BRUTE, reveal=True))
    table.refuses(c.UseItem("h1", 0), Why.FIGHT_FIRST)
    table.refuses(c.CastSpell("h1", 0), Why.FIGHT_FIRST)


@pytest.mark.parametrize("ended", [False, True])
def test_a_stake_with_no_fight_to_win_goes_to_the_bank(ended):
    table = armed(LEECH, foe=CULTIST).set("h1", tokens=5).set("c1", hit_points=0)
    table.do(*[EndFight("victory")] * ended, c.UseItem("h1", 0))
    assert (table.purses, table.state.pot, table["h1"].hit_points) == ([4], 1, 7)


def test_the_stake_of_the_winning_blow_goes_to_the_pot():
    table = armed(GAUNTLET, foe=replace(CULTIST, hit_points=3)).do(c.UseItem("h1", 0))
    assert (table["c1"].condition, table.state.pot) == ("dead", 1 + 2)


def test_an_ally_called_once_the_fight_is_won_is_paid_to_the_bank():
    table = armed().set("c1", hit_points=0).do(c.CallAlly("h1", AllyCard(name="Dog", cost=2)))
    assert (table.purses, table.state.pot) == ([14], 1)


@pytest.mark.parametrize(("slot", "moves"), [("", [c.UseItem]), ("free", [c.UseItem, c.DealAt])])
def test_an_automatic_hero_uses_a_lasting_item_once_a_round(slot, moves):
    wand = ItemCard(name="Wand", target="foe", effects=(Effect("damage", 5),), slot=slot)
    table, made = armed(wand).pass_until("h1"), []
    while table.acting == "h1" and not table.state.draw:
        made.append(tactics.choose(table.state).command)
        table.do(made[-1])
    assert (list(map(type, made)), table["c1"].hit_points) == (moves, 25)
