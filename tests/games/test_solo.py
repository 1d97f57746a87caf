"""Play without a master, in both games."""

import pytest
from msgspec.structs import replace

from tests.games.newreality import table as nr
from tests.support import angoli as ao
from vtt.engine.errors import Refusal
from vtt.features.solo.autoplay import Idle
from vtt.features.solo.options import PlayOn, RestUntilHealed, SetSolo, SoloOptions
from vtt.features.solo.tactics import Chose
from vtt.features.stage.commands import AddCreatures, EndFight, Remove
from vtt.games.angoli.model import commands as ac
from vtt.games.angoli.model.cards import AllyCard
from vtt.games.angoli.model.events import Attacked, WeeksPassed
from vtt.games.angoli.rules import flow
from vtt.games.angoli.views import master
from vtt.games.newreality.model import commands as nc

ALONE = SoloOptions(on=True, events="never")
ROUND = PlayOn(whole_round=True)
NURSE = AllyCard(name="Nurse", first_aid=True, hit_points=30)
TOUGH = 500


def angoli(*foes, hero=ao.ADA):
    table = ao.Table(replace(hero, hit_points=TOUGH), solo_mercy=True).do(SetSolo(ALONE))
    return table.fight(*foes) if foes else table


def new_reality(*foes):
    table = nr.Table(replace(nr.KIRA, hit_points=TOUGH), *foes, mode="self_run", chat=False, fight=bool(foes))
    table.do(SetSolo(ALONE))
    return table


GAMES = pytest.mark.parametrize(
    ("system", "lay", "foe", "commands"),
    [(ao.ANGOLI, angoli, ao.GHOUL, ac), (nr.NEW_REALITY, new_reality, nr.MOB, nc)],
    ids=["angoli", "newreality"],
)


def told(system, table):
    return [str(line) for event in table.events if (line := system.recount(table.state, event))]


def play_out(table):
    for _round in range(200):
        if not table.state.fight:
            return
        table.do(ROUND)
    raise AssertionError("The fight never ends")


@GAMES
def test_one_command_plays_one_round_and_explains_the_foes(system, lay, foe, commands):
    table = lay(*[replace(foe, hit_points=TOUGH)] * 2)
    table.do(ROUND)
    for _round in range(5):
        number, table.events = table.state.fight.round, []
        table.do(ROUND)
        assert table.state.fight.round == number + 1
        reasons = [e for e in table.events if isinstance(e, Chose) and e.who.side == "foe"]
        assert {reason.who.number for reason in reasons} == {1, 2}


@GAMES
def test_step_by_step_is_the_same_game_as_round_by_round(system, lay, foe, commands):
    stepped, whole = lay(foe, foe), lay(foe, foe)
    while stepped.state.fight:
        stepped.do(PlayOn())
    play_out(whole)
    assert stepped.events == whole.events[: len(stepped.events)]
    assert len(stepped.events) > 20


@GAMES
def test_a_back_is_earned_by_beating_one(system, lay, foe, commands):
    foe = replace(foe, id="pack/foe", hit_points=17)
    table = lay(foe, foe)
    while not any(sighting.beaten for sighting in table.state.solo.bestiary):
        assert not table.state.solo.shows(foe)
        assert "17 →" not in "".join(told(system, table))
        table.do(PlayOn())
    assert table.state.solo.shows(foe)
    assert "17 →" in "".join(told(system, table))
    assert not table.state.solo.shows(replace(foe, id="another/pack"))
    play_out(table)
    assert [(sighting.met, sighting.beaten) for sighting in table.state.solo.bestiary] == [(2, 2)]


@GAMES
def test_putting_one_to_flight_is_beating_it(system, lay, foe, commands):
    table = lay(replace(foe, tactic="flees", hit_points=200))
    table.do(commands.SetNumber("c1", "hit_points", 99))
    play_out(table)
    assert any(isinstance(event, Chose) and event.reason == "flees" for event in table.events)
    assert [(sighting.met, sighting.beaten) for sighting in table.state.solo.bestiary] == [(1, 1)]


