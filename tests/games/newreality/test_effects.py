"""Talents, items, statuses, areas and hazards."""

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import (
    BORIN,
    BOW,
    CORA,
    ITEM,
    KIRA,
    MOB,
    NEW_REALITY,
    PUNCH,
    STAFF,
    SWORD,
    TALENT,
    Table,
    malus,
    status,
    totals,
    with_talent,
)
from vtt.campaign.campaign import Campaign
from vtt.features.stage.commands import AddHero, EndFight, StartEncounter
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import (
    Effect,
    Encounter,
    HazardCard,
    ItemCard,
    Placement,
    Stack,
    StatusCard,
)
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.views import master
from vtt.games.newreality.views.panel import turn_panel
from vtt.games.newreality.words.badges import badges

DARKNESS = HazardCard(name="Darkness", effects=(malus(-4, "Percezioni"),))
SMOKE = Effect("note", text="smoke", material=True)


def test_a_malus_on_the_first_and_the_last_ticks_once_a_round_and_undo_restores_it(library, tmp_path):
    setup = [AddHero(KIRA), AddHero(BORIN), AddHero(CORA), c.SetMode("refereed_pvp"), c.SetChat(True)]
    setup += [c.StartFight(), *(c.AddEffect(key, malus(-2, rounds=2)) for key in ("h1", "h3"))]
    with Campaign.create(tmp_path / "malus.gettone", "Malus", NEW_REALITY, library, setup=setup) as campaign:

        def counts():
            return [[borne.rounds for borne in campaign.state.find(key).effects] for key in ("h1", "h3")]

        seen = [counts()]
        for command in [c.EndTurn(), c.EndTurn(), c.EndTurn(), c.EndRound()] * 2:
            campaign.submit(command)
            seen.append(counts())
        assert seen == [[[2], [2]]] * 4 + [[[1], [1]]] * 4 + [[[], []]]
        for expected in reversed(seen[:-1]):
            campaign.undo()
            assert counts() == expected


def test_the_house_rule_ticks_on_the_bearers_turn():
    table = Table(tick="turn")
    for name in ("Kira", "Borin"):
        table.give(name, malus(-2, rounds=2))
    table.do(c.EndTurn())
    assert (badges(table["Kira"]), badges(table["Borin"])) == (("all rolls −2 (1)",), ("all rolls −2 (2)",))
    table.next_round()
    assert badges(table["Kira"]) == badges(table["Borin"]) == ("all rolls −2 (1)",)


def test_one_success_prevents_all_of_a_lasting_effect():
    table = Table(with_talent(KIRA, Effect("lasting_damage", 3, 2), attack="magic"), BORIN)
    table.attack("Kira", "Borin", TALENT, 1)
    table.defend("Borin", "dispel", 10)
    assert table["Borin"].effects == ()
    table.attack("Kira", "Borin", TALENT, 19)
    table.defend("Borin", "dispel", 1)
    left = []
    for _round in range(3):
        table.next_round()
        left.append(table["Borin"].hit_points)
    assert left == [77, 74, 74]


@pytest.mark.parametrize(("die", "lands"), [(1, True), (19, False)])
def test_a_refused_buff_is_rolled_as_an_attack(die, lands):
    table = Table(with_talent(BORIN, Effect("shield", 10)), KIRA)
    table.attack("Borin", "Kira", TALENT, 5, refused_by=("h2",))
    assert totals(table.defend("Kira", "dispel", die)) == (21, die + 7)
    assert bool(table["Kira"].effects) == lands


def test_a_helpful_talent_starts_no_fight():
    table = Table(with_talent(KIRA, status("VELOCITÀ")), BORIN, fight=False)
    table.do(c.Attack(move=TALENT, actor="h1"))
    assert (table.state.fight, badges(table["Kira"])) == (None, ("SPEED (3)",))
    table.do(c.StartFight())
    assert turn_panel(table.state).metres_left == 15


def test_a_name_alone_is_a_talent_that_takes_the_main_action():
    table = Table(with_talent(KIRA, name="Cartwheel"), BORIN)
    table.do(c.Attack(move=TALENT))
    assert (table.log()[-1], table.state.fight.turn.spent) == ("Kira uses Cartwheel", ("main",))


def test_a_talents_own_limit_holds():
    table = Table(with_talent(KIRA, malus(-1), attack="melee", cooldown=1), MOB)
    table.attack("Kira", "Mob", TALENT, 19)
    table.next_round()
    assert table.why(c.Attack(move=TALENT, die=19)) is Why.COOLING_DOWN
    table.next_round()
    table.attack("Kira", "Mob", TALENT, 19)
    assert badges(table["Mob"]) == ("all rolls −1 (3)",)


