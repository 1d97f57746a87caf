"""Where a solo fight stops, what its foes let on, and that none of it comes from an unearned back."""

import random
from fractions import Fraction

import pytest
from msgspec.structs import replace

from tests.games.newreality import table as nr
from tests.games.test_solo import GAMES, ROUND, TOUGH, angoli, new_reality
from tests.support import angoli as ao
from tests.support.adventures import Player, card, shipped, solo_setup
from vtt.campaign.viewing import Viewing
from vtt.engine.errors import Refusal
from vtt.features.abilities.commands import UseAbility
from vtt.features.solo import lore
from vtt.features.solo.lore import Span
from vtt.features.solo.options import PlayOn
from vtt.features.stage.commands import AddCreatures, AddHero, EndFight
from vtt.features.table import sections, solo
from vtt.features.table.viewpoint import Viewer
from vtt.games.angoli.model import commands as ac
from vtt.games.angoli.model.cards import Ability, AbilityEffect, Effect, ItemCard
from vtt.games.angoli.rules import appraisal
from vtt.games.newreality.model import commands as nc
from vtt.games.newreality.model import events as ne
from vtt.packs.library import Library

BANDAGE = ItemCard(name="Bandage", target="hero", effects=(Effect("heal", 3),), single_use=True)
SALT = Ability(name="Salt", when="weakness", check=9, effects=(AbilityEffect("damage", 4),))
SLUG = replace(ao.TAME_GHOUL, name="Slug", hit_points=40, abilities=(SALT,))
HEROES = {"angoli": ("ada", "bruno"), "newreality": ("mira", "borin")}


class Looking(Viewing):
    state = None

    def __init__(self, game, state):
        super().__init__(game, Library([]), Viewer("solo", "en"))
        self.state = state


def stop_in(game, state):
    return game.views.solo.autoplay.stop(state)


def on_screen(game, state):
    at = Looking(game, state)
    at.selected = state.creatures[-1].id if state.creatures else ""
    controls, rows = solo.controls(at), sections.order(at)
    words = [(one.label, one.hint) for one in (controls.next, *controls.choices, *controls.suggestions)]
    return sections.table(at), sections.card(at, rows), controls.title, controls.text, controls.odds, words


def piece(game, state):
    return sections.table(Looking(game, state)).pieces[-1]


def play_until(game, table, kind):
    for _step in range(300):
        if (stop := stop_in(game, table.state)) and stop.kind == kind:
            return stop
        table.do(PlayOn())
    raise AssertionError(f"It never stops for “{kind}”")


def missing(tokens, foe=ao.TAME_GHOUL):
    return angoli().set("h1", tokens=tokens).fight(foe).stack("5♥ 6♣ 7♦").do(ROUND)


def test_a_miss_that_tokens_could_mend_stops_with_its_odds_and_cost():
    table = missing(2)
    lore.learn(table.state, table["c1"].card, [lore.DEFENCE])
    buy, swap = stop_in(ao.ANGOLI, table.state).ways
    assert (buy.command, swap.command) == (ac.BuyCard(), ac.ReplaceCard("h1", 0))
    # Eights to Aces hit, and three lower cards are out.
    assert buy.chance == swap.chance == (Fraction(28, 49), Fraction(28, 49))
    text = solo.controls(Looking(ao.ANGOLI, table.state)).text
    assert text == "+1 card — 57% to hit (2 tokens into the pot, once a fight)."


def test_odds_against_an_unbeaten_foe_come_from_the_cards_seen():
    table = missing(2)
    assert table.state.solo.lore_of(table["c1"].card).spans["athletics"] == Span(9, None)
    assert stop_in(ao.ANGOLI, table.state).ways[0].chance == (0, Fraction(28, 49))


def test_a_miss_that_nobody_can_pay_for_does_not_stop():
    assert missing(1).state.fight.round == 2