@GAMES
def test_retreating_earns_nothing_but_lifting_the_secrets_shows_all(system, lay, foe, commands):
    table = lay(foe)
    table.do(EndFight("retreat"))
    assert [(sighting.met, sighting.beaten) for sighting in table.state.solo.bestiary] == [(1, 0)]
    assert not table.state.solo.shows(foe)
    table.do(SetSolo(replace(ALONE, lifted=True)))
    assert table.state.solo.shows(foe)


@GAMES
def test_reserves_stay_untold_and_come_in_when_the_others_have_fallen(system, lay, foe, commands):
    table = lay(foe)
    table.do(AddCreatures(replace(foe, name="Lurker")))
    while table.state.creatures[0].standing:
        assert "Lurker" not in "".join(told(system, table))
        table.do(PlayOn())
    play_out(table)
    assert [sighting.beaten for sighting in table.state.solo.bestiary] == [1, 1]


@GAMES
def test_rest_heals_everything_and_takes_time(system, lay, foe, commands):
    table = lay()
    table.do(commands.SetNumber("h1", "hit_points", TOUGH - 7))
    before = system.summary(table.state)
    table.do(RestUntilHealed())
    assert table.state.heroes[0].hit_points == TOUGH
    assert system.summary(table.state) != before
    with pytest.raises(Refusal) as refused:
        system.apply(table.state, RestUntilHealed())
    assert refused.value.code is Idle.WHOLE


def test_rest_takes_as_many_weeks_as_the_slower_hurt():
    table = angoli().set("h1", hit_points=TOUGH - 2, nerve=1).do(RestUntilHealed())
    assert (table.last(WeeksPassed).weeks, table["h1"].nerve) == (3, 4)


def test_a_fight_that_cannot_end_stops_and_says_so():
    table = angoli(replace(ao.TAME_GHOUL, armour=50, athletics=1, attack_bonus=-50))
    play_out(table)
    assert table.state.result == "retreat"
    assert "Nobody can hurt anybody, so this fight cannot end" in told(ao.ANGOLI, table)


def test_the_player_overrides_a_foes_choice_by_aiming_elsewhere():
    table = angoli().do(AddCreatures(NURSE, reveal=True)).fight(replace(ao.TAME_GHOUL, hit_points=TOUGH))
    while not (table.state.draw and table.draw.actor == "c2"):
        table.do(PlayOn())
    assert table.draw.target == "c1"
    table.do(ac.Aim("h1"), PlayOn())
    assert table.last(Attacked).target.id == "h1"


def test_a_companion_stays_from_fight_to_fight_and_a_called_ally_does_not():
    table = angoli().do(AddCreatures(NURSE, reveal=True)).fight(ao.CULTIST)
    table.set("h1", tokens=5).do(ac.CallAlly("h1", AllyCard(name="Dog")), EndFight("retreat"))
    assert [creature.card for creature in table.state.creatures] == [replace(NURSE, id="nurse")]
    table.do(Remove(table.state.creatures[0].id)).fight(ao.CULTIST).do(EndFight("retreat"))
    assert table.state.creatures == ()


def test_a_companion_is_announced_when_it_joins_and_not_after_every_fight():
    table = angoli().do(AddCreatures(NURSE, reveal=True)).fight(ao.CULTIST).do(EndFight("retreat"))
    assert sum("comes to help" in line for line in table.public_log()) == 1


def test_a_death_draw_counts_towards_mercy():
    table = angoli().set("h1", hit_points=0)
    table.play("9♥", ac.Advance())
    assert master.terms_line(table.state, flow.next_draw(table.state)).endswith(
        "1 of the 3 safe draws that stabilise"
    )


def test_a_fallen_companion_returns_only_after_the_death_draws():
    table = angoli().do(AddCreatures(NURSE, reveal=True)).fight(ao.CULTIST)
    table.set(table.state.creatures[0].id, hit_points=0).set("h1", hit_points=0).do(EndFight("defeat"))
    assert (table["h1"].condition, table.state.creatures) == ("dying", ())
    table.stack("9♠").do(ROUND, ROUND)
    assert (table["h1"].condition, [one.card.name for one in table.state.creatures]) == ("dead", ["Nurse"])
