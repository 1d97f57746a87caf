"""Cards do what they say: the worked examples of abilities, and this game's own effects."""

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, ANGOLI, BRUNO, CULTIST, Table
from vtt.campaign.campaign import Campaign
from vtt.display import Badge
from vtt.engine.cards import build_card
from vtt.features.abilities.commands import AbilityWhy, PutCondition, SkipAbilities
from vtt.features.abilities.events import LoopStopped
from vtt.features.solo.options import PlayOn, SetSolo, SoloOptions
from vtt.features.stage.commands import ActAgain, AddCreatures, AddHero, EndFight
from vtt.games.angoli import dispatch
from vtt.games.angoli.auto import tactics
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import (
    AllyCard,
    CreatureCard,
    Effect,
    EventCard,
    ItemCard,
    MalusCard,
    SpellCard,
    Weapon,
)
from vtt.games.angoli.model.events import Attacked, Warned
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.rules import flow
from vtt.games.angoli.rules.abilities import ABILITIES
from vtt.games.angoli.views import abilities, foresight, master, solo_view
from vtt.games.angoli.words.chances import odds_line
from vtt.packs.library import Library

REVOLVER, TORCH = Weapon("Revolver", "shooting", 3, ("bullet",)), Weapon("Torch", "melee", 2, ("fire",))
ARMED = replace(ADA, weapons=(REVOLVER, TORCH))
SWORDSMAN = replace(ADA, weapons=(Weapon("Sword", "melee", 3),))
TAKE_TORCH = c.ChooseWeapon("h1", 1)


def card(kind, *rules, **fields):
    return build_card(kind, {"name": "Thing", "abilities": rules, **fields})


def creature(*rules, **fields):
    """It acts after the heroes."""
    return card(CreatureCard, *rules, **{"armour": 1, "hit_points": 10, "hearts": 1, "clubs": 0} | fields)


def rule(when, kind, target="self", conditions=(), **effect):
    return {"when": when, "target": target, **dict(conditions), "effects": [{"kind": kind, **effect}]}


BULLETPROOF = creature(rule("always", "immune", tag="bullet"))
GRABBER = creature(rule("hits", "lose_turn", "victim", {"name": "Grab", "hits": 3}), attack_cards=3)
HARPY = creature(
    rule("always", "immune", conditions={"unless_condition": "Grounded"}, tag="melee"),
    rule("weakness", "condition", conditions={"name": "Net", "check": 12}, name="Grounded"),
    name="Harpy",
)


def only_choice(table):
    (choice,) = ABILITIES.choices(table.state)
    return choice.command


def log(table):
    return [str(ANGOLI.describe(event)) for event in table.events]


def test_a_bullet_does_nothing_to_the_immune_and_the_preview_and_the_odds_say_so():
    table = Table(ARMED, minimum_damage=1).fight(BULLETPROOF)
    assert odds_line(table.state, flow.next_draw(table.state)).endswith("no damage")
    assert tactics.choose(table.state).command == TAKE_TORCH
    table.deal("K♠ Q♠ J♠")
    assert master.preview(table.state, table.draw) == "3 hits: 0 damage, immune to bullets"
    assert table.do(c.ApplyDraw())["c1"].hit_points == 10
    assert "Thing is immune to bullets" in table.public_log()


def test_a_firearm_with_no_tags_fires_bullets():
    assert Table(ADA).fight(BULLETPROOF).play("K♠ Q♠ J♠")["c1"].hit_points == 10


def test_space_changes_weapon_only_once_the_immunity_has_shown():
    table = Table(ARMED).fight(BULLETPROOF).play("K♠ Q♠ J♠")
    assert table["h1"].weapon == 0
    assert table.finish_round().do(c.Advance())["h1"].weapon == 1


def test_a_weapon_that_space_took_up_is_put_away_after_the_fight():
    table = Table(ADA).fight(BULLETPROOF).play("K♠ Q♠ J♠").finish_round().do(c.Advance())
    assert table["h1"].weapon == len(ADA.weapons)
    assert table.do(EndFight("retreat"))["h1"].weapon == 0


def test_a_weapon_that_the_player_chose_is_kept_after_the_fight():
    table = Table(ARMED).fight(BULLETPROOF).play("K♠ Q♠ J♠").finish_round().do(c.Advance())
    assert table.do(c.ChooseWeapon("h1", 2)).do(EndFight("retreat"))["h1"].weapon == 2