@pytest.mark.parametrize("tokens", [1, 2])
def test_a_fatal_card_always_waits_and_is_not_for_space(tokens):
    table = angoli().set("h1", tokens=tokens, hit_points=0).stack("9♠").do(ROUND)
    controls = solo.controls(Looking(ao.ANGOLI, table.state))
    assert (table["h1"].condition, controls.stop, len(controls.choices)) == ("dying", "death", tokens // 2)
    assert "Press D" in controls.not_space


@pytest.mark.parametrize(("hit_points", "stops"), [(3, True), (2, False), (4, False)])
def test_a_blow_stops_play_only_if_one_hit_fewer_would_leave_the_hero_standing(hit_points, stops):
    table = (
        angoli().set("h1", tokens=2, hit_points=hit_points).fight(replace(ao.TAME_GHOUL, hit_points=TOUGH))
    )
    table.do(ac.PassTurn()).stack("7♦ J♣").do(PlayOn())
    stop = stop_in(ao.ANGOLI, table.state)
    assert (stop and stop.ways[0].command) == (ac.ReplaceCard("h1", 1) if stops else None)


def test_a_heal_is_proposed_once_and_again_when_things_get_worse():
    harmless = replace(ao.TAME_GHOUL, hit_points=TOUGH, attack_bonus=-50)
    table = angoli(harmless, hero=replace(ao.ADA, items=(BANDAGE,)))
    assert stop_in(ao.ANGOLI, table.state) is None
    assert stop_in(ao.ANGOLI, table.set("h1", hit_points=TOUGH // 2).state).kind == "heal"
    assert stop_in(ao.ANGOLI, table.do(ROUND).state) is None
    assert stop_in(ao.ANGOLI, table.set("h1", hit_points=1).state).ways[0].command == ac.UseItem(
        "h1", 0, "h1"
    )


def test_a_blow_that_could_fell_a_hero_offers_each_defence_with_its_odds():
    table = new_reality(replace(nr.MOB, hit_points=TOUGH))
    table.do(nc.SetNumber("h1", "hit_points", 13))
    lore.learn(table.state, table.state.creatures[0].card, lore.BLOCKS)
    dodge, parry = play_until(nr.NEW_REALITY, table, "defence").ways
    assert table.state.heroes[0].hit_points == 1
    assert (dodge.chance[0], parry.chance[0]) == (Fraction(14, 20), Fraction(8, 20))


def test_a_weakness_is_of_use_only_once_it_is_spotted_and_has_odds_once_it_is_learnt():
    table, hand = angoli(SLUG), ao.ANGOLI.views.solo.autoplay.hand
    slug = table["c1"].card
    assert "Salt" not in str(on_screen(ao.ANGOLI, table.state))
    with pytest.raises(Refusal):
        ao.ANGOLI.apply(table.state, UseAbility("h1", "c1", f"{slug.id}:{SALT.key}"))
    (spotted,) = hand(table.set("c1", hit_points=20).state)
    assert (spotted.face.name, spotted.face.effect, spotted.chance("c1")) == (
        "Salt",
        "Untested, against Slug",
        None,
    )
    lore.learn(table.state, slug, lore.weaknesses_of(slug))
    (learnt,) = hand(table.state)
    assert (learnt.face.effect, bool(learnt.chance("c1"))) == ("Slug takes 4 damage", True)
    table.stack("K♠ K♥ K♦").do(learnt.plays["c1"], ac.ApplyDraw())
    assert table["c1"].hit_points == 16


def test_what_is_learnt_is_on_the_back_of_the_next_of_its_kind():
    table = angoli(SLUG)
    lore.learn(table.state, table["c1"].card, lore.weaknesses_of(SLUG))
    table.stack("8♥ 7♣ 3♦").do(PlayOn(), EndFight("retreat")).fight(SLUG)
    back = piece(ao.ANGOLI, table.state).back
    assert back.special_rules.startswith("Weakness (Salt): if an enemy spends a turn on it")
    assert [(stat.label, stat.value) for block in back.blocks for stat in block.stats] == [("Athletics", "9")]


def test_the_tally_is_before_armour_until_the_back_is_earned():
    table = angoli(ao.TAME_GHOUL, ao.TAME_GHOUL).do(ac.Aim("c2")).stack("K♠ 10♦ 8♣")
    seen = piece(ao.ANGOLI, table.do(PlayOn(), ac.ApplyDraw()).state)
    assert (seen.caption, seen.look, seen.health) == ("Up to 5 damage", "Badly hurt", None)
    seen = piece(ao.ANGOLI, table.set("c1", hit_points=0).state)
    assert (seen.caption, seen.health.value) == ("4 damage dealt", 2)


@GAMES
def test_a_victory_waits_with_the_beaten_card_turned_over(system, lay, foe, commands):
    table = lay(foe)
    play_until(system, table, "victory")
    view = sections.table(Looking(system, table.state))
    assert (view.triumph, view.pieces[0].beaten, len(view.pieces[0].back.blocks)) == ("Victory", True, 4)
    table.do(ROUND)
    assert table.state.fight is None


@GAMES
@pytest.mark.parametrize("tactic", ["weakest", "last_attacker", "random"])
def test_a_foe_goes_for_whom_it_said_a_turn_before(system, lay, foe, commands, tactic):
    table = lay()
    hero = table.state.heroes[0].card
    table.do(AddHero(replace(hero, id="second", name="Second", hit_points=TOUGH - 4)))
    table.do(AddCreatures(replace(foe, tactic=tactic, hit_points=TOUGH * 9 // 5), reveal=True))
    plans, blows = [], []
    for _step in range(70):
        before, table.events = piece(system, table.state).plan, []
        table.do(PlayOn())
        for event in table.events:
            if getattr(event, "reason", "") == tactic and event.who.side == "foe":
                plans.append((before, piece(system, table.state).plan))
                blows.append(f"→ {event.target}")
    assert len(set(blows)) == 2 or tactic != "random"
    # The step that opens its turn may also land a hero's blow, which changes who struck last.
    said = [after if tactic == "last_attacker" else before for before, after in plans]
    assert said == blows != []


def random_fight(system, seed):
    chance = random.Random(seed)
    foes = [one for one in shipped(system) if one.kind == "creature"]
    player = Player(system, solo_setup(system, *HEROES[system]), seed)
    if system == "angoli":
        gear = chance.sample([one for one in shipped(system) if one.kind == "item"], 4)
        player.do(ac.SetNumber("h1", "tokens", 9), *(ac.GiveTreasure("h1", one) for one in gear))
    player.do(AddCreatures(chance.choice(foes), 2, reveal=True))
    for _step in range(120):
        if not player.system.views.solo.autoplay.choose(player.state):
            return
        yield player
        stop = stop_in(player.system, player.state)
        player.do(chance.choice([PlayOn(), *(way.command for way in stop.ways)]) if stop else PlayOn())


def with_other_secrets(state):
    """Numbers and words that no draw on the table has shown, changed without changing how hurt it looks."""
    twin = state.working_copy()
    for foe in twin.creatures:
        if twin.solo.shows(foe.card):
            continue
        known = twin.solo.lore_of(foe.card)
        abilities = tuple(
            one
            if lore.line_of(one) in known.learnt + known.seen or one.when != "weakness"
            else replace(one, name="Plugh", check=3)
            for one in foe.card.abilities
        )
        foe.card = replace(
            foe.card,
            description="Plugh",
            special_rules="Plugh",
            abilities=abilities,
            hit_points=foe.card.hit_points * 4,
        )
        foe.hit_points *= 4
        if hasattr(foe.card, "defence_cd"):
            foe.card = replace(foe.card, defence_cd=foe.card.defence_cd + 3)
        elif not state.draw:
            foe.card = replace(foe.card, athletics=foe.card.athletics + 1, cost=9)
    return twin


@pytest.mark.parametrize("system", HEROES)
def test_in_any_fight_each_answer_is_allowed_and_no_view_depends_on_a_secret(system):
    kinds = set()
    for seed in range(5):
        for player in random_fight(system, seed):
            game, state = player.system, player.state
            if stop := stop_in(game, state):
                kinds.add(stop.kind)
                for way in stop.ways:
                    game.apply(state, way.command)
            seen = on_screen(game, state)
            assert seen == on_screen(game, with_other_secrets(state))
            if system == "angoli":
                assert seen == on_screen(game, replace(state, pile=state.pile[::-1]))
    assert {"start", "card", "heal"} <= kinds


def test_the_nurse_leaves_an_unlikely_weakness_alone_and_tries_a_likely_one():
    def tries(check):
        foe = replace(SLUG, abilities=(replace(SALT, check=check, effects=(AbilityEffect("damage", 30),)),))
        table = ao.Table(ao.ADA).do(AddCreatures(card("angoli", "nurse"), reveal=True)).fight(foe)
        return appraisal.instead_of_attacking(table.state, table["c1"]) is not None

    assert (tries(14), tries(6)) == (False, True)


def test_the_drakes_second_phase_is_one_line_of_the_log():
    table = nr.Table(nr.KIRA, card("newreality", "ember-drake"))
    table.do(nc.SetNumber("c1", "hit_points", 30))
    assert [nr.NEW_REALITY.describe(event).text for event in table.events].count(
        "Ember Drake: Blazes up"
    ) == 1
    assert table.state.find("c1").bears("Blazes up")


@pytest.mark.parametrize("party", [(nr.KIRA,), (nr.KIRA, nr.BORIN)])
def test_space_proposes_the_drakes_breath_on_the_whole_party_and_then_its_claws(party):
    heroes = (replace(hero, hit_points=TOUGH) for hero in party)
    table = nr.Table(*heroes, replace(card("newreality", "ember-drake"), hit_points=TOUGH), chat=False)
    while table.state.fight.round < 3:
        table.do(nc.Advance(nc.ROLL))
    blows = [event.strike for event in table.events if isinstance(event, ne.Declared)]
    assert [bool(blow.name) for blow in blows] == [True] * len(party) + [False]
