"""Scenes, checks, fights and gifts, by the rules alone."""

import pytest
from msgspec.structs import replace

from tests.support.adventures import TELLERS, Player, card, ready_adventure, solo_setup
from vtt.campaign.campaign import Campaign
from vtt.display import BANK
from vtt.engine.errors import Refusal
from vtt.features.adventure.format import Check, Choice, Fight, Foes, Gift, Path, Scene
from vtt.features.adventure.progress import AdventureEnded, Choose, LeaveAdventure, SceneEntered
from vtt.features.adventure.storyteller import GoOn, Halt
from vtt.features.stage.commands import EndFight, StartEncounter
from vtt.games import GAMES
from vtt.games.angoli.model import commands as angoli
from vtt.games.angoli.model.events import Checked, TokensMoved
from vtt.games.newreality.model import commands as newreality
from vtt.packs.library import Library

COMMANDS = {"angoli": angoli, "newreality": newreality}
HEROES = {"angoli": ("bruno", "ada"), "newreality": ("borin", "kira")}
FOE = {"angoli": "cultist", "newreality": "slime"}
ITEM = {"angoli": "dynamite", "newreality": "panacea"}
SKILL = {"angoli": "investigation", "newreality": "perception"}
OUT = Choice("Leave", then=Path("end"))

both_games = pytest.mark.parametrize("system", TELLERS)


def playing(system, *choices, heroes=1, seed=1, ally=""):
    scenes = (Scene("start", choices=(*choices, OUT)), Scene("end", ending="victory"))
    cards = {"foe": card(system, FOE[system]), "item": card(system, ITEM[system])}
    adventure = TELLERS[system].adventure_type(name="Trial", scenes=scenes, cards=cards)
    return Player(system, solo_setup(system, *HEROES[system][:heroes], ally=ally), seed).begin(adventure)


def trying(skill, difficulty, cost=None):
    return Choice("Try", check=Check(skill, difficulty), success=Path(), failure=Path(gives=cost or Gift()))


def fighting(*foes):
    links = {outcome: Path(sets=(outcome,)) for outcome in ("victory", "retreat", "defeat")}
    return Choice("Fight", fight=Fight(foes or (Foes("foe"),)), **links)


def refusal(player, command):
    with pytest.raises(Refusal) as refused:
        player.do(command)
    return refused.value.code


@both_games
def test_flags_open_and_close_choices(system):
    player = playing(
        system,
        Choice("Take the key", once=True, then=Path(sets=("key",))),
        Choice("Unlock", needs=("key",), then=Path("end")),
        Choice("Knock", unless=("key",), then=Path()),
    )
    assert player.progress.open_choices() == [0, 2, 3]
    assert refusal(player, Choose(1)) is Halt.CLOSED
    assert player.do(Choose(0)).progress.open_choices() == [1, 3]
    assert player.do(Choose(1)).progress.ending == "victory"
    assert [event.title for event in player.events if isinstance(event, SceneEntered)] == ["start", "end"]


@both_games
def test_a_check_goes_to_the_likeliest_hero_or_to_the_one_picked_who_alone_pays(system):
    player = playing(
        system, trying(SKILL[system], 13), trying(SKILL[system], 99, Gift(hit_points=-99)), heroes=2
    )
    assert player.do(Choose(0)).progress.news.attempt.hero == HEROES[system][1].title()
    assert refusal(player, Choose(0, "h9")) is Halt.NOT_ABLE
    first, second = player.do(Choose(1, "h1")).state.heroes
    assert not player.progress.news.attempt.success
    assert (first.hit_points, second.hit_points) == (1, second.card.hit_points)


def test_a_check_is_the_games_own_draw_with_the_suit_and_rank_on_the_sheet():
    player = playing("angoli", trying("Mechanics", 12), trying("Cuori", 12)).do(Choose(0), Choose(1))
    skilled, bare = (event for event in player.events if isinstance(event, Checked))
    assert (skilled.suit, len(skilled.roll.cards), skilled.roll.bonus) == ("diamonds", 2, 2)
    assert (bare.suit, len(bare.roll.cards), bare.roll.bonus) == ("hearts", 4, 0)
    assert player.progress.news.attempt.cards == bare.roll.cards


