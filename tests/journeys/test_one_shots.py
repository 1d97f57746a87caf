"""The ready one-shots, from the home screen to their last scene."""

import pytest

from vtt.campaign.access import Access
from vtt.campaign.files.catalogue import create_one_shot
from vtt.campaign.views import at_hand
from vtt.display import Front
from vtt.engine.actions import later
from vtt.engine.errors import UserError
from vtt.engine.wording import sentences
from vtt.features.adventure.cards import ClueCard, HandoutCard, PersonCard, StoryCard
from vtt.features.adventure.format import LISTS
from vtt.features.adventure.running import ShowScene, StartSceneFight, open_scene, scenario_of
from vtt.features.checks.model import CheckEnded
from vtt.features.maps.card import MapCard
from vtt.features.solo.options import Solo, SoloOptions
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.packs.sounds import sound_suffix
from vtt.platform.i18n import LANGUAGES, localise, set_language
from vtt.qt.art.fit import misfits

pytestmark = pytest.mark.usefixtures("warm_cache")
LONGEST_READING = 600
MOST_STEPS = 30


@pytest.fixture(params=GAMES.values(), ids=list(GAMES))
def game(request):
    return request.param


@pytest.fixture(params=list(LANGUAGES))
def language(request):
    set_language(request.param)
    return request.param


@pytest.fixture
def library():
    return Library(keep_copies=True)


@pytest.fixture
def campaign(game, library):
    with create_one_shot(game, library) as made:
        yield made


@pytest.fixture
def story(campaign):
    return scenario_of(campaign.state)


def cards_of(story, kind):
    return [card for card in story.held_cards().values() if isinstance(card, kind)]


def texts_of(story):
    yield from (story.name, story.description)
    for scene in story.scenes:
        yield from (scene.name, scene.text, scene.notes)
        for check in scene.checks:
            yield from (check.attempt, check.success.text, check.failure.text)
    for card in cards_of(story, StoryCard):
        yield from [card.text] if isinstance(card, HandoutCard) else (card.description, card.secret)


def test_one_click_on_the_home_screen_begins_it_with_a_party(master, game):
    master.start()
    master.click(master.window.centralWidget().one_shots[game.id])
    story = scenario_of(master.state)
    assert (master.campaign.game, master.campaign.name) == (game, localise(story.name))
    assert open_scene(master.state) == story.scenes[0]
    assert (len(master.state.heroes), len(master.state.creatures)) == (4, 0)


def test_without_the_starter_pack_the_refusal_names_it(game):
    with pytest.raises(UserError, match="starter pack"):
        create_one_shot(game, Library([]))


def test_it_is_a_whole_evening(game, library, story):
    checks = [check for scene in story.scenes for check in scene.checks]
    assert library.problems_of(game.id) == []
    assert len(story.scenes) >= 5
    assert len({card.picture for card in cards_of(story, PersonCard)} - {""}) >= 4
    assert len(cards_of(story, ClueCard)) >= 6
    assert len(cards_of(story, HandoutCard)) >= 2
    assert any(check.group for check in checks)
    assert any(check.against for check in checks)
    assert any(check.horror for check in checks) == (game.id == "angoli")
    assert {sound_suffix(library.pictures.read(one.sound.key)) for one in story.scenes if one.sound} == {
        ".wav"
    }


def test_no_clue_hangs_on_a_check(story):
    for scene in story.scenes:
        laid_out = {key for name in LISTS for key in getattr(scene, name)}
        for check in scene.checks:
            assert set(check.success.gives) == set(check.failure.gives) <= laid_out


def test_every_text_is_in_both_languages(story):
    assert [text for text in texts_of(story) if set(text) != set(LANGUAGES)] == []


def test_every_card_and_reading_fits(qapp, game, language, story):
    for card in cards_of(story, PersonCard | ClueCard):
        assert misfits(Front(localise(card.name))) + misfits(game.back(card)) == []
    assert [one.id for one in story.scenes if len(localise(one.text)) > LONGEST_READING] == []


