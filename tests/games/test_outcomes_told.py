"""Players learn every outcome, and none of a creature's numbers."""

import pytest
from msgspec.structs import replace

from tests.games.newreality import table as nr
from tests.support.angoli import ADA, ANGOLI, CULTIST, TAME_GHOUL, Table
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.commands import AddCreatures
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard, Effect, EventCard, ItemCard
from vtt.games.angoli.views import solo_view
from vtt.games.newreality.model import cards as nr_cards
from vtt.games.newreality.model import commands as nr_commands
from vtt.games.newreality.views import solo_view as nr_solo_view

ALONE = SetSolo(SoloOptions(on=True, events="never"))


def solo_log(table, system=ANGOLI):
    return [str(line) for event in table.events if (line := system.recount(table.state, event))]


def paid_in(costs, *setup):
    foes = (replace(TAME_GHOUL, cost=costs[0]), replace(CULTIST, cost=costs[1]))
    return Table(ADA).do(*setup).fight(*foes)


@pytest.mark.parametrize("costs", [(1, 6), (7, 0), (0, 7)])
def test_players_learn_the_total_of_the_pot_and_not_who_brought_what(costs):
    table, other = paid_in(costs), paid_in((4, 3))
    assert table.public_log() == other.public_log()
    assert sum("Pot: 7 tokens" in line for line in table.public_log()) == 1
    assert ANGOLI.public_view(table.state, table.events) == ANGOLI.public_view(other.state, other.events)
    assert solo_log(paid_in(costs, ALONE)) == solo_log(paid_in((4, 3), ALONE))


def test_the_master_still_reads_each_kinds_cost():
    lines = [line for line in solo_log(paid_in((4, 3))) if "creature revealed" in line]
    assert [("4 tokens" in line, "Ghoul" in line) for line in lines] == [(True, True), (False, False)]


def test_a_solo_player_is_told_the_damage_to_an_ally():
    foe = replace(TAME_GHOUL, attack_cards=1, attack_bonus=0, damage=4)
    table = Table(ADA).do(ALONE, AddCreatures(AllyCard(name="Nurse", hit_points=9), reveal=True)).fight(foe)
    table.pass_until("c2").do(c.Aim("c1")).deal("K♠")
    assert solo_view.table_view(table.state).hand.verdict == "Hit, −4 HP"
    told = len(table.events)
    table.do(c.ApplyDraw())
    assert table["c1"].hit_points == 5
    assert any(line.startswith("Ghoul → Nurse: Hit, −4 HP") for line in solo_log(table))
    assert [cue.text for cue in solo_view.table_view(table.state, table.events[told:]).cues] == ["−4"]


def test_a_solo_player_is_told_that_an_item_struck_an_unbeaten_foe():
    dynamite = ItemCard(name="Dynamite", target="foes", effects=(Effect("damage", 3),))
    table = Table(replace(ADA, items=(dynamite,))).do(ALONE).fight(TAME_GHOUL).pass_until("h1")
    assert "Ghoul: 3 damage" in solo_log(table.do(c.UseItem("h1", 0)))


@pytest.mark.parametrize(
    ("effect", "line"), [(Effect("damage", 2), "Ghoul: 2 damage"), (Effect("heal", 9), "Ghoul recovers")]
)
def test_a_solo_player_is_told_what_an_event_did_to_an_unbeaten_foe(effect, line):
    omen = EventCard(name="Omen", card="5H", target="foes", effects=(effect,))
    table = Table(ADA).do(ALONE, c.EditOmen(omen)).fight(TAME_GHOUL).set("c1", hit_points=4)
    assert line in solo_log(table.play("5♥", c.BuyEvent()))


def test_new_reality_tells_a_solo_player_the_damage_to_an_ally():
    table = nr.Table(nr.MOB, nr.KIRA, replace(nr.MOB, name="Hound", party="heroes", defence_cd=1))
    table.do(ALONE, nr_commands.Attack(table.ids("Hound")))
    assert table["Hound"].hit_points == 28
    assert any(line.startswith("Mob → Hound: Hit, −12 HP") for line in solo_log(table, nr.NEW_REALITY))
    assert nr_solo_view.table_view(table.state).contest.verdict == "Hit, −12 HP"


def test_new_reality_tells_a_solo_player_what_reached_an_unbeaten_foe():
    table = nr.Table(nr.KIRA, nr.MOB)
    effects = (nr_cards.Effect("damage", 7), nr.malus(2))
    table.do(
        ALONE, nr_commands.AddHazard(nr_cards.HazardCard(name="Lava", effects=effects), table.ids("Mob"))
    )
    assert table["Mob"].hit_points == 33
    struck, affected = solo_log(table, nr.NEW_REALITY)[-2:]
    assert struck.startswith("Mob is struck")
    assert "33" not in struck
    assert affected == "Lava takes effect on Mob"
