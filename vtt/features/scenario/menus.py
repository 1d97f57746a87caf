"""What other pages offer of a scenario: beginning one, editing one, and the cards that a hero has."""

from enum import Enum, auto
from pathlib import Path

from vtt.engine.actions import Action, GoTo, Outcome, Request, later, steps
from vtt.features.adventure.format import Story
from vtt.features.adventure.running import BeginScenario, SaveScenario, scenarios_in
from vtt.features.scenario.faces import as_edited
from vtt.features.scenario.files import merged
from vtt.features.stage.presenting import ConfideProp, GiveProp, PutAside, ShowProp
from vtt.features.stage.props import AtHand, Prop
from vtt.features.table.viewpoint import At
from vtt.platform.i18n import _, localise


class EditScenario(Request, frozen=True):
    """Without an id, a new one. `files` are to become cards of the scene."""

    id: str = ""
    scene: str = ""
    new_scene: bool = False
    files: tuple[Path, ...] = ()


class Look(Request, frozen=True):
    """At a card, large, on this screen only. Without an id, at the open scene."""

    id: str = ""


class Centre(Enum):
    """For the centre of the table, which knows what is being looked at."""

    SWITCH = auto()
    SHOW = auto()
    GIVE = auto()


def _save(at: At, story: Story) -> Outcome:
    """Its files replace the campaign's own only once the table has found them whole."""
    older = next((one for one in scenarios_in(at.state) if one.id == story.id), None)
    story = merged(story, older, lambda _file: False)[0] if older else story
    return None if story == older else SaveScenario(story)


def _begin(at: At, key: str) -> Outcome:
    """The one that is being run keeps what has been played."""
    return None if at.state.staging.running.scenario == key else BeginScenario(key)


def begin(story: Story) -> Outcome:
    return steps(later(_save, story), later(_begin, story.id), GoTo("table"), Look())


def takers(at: At, prop: Prop) -> list[Action]:
    names = {hero.id: localise(hero.card.name) for hero in at.state.heroes if hero.condition != "dead"}
    alone = [Action(name, ConfideProp(prop, key)) for key, name in names.items() if key in at.seating.heroes]
    return [
        *(Action(name, GiveProp(prop, key)) for key, name in names.items()),
        Action(_("The whole party"), GiveProp(prop)),
        *([Action(_("One player alone, on their phone"), alone)] if alone else []),
    ]


def _borne(at: At, kept: AtHand) -> Action:
    prop = as_edited(at.state, kept.prop)
    menu = [
        Action(_("Show to the players"), ShowProp(prop)),
        Action(_("Give to"), takers(at, prop)),
        Action(_("Take back"), PutAside(prop.id)),
    ]
    return Action(localise(prop.name), menu, hint=localise(prop.description))


def carried(at: At, hero: str) -> tuple[Action, ...]:
    """The clues, papers and acquaintances on a hero's sheet. Each opens its menu."""
    return tuple(_borne(at, kept) for kept in at.state.staging.at_hand if hero in (kept.hero, *kept.confided))
