"""The journal without a window: weaving, searching, checkpoints and charts."""

from importlib import import_module

import pytest
from msgspec.structs import replace

from tests.support.journal import commands, fight_on, let_time_pass, sample
from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.export import recap_of
from vtt.campaign.journal.notes import Checkpoint, Clock, Entry, Person, Thread
from vtt.campaign.journal.statistics import statistics_of
from vtt.campaign.journal.story import Story
from vtt.engine.errors import UserError
from vtt.features.oracle.model import AskOracle
from vtt.features.stage.commands import StartSession
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform import i18n


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VTT_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        return Library()


@pytest.fixture(params=GAMES)
def campaign(request, tmp_path, library):
    with sample(tmp_path / "c.gettone", request.param, library) as opened:
        yield opened


def kinds(episodes):
    return [episode.kind for episode in episodes if episode.kind != "deed"]


def texts(episodes):
    return [episode.text for episode in episodes if episode.kind == "entry"]


def fights(campaign, **options):
    return [episode for episode in Story(campaign).read(**options) if episode.kind == "fight"]


def test_writing_is_woven_with_fights_answers_and_dates_by_session(campaign):
    campaign.notes.save(Entry(text="In the thick of it"))
    fight_on(campaign)
    campaign.submit(StartSession())
    let_time_pass(campaign)
    campaign.submit(AskOracle("Is it raining?"))
    campaign.notes.save(Entry(text="Rain"))
    story = Story(campaign)
    first, second = story.sessions()
    assert (first.title, second.title) == ("Session 1", "Session 2")
    assert kinds(story.read(first.first, first.last)) == ["session", "fight", "entry"]
    assert kinds(story.read(second.first, second.last)) == ["session", "date", "oracle", "entry"]
    assert kinds(story.read(limit=2)) == ["oracle", "entry"]
    assert story.session_at(story.read()[-1].place) == second


def test_a_fight_is_one_summary_with_its_creatures_and_unfolds_into_its_log(campaign):
    creatures = [one.card for one in campaign.state.creatures if one.in_play]
    assert fights(campaign)[0].caption == "Under way · 1 round"
    fight_on(campaign)
    (fight,) = fights(campaign, unfolded=lambda _place: True)
    assert fight.caption.startswith("Retreat · ")
    assert {(front.name, front.picture) for front in fight.cast} == {
        (i18n.localise(card.name), card.picture) for card in creatures
    }
    assert all(i18n.localise(card.name) in fight.text for card in creatures)
    assert {"round", "attack"} <= {line.kind for line in fight.blows}
    assert fights(campaign)[0].blows == ()


def test_an_adventures_scenes_come_with_their_text_and_picture(campaign, library):
    rules = import_module(f"vtt.games.{campaign.game.id}.auto.adventure")
    adventure = next(card for card in library.cards(campaign.game.id) if isinstance(card, rules.Adventure))
    fight_on(campaign, 0)
    campaign.submit(rules.BeginAdventure(adventure))
    story, opening = Story(campaign, public=True), campaign.state.adventure.scene
    *_earlier, chapter, scene = (episode for episode in story.read() if episode.kind in ("chapter", "scene"))
    assert i18n.localise(adventure.name) in chapter.title
    assert scene.text == i18n.localise(opening.text)
    assert campaign.picture(scene.picture)
    assert scene in story.search(scene.title)


def test_undo_takes_back_what_happened_and_never_what_was_written(campaign):
    notes = campaign.notes
    fight_on(campaign, 3)
    campaign.submit(AskOracle("Do they follow?"))
    notes.save(Entry(text="First"))
    kept = [notes.save(note) for note in (Thread(name="Leaving"), Person(name="Baldi"), Clock(name="Rite"))]
    campaign.undo()
    campaign.undo()
    notes.save(Entry(text="Second"))
    story = Story(campaign)
    assert (kinds(story.read()), story.search("follow")) == (["session", "fight", "entry", "entry"], [])
    assert fights(campaign)[0].caption.startswith("Under way")
    campaign.submit(AskOracle("Is there a way out?"))
    with Campaign(campaign.path) as reopened:
        story = Story(reopened)
        assert kinds(story.read()) == ["session", "fight", "entry", "entry", "oracle"]
        assert (texts(story.read()), story.search("follow"), story.search("retreat")) == (
            ["First", "Second"],
            [],
            [],
        )
        assert [note for kind in (Thread, Person, Clock) for note in reopened.notes.all(kind)] == kept
        reopened.verify()


@pytest.mark.parametrize(
    "typed",
    ["perche", "PERCHÉ  città", "citt per", "dell'ombra", "ombra", "STRASSE", "PRECIPITEVOLMENTE", "東京"],
)
def test_a_search_ignores_case_accents_and_the_ends_of_words(tmp_path, library, typed):
    with sample(tmp_path / "c.gettone", "angoli", library) as campaign:
        entry = campaign.notes.save(Entry(text="Perché la Città dell’ombra? Straße, 東京, precipitevolmente"))
        campaign.notes.save(Entry(text="Perfectly else, precipitevole"))
        story = Story(campaign)
        assert texts(story.search(typed)) == [entry.text]
        for other in (f"{typed} zeppelin", '"', "* OR -", "NEAR(", "", "mbra"):
            assert texts(story.search(other)) == []


