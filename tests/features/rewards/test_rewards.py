"""Loot, the shop and growth, through what a solo player or a seat is offered."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from tests.support.adventures import card, shipped
from tests.support.case_players import Sitting
from tests.support.packs import write_pack
from tests.support.seats import Phones
from vtt.engine.errors import Refusal
from vtt.features.adventure.progress import LeaveAdventure
from vtt.features.rewards import counter
from vtt.features.rewards.catalogue import Occasion, Ware
from vtt.features.rewards.model import Buy, Haul, Rewarded
from vtt.features.rewards.quartermaster import NoDeal
from vtt.features.solo.options import PlayOn, Retreat
from vtt.features.stage.commands import AddCreatures, EndFight, StartSession
from vtt.features.table import solo
from vtt.games import GAMES
from vtt.games.angoli.model import commands as angoli
from vtt.games.angoli.views import rewards as angoli_rewards
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import TalentCard
from vtt.games.newreality.model.growth import Award, Earnings
from vtt.games.newreality.model.values import HouseRules
from vtt.games.newreality.rules.rewards import Short
from vtt.games.newreality.views import rewards as reality_rewards
from vtt.packs.checking import check_pack
from vtt.packs.dealing import Dealer
from vtt.packs.library import Library
from vtt.packs.rewards import catalogue_of
from vtt.platform import resources
from vtt.trials.encounters import drawing

LIBRARY = Library([resources.SHIPPED_PACKS])
VIEWS = {"angoli": angoli_rewards.REWARDS, "newreality": reality_rewards.REWARDS}
HEROES = {"angoli": "ada", "newreality": "kael"}
PACKS = {"angoli": "orrori-a-vapore", "newreality": "new-reality"}
in_each_game = pytest.mark.parametrize("system", VIEWS)


class Shopper(Sitting):
    def __init__(self, system, money=0, library=LIBRARY, heroes=()):
        super().__init__(library, system, heroes or [HEROES[system]], 1)
        if money:
            self.do(angoli.SetNumber("h1", "tokens", money) if system == "angoli" else Award("h1", 0, money))

    def shelves(self, side="shop"):
        view = self.ask(counter.counter, VIEWS[self.game.id], "h1", side)
        return {shelf.title: {tile.tag.front.name: tile for tile in shelf.tiles} for shelf in view.shelves}

    def click(self, shelf, name, side="shop"):
        return self.do(self.shelves(side)[shelf][name].does)

    def refusal(self, command):
        with pytest.raises(Refusal) as refused:
            self.do(command)
        return refused.value.code

    @property
    def hero(self):
        return self.state.heroes[0]

    @property
    def money(self):
        return self.game.quartermaster.money(self.state, self.hero)

    @property
    def held(self):
        return {name: tile.tag.effect for name, tile in self.shelves().get("Sell", {}).items()}


@in_each_game
def test_a_ware_is_sold_once_and_bought_back_at_half(system):
    player = Shopper(system, 500)
    name, tile = list(player.shelves()["For sale"].items())[-1]
    price, dice = int(tile.tag.price), player.state.chance
    player.do(tile.does)
    assert (player.money, name in player.held) == (500 - price, True)
    assert player.shelves()["For sale"][name].tag.stamp == "Sold"
    player.click("Sell", name)
    assert (player.money, name in player.held) == (500 - price + (price + 1) // 2, False)
    assert player.refusal(tile.does) is NoDeal.SOLD_OUT
    assert (player.state.chance, player.game.faults(player.state)) == (dice, [])
    poor = Shopper(system)
    assert all(one.tag.dim and not poor.allows(one.does) for one in poor.shelves()["For sale"].values())


@in_each_game
def test_every_ware_comes_round_and_only_staples_stay(system):
    player, seen = Shopper(system), []
    goods = player.catalogue().wares(*player.game.quartermaster.goods)
    for _session in range(6):
        seen.append(set(player.shelves()["For sale"]))
        player.do(StartSession())
    assert seen[0] & seen[1] == {ware.card.name["en"] for ware in goods if ware.staple}
    assert len(set().union(*seen)) == len(goods) >= 25


@in_each_game
def test_the_shop_is_shut_during_a_case_whose_end_pays_once_and_restocks_it(system):
    player = Shopper(system, 50, heroes=["ada", "bruno"] if system == "angoli" else ["kael", "borin"])
    before, dealer = player.shelves()["For sale"], Dealer(LIBRARY, system)
    player.begin(dealer.story(1))
    assert (list(player.shelves()), player.refusal(next(iter(before.values())).does)) == (
        ["Shut"],
        NoDeal.SHUT,
    )
    player.do(LeaveAdventure())
    assert (player.money, player.state.rewards.finds) == (50, ())
    assert set(player.shelves()["For sale"]) != set(before)

    story = dealer.story(2)
    won = replace(story.scenes[0].choices[0], check=None, success=None, failure=None, then=None)
    won = replace(won, then=replace(story.scene("spread").choices[0].then, to="won"))
    opening = replace(story.scenes[0], choices=(won, *story.scenes[0].choices))
    player.begin(replace(story, scenes=(opening, *story.scenes[1:])))
    player.do(player.reading.spread.offers[0].does).do(LeaveAdventure())
    assert player.money == 50 + {"angoli": 3, "newreality": 24}[system]
    *picks, _money = player.shelves()["Loot"]
    player.click("Loot", picks[0])
    assert (len(picks), picks[0] in player.held, "Loot" in player.shelves()) == (3, True, False)


def test_only_beaten_foes_of_a_won_fight_are_paid_for_and_the_heroes_share_them():
    player = Shopper("newreality", heroes=["kael", "mira"])
    for result in ("retreat", "victory"):
        player.do(AddCreatures(card("newreality", "dire-wolf"), 3, reveal=True)).do(c.StartFight())
        for wolf in player.state.creatures[:2]:
            player.do(c.SetNumber(wolf.id, "hit_points", 0))
        player.do(EndFight(result))
    # A wolf is worth √(32 × 8) × (21 + 20 − 28) ÷ 15, or 13.9.
    assert player.state.earnings == dict.fromkeys(("h1", "h2"), Earnings(14, 0, 7))
    assert player.ask(solo.controls).text.endswith("14 XP, 7 coins")


def test_experience_buys_a_level_whose_points_buy_training_and_talents():
    player = Shopper("newreality")
    level, locked = (
        player.shelves("growth")[a][b] for a, b in (("Statistics", "Level 4"), ("Talents", "Feint"))
    )
    assert (player.refusal(level.does), player.refusal(locked.does)) == (Short.EXPERIENCE, Short.LEVEL)
    player.do(Award("h1", 85)).do(c.SetNumber("h1", "hit_points", 20)).do(level.does)
    assert (player.hero.card.level, player.hero.hit_points, player.hero.card.hit_points) == (4, 23, 35)
    player.click("Talents", "Feint", "growth").click("Skills", "Stealth", "growth")
    assert player.state.earnings["h1"] == Earnings(5, 1, 0)
    assert (player.hero.card.talents[-1].name["en"], player.hero.card.skills[-1].name) == ("Feint", "stealth")
    growth = player.shelves("growth")
    assert "Feint" not in growth["Talents"]
    assert player.refusal(growth["Statistics"]["Dexterity"].does) is Short.POINTS


def test_a_better_weapon_takes_the_old_one_s_place_in_hand():
    player = Shopper("newreality", 100)
    sabre = next(ware for ware in player.catalogue().of(Ware) if ware.id == "guard-sabre")
    player.do(Buy("h1", sabre.card, sabre.cost))
    assert [(one.damage, one.wielded) for one in player.hero.card.weapons] == [(4, False), (6, True)]
    assert player.refusal(Buy("h1", sabre.card, 0)) is NoDeal.OWNED


@in_each_game
def test_every_shipped_ware_can_be_had_and_played(system):
    assert check_pack(LIBRARY, resources.SHIPPED_PACKS / PACKS[system])[1] == []
    for ware in catalogue_of(LIBRARY, system).of(Ware):
        player = Shopper(system, 500)
        if isinstance(ware.card, TalentCard):
            player.do(c.EditCard("h1", replace(player.hero.card, talents=(ware.card,))))
        else:
            player.do(Buy("h1", ware.card, ware.cost))
        assert set(ware.card.name) == set(ware.card.description) == {"en", "it"} or ware.id == "panacea"
        foe = card(system, "slime" if system == "newreality" else "cultist")
        player.do(AddCreatures(replace(foe, hit_points=900), reveal=True)).do(PlayOn(whole_round=True))
        for holding in player.views.solo.autoplay.hand(player.state):
            for command in list(holding.plays.values())[:1]:
                if holding.face.name == ware.card.name["en"] and player.allows(command):
                    player.do(command)
        assert player.game.faults(player.state) == []


def test_a_master_s_campaign_earns_nothing_until_the_house_rule_and_then_a_seat_can_grow():
    phones = Phones("newreality")
    for foe in phones.state.creatures:
        phones.master(c.SetNumber(foe.id, "hit_points", 0))
    events = phones.master(EndFight("victory"))
    assert not any(isinstance(event, Rewarded) for event in events)
    assert (phones.state.earnings, phones.view("h1").sheet.growth) == ({}, ())
    phones.campaign.undo()
    phones.master(c.SetHouseRules(HouseRules(rewards=True)))
    phones.master(EndFight("victory"))
    assert phones.state.rewards.haul != Haul()
    phones.master(Award("", 80))
    phones.tap("h1", "Level 4")
    phones.tap("h1", "Dexterity 8 → 9")
    assert [(one.card.level, one.card.dexterity) for one in phones.state.heroes[:2]] == [(4, 9), (3, 7)]
    assert [stat.value for stat in phones.view("h1").sheet.numbers if stat.label == "Points"] == ["1"]


def test_a_user_s_pack_replaces_withdraws_and_adds_and_its_faults_are_named():
    rows = """
