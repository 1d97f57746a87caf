"""Who can save the dying, and who can nurse the wounded: AQ-26, AQ-27."""

import pytest
from msgspec.structs import replace

from tests.support.adventures import card
from tests.support.angoli import ADA, BRUNO, CULTIST, Table
from vtt.features.solo.options import PlayOn, RestUntilHealed, SetSolo, SoloOptions
from vtt.features.stage.commands import AddCreatures, EndFight
from vtt.games.angoli.arena import AngoliArena
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import Effect, EventCard, ItemCard
from vtt.games.angoli.model.events import DeathDrawn, WeeksPassed
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Care
from vtt.games.angoli.rules import flow

NURSE, BANDAGE, THREAD = (card("angoli", name) for name in ("nurse", "field-dressing", "red-thread"))
ELIXIR = ItemCard(name="Elixir", single_use=True, target="hero", first_aid=True)
ALONE = SetSolo(SoloOptions(on=True, events="never"))
RESCUE = c.Rescue("c1", "h1")


def ada_is_dying(*items, nurse=True, last=False, setup=()):
    """On Bruno's turn, which may be the last of the round. The Nurse is c1."""
    bruno = replace(BRUNO, items=items, spells=(THREAD,), hearts=0 if last else 9, clubs=1)
    table = Table(ADA, bruno).do(*setup, *[AddCreatures(NURSE, reveal=True)] * nurse)
    return table.fight(replace(CULTIST, hit_points=1)).set("h1", hit_points=0).pass_until("h2")


@pytest.mark.parametrize("last", [False, True], ids=["early in the round", "last in the round"])
@pytest.mark.parametrize("then_win", [False, True], ids=["fight open", "fight ended"])
def test_the_next_step_after_the_winning_blow_is_the_nurses_rescue(last, then_win):
    table = ada_is_dying(BANDAGE, last=last).deal("K♥ K♦ K♣").do(c.ApplyDraw(then_win=then_win))
    assert flow.next_milestone(table.state) == RESCUE
    table.refuses(c.UseItem("h2", 0, "h1"), Why.NO_RESCUE)
    table.do(c.Advance(), *[c.Advance()] * (not then_win))
    assert (table["h1"].condition, table.all(DeathDrawn)) == ("stable", [])
    assert (table.state.result, table.state.creatures) == ("victory", ())


def test_allies_stay_after_a_retreat_until_nobody_is_dying():
    table = ada_is_dying().do(EndFight("retreat"))
    assert [one.id for one in table.state.creatures] == ["c1"]
    assert table.do(c.Revive("h1")).state.creatures == ()


@pytest.mark.parametrize("last", [False, True])
def test_in_solo_play_the_nurse_rescues_and_goes_on_as_one_companion(last):
    table = ada_is_dying(last=last, setup=[ALONE]).stack("K♥ K♦ K♣ 9♠").do(*[PlayOn(whole_round=True)] * 2)
    assert (table["h1"].condition, table.state.fight) == ("stable", None)
    assert [one.card for one in table.state.creatures] == [NURSE]


def test_a_companion_who_fell_in_a_victory_rescues_nobody():
    table = ada_is_dying(setup=[ALONE]).set("c1", hit_points=0).stack("K♥ K♦ K♣ 9♥ 9♠")
    assert table.do(*[PlayOn(whole_round=True)] * 3)["h1"].condition == "dead"


def play_as_a_trial(table):
    while choice := AngoliArena().choose(table.state, "never"):
        table.do(choice.command)
    return table


@pytest.mark.parametrize("nurse", [True, False], ids=["by the nurse", "with a card"])
def test_in_a_trial_the_rescue_comes_before_the_death_draw(nurse):
    table = ada_is_dying(*[ELIXIR] * (not nurse), nurse=nurse, last=nurse).play("K♥ K♦ K♣").stack("9♠")
    assert play_as_a_trial(table)["h1"].condition == "stable"


def test_healing_does_not_raise_the_dying_unless_the_master_waives_the_rule():
    table = ada_is_dying(BANDAGE)
    table.refuses(c.CastSpell("h2", 0, "h1"), Why.NO_RESCUE)
    assert isinstance(AngoliArena().choose(table.state, "never").command, c.DealAt)
    assert table.do(c.UseItem("h2", 0, "h1"), force=True)["h1"].hit_points == 3


@pytest.mark.parametrize("target", ["hero", "heroes"])
@pytest.mark.parametrize(("effects", "after"), [((), ("stable", 0)), ((Effect("heal", 2),), ("standing", 2))])
def test_a_card_that_says_it_rescues_does_so_and_takes_the_turn(target, effects, after):
    table = ada_is_dying(replace(ELIXIR, target=target, effects=effects)).do(c.UseItem("h2", 0))
    assert ((table["h1"].condition, table["h1"].hit_points), table.state.fight.acted) == (after, ("h2",))


@pytest.mark.parametrize(("first_aid", "condition"), [(False, "dying"), (True, "standing")])
def test_an_event_raises_the_dying_only_if_it_says_so(first_aid, condition):
    balm = EventCard(name="Balm", card="3H", effects=(Effect("heal", 1),), first_aid=first_aid)
    assert ada_is_dying().do(c.EditOmen(balm)).play("3♥", c.BuyEvent())["h1"].condition == condition


def test_solo_play_waits_before_a_death_draw_that_a_card_could_avert():
    table = ada_is_dying(ELIXIR, nurse=False, last=True, setup=[ALONE]).stack("K♥ K♦ K♣ 9♠")
    assert table.do(PlayOn(whole_round=True), c.UseItem("h2", 0))["h1"].condition == "stable"


def in_brunos_care():
    return Table(replace(ADA, hit_points=30), BRUNO).set("h1", hit_points=1).do(c.SetCare("h1", Care("h2")))


def knock_out(table):
    table.set("h2", hit_points=0).do(c.Rescue("h1", "h2"), force=True)


def commit(table):
    table.set("h2", nerve=1).do(c.SetCare("h2", Care(institution="sanatorium")))


@pytest.mark.parametrize("befall", [knock_out, commit])
def test_a_hero_who_is_down_or_in_a_ward_cares_for_nobody(befall):
    befall(table := in_brunos_care())
    table.do(c.SetCare("h1", Care())).refuses(c.SetCare("h1", Care("h2")), Why.UNFIT_CARER)
    befall(table := in_brunos_care())
    assert table.do(c.PassWeeks(1))["h1"].hit_points == 1 + 1


@pytest.mark.parametrize("spans", [[4], [1, 1, 1, 1]])
@pytest.mark.parametrize(("befall", "healed"), [(knock_out, 1 + 2 + 2 + 2), (commit, 1 + 1 + 2 + 2)])
def test_a_carer_counts_from_the_week_after_they_recover(befall, healed, spans):
    befall(table := in_brunos_care())
    assert table.do(*map(c.PassWeeks, spans))["h1"].hit_points == 1 + healed


def test_resting_until_healed_takes_no_longer_than_it_must():
    knock_out(table := in_brunos_care())
    table.do(RestUntilHealed())
    assert (table.last(WeeksPassed).weeks, table["h1"].hit_points) == (15, 30)
