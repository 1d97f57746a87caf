"""Time, clues and places in play, with small parts whose every word is known."""

import pytest

from tests.support.adventures import card, ready_adventure
from tests.support.case_parts import antagonist, parts
from tests.support.case_players import Careful, FirstOption, Sitting
from tests.support.case_table import HEROES, Table
from vtt.campaign.views import adventure, case
from vtt.display import BANK
from vtt.engine.errors import Refusal
from vtt.features.adventure import pressure
from vtt.features.adventure.chase import Chase
from vtt.features.adventure.progress import Choose, LeaveAdventure, Visit
from vtt.features.adventure.resting import rest_action
from vtt.features.solo.options import RestUntilHealed, Retreat
from vtt.features.stage.commands import AddCreatures
from vtt.games.angoli.model.commands import MoveTokens, SetNumber, StartFight
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.platform.i18n import localise

each_game = pytest.mark.parametrize("system", HEROES)


@pytest.fixture(scope="module")
def library():
    return Library([resources.SHIPPED_PACKS])


@each_game
def test_travel_takes_a_day_and_looking_deeper_is_harder_instead(library, system):
    table = Table(library, system).deal().take("Set out").draw(0)
    first = table.state.adventure.scene.choices[1].check.difficulty
    assert (table.chase.time, table.chase.favours) == (1, 1)
    table.take("Buy").draw(0)
    assert (table.chase.time, table.chase.favours, table.chase.clues) == (1, 0, 2)
    assert table.state.adventure.scene.choices[1].check.difficulty > first
    assert [one.text for one in table.reading.spread.offers if one.closed] == ["Buy"]
    with pytest.raises(Refusal):
        table.do(Choose(2))


@each_game
def test_clues_turn_cards_over_and_each_step_changes_something(library, system):
    table = Table(library, system).deal().take("Set out")
    board, story = table.reading.board, table.state.adventure.adventure
    assert [one.standing for one in board.places] == ["open"] * 2 + ["face_down"] * 4
    assert board.face is None
    with pytest.raises(Refusal):
        table.do(Visit(story.places[2].id))
    board = table.draw(0, "Buy").reading.board
    assert [one.standing == "open" for one in board.places] == [True, True, True, False, False, True]
    assert [block.text for block in board.back.blocks] == ["Line 1.", "? ? ?", "? ? ?", "? ? ?"]
    assert "Secret text 1." in table.told()
    assert "Step text 1." in table.take("Lie low").told()
    assert table.take("Lie low").reading.board.places[4].standing == "lost"
    table.draw(1)
    check = table.state.adventure.scene.choices[1].check
    assert f" {check.difficulty + table.game.storyteller.scale.notch} " in table.reading.spread.offers[1].note


@each_game
def test_secrets_weaken_the_antagonist_and_steps_and_numbers_strengthen_it(library, system):
    table = Table(library, system).deal()
    story, teller = table.state.adventure.adventure, table.game.storyteller
    fight = next(one.fight for one in story.scene("lair").choices if one.fight)

    def weight(state, **chase):
        foes = teller.foes(state, story, fight, Chase(**chase))
        return sum(foe.hit_points * count for foe, count in foes) * foes[0][0].damage

    assert weight(table.state, secrets=2) < weight(table.state) < weight(table.state, steps=1)
    assert weight(Sitting(library, system, [HEROES[system]] * 4, 1).state) > 3 * weight(table.state)


@each_game
def test_the_last_step_leaves_one_chance_however_long_the_rest(library, system):
    table = Table(library, system).deal().take("Set out")
    for _rest in range(4):
        table.take("Lie low")
    assert (table.state.adventure.at, table.reading.track.coming) == ("lair", "No time is left")
    assert [one.text.split()[0] for one in table.reading.spread.offers] == ["Face"]
    before = table.state
    assert table.take("Face").end_fight("victory").state.adventure.at == "late"
    table.state = before
    assert table.take("Face").end_fight("retreat").state.adventure.at == "lost"


def test_an_ambush_breaks_in_between_two_scenes(library):
    written = parts("angoli") | {"antagonist": [antagonist("angoli", "Crow", ("ambush", "dread", "guarded"))]}
    table = Table(library, "angoli", written).deal().take("Linger").draw(0, "Wait")
    assert table.state.adventure.at == "ambush"
    hit_points = table.state.heroes[0].hit_points
    table.take("Go to ground")
    assert table.state.heroes[0].hit_points == hit_points - 1