def test_a_search_follows_edits_deletions_and_the_language(campaign):
    notes, story = campaign.notes, Story(campaign)
    entry = notes.save(replace(notes.save(Entry(text="lantern")), text="candle"))
    assert (story.search("lantern"), texts(story.search("candle"))) == ([], ["candle"])
    notes.delete(entry)
    assert (
        story.search("candle"),
        texts(story.read()),
        [one.note for one in notes.earlier() if one.deleted],
    ) == (
        [],
        [],
        [entry],
    )
    notes.save(entry)
    assert (texts(story.search("candle")), [one.note for one in notes.earlier() if one.deleted]) == (
        ["candle"],
        [],
    )
    (under_way,) = story.search("appears")
    assert all("appears" in line.text for line in under_way.blows)
    fight_on(campaign, 0)
    assert (kinds(story.search("retreat")), story.search("ritirata")) == (["fight"], [])
    i18n.set_language("it")
    assert (story.search("retreat"), kinds(story.search("ritirata"))) == ([], ["fight"])


def test_a_search_gives_the_newest_first_a_page_at_a_time(campaign):
    for number in range(7):
        campaign.notes.save(Entry(text=f"night {number}", private=number > 3))
    assert texts(Story(campaign).search("night", 2)) == ["night 6", "night 5"]
    assert texts(Story(campaign, public=True).search("night", 2)) == ["night 3", "night 2"]


def test_returning_to_a_checkpoint_loses_nothing_and_can_be_undone(campaign, monkeypatch):
    monkeypatch.setattr("vtt.storage.steps.UNDO_DEPTH", 2)
    checkpoint, then = campaign.add_checkpoint(" At the gate "), campaign.state
    with pytest.raises(UserError, match="already stands"):
        campaign.return_to(checkpoint)
    with pytest.raises(UserError, match="needs a name"):
        campaign.add_checkpoint(" ")
    fight_on(campaign, 8, result="")
    campaign.notes.save(Entry(text="It went badly"))
    later = campaign.state
    campaign.return_to(checkpoint)
    assert (campaign.state, campaign.undo_name()) == (then, "The story returns to a checkpoint")
    assert kinds(Story(campaign).read()) == ["session", "fight", "entry", "return", "fight"]
    assert [fight.caption.split(" · ")[0] for fight in fights(campaign)] == ["Left unfinished", "Under way"]
    assert fights(campaign)[1].cast == fights(campaign)[0].cast
    assert "At the gate" not in str(Story(campaign, public=True).read())
    assert campaign.undo()
    assert campaign.state == later
    campaign.redo()
    fight_on(campaign, 5)
    with Campaign(campaign.path) as reopened:
        first, left = reopened.notes.all(Checkpoint)
        assert (first, left.name) == (checkpoint, "Before returning to “At the gate”")
        reopened.return_to(left)
        assert (reopened.state, texts(Story(reopened).read())) == (later, ["It went badly"])
        reopened.verify()


def test_a_checkpoint_outlives_the_step_that_it_was_kept_at(campaign):
    fight_on(campaign, 2, result="")
    checkpoint, then = campaign.add_checkpoint("Here"), campaign.state
    campaign.undo()
    fight_on(campaign, 0)
    campaign.return_to(checkpoint)
    assert campaign.state == then


def test_the_charts_reach_back_beyond_the_kept_states_and_follow_undo(campaign, monkeypatch):
    monkeypatch.setattr("vtt.storage.steps.UNDO_DEPTH", 2)
    c, hero = commands(campaign), campaign.state.heroes[0]
    for value in (5, 3, 7, 6, 2, 1):
        campaign.submit(c.SetNumber(hero.id, "hit_points", value))
    campaign.undo()
    campaign.submit(StartSession())
    fortunes = statistics_of(campaign)
    expected = ["Hit Points", "Nerve", "Tokens"] if campaign.game.id == "angoli" else ["Hit Points"]
    assert list(fortunes.charts) == expected
    first, second, *_rest = fortunes.charts["Hit Points"]
    assert [first.at(moment) for moment in range(fortunes.moments)] == [hero.hit_points, 5, 3, 7, 6, 2, 2]
    assert second.points == [(0, campaign.state.heroes[1].hit_points)]
    assert fortunes.sessions == [(0, "Session 1"), (6, "Session 2")]


def test_a_fall_is_told_with_one_full_stop(campaign):
    hero = campaign.state.heroes[0]
    campaign.submit(commands(campaign).SetNumber(hero.id, "hit_points", 0))
    (told,) = (episode.text for episode in Story(campaign).read() if episode.kind == "fight")
    assert told.endswith(("is dying.", "is K.O."))


def test_there_is_a_recap_only_once_there_is_a_story(campaign):
    assert recap_of(campaign) is None
    fight_on(campaign)
    for note in (Thread(name="Open"), Thread(name="Shut", closed=True), Clock(name="Done", filled=6)):
        campaign.notes.save(note)
    recap = recap_of(campaign)
    assert (len(recap.lately), [one.name for one in recap.threads], recap.clocks) == (
        1,
        ["Open"],
        [],
    )


def test_half_an_emoji_does_not_stop_a_draft_from_being_saved(campaign):
    campaign.notes.keep_draft("whole 🕯 half \ud83d")
    assert campaign.notes.draft().text == "whole 🕯 half \ufffd"


def test_renaming(campaign):
    campaign.rename(" Città ")
    with pytest.raises(UserError, match="needs a name"):
        campaign.rename(" ")
    fight_on(campaign, 1)
    with Campaign(campaign.path, writable=False) as reopened:
        assert reopened.name == campaign.name == "Città"