def test_fire_does_double_before_armour():
    table = Table(ARMED).fight(creature(rule("always", "vulnerable", tag="fuoco"))).do(TAKE_TORCH)
    table.deal("K♠ Q♠")
    assert master.preview(table.state, table.draw).startswith("2 hits: (2 + 1) × 2 − 1 armour = 5 damage")
    assert table.do(c.ApplyDraw())["c1"].hit_points == 5


def test_it_regenerates_unless_burnt_and_stays_down():
    troll = creature(rule("round_start", "heal", conditions={"unless": "fire"}, amount=2))
    table = Table(ARMED).fight(troll, CULTIST).set("c1", hit_points=4).finish_round()
    assert table["c1"].hit_points == 6
    table.do(TAKE_TORCH).play("K♠ 3♠", c.DealAt("c1")).finish_round()
    assert (table.state.fight.round, table["c1"].hit_points) == (3, 5)
    assert table.set("c1", hit_points=0).finish_round().finish_round()["c1"].condition == "dead"


def test_two_attacks_are_two_draws_each_with_its_own_target():
    table = Table(ADA, BRUNO).fight(creature(rule("always", "attacks"))).pass_until("c1")
    assert abilities.reminder(table.state) == "Attack 1 of 2."
    table.play("K♠ 3♠", c.DealAt("h1")).play("Q♠ 4♠", c.DealAt("h2"))
    assert (table["h1"].hit_points, table["h2"].hit_points, table.state.fight.round) == (8, 8, 2)


def test_there_is_no_second_attack_once_the_last_hero_falls():
    table = Table(ADA).fight(creature(rule("always", "attacks"))).set("h1", hit_points=1).pass_until("c1")
    table.play("K♠ 3♠")
    assert flow.next_milestone(table.state) == EndFight("defeat")
    assert len(table.all(Attacked)) == 1


def test_a_grab_needs_its_third_hit_which_a_replaced_card_can_give(tmp_path):
    table = Table(ADA, BRUNO).fight(GRABBER).set("h1", tokens=2).pass_until("c1")
    table.deal("K♠ Q♠ 3♠", c.DealAt("h1"))
    assert foresight.set_off(table.state) == []
    assert dispatch.apply(table.state, c.ApplyDraw())[0].find("h1").lost_turns == 0
    table.stack("J♠").do(c.ReplaceCard("h1", 2))
    assert foresight.set_off(table.state) == ["Thing: Grab → Ada"]
    assert table.do(c.ApplyDraw())["h1"].lost_turns == 1
    assert "Thing: Grab → Ada (on a hit with at least 3 cards)" in log(table)


def test_undo_takes_back_the_blow_and_the_grab(tmp_path):
    setup = [AddHero(ADA), AddHero(BRUNO), AddCreatures(GRABBER, reveal=True), c.StartFight()]
    with Campaign.create(tmp_path / "a.gettone", "A", ANGOLI, Library([]), setup=setup) as campaign:
        for command in (c.PassTurn(), c.PassTurn(), c.Aim("h1"), c.EnterResult(hits=3), c.ApplyDraw()):
            campaign.submit(command)
        assert (campaign.state.find("h1").hit_points, campaign.state.find("h1").lost_turns) == (6, 1)
        campaign.undo()
        assert (campaign.state.find("h1").hit_points, campaign.state.find("h1").lost_turns) == (10, 0)


def test_the_master_can_skip_what_would_fire():
    table = Table(ADA, BRUNO).fight(GRABBER).pass_until("c1").deal("K♠ Q♠ J♠", c.DealAt("h1"))
    table.do(SkipAbilities(c.ApplyDraw()))
    assert (table["h1"].hit_points, table["h1"].lost_turns) == (6, 0)
    assert "Grab" not in str(table.public_log())


def test_nobody_is_held_two_turns_running():
    table = Table(ADA).fight(GRABBER).pass_until("c1").play("K♠ Q♠ J♠")
    assert (table.state.fight.round, table.acting) == (2, "c1")
    assert table.play("K♥ Q♥ J♥").acting == "h1"


def test_it_summons_once_with_the_cost_in_the_pot_and_the_horror_due():
    rat = {"kind": "creature", "name": "Rat", "cost": 2, "horror_cards": 1}
    table = Table(ADA).fight(
        creature(rule("half", "summon", conditions={"once": "fight"}, card=rat, amount=2))
    )
    table.set("c1", hit_points=5).set("c1", hit_points=10).set("c1", hit_points=5)
    assert [one.card.name for one in table.state.creatures] == ["Thing", "Rat", "Rat"]
    assert (table.state.pot, table.due) == (5, [("horror", "h1")])