@pytest.mark.parametrize(("friendly_fire", "waiting"), [(True, 1), (False, 0)])
def test_a_bomb_reaches_allies_but_spares_the_thrower(friendly_fire, waiting):
    bomb = ItemCard(name="Bomb", target="area", effects=(Effect("damage", 9), SMOKE))
    table = Table(replace(KIRA, items=(Stack(bomb),)), BORIN, MOB, friendly_fire=friendly_fire)
    table.attack("Kira", "Kira, Borin, Mob", ITEM, 19)
    assert ("Friendly fire: this also reaches Borin" in table.log()) == friendly_fire
    assert (table["Kira"].incoming, len(table["Borin"].incoming), table["Mob"].hit_points) == (
        (),
        waiting,
        31,
    )
    assert all("smoke (3)" in badges(actor) for actor in table.state.actors)
    assert (table["Kira"].card.items, table.state.fight.turn.spent) == ((), ("main",))


@pytest.mark.parametrize(("die", "left", "borne"), [(5, 80, ()), (4, 74, ("KNOCKDOWN (3)",))])
def test_a_quake_fells_an_ally_who_misses_its_cd(die, left, borne):
    quake = {"target": "area", "cd": 20, "defences": ("athletics",)}
    table = Table(with_talent(KIRA, Effect("damage", 6), status("ATTERRAMENTO"), **quake), BORIN, MOB)
    table.attack("Kira", "Borin", TALENT)
    table.defend("Borin", "", die)
    assert (table["Borin"].hit_points, badges(table["Borin"])) == (left, borne)


def test_effects_end_on_leaving_and_immunity_survives_coming_back():
    table = Table(with_talent(CORA, malus(-2), SMOKE, attack="magic", target="area", rounds=5), KIRA, BORIN)
    table.attack("Cora", "Kira, Borin", TALENT, 8)
    table.defend("Kira", "dispel", 20)
    table.defend("Borin", "dispel", 1)
    table.next_round()
    assert (badges(table["Kira"]), badges(table["Borin"])) == (
        ("smoke (4)",),
        ("smoke (4)", "all rolls −2 (4)"),
    )
    area = table.state.areas[0].id
    table.do(c.EditArea(area, inside=()))
    assert badges(table["Kira"]) == badges(table["Borin"]) == ()
    table.do(c.EditArea(area, inside=table.ids("Kira", "Borin"), rounds=2))
    assert (badges(table["Kira"]), badges(table["Borin"])) == (
        ("smoke (2)",),
        ("1 attack waiting", "smoke (2)"),
    )


def test_an_area_hurts_a_mob_every_round_with_no_new_roll():
    table = Table(with_talent(BORIN, Effect("damage", 6), attack="magic", target="area", rounds=2), MOB)
    table.attack("Borin", "Mob", TALENT, 10)
    table.next_round()
    table.next_round()
    assert (table["Mob"].hit_points, table.state.areas) == (28, ())


def test_two_areas_of_one_talent_do_not_add():
    fog = (malus(-2, material=True),)
    table = Table(*(with_talent(card, *fog, target="area", rounds=3) for card in (BORIN, CORA)), KIRA)
    table.attack("Borin", "Kira", TALENT)
    table.attack("Cora", "Kira", TALENT)
    table.attack("Kira", "Borin", SWORD, 10)
    assert table["Borin"].incoming[0].roll.total == 27


def test_the_surroundings_give_a_malus_but_no_status():
    table = Table(KIRA, mode="quest", fight=False)
    table.do(c.AddHazard(DARKNESS), AddHero(BORIN), c.PassTime(1))
    assert [table.do(c.Check(key, "perception", die=10))[0].roll.total for key in ("h1", "h2")] == [13, 12]
    assert (
        table.why(c.AddHazard(HazardCard(name="Ice", effects=(status("ATTERRAMENTO"),)))) is Why.HAZARD_STATUS
    )
    table.do(c.EndArea(table.state.areas[0].id))
    assert table["Kira"].effects == ()


@pytest.mark.parametrize(("die", "left"), [(10, 60), (9, 57)])
def test_resisting_a_hazard_is_defending(die, left):
    table = Table(KIRA, fight=False)
    table.do(c.AddHazard(HazardCard(name="Gas", cd=16, effects=(Effect("damage", 3),))), c.Advance(die))
    assert table["Kira"].hit_points == left