def test_the_chance_of_a_d20_check_counts_the_faces():
    player = playing("newreality")
    # Borin has Strength 9 and Athletics 6, and a natural 20 always passes.
    assert player.teller.chance(player.state, "h1", Check("athletics", 26)) == 0.5
    assert player.teller.chance(player.state, "h1", Check("athletics", 99)) * 20 == 1


def test_a_failed_draw_waits_while_a_token_could_turn_it():
    player = playing("angoli", trying("stealth", 99)).do(angoli.MoveTokens(BANK, "h1", 5), Choose(0))
    accept, swap = player.teller.options(player.state)
    assert refusal(player, Choose(1)) is Halt.TABLE_BUSY
    assert player.do(swap.command).state.heroes[0].tokens == 3
    assert player.teller.options(player.state) == [accept]
    hand = player.state.draw.hand
    assert player.do(accept.command).progress.news.attempt.cards == hand


def test_a_cancelled_draw_leaves_the_choice_open():
    player = playing("angoli", trying("stealth", 99)).do(angoli.MoveTokens(BANK, "h1", 5), Choose(0))
    player.do(angoli.CancelDraw())
    assert (player.progress.pending, player.progress.trail) == (None, ())


@both_games
@pytest.mark.parametrize("result", ["victory", "retreat", "defeat"])
def test_a_fight_leads_where_its_result_says(system, result):
    player = playing(system, fighting()).do(Choose(0))
    assert player.state.fight
    assert refusal(player, GoOn()) is Halt.TABLE_BUSY
    player.do(EndFight(result)).settle()
    assert player.progress.flags == (result,)


def test_the_story_waits_for_the_pot_to_be_shared():
    player = playing("angoli", fighting()).do(Choose(0), EndFight("victory"))
    assert refusal(player, GoOn()) is Halt.TABLE_BUSY
    assert player.do(angoli.SharePot()).progress.flags == ()
    assert player.do(GoOn()).progress.flags == ("victory",)


def test_a_fight_of_the_players_own_does_not_move_the_story():
    player = playing("angoli", fighting()).do(Choose(0), EndFight("retreat"))
    player.do(StartEncounter(card("angoli", "cemetery")))
    assert refusal(player, Choose(1)) is Halt.TABLE_BUSY
    assert player.do(EndFight("defeat")).settle().progress.flags == ("retreat",)


@pytest.mark.parametrize(("heroes", "ally", "foes"), [(1, "", 1), (1, "nurse", 3), (2, "nurse", 5)])
def test_foes_grow_with_the_heroes_and_their_allies(heroes, ally, foes):
    choice = fighting(Foes("foe"), Foes("foe", count=2, from_party=2, every=1))
    assert (
        len(playing("angoli", choice, heroes=heroes, ally=ally).do(Choose(0)).state.standing("foe")) == foes
    )


def test_the_adventure_ends_with_the_last_hero():
    def fallen(seed):
        player = playing("angoli", fighting(), seed=seed).do(Choose(0))
        return player.do(angoli.SetNumber("h1", "hit_points", 0)).settle()

    players = [fallen(seed) for seed in range(8)]
    fates = {(player.state.heroes[0].condition, player.progress.ending) for player in players}
    assert fates == {("dead", "defeat"), ("stable", None)}
    assert refusal(next(one for one in players if not one.progress.ending), Choose(1)) is Halt.NOBODY_UP


def test_gifts_in_angoli_oscuri():
    gifts = (Gift(hit_points=-5, tokens=4, items=("item",)), Gift(hit_points=9, tokens=-9, nerve=-6, weeks=1))
    player = playing("angoli", *(Choice("Take", then=Path(gives=gift)) for gift in gifts))
    date, (hero,) = player.state.date, player.do(Choose(0)).state.heroes
    assert (hero.card.hit_points - hero.hit_points, hero.tokens) == (5, 4)
    assert hero.card.items == (card("angoli", "dynamite"),)
    (hero,) = player.do(Choose(1)).state.heroes
    assert (hero.hit_points, hero.tokens, hero.card.nerve - hero.nerve) == (hero.card.hit_points, 0, 6)
    assert (player.state.date - date).days == 7
    assert [one.reason for one in player.events if isinstance(one, TokensMoved)] == ["adventure"] * 2
    assert player.progress.news.gifts[0].hit_points == 4
    assert player.state.draw.kind == "malus"


