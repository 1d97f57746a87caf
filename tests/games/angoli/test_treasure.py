"""Items, spells, allies, growth and encounters: AQ-20."""

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, BRUNO, CULTIST, TAME_GHOUL, Table
from vtt.engine.play import CommonWhy
from vtt.features.stage.commands import AddCreatures, DeleteEncounter, EndFight, SaveEncounter, StartEncounter
from vtt.features.stage.events import Staged
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard, Effect, Encounter, ItemCard, Placement, Skill, SpellCard
from vtt.games.angoli.model.events import Attacked, TreasureMoved
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Prices
from vtt.packs.library import Library
from vtt.platform import resources

ROD = ItemCard(name="Rod", stake=2, target="foe", effects=(Effect("damage", 2),))
SALVE = ItemCard(name="Salve", single_use=True, target="hero", effects=(Effect("heal", 3),))
CURSE = SpellCard(name="Curse", sacrifice=3, nerve_cost=2, target="foes", effects=(Effect("damage", 1),))
DOG = AllyCard(name="Dog", cost=2, hearts=6)
AMBUSH = Encounter(
    name="Ambush",
    foes=(Placement(TAME_GHOUL, 2), Placement(CULTIST, 1, hidden=True)),
    loot=(replace(ROD, cost=4),),
)
SHIPPED = Library([resources.SHIPPED_PACKS]).cards("angoli")


def shipped(*kinds):
    return pytest.mark.parametrize("card", [c for c in SHIPPED if type(c) in kinds], ids=lambda card: card.id)


def test_a_magic_item_stakes_its_tokens_at_each_use():
    table = Table(replace(ADA, items=(ROD,))).set("h1", tokens=3).fight(CULTIST, TAME_GHOUL)
    table.do(c.UseItem("h1", 0, "c2"))
    assert (table.purses, table.state.pot, table["c2"].hit_points) == ([1], 4 + 2, 4)
    table.refuses(c.UseItem("h1", 0), Why.PURSE_SHORT)


def test_a_single_use_item_goes_to_whoever_needs_it_most_and_is_gone():
    table = Table(replace(ADA, items=(SALVE,)), BRUNO).set("h1", hit_points=8).set("h2", hit_points=1)
    table.do(c.UseItem("h1", 0))
    assert (table["h1"].card.items, table["h2"].hit_points) == ((), 4)


def test_an_item_is_not_wasted_on_nobody_or_on_a_hidden_creature():
    table = Table(replace(ADA, items=(ROD,))).set("h1", tokens=3).do(AddCreatures(CULTIST))
    table.refuses(c.UseItem("h1", 0), CommonWhy.NO_TARGET)
    table.refuses(c.UseItem("h1", 0, "c1"), CommonWhy.NOT_IN_PLAY)


def test_learning_a_spell_destroys_tokens():
    table = Table(ADA).set("h1", tokens=7).fight(CULTIST).do(c.GiveTreasure("h1", CURSE))
    table.refuses(c.CastSpell("h1", 0), CommonWhy.GONE)
    sheet = table.do(c.LearnSpell("h1", CURSE))["h1"].card
    assert (sheet.spells, sheet.unlearned_spells) == ((CURSE,), ())
    assert (table.purses, table.state.destroyed, table.state.pot) == ([4], 3, 1)
    table.refuses(c.LearnSpell("h1", CURSE), Why.SPELL_KNOWN)


def test_the_dying_learn_no_spell():
    Table(ADA).set("h1", tokens=7, hit_points=0).refuses(c.LearnSpell("h1", CURSE), Why.STILL_DYING)


def test_casting_takes_the_turn_and_nerve_which_may_bring_a_malus():
    table = Table(replace(ADA, spells=(CURSE,))).fight(CULTIST, CULTIST).do(c.CastSpell("h1", 0))
    assert [foe.hit_points for foe in table.state.creatures] == [5, 5]
    assert (table["h1"].nerve, table.due, table.acting) == (2, [("malus", "h1")], "c1")
    table.refuses(c.CastSpell("h1", 0), CommonWhy.NOT_THEIR_TURN)


