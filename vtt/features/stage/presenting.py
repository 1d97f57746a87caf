"""Showing a card to the players, giving it to one of them, and what else the master can ask of the TV."""

from typing import Any

from msgspec.structs import replace

from vtt.display import LogLine, Scenery
from vtt.engine.commands import Command
from vtt.engine.events import Event, kind_of
from vtt.engine.play import BasePlay, CommonWhy, require
from vtt.features.stage.props import LOOSE_PICTURE, SCENE, SHEET, Aside, BoardKind, Prop, Sound
from vtt.features.stage.staging import Presented, restage
from vtt.platform.i18n import N_, Text, _, in_every_language, localise

ON_REQUEST: dict[BoardKind | Aside, str] = {
    "clues": N_("The clue board"),
    "recap": N_("Where we were"),
    "order": N_("The turn order"),
    "clocks": N_("The clocks"),
}


class ShowProp(Command, frozen=True):
    prop: Prop


class KeepProp(Command, frozen=True):
    """At hand, and not yet shown."""

    prop: Prop


class GiveProp(Command, frozen=True):
    """Without a hero, to the whole party."""

    prop: Prop
    hero: str = ""


class ConfideProp(Command, frozen=True):
    """To one player's phone. Neither the TV nor the other players hear of it."""

    prop: Prop
    hero: str


class PutAside(Command, frozen=True):
    """From whoever has it, and off the board. It stays at hand."""

    id: str


class ShowBoard(Command, frozen=True):
    board: BoardKind


class SetAside(Command, frozen=True):
    aside: Aside
    on: bool


class SetSound(Command, frozen=True):
    sound: Sound | None


class SceneShown(Event, frozen=True, tag="scene_shown"):
    title: Text
    text: Text = ""
    picture: str = ""


class PropShown(Event, frozen=True, tag="prop_shown"):
    prop: Prop


class PropGiven(Event, frozen=True, tag="prop_given"):
    prop: Prop
    hero: Text = ""


class Arranged(Event, frozen=True, tag="arranged"):
    """Behind the screen. `what` is a key of `_ARRANGED`."""

    what: str
    name: Text = ""
    hero: Text = ""


# No game tells these to the players. The campaign does, once they have been on the TV with the curtain up.
Witnessed = SceneShown | PropShown | PropGiven
EveningEvent = Witnessed | Arranged

_SHOWN = {"person": N_("Person: {name}"), "clue": N_("Clue: {name}"), "handout": N_("Handout: {name}")}
_ARRANGED = {
    "began": N_("The scenario begins: {name}"),
    "ended": N_("The scenario is put away: {name}"),
    "saved": N_("Scenario updated: {name}"),
    "opened": N_("Scene opened: {name}"),
    "marked": N_("Time and clues are marked: {name}"),
    "kept": N_("At hand: {name}"),
    "aside": N_("Put aside: {name}"),
    "on": N_("On the players’ screen: {name}"),
    "off": N_("Off the players’ screen: {name}"),
    "sound": N_("The sound changes"),
    "confided": N_("For {who} alone: {name}"),
    "awaited": N_("The table waits for {who}"),
    "told": N_("{who} learns of {name}"),
}
_LOGGED = ("began", "ended", "aside", "confided", "told")


def evening_line(event: EveningEvent, *, public: bool = False) -> LogLine:
    """For a `public` line, the caller knows that it has been seen."""
    assert isinstance(event, Witnessed) or not public
    kind = kind_of(event)
    match event:
        case SceneShown():
            return LogLine(kind, localise(event.title), weight="heading")
        case PropShown(prop=prop):
            text = _(_SHOWN.get(prop.of, N_("Shown: {name}"))).format(name=localise(prop.name))
            return LogLine(kind, text, localise(prop.description) if prop.of == "clue" else "")
        case PropGiven():
            wording = _("{who} receives {name}") if event.hero else _("The party receives {name}")
            return LogLine(kind, wording.format(who=localise(event.hero), name=localise(event.prop.name)))
    text = _(_ARRANGED[event.what]).format(name=localise(event.name), who=localise(event.hero))
    return LogLine(kind, text, weight="normal" if event.what in _LOGGED else "quiet")


def hero_on(play: BasePlay[Any, Any], key: str) -> Any:
    require(hero := play.state.find(key), CommonWhy.GONE)
    require(hero in play.state.heroes, CommonWhy.HEROES_ONLY)
    return hero


def show_prop(play: BasePlay[Any, Any], command: ShowProp) -> None:
    prop = command.prop
    require(prop.id, CommonWhy.WRONG_CARD)
    if prop.of in (LOOSE_PICTURE, SCENE):
        staging = play.state.staging.keeping(prop).showing(Scenery(prop.picture, prop.of == LOOSE_PICTURE))
        restage(play, replace(staging, map="") if prop.of == SCENE else staging, Presented("scenery"))
        return
    if prop.of == SHEET:
        hero_on(play, prop.id)
    staging = play.state.staging.cleared().keeping(prop, off_the_board=False)
    restage(play, replace(staging, held_up=prop.id), PropShown(prop))


def _giveable(prop: Prop) -> Prop:
    require(prop.id and prop.of not in (SHEET, SCENE), CommonWhy.WRONG_CARD)
    return prop


def give_prop(play: BasePlay[Any, Any], command: GiveProp) -> None:
    prop = _giveable(command.prop)
    name = hero_on(play, command.hero).card.name if command.hero else ""
    staging = play.state.staging.keeping(prop, given=True, hero=command.hero, off_the_board=False)
    restage(play, staging, PropGiven(prop, name))


def confide_prop(play: BasePlay[Any, Any], command: ConfideProp) -> None:
    prop, hero = _giveable(command.prop), hero_on(play, command.hero)
    kept = play.state.staging.find(prop.id)
    confided = tuple(sorted({*(kept.confided if kept else ()), hero.id}))
    event = Arranged("confided", prop.name, hero.card.name)
    restage(play, play.state.staging.keeping(prop, confided=confided), event)


def keep_prop(play: BasePlay[Any, Any], command: KeepProp) -> None:
    require(command.prop.id, CommonWhy.WRONG_CARD)
    restage(play, play.state.staging.keeping(command.prop), Arranged("kept", command.prop.name))


def put_aside(play: BasePlay[Any, Any], command: PutAside) -> None:
    require(kept := play.state.staging.find(command.id), CommonWhy.GONE)
    staging = play.state.staging.keeping(kept.prop, given=False, hero="", off_the_board=True, confided=())
    restage(play, staging, Arranged("aside", kept.prop.name))


def show_board(play: BasePlay[Any, Any], command: ShowBoard) -> None:
    staging = replace(play.state.staging.cleared(), board=command.board)
    restage(play, staging, Arranged("on", in_every_language(ON_REQUEST[command.board])))


def set_aside(play: BasePlay[Any, Any], command: SetAside) -> None:
    staging = play.state.staging
    asides = {*staging.asides, command.aside} if command.on else {*staging.asides} - {command.aside}
    event = Arranged("on" if command.on else "off", in_every_language(ON_REQUEST[command.aside]))
    restage(play, replace(staging, asides=tuple(sorted(asides))), event)


def set_sound(play: BasePlay[Any, Any], command: SetSound) -> None:
    restage(play, replace(play.state.staging, sound=command.sound), Arranged("sound"))