def test_two_that_strike_back_stop_and_the_log_says_why():
    thorns = rule("struck", "damage", "attacker")
    hero = replace(ADA, abilities=creature(thorns).abilities)
    table = Table(hero).fight(creature(thorns)).play("K♠ 3♠ 4♠")
    assert (table["h1"].hit_points, table["c1"].hit_points) == (9, 7)
    assert "Thing and Ada keep setting each other off" in str(ANGOLI.describe(table.last(LoopStopped)))


def test_a_sword_reaches_the_harpy_only_after_the_net():
    table = Table(SWORDSMAN).fight(HARPY)
    table.refuses(c.DealAt("c1"), AbilityWhy.OUT_OF_REACH)
    assert master.next_step(table.state) == "Ada cannot reach anyone: pass"
    assert tactics.choose(table.state).command == only_choice(table)
    assert not table.play("3♠ 4♠", only_choice(table))["c1"].bears("Grounded")
    assert table.finish_round().play("K♠ 4♠", only_choice(table))["c1"].bears("Grounded")
    assert table.finish_round().play("K♠ 3♠", c.DealAt("c1"))["c1"].hit_points == 8


def test_solo_play_waits_for_each_hero_whose_weapons_reach_nobody():
    table = Table(BRUNO, SWORDSMAN).do(SetSolo(SoloOptions(on=True))).fight(HARPY)
    assert (table.do(PlayOn(whole_round=True)).acting, table.state.fight.round) == ("h2", 1)


def test_the_master_may_rule_that_the_sword_reaches():
    table = Table(SWORDSMAN).fight(HARPY).stack("K♠ 3♠").do(c.DealAt("c1"), c.ApplyDraw(), force=True)
    assert table["c1"].hit_points == 8


def test_a_seat_is_offered_a_weakness_only_once_it_has_shown():
    table = Table(SWORDSMAN).fight(HARPY)
    assert abilities.for_seat(table.state, "h1") == []
    table.play("K♠ 4♠", only_choice(table)).finish_round()
    assert [(one.label, one.hint) for one in abilities.for_seat(table.state, "h1")] == [("Net → Harpy", "")]


def test_the_last_foe_explodes_before_the_victory():
    table = Table(ADA).fight(creature(rule("falls", "damage", "enemies", amount=3), hit_points=1))
    table.deal("K♠ 3♠ 4♠").do(c.ApplyDraw(then_win=True))
    assert (table.state.result, table["h1"].hit_points) == ("victory", 7)


def test_space_plays_a_creatures_action_when_it_is_worth_more_than_its_attack():
    table = Table(ADA).fight(creature(rule("action", "damage", "victim", {"name": "Spit"}, amount=6)))
    assert master.next_step(table.pass_until("c1").state) == "Thing: Spit → Ada"
    assert (table.do(c.Advance())["h1"].hit_points, table.acting) == (4, "h1")


def test_an_ally_takes_a_blow_by_choice_and_automatic_players_choose_it():
    guard = card(AllyCard, rule("friend_struck", "take_blow"), hearts=0, clubs=0)
    table = Table(ADA).fight(creature(), guard).pass_until("c1").deal("K♠ 3♠", c.DealAt("h1"))
    assert tactics.choose(table.state).command == only_choice(table)
    table.do(only_choice(table), c.ApplyDraw())
    assert (table["h1"].hit_points, table["c2"].hit_points) == (10, 4)


def test_an_ally_warns_once_of_an_ambush_without_saying_what_it_is():
    table = Table(ADA).fight(creature(), card(AllyCard, rule("always", "warn"), name="Dog"))
    assert not table.all(Warned)
    table.do(AddCreatures(CULTIST, 2), c.PassTurn())
    assert table.public_log().count("Dog senses an ambush") == 1
    assert "Cultist" not in str(table.public_log())


@pytest.mark.parametrize(("kind", "tag", "left"), [("immune", "magic", 10), ("vulnerable", "cold", 4)])
def test_a_spell_is_magic_and_has_its_tags(kind, tag, left):
    frost = SpellCard(name="Frost", target="foe", tags=("cold",), effects=(Effect("damage", 3),))
    table = Table(replace(ADA, spells=(frost,))).fight(creature(rule("always", kind, tag=tag)))
    assert isinstance(tactics.choose(table.state).command, c.CastSpell) == (kind == "vulnerable")
    assert table.do(c.CastSpell("h1", 0))["c1"].hit_points == left