def test_an_ally_is_posted_for_fights_the_foes_and_takes_no_share():
    table = Table(ADA).set("h1", tokens=3)
    table.refuses(c.CallAlly("h1", DOG), CommonWhy.NO_FIGHT)
    table.fight(CULTIST).do(c.PassTurn(), c.CallAlly("h1", DOG))
    assert (table.purses, table.state.pot, table.acting) == ([1], 1 + 2, "c1")
    attack = table.finish_round().play("9♥ 3♣").last(Attacked)
    assert (str(attack.who), str(attack.target), attack.damage) == ("Dog", "Cultist", 2)
    assert (table.do(EndFight("victory"), c.SharePot()).purses, table.state.creatures) == ([4], ())


@pytest.mark.parametrize(
    ("growth", "skill", "price", "change"),
    [
        ("hearts", "", 9, {"hearts": 3}),
        ("hit_points", "", 7, {"hit_points": 11}),
        ("athletics", "", 6, {"athletics": 9}),
        ("mythos", "", 5, {"mythos": 9}),
        ("skill", "Shooting", 8, {"skills": (Skill("shooting", "spades", 2),)}),
        ("skill", "Juggling", 8, {"skills": (*ADA.skills, Skill("Juggling", rank=1))}),
    ],
)
def test_growth_follows_the_price_list_and_draws_no_card(growth, skill, price, change):
    table = (
        Table(ADA).set("h1", tokens=20).do(c.SetPrices(Prices(9, 8, 7, 6, 5)), c.Grow("h1", growth, skill))
    )
    hero = table["h1"]
    assert (hero.card, table.purses, table.state.pot) == (replace(ADA, **change), [20 - price], 0)
    assert (hero.hit_points, hero.nerve) == (hero.card.hit_points, hero.card.nerve)
    table.refuses(c.ReplaceCard("h1", 0), Why.NO_DRAW)


def test_growth_has_limits():
    table = Table(replace(ADA, spades=12)).set("h1", tokens=50)
    table.refuses(c.Grow("h1", "spades"), CommonWhy.BAD_FIELD)
    table.refuses(c.Grow("h1", "skill", " "), Why.NO_SKILL)
    table.fight(CULTIST).refuses(c.Grow("h1", "mythos"), CommonWhy.IN_FIGHT)


def test_an_encounter_starts_with_its_reserves_hidden_and_its_loot_staked():
    table = Table(ADA).do(StartEncounter(AMBUSH))
    assert (table.order, table["c3"].hidden) == (["Ada", "Ghoul 1", "Ghoul 2"], True)
    assert (table.state.pot, table.state.fight.loot) == (6 - 4, AMBUSH.loot)
    assert table.all(Staged) == [Staged("Cultist", 1)]
    table.refuses(StartEncounter(AMBUSH), CommonWhy.IN_FIGHT)


def test_unused_reserves_do_not_follow_into_the_next_encounter():
    table = Table(ADA).do(StartEncounter(AMBUSH), EndFight("retreat"), StartEncounter(AMBUSH))
    assert [creature.id for creature in table.state.creatures] == ["c4", "c5", "c6"]


def test_an_encounter_of_reserves_alone_says_how_to_mend_it():
    Table(ADA).refuses(StartEncounter(replace(AMBUSH, foes=AMBUSH.foes[1:])), Why.ALL_RESERVES)


def test_encounters_are_saved_by_a_name_alone_edited_and_deleted():
    table = Table().do(SaveEncounter(Encounter(name="One")), SaveEncounter(Encounter(name="Two")))
    one, two = table.state.encounters
    ambush = replace(AMBUSH, id=two.id)
    assert table.do(SaveEncounter(ambush), DeleteEncounter(one.id)).state.encounters == (ambush,)


@shipped(Encounter)
def test_every_shipped_encounter_starts(card):
    table = Table(ADA).do(StartEncounter(card))
    shown = sum(foes.card.cost * foes.count for foes in card.foes if not foes.hidden)
    assert table.state.pot == shown - sum(loot.cost for loot in card.loot)


@shipped(ItemCard, SpellCard)
def test_every_shipped_item_and_spell_can_be_used(card):
    table = Table(ADA).set("h1", tokens=20).fight(TAME_GHOUL).do(c.GiveTreasure("h1", card))
    if isinstance(card, ItemCard):
        assert table.do(c.UseItem("h1", 0)).last(TreasureMoved).how == "used"
    else:
        table.do(*[EndFight("retreat")] * card.rite)
        assert table.do(c.LearnSpell("h1", card), c.CastSpell("h1", 0)).last(TreasureMoved).how == "cast"