def test_what_is_counted_in_rounds_and_an_encounters_hazard_end_with_the_fight():
    table = Table(KIRA, mode="quest", fight=False)
    table.do(StartEncounter(Encounter(name="Cave", foes=(Placement(MOB),), hazards=(DARKNESS,))))
    table.do(c.AddEffect("h1", malus(-1)), c.AddEffect("h1", malus(-2, "will"), "Old curse", endless=True))
    assert badges(table["Kira"]) == ("Perception −4", "all rolls −1 (3)", "Will −2")
    table.do(EndFight("retreat"))
    assert badges(table["Kira"]) == ("Will −2",)


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("APPIEDAMENTO", c.Walk(1)),
        ("CECITÀ", c.Attack(move=BOW, die=5)),
        ("BLOCCO ENERGETICO", c.Attack(move=STAFF, die=5)),
        ("INGABBIAMENTO", c.Attack(move=PUNCH, die=5)),
        ("DINIEGO", c.Attack(move=TALENT)),
        ("CONFUSIONE", c.TakeAction("extra")),
        ("CONTROLLO", c.Walk(1)),
    ],
)
def test_a_status_denies_a_kind_of_action(name, command):
    table = Table(with_talent(KIRA), BORIN)
    table.give("Kira", status(name))
    refusal = table.refusal(command)
    assert (refusal.code, refusal.waivable, refusal.values["status"]["it"]) == (Why.DENIED, True, name)


def test_space_falls_back_on_what_a_status_leaves():
    # The bars would keep a bite out.
    table = Table(KIRA, replace(MOB, attack_kind="ranged"))
    table.give("Kira", status("INGABBIAMENTO"))
    assert master.next_step(table.state).endswith("Bow · Ranged Weapons")
    table.give("Kira", status("SONNO"))
    assert master.next_step(table.state) == "End the turn of Kira"
    table.do(*[c.Advance()] * 4)
    assert (table.last(e.Attacked).reason, badges(table["Kira"])) == ("undefended", ("CAGE (2)",))


def test_positive_statuses_and_knockouts_may_repeat():
    table = Table()
    for _time in range(2):
        table.give("Kira", status("ARMATURA"))
        table.give("Borin", status("K.O."))
        assert table["Borin"].condition == "ko"
        table.do(c.Revive("h2"))
    table.give("Kira", status("LENTEZZA"))
    assert badges(table["Kira"]) == ("ARMOUR (3)", "SLOWNESS (3)")
    assert table.why(c.AddEffect("h1", status("slowness"))) is Why.STATUS_REPEATED


def test_the_positive_statuses_shield_boost_and_heal():
    table = Table(KIRA, MOB)
    for name in ("ARMATURA", "POTENZIAMENTO", "RIGENERAZIONE"):
        table.give("Kira", status(name))
    table.do(c.Advance(19), c.Advance(1))
    table.next_round()
    assert (table["Mob"].hit_points, table["Kira"].hit_points) == (40 - 23, 60 - (12 - 4) + 3)


def test_statuses_can_be_edited_and_invented():
    table = Table()
    table.give("Kira", status("Singhiozzo"))
    table.give("Kira", status("blindness"))
    table.do(
        c.EditStatus(StatusCard(name="Cecità")),
        c.EditStatus(StatusCard(name="singhiozzo", denies=("magic",))),
    )
    assert (len(table.state.statuses), table.why(c.Attack(move=STAFF, die=5))) == (18, Why.DENIED)
    table.attack("Kira", "Borin", BOW, 5)
    assert badges(table["Kira"]) == ("SINGHIOZZO (3)", "CECITÀ (3)")


def test_a_cleanse_ends_only_negative_statuses():
    table = Table()
    for effect in (status("CECITÀ"), status("SONNO"), status("ARMATURA"), malus(-1)):
        table.give("Kira", effect)
    table.give("Kira", Effect("cleanse", status="sleep"))
    assert len(table["Kira"].effects) == 3
    table.give("Kira", Effect("cleanse"))
    assert badges(table["Kira"]) == ("ARMOUR (3)", "all rolls −1 (3)")


def test_the_master_edits_and_removes_an_effect():
    table = Table()
    table.give("Kira", malus(-1))
    table.do(c.EditEffect("h1", 0, rounds=5, amount=-3, private=True))
    assert (badges(table["Kira"]), badges(table["Kira"], public=True)) == (("all rolls −3 (5), private",), ())
    table.do(c.RemoveEffect("h1", 0))
    assert table["Kira"].effects == ()


def test_a_mobs_talent_attacks_with_its_cd_and_damage():
    table = Table(with_talent(MOB, Effect("normal_damage", 2), attack="magic"), KIRA)
    table.attack("Mob", "Kira", Move(talent=0))
    attack = table.defend("Kira", "dispel", 17)
    assert (totals(attack), attack.damage) == ((25, 24), 14)