item = [{ name = "Rope" }]
ware = [
  { id = "healing-potion", price = 3, staple = true },
  { id = "adrenaline", withdrawn = true },
  { id = "rope", price = 1, staple = true },
  { id = "odd", price = 1, card = { kind = "talent", name = "Odd", cooldown = -1 } },
  { id = "ropes", price = 1 },
]
advancement = [{ id = "level-4", level = 4, experience = 7, points = 9 }]
occasion = [{ id = "barn", name = "The barn", text = "Hay.", picture = "scene-forrest" }]
"""
    manifest = 'format = 1\nsystem = "newreality"\nname = "Mine"\n'
    folder = write_pack(resources.user_packs_dir(), rows, manifest)
    player = Shopper("newreality", library=Library())
    prices = {name: tile.tag.price for name, tile in player.shelves()["For sale"].items()}
    assert (prices["Healing Potion"], prices["Rope"], "Adrenaline" in prices) == ("3", "1", False)
    assert player.shelves("growth")["Statistics"]["Level 4"].tag.price == "7"
    problems = check_pack(player.library, folder)[1]
    assert [(one.card, one.field) for one in problems] == [
        ("odd", "card.cooldown"),
        ("ropes", "card"),
        ("The barn", "picture"),
    ]
    assert "scene-forest" in problems[-1].reason


@in_each_game
def test_drawn_encounters_change_place_and_foes_and_say_why(system, monkeypatch):
    # How well the trials judge a group is tested with them.
    monkeypatch.setattr(GAMES[system].arena, "turns_per_second", 1)
    player, meetings = Shopper(system), []
    for _draw in range(8):
        meetings.append(player.ask(drawing, player.game, shipped(system), "fair")())
        player.do(meetings[-1])
        assert (player.state.staging.backdrop, bool(player.state.fight)) == (meetings[-1].backdrop, True)
        player.do(Retreat())
    for last, following in pairwise(meetings):
        assert last.backdrop != following.backdrop
        assert {one.card.id for one in last.encounter.foes}.isdisjoint(
            one.card.id for one in following.encounter.foes
        )
    assert len({one.occasion for one in meetings}) == 8
    occasions = player.catalogue().of(Occasion)
    assert all(one.picture and set(one.text) == set(one.name) == {"en", "it"} for one in occasions)


@in_each_game
def test_a_case_s_foes_are_promoted_for_a_grown_party_and_for_no_new_one(system):
    teller, story = GAMES[system].storyteller, Dealer(LIBRARY, system).story(1)
    keys = [one.id.partition("/")[2] for one in shipped(system) if one.kind == "hero"]
    assert {teller.matchmaker.rank(Shopper(system, heroes=[key]).state) for key in keys} == {0}
    player = Shopper(system).begin(story)
    fights = {one.fight.antagonist: one.fight for scene in story.scenes for one in scene.choices if one.fight}

    def foes():
        chase = player.state.adventure.chase
        return [teller.foes(player.state, story, fights[final], chase)[0][0] for final in (False, True)]

    minion, antagonist = foes()
    sheet = replace(player.hero.card, hit_points=2 * player.hero.card.hit_points)
    if system == "angoli":
        player.do(angoli.EditHero("h1", replace(sheet, spades=6, athletics=11)))
    else:
        player.do(c.EditCard("h1", replace(sheet, dexterity=13)))
    promoted, fitted = foes()
    defence = "athletics" if system == "angoli" else "defence_cd"
    assert promoted.name["en"].endswith(("II", "IV", "V"))
    assert promoted.hit_points > minion.hit_points
    assert (fitted.name, getattr(fitted, defence) > getattr(antagonist, defence)) == (antagonist.name, True)
