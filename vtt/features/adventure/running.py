"""A master's way through a scenario. Its words are prepared; the timeline knows only where the master is."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import Any

from msgspec.structs import replace

from vtt.display import Back, Scenery
from vtt.engine.cards import Card
from vtt.engine.commands import Command, Handlers, Intent, Perform
from vtt.engine.errors import Refusal
from vtt.engine.play import BasePlay, CommonWhy, checked_as, require, require_between
from vtt.engine.prepared import Preparation, PreparedKind
from vtt.features.adventure import pressure
from vtt.features.adventure.cards import ClueCard, HandoutCard, StoryCard
from vtt.features.adventure.chase import Chase
from vtt.features.adventure.format import LONGEST_SCHEME, Fight, Scene, Story
from vtt.features.stage.commands import StartEncounter
from vtt.features.stage.presenting import Arranged, GiveProp, SceneShown, give_prop
from vtt.features.stage.props import Prop, Running
from vtt.features.stage.staging import Presented, restage
from vtt.platform.i18n import N_, Text

SCENARIOS = PreparedKind("scenarios")
# Those whose whole back players may read. Any other kind shows only its face and its name.
_OPEN_KINDS = ("item", "spell", "talent", "status", "hero")

# Given a state, a story, a name and a fight of it, the command that starts that fight.
Muster = Callable[[Any, Story, Text, Fight, Chase], Command]


class NotNow(Enum):
    NO_SCENARIO = N_("No scenario is being run.")
    NO_SCENE = N_("The scenario has no such scene.")
    NO_ENCOUNTER = N_("This scene has no encounter.")


class SaveScenario(Preparation, frozen=True):
    """The campaign's own copy, in place of the one with its id."""

    scenario: Any


class BeginScenario(Command, frozen=True):
    """A saved one, at its first scene or another. To `carry_on` is to keep what has been played."""

    id: str
    scene: str = ""
    carry_on: bool = False


class EndScenario(Command, frozen=True):
    pass


class OpenScene(Intent, frozen=True):
    """For the master's eyes."""

    scene: str


class ShowScene(Command, frozen=True):
    scene: str


class StartSceneFight(Command, frozen=True):
    """The scene's encounter, or the fight of one of its choices, in front of its picture."""

    scene: str
    choice: int | None = None


class MarkChase(Command, frozen=True):
    """The master counts time and clues. Steps and secrets follow the count, back as well as forth."""

    time: int
    clues: int


def scenarios_in(state: Any) -> tuple[Story, ...]:
    """None in a game without adventures."""
    return getattr(state, SCENARIOS.field, ())


def scenario_of(state: Any) -> Story | None:
    """The one that is being run, as it was last edited."""
    return SCENARIOS.by_id(scenarios_in(state)).get(state.staging.running.scenario)


def open_scene(state: Any) -> Scene | None:
    """The first, if an edit has removed the one that was open."""
    if (story := scenario_of(state)) is None:
        return None
    return next((one for one in story.scenes if one.id == state.staging.running.scene), story.scenes[0])


def prop_of(card: Card, back: Back | None = None) -> Prop:
    """The allow-list: all of a card that can ever reach the players."""
    # A map's face is its whole floor plan.
    picture = "" if card.kind == "map" else card.picture
    prop = Prop(name=card.name, id=card.id, picture=picture, of=card.kind)
    if isinstance(card, HandoutCard):
        return replace(prop, description=card.text, style=card.style)
    if isinstance(card, ClueCard) or card.kind in _OPEN_KINDS:
        return replace(prop, description=card.description, blocks=back.blocks if back else ())
    return prop


def hand_over(play: BasePlay[Any, Any], key: str, hero: str = "") -> Card | None:
    """Gives one of the scenario's people, clues or handouts, unless the players have it already.

    Any other of its cards is returned, for the game to give in its own way.
    """
    story = scenario_of(play.state)
    card: Card | None = story.held_cards().get(key) if story else None
    if not isinstance(card, StoryCard):
        return card
    if not ((kept := play.state.staging.find(card.id)) and kept.given):
        give_prop(play, GiveProp(prop_of(card), hero))
    return None


def _scenario(play: BasePlay[Any, Any]) -> Story:
    if story := scenario_of(play.state):
        return story
    raise Refusal(NotNow.NO_SCENARIO)


