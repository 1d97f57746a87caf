"""What the master chooses to put on the players' screen, in any game."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from vtt.display import BANK, DESTROYED, POT, RESERVE, Back, Figure, Front, Meter, PublicView, Scenery
from vtt.engine.commands import Command
from vtt.engine.events import Event
from vtt.engine.play import BasePlay, CommonWhy, require, require_room
from vtt.features.stage.aliases import Alias, forgetting, keeping, same_kind
from vtt.features.stage.arrivals import Arriving, number_newcomer, public_key
from vtt.features.stage.props import Aside, AtHand, BoardKind, Prop, Running, Sound
from vtt.platform.i18n import N_, Text, _, localise

Visibility = Literal["absent", "face_down", "front", "back"]
VISIBILITY_NAMES: dict[Visibility, str] = {
    "absent": N_("Nothing"),
    "face_down": N_("A covered card"),
    "front": N_("The front"),
    "back": N_("The back, with every number"),
}
LONGEST_ALIAS, LONGEST_LINE = 60, 600


class PublicNumbers(Struct, frozen=True):
    damage: bool = False
    health: bool = False
    pot: bool = True


class Staging(Struct, frozen=True):
    scenery: Scenery = Scenery()
    numbers: PublicNumbers = PublicNumbers()
    # Hidden creatures that lie face down, and the one whose back is on show.
    covered: tuple[str, ...] = ()
    back: str = ""
    # The scene that a handout stands in front of.
    behind: str = ""
    # Those of creatures that have left the table, for the next of their kind.
    aliases: tuple[Alias, ...] = ()

    # Whatever has been shown or given, the oldest first, and the id of the one that is in front of the table.
    at_hand: tuple[AtHand, ...] = ()
    held_up: str = ""
    board: Literal["", BoardKind] = ""
    asides: tuple[Aside, ...] = ()
    # Those of the scenario's scene that is on the screen.
    title: Text = ""
    sound: Sound | None = None
    running: Running = Running()
    # The id of the map that is on the screen. A handout stands in front of it, and a new scene takes it off.
    map: str = ""

    def showing(self, scenery: Scenery) -> "Staging":
        behind = self.backdrop if scenery.handout else ""
        shown = replace(self, scenery=scenery, behind=behind, back="", held_up="", board="")
        if shown.backdrop == self.backdrop:
            return shown
        return replace(shown, title="", map="", running=replace(self.running, on_air=""))

    def find(self, prop_id: str) -> AtHand | None:
        return next((kept for kept in self.at_hand if kept.prop.id == prop_id), None)

    def keeping(self, prop: Prop, **changes: object) -> "Staging":
        """With this wording of it at hand, where it was or else last."""
        kept = {one.prop.id: one for one in self.at_hand}
        kept[prop.id] = replace(kept.get(prop.id) or AtHand(prop), prop=prop, **changes)
        return replace(self, at_hand=tuple(kept.values()))

    def cleared(self) -> "Staging":
        """Without whatever stands in front of the table."""
        return self.showing(Scenery(self.backdrop))

    def exposing(self, key: str, wanted: Visibility) -> "Staging":
        covered = [other for other in self.covered if other != key] + [key] * (wanted == "face_down")
        back = key if wanted == "back" else "" if self.back == key else self.back
        exposed = replace(self, covered=tuple(covered), back=back)
        return replace(exposed, held_up="", board="") if back else exposed

    @property
    def pictures(self) -> tuple[str, ...]:
        """The sound is kept as they are."""
        props = (kept.prop.picture for kept in self.at_hand)
        return self.scenery.picture, self.behind, self.sound.key if self.sound else "", *props

    @property
    def backdrop(self) -> str:
        return self.behind if self.scenery.handout else self.scenery.picture


class ShowAs(Command, frozen=True):
    creature: str
    visibility: Visibility


class SetAlias(Command, frozen=True):
    """An empty alias gives the creatures their own name back."""

    creatures: tuple[str, ...]
    alias: str


class DropAlias(Command, frozen=True):
    """For the whole kind, whether or not any is on the table."""

    alias: Alias


class ShowScenery(Command, frozen=True):
    scenery: Scenery


class BackToTable(Command, frozen=True):
    pass


class SetPublicNumbers(Command, frozen=True):
    numbers: PublicNumbers


class Presented(Event, frozen=True, tag="presented"):
    what: Literal["face_down", "absent", "front", "back", "alias", "scenery", "table", "numbers"]
    name: Text = ""


_WORDS = {
    "absent": N_("Players see nothing of {name}"),
    "face_down": N_("Players see a covered card for {name}"),
    "front": N_("Players see the front of {name}"),
    "back": N_("Players see the back of {name}"),
    "alias": N_("Players know it as {name}"),
    "scenery": N_("The scene on the players’ screen changes"),
    "table": N_("The players’ screen shows the table again"),
    "numbers": N_("The public numbers change"),
}


def presented_words(event: Presented) -> str:
    return _(_WORDS[event.what]).format(name=localise(event.name))


class Creature(Arriving, Protocol):
    id: str
    hidden: bool
    # Its fight has ended.
    leftover: bool
    hit_points: int

    @property
    def in_play(self) -> bool: ...


def creature_on(play: BasePlay[Any, Any], key: str) -> Creature:
    found = [creature for creature in play.state.creatures if creature.id == key]
    require(found, CommonWhy.GONE)
    creature: Creature = found[0]
    return creature


def visibility_of(staging: Staging, creature: Creature) -> Visibility:
    if creature.in_play:
        return "back" if staging.back == creature.id else "front"
    return "face_down" if creature.id in staging.covered else "absent"


def exposure_words(staging: Staging, creature: Creature) -> str:
    return {"face_down": _("Face down"), "back": _("Back on show")}.get(visibility_of(staging, creature), "")


def set_alias(play: BasePlay[Any, Any], command: SetAlias) -> None:
    alias = " ".join(command.alias.split())
    require_room(alias, LONGEST_ALIAS)
    renamed = [
        one for key in dict.fromkeys(command.creatures) if (one := creature_on(play, key)).alias != alias
    ]
    require(renamed, CommonWhy.NO_CHANGE)
    _rename(play, renamed, alias)
    play.emit(Presented("alias", alias or renamed[0].card.name))


def drop_alias(play: BasePlay[Any, Any], command: DropAlias) -> None:
    state, kind = play.state, command.alias
    require(kind in aliases_in_use(state.staging, state.creatures), CommonWhy.GONE)
    _rename(play, [one for one in state.creatures if one.alias and same_kind(one.card, kind)], "")
    state.staging = replace(state.staging, aliases=forgetting(state.staging.aliases, kind))
    play.emit(Presented("alias", kind.name))


def aliases_in_use(staging: Staging, creatures: Iterable[Creature]) -> tuple[Alias, ...]:
    """One for each kind."""
    return reduce(keeping, (one for one in creatures if one.alias), staging.aliases)


def _rename(play: BasePlay[Any, Any], renamed: Sequence[Creature], alias: str) -> None:
    for creature in renamed:
        kept = forgetting(play.state.staging.aliases, creature.card)
        play.state.staging = replace(play.state.staging, aliases=kept)
        # Its old number would count those that still go by the old name.
        creature.alias, creature.number = alias, 0
        if creature.hidden:
            # It comes back as a newcomer: numbering it now would renumber a namesake on the table.
            creature.arrival = 0
    for creature in sorted(renamed, key=lambda one: one.arrival):
        if creature.arrival:
            number_newcomer(
                creature,
                [one for one in play.state.creatures if one not in renamed or one.arrival < creature.arrival],
            )


def restage(play: BasePlay[Any, Any], staging: Staging, event: Event) -> None:
    require(staging != play.state.staging, CommonWhy.NO_CHANGE)
    play.state.staging = staging
    play.emit(event)


def show_scenery(play: BasePlay[Any, Any], command: ShowScenery) -> None:
    require_room(command.scenery.text, LONGEST_LINE)
    restage(play, play.state.staging.showing(command.scenery), Presented("scenery"))


def back_to_table(play: BasePlay[Any, Any], _command: BackToTable) -> None:
    restage(play, play.state.staging.cleared(), Presented("table"))


def set_public_numbers(play: BasePlay[Any, Any], command: SetPublicNumbers) -> None:
    restage(play, replace(play.state.staging, numbers=command.numbers), Presented("numbers"))


def tidied(staging: Staging, creatures: Sequence[Creature]) -> Staging:
    """A creature that is revealed, hidden or removed in any other way loses its special place."""
    hidden = [creature.id for creature in creatures if creature.hidden]
    shown = [creature.id for creature in creatures if creature.in_play]
    covered = tuple(key for key in staging.covered if key in hidden)
    return replace(staging, covered=covered, back=staging.back if staging.back in shown else "")


def settle_staging(play: BasePlay[Any, Any]) -> None:
    """After every command."""
    state = play.state
    if state.staging.covered or state.staging.back:
        state.staging = tidied(state.staging, state.creatures)
    if departed := [one for one in play.before.creatures if one.alias and not state.find(one.id)]:
        state.staging = replace(state.staging, aliases=aliases_in_use(state.staging, departed))


def hides_chips(staging: Staging, source: str, destination: str) -> bool:
    """Chips going in and out would add up to a hidden pot. A hero's purse is on show anyway."""
    accounts = {source, destination}
    return not staging.numbers.pot and POT in accounts and accounts <= {POT, BANK, DESTROYED, RESERVE}


def staged(
    view: PublicView, staging: Staging, creatures: Iterable[Any], back_of: Callable[[Any], Back]
) -> PublicView:
    """Adds to a game's own projection only what the master has deliberately chosen to show."""
    shown = {public_key(creature): creature for creature in creatures if creature.in_play}
    figures = list(view.figures)
    for place, figure in enumerate(figures if staging.numbers.health else ()):
        if creature := shown.get(figure.key):
            figures[place] = replace(
                figure, health=Meter(_("HP"), creature.hit_points, creature.card.hit_points)
            )
    figures += (Figure(f"covered{n}", Front(""), face_down=True) for n in range(len(staging.covered)))
    return replace(
        view,
        figures=tuple(figures),
        pot=view.pot if staging.numbers.pot else None,
        announcement="" if staging.covered else view.announcement,
        scenery=staging.scenery,
        back=next((back_of(creature) for creature in shown.values() if creature.id == staging.back), None),
    )