def test_gifts_in_new_reality():
    player = playing("newreality", Choice("Rest", then=Path(gives=Gift(7, items=("item",), hours=3, days=1))))
    before = player.do(newreality.SetNumber("h1", "hit_points", 10)).state.now
    (hero,) = player.do(Choose(0)).state.heroes
    assert (hero.hit_points, hero.card.items[-1].card) == (17, card("newreality", "panacea"))
    assert (player.state.now - before).total_seconds() == 27 * 3600


def test_a_scene_gives_only_on_the_first_visit():
    player = playing("angoli").do(LeaveAdventure())
    hall = Scene("hall", gives=Gift(tokens=2), choices=(Choice("Out", then=Path("yard")), OUT))
    yard = Scene("yard", choices=(Choice("In", then=Path("hall")),))
    player.begin(
        player.teller.adventure_type(name="Loop", scenes=(hall, yard, Scene("end", ending="defeat")))
    )
    assert player.do(Choose(0), Choose(0)).state.heroes[0].tokens == 2


@both_games
def test_an_adventure_can_be_abandoned_for_another(system):
    player, begin = playing(system), TELLERS[system].begin_type(ready_adventure(system))
    assert refusal(player, begin) is Halt.UNDER_WAY
    assert player.do(LeaveAdventure()).events[-1] == AdventureEnded("Trial", "abandoned")
    assert refusal(player, Choose(0)) is Halt.NO_ADVENTURE
    assert player.do(begin).state.staging.scenery.picture == begin.adventure.cover


@both_games
def test_progress_and_pictures_outlive_the_pack(system, tmp_path):
    library, path = Library(), tmp_path / "solo.gettone"
    adventure = next(one for one in library.cards(system) if one.kind == "adventure")
    with Campaign.create(
        path, "Solo", GAMES[system], library, setup=solo_setup(system, HEROES[system][0])
    ) as c:
        c.submit(TELLERS[system].begin_type(adventure))
        begun = c.state
        c.submit(Choose(3))
        later = c.state
    with Campaign(path) as c:
        assert c.state == later
        assert all(c.picture(scene.picture) for scene in adventure.scenes if scene.picture)
        c.verify()
        assert c.undo()
        assert c.state == begun


@both_games
def test_every_scene_and_every_link_of_the_ready_adventure_comes_up_in_play(system):
    adventure = ready_adventure(system)
    unseen = {
        (scene.id, choice.text["en"], outcome)
        for scene in adventure.scenes
        for choice in scene.choices
        for outcome in choice.outcomes
    }
    start, endings = Player(system, solo_setup(system, HEROES[system][0])).begin(adventure).state, set()
    player = Player(system, ())
    for seed in range(400):
        player.state = replace(start, chance=replace(start.chance, seed=seed))
        if system == "angoli":
            player.do(angoli.Shuffle())
        while not player.progress.ending:
            player.do(Choose(player.random.choice(player.progress.open_choices())))
            if player.state.fight:
                player.do(EndFight(player.random.choice(["victory"] * 3 + ["retreat", "defeat"])))
            player.settle()
        assert player.system.faults(player.state) == []
        endings.add(player.progress.at)
        unseen -= {(step.scene, step.choice["en"], step.outcome) for step in player.progress.trail}
        if not unseen:
            break
    assert unseen == set()
    assert endings == {scene.id for scene in adventure.scenes if scene.ending}


@both_games
def test_a_lone_hero_who_only_presses_space_usually_reaches_a_happy_end(system):
    def ending(seed):
        player = Player(system, solo_setup(system, HEROES[system][seed % 2]), seed).begin(
            ready_adventure(system)
        )
        while not player.progress.ending:
            player.do(Choose(player.progress.open_choices()[0])).settle()
        return player.progress.ending

    assert sum(ending(seed) != "defeat" for seed in range(10)) >= 6