@each_game
def test_a_lost_case_scars_the_next_and_its_antagonist_comes_back(library, system):
    table = Table(library, system).deal().take("Set out").draw(0, "Wait")
    first = table.state.adventure.adventure.dealt.antagonist
    names = [end.name for end in table.ask(case.leavings).ends]
    assert names[0].startswith("Who rang at")
    assert f"The {first} is still at large" in names
    hunt = next(end.origin for end in table.ask(case.leavings).ends if "at large" in end.name)

    table.do(LeaveAdventure()).deal()
    assert table.state.adventure.adventure.dealt.antagonist != first
    assert f"scar of {first}." in table.told()
    assert table.chase.time == 1
    table.take("Set out").draw(0, "Buy").draw(5, "Face").end_fight("victory")
    client = table.state.adventure.adventure.dealt.hook

    table.do(LeaveAdventure()).deal()
    assert f"returns of {first}." in table.told()
    assert f"{client} has not forgotten" in table.told()
    assert (table.chase.favours, table.chase.secrets) == (2, 1)
    table.take("Set out").draw(5, "Face").end_fight("victory")
    assert table.ask(case.leavings).settled == (hunt,)
    record = table.do(LeaveAdventure()).ask(adventure.shelf)[-1].spread.passages[-1][1]
    assert [line.rpartition(" · ")[2] for line in record.splitlines()] == [
        "A victory",
        "A victory",
        "A defeat",
    ]


@each_game
def test_a_long_rest_loses_a_written_adventure_and_the_ending_is_remembered(library, system):
    table = Sitting(library, system, [HEROES[system]], 1).begin(story := ready_adventure(system))
    assert "Endings found" not in str(table.ask(adventure.shelf)[0].spread.passages)
    table.state.heroes[0].hit_points = 1
    assert table.ask(rest_action).label == "Rest, and run out of time"
    table.do(RestUntilHealed())
    assert table.state.adventure.ending == "defeat"
    title = table.state.adventure.scene.title["en"]
    passages = table.do(LeaveAdventure()).ask(adventure.shelf)[0].spread.passages
    assert ("turn", "Endings found: 1 of 3") in passages
    assert [one.title["en"] for one in story.scenes if one.ending and one.title["en"] in str(passages)] == [
        title
    ]


@each_game
def test_every_retreat_that_leads_on_in_a_written_adventure_costs_time(system):
    story = ready_adventure(system)
    retreats = [one.retreat for scene in story.scenes for one in scene.choices if one.retreat]
    assert all(one.gives.time or one.gives.hours or story.scene(one.to).ending for one in retreats)


def test_hours_add_up_across_marks(library):
    story = ready_adventure("newreality")
    chase = pressure.up_to(story, pressure.up_to(story, Chase(clock=100), 104), 107)
    assert chase == Chase(time=1, clock=106)


def test_running_from_a_horror_does_not_unsee_it(library):
    table = Sitting(library, "angoli", ["ada"], 1).do(AddCreatures(card("angoli", "shoggoth"), reveal=True))
    table.do(Retreat())
    assert [type(one).__name__ for one in table.events].count("HorrorFaced") == 1
    assert not table.state.standing("foe")
    assert not table.state.agenda


def test_a_companion_draws_wages_and_stays_hurt_until_it_has_rested(library):
    table = Sitting(library, "angoli", ["ada"], 1).do(MoveTokens(BANK, "h1", 3))
    table.do(AddCreatures(card("angoli", "cultist"), reveal=True)).do(StartFight())
    table.do(SetNumber(table.state.standing("ally")[0].id, "hit_points", 2)).do(Retreat())
    assert [one.hit_points for one in table.state.standing("ally")] == [2]
    assert table.state.heroes[0].tokens == 2
    began = table.state.date
    table.do(RestUntilHealed())
    assert [one.hit_points for one in table.state.standing("ally")] == [7]
    assert (table.state.date - began).days == 35


@each_game
@pytest.mark.parametrize("policy", [Careful, FirstOption])
def test_nothing_unearned_is_in_any_view_of_a_case(library, system, policy):
    table = Table(library, system).deal()
    story, game = table.state.adventure.adventure, table.game
    seen = set()

    def watch(reading):
        progress, chase = table.state.adventure, table.chase
        seen.add(progress.at)
        hidden = [text for one in story.secrets[chase.secrets :] for text in (one.line, one.text)]
        hidden += [text for one in story.scheme.steps[chase.steps :] for text in (one.name, one.text)]
        hidden += [one.text for one in story.scenes if one.id not in seen and one.text]
        hidden += [one.name for one in story.scenes if one.id not in seen and one.id.startswith("scene-")]
        face_down = (one for one in story.places if chase.clues < one.clues and one.deck[0] not in seen)
        hidden += [one.name for one in face_down if pressure.standing(story, chase, one) != "lost"]
        log = [game.recount(table.state, event) for event in table.events]
        shown = str((reading, table.public_view(), log, table.ask(adventure.party)))
        assert [text for text in map(localise, hidden) if text in shown] == []
        if not chase.secrets and "lair" not in seen:
            assert story.cards[story.antagonist.card].picture not in shown

    table.play(policy(), watch)
    assert len(seen) > 6