def _scene(story: Story, key: str) -> Scene:
    require(any(scene.id == key for scene in story.scenes), NotNow.NO_SCENE)
    return story.scene(key)


def _run(play: BasePlay[Any, Any], running: Running, event: Arranged) -> None:
    restage(play, replace(play.state.staging, running=running), event)


def _save(kind: type[Story], play: BasePlay[Any, Any], command: SaveScenario) -> None:
    story = checked_as(command.scenario, kind)
    require(story.id, CommonWhy.WRONG_CARD)
    require(story not in play.state.scenarios, CommonWhy.NO_CHANGE)
    play.state.scenarios = SCENARIOS.with_one(play.state.scenarios, story)
    play.emit(Arranged("saved", story.name))


def _begin(play: BasePlay[Any, Any], command: BeginScenario) -> None:
    require(command.id in (saved := SCENARIOS.by_id(scenarios_in(play.state))), CommonWhy.GONE)
    story, before = saved[command.id], play.state.staging.running
    scene = _scene(story, command.scene or story.scenes[0].id)
    running = replace(before if command.carry_on else Running(), scenario=story.id, scene=scene.id)
    _run(
        play, running, Arranged("opened", scene.title) if command.carry_on else Arranged("began", story.name)
    )


def _end(play: BasePlay[Any, Any], _command: EndScenario) -> None:
    _run(play, Running(), Arranged("ended", _scenario(play).name))
    play.state.staging = replace(play.state.staging, title="", sound=None)


def _open(play: BasePlay[Any, Any], command: OpenScene) -> None:
    scene = _scene(_scenario(play), command.scene)
    _run(play, replace(play.state.staging.running, scene=scene.id), Arranged("opened", scene.title))


def _mark(play: BasePlay[Any, Any], command: MarkChase) -> None:
    story, running = _scenario(play), play.state.staging.running
    require_between(command.time, 0, LONGEST_SCHEME)
    require_between(command.clues, 0, 99)
    chase = Chase(time=command.time, clues=command.clues)
    steps, secrets = pressure.steps_due(story, chase), pressure.secrets_due(story, chase)
    chase = replace(chase, steps=len(steps), secrets=len(secrets))
    _run(play, replace(running, chase=chase), Arranged("marked", story.name))


def _put_on_air(play: BasePlay[Any, Any], scene: Scene) -> None:
    """Coming back to it leaves its sound as the master has set it."""
    before = play.state.staging
    running, again = before.running, before.running.on_air == scene.id
    played = tuple(dict.fromkeys((*running.played, scene.id)))
    play.state.staging = replace(
        before.showing(Scenery(scene.picture)),
        title=scene.title,
        sound=before.sound if again else scene.sound,
        map=before.map if scene.map and _scenario(play).held_cards()[scene.map].id == before.map else "",
        running=replace(running, scene=scene.id, on_air=scene.id, played=played),
    )
    if not again or (before.title, before.backdrop) != (scene.title, scene.picture):
        play.emit(SceneShown(scene.title, scene.text, scene.picture))


def _show(play: BasePlay[Any, Any], command: ShowScene) -> None:
    before, told = play.state.staging, len(play.events)
    _put_on_air(play, _scene(_scenario(play), command.scene))
    play.state.staging = replace(play.state.staging, map="")
    require(play.state.staging != before, CommonWhy.NO_CHANGE)
    if len(play.events) == told:
        play.emit(Presented("table"))


def _fight(muster: Muster, perform: Perform, play: BasePlay[Any, Any], command: StartSceneFight) -> None:
    story = _scenario(play)
    scene = _scene(story, command.scene)
    if not (fight := scene.fights().get(command.choice)):
        raise Refusal(NotNow.NO_ENCOUNTER)
    _put_on_air(play, scene)
    if isinstance(fight, str):
        perform(play, StartEncounter(story.held_cards()[fight]))
    else:
        perform(play, muster(play.state, story, scene.title, fight, play.state.staging.running.chase))


def handlers(kind: type[Story], muster: Muster, perform: Perform) -> Handlers:
    return {
        SaveScenario: partial(_save, kind),
        BeginScenario: _begin,
        EndScenario: _end,
        OpenScene: _open,
        MarkChase: _mark,
        ShowScene: _show,
        StartSceneFight: partial(_fight, muster, perform),
    }