def test_a_rite_cannot_be_cast_in_a_fight():
    rite = SpellCard(name="Vigil", rite=True, target="foes", effects=(Effect("damage", 9),))
    table = Table(replace(ADA, spells=(rite,))).fight(creature())
    table.refuses(c.CastSpell("h1", 0), Why.RITE)
    assert isinstance(tactics.choose(table.state).command, c.DealAt)


def test_an_item_works_while_it_is_carried():
    mail = card(ItemCard, rule("always", "armour", amount=2))
    table = Table(replace(ADA, items=(mail,))).fight(creature()).pass_until("c1")
    assert table.play("K♠ Q♠")["h1"].hit_points == 9


def test_an_events_ability_stays_on_its_target_for_the_fight():
    fever = card(EventCard, rule("round_start", "damage"), card="5S")
    table = Table(ADA).do(c.EditOmen(fever)).fight(creature()).play("5♠", c.BuyEvent()).finish_round()
    assert table["h1"].hit_points == 9
    assert table.do(EndFight("retreat")).fight(creature()).finish_round()["h1"].hit_points == 9


def test_a_malus_comes_back_in_every_fight_and_never_brings_another():
    dread = card(MalusCard, rule("revealed", "nerve", amount=-2), card="5S")
    table = Table(replace(ADA, malus=(dread,))).fight(creature())
    assert (table["h1"].nerve, table.due) == (2, [])
    assert (table.do(EndFight("retreat")).fight(creature())["h1"].nerve, table.due) == (0, [])
    assert "Thing: On entering the fight" in ANGOLI.back(table["h1"].card).special_rules


def test_a_named_condition_changes_the_draw_and_players_see_only_its_name_on_a_foe():
    table = Table(ADA).fight(creature()).do(PutCondition("c1", "Lame", 2, "athletics", -3))
    assert "against 5" in master.terms_line(table.state, flow.next_draw(table.state))
    assert master.table_view(table.state).pieces[0].badges == (Badge("Lame: −3 Athletics (2)", "bad"),)
    assert ANGOLI.public_view(table.state).figures[0].badges == (Badge("Lame (2)", "bad"),)
    assert not table.finish_round().finish_round()["c1"].bears("Lame")


@pytest.mark.parametrize(("passes", "order"), [(0, "c1 h2 h1 c1"), (2, "c1 c1 h2"), (3, "c1 h2 h1 c1")])
def test_acting_again_is_an_extra_turn_at_once(passes, order):
    table, seen = Table(ADA, BRUNO).fight(creature()).do(*[c.PassTurn()] * passes, ActAgain("c1")), []
    for _turn in order.split():
        seen.append(table.acting)
        table.do(c.PassTurn())
    assert seen == order.split()


def test_a_foe_who_changes_sides_fights_for_the_heroes():
    table = Table(ADA).fight(creature(), CULTIST).do(c.ChangeSide("c1")).pass_until("c1")
    assert flow.next_draw(table.state).target == "c2"
    assert flow.next_milestone(table.set("c2", hit_points=0).state) == EndFight("victory")


def test_a_hero_who_changes_sides_attacks_the_party_until_the_fight_ends():
    table = Table(ADA, BRUNO).fight(creature()).do(c.ChangeSide("h2"))
    assert table.play("K♠ 3♠ 4♠")["h1"].hit_points == 7
    assert table.do(EndFight("retreat")).state.standing("foe") == []


def test_a_prose_rule_is_a_reminder_on_the_creatures_turn():
    table = Table(ADA).fight(creature(special_rules="Sees in the dark."))
    assert abilities.reminder(table.state) == ""
    assert abilities.reminder(table.pass_until("c1").state) == "Remember: Sees in the dark."


def test_a_solo_player_reads_what_happened_and_no_number_of_an_unbeaten_foe():
    foe = creature(
        rule("turn_start", "armour", conditions={"name": "Hardens"}, amount=77), special_rules="Shy."
    )
    table = Table(ADA).do(SetSolo(SoloOptions(on=True))).fight(foe).do(c.PassTurn())
    assert abilities.reminder(table.state) == ""
    table.do(PlayOn())
    told = [str(solo_view.recount(table.state, event)) for event in table.events]
    assert "Thing: Hardens" in told
    assert "77" not in repr((told, solo_view.table_view(table.state, table.events)))