def test_a_solo_library_shows_none_of_its_cards(game, library, story):
    concealed = library.concealed(game.id, Solo(SoloOptions(on=True)).has_met)
    assert {card.id for card in cards_of(story, StoryCard)} <= concealed
    assert story.id in concealed
    backdrops = [card for card in library.cards(game.id) if card.kind == "scene"]
    solo = next(card for card in library.of_type(game.id, type(story)) if not card.needs_master)
    its_own = {scene.picture for scene in story.scenes} - {scene.picture for scene in solo.scenes}
    hidden = [card for card in backdrops if card.id in concealed]
    assert hidden == [card for card in backdrops if card.picture in its_own]
    assert len(hidden) == 3


def test_a_solo_library_shows_neither_its_maps_nor_their_fights(game, library, story):
    maps = cards_of(story, MapCard)
    fights = {pin.encounter for card in maps for pin in card.pins} - {""}
    concealed = library.concealed(game.id, Solo(SoloOptions(on=True)).has_met)
    hidden = {card.id for card in library.cards(game.id) if card.kind in ("map", "encounter")} & concealed
    assert (len(maps), hidden) == (2, {card.id for card in maps} | fights)


def test_a_pinned_fight_is_that_of_its_scene_for_four_heroes(game, library, story):
    cards, held = {card.id: card for card in library.cards(game.id)}, story.held_cards()
    fought = [scene for scene in story.scenes if scene.map and scene.encounter]
    assert fought
    for scene in fought:
        [fight] = (cards[pin.encounter] for pin in held[scene.map].pins if pin.encounter)
        foes = {held[key].id: count for key, count in scene.encounter.against(4).items()}
        assert {foe.card.id: foe.count for foe in fight.foes} == foes


def make_check(master, check):
    """With the first way that its menu offers, and then every draw that it asks for."""
    ended = len(master.events(CheckEnded))
    master.click(localise(check.attempt))
    master.pick(next(reversed(master.entries())))
    for _step in range(MOST_STEPS):
        if len(master.events(CheckEnded)) == ended:
            master.press("Space")
    return master.events(CheckEnded)[ended]


def test_every_scene_card_check_and_fight_can_be_played(master, game, language):
    master.start()
    master.window.play(create_one_shot(game, master.window.library, seed=1))
    story, context = scenario_of(master.state), master.page.context
    cards = story.held_cards()

    def do(outcome):
        context.do(outcome, master.page)
        master.settle()

    for scene in story.scenes:
        do(ShowScene(scene.id))
        assert master.state.staging.backdrop == scene.picture != ""
        for check in scene.checks:
            told = make_check(master, check).text
            assert told in (check.success.text, check.failure.text)
            assert all(master.state.staging.find(cards[key].id).given for key in check.success.gives)
        for key in (key for name in LISTS for key in getattr(scene, name)):
            do(later(at_hand.show, cards[key].id))
            assert master.state.staging.find(cards[key].id)
        if scene.encounter:
            do(StartSceneFight(scene.id))
            assert len(master.state.creatures) == sum(scene.encounter.against(4).values())
            master.press("Ctrl+Z")


def test_the_recap_on_the_tv_tells_whom_they_met_and_what_they_found_and_nothing_unseen(master, game):
    master.start().window.play(create_one_shot(game, master.window.library, seed=1))
    story, context = scenario_of(master.state), master.page.context
    scene = next(one for one in story.scenes if one.people and len(one.clues) > 1)
    person, clue, unseen = (story.held_cards()[key] for key in (scene.people[0], *scene.clues[:2]))
    master.window.tv.open(live=True)
    master.settle()
    for outcome in (ShowScene(scene.id), *(later(at_hand.show, one.id) for one in (person, clue, person))):
        context.do(outcome, master.page)
        master.settle()
    master.press("B")
    context.do(later(at_hand.show, unseen.id), master.page)
    master.press("Shift+R")
    told = sentences(localise(scene.title), f"Met: {localise(person.name)}", f"Found: {localise(clue.name)}")
    assert context.ask(Access.public_view).shown.lines[-1] == told
