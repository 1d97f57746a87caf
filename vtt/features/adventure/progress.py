"""An adventure under way: how far it has got, what can be asked of it, and what the log says."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from vtt.display import LogLine, Mark, PlayingCard
from vtt.engine.commands import Command
from vtt.engine.events import Event, kind_of
from vtt.features.adventure.chase import Chase
from vtt.features.adventure.format import Check, Ending, Gift, Leftover, Outcome, Scene, Story
from vtt.platform.i18n import N_, Text, _, localise

A = TypeVar("A", bound=Story)

ENDING_NAMES: dict[Ending, str] = {
    "victory": N_("A victory"),
    "bittersweet": N_("A bittersweet ending"),
    "defeat": N_("A defeat"),
}


class Attempt(Struct, frozen=True, omit_defaults=True):
    """A check as it fell, in cards or on a die."""

    hero: Text
    check: Check
    success: bool
    cards: tuple[PlayingCard, ...] = ()
    marks: tuple[Mark, ...] = ()
    die: int | None = None
    bonus: int = 0


class Pending(Struct, frozen=True, omit_defaults=True):
    """A choice whose check or fight is on the table. Its outcome waits there until all is tidy."""

    choice: int
    hero: str = ""
    outcome: Outcome | None = None
    attempt: Attempt | None = None


class Step(Struct, frozen=True):
    scene: str
    title: Text
    choice: Text
    outcome: Outcome


class Turn(Struct, frozen=True):
    """A step of the scheme has been taken, a secret learnt, or a place turned face up."""

    what: Literal["step", "secret", "place"]
    # Its place in its list.
    index: int


class News(Struct, frozen=True, omit_defaults=True):
    """What the last choice led to. The items of its gifts are in `items`, by name."""

    text: Text = ""
    attempt: Attempt | None = None
    gifts: tuple[Gift, ...] = ()
    items: tuple[Text, ...] = ()
    turns: tuple[Turn, ...] = ()


class Journey(Struct, Generic[A], frozen=True):
    adventure: A
    at: str
    picture: str = ""
    flags: tuple[str, ...] = ()
    trail: tuple[Step, ...] = ()
    news: News = News()
    pending: Pending | None = None
    ending: Ending | None = None
    chase: Chase = Chase()
    left: tuple[Leftover, ...] = ()

    @property
    def scene(self) -> Scene:
        return self.adventure.scene(self.at)

    def open_choices(self) -> list[int]:
        return [
            index for index in self.shown_choices() if self.scene.choices[index].price <= self.chase.favours
        ]

    def shown_choices(self) -> list[int]:
        """With those that cost more favours than the party has."""
        return [] if self.ending else self.scene.open_choices(frozenset(self.flags))


class Choose(Command, frozen=True):
    """`index` counts all the scene's choices. Without a `hero`, a check goes to the likeliest to pass it."""

    index: int
    hero: str = ""


class Visit(Command, frozen=True):
    """Draws the top scene of a place's deck."""

    place: str


class LeaveAdventure(Command, frozen=True):
    """Abandons it, or puts it away once it has ended."""


class AdventureBegan(Event, frozen=True, tag="adventure"):
    name: Text


class SceneEntered(Event, frozen=True, tag="scene"):
    title: Text
    text: Text = ""
    picture: str = ""


class ChoiceMade(Event, frozen=True, tag="adventure_choice"):
    text: Text


class Narrated(Event, frozen=True, tag="passage"):
    text: Text


class AdventureEnded(Event, frozen=True, tag="adventure_end"):
    name: Text
    how: Literal[Ending, "abandoned", "closed"]


AdventureEvent = AdventureBegan | SceneEntered | ChoiceMade | Narrated | AdventureEnded


def adventure_line(event: AdventureEvent) -> LogLine:
    kind = kind_of(event)
    match event:
        case AdventureBegan():
            text = _("The adventure begins: {name}").format(name=localise(event.name))
            return LogLine(kind, text, weight="heading")
        case SceneEntered():
            return LogLine(kind, localise(event.title), localise(event.text))
        case ChoiceMade():
            return LogLine(kind, _("Choice: {choice}").format(choice=localise(event.text)))
        case Narrated():
            return LogLine(kind, localise(event.text))
    name = localise(event.name)
    if event.how == "closed":
        return LogLine(kind, _("The adventure is put away: {name}").format(name=name), weight="quiet")
    if event.how == "abandoned":
        return LogLine(kind, _("The adventure is abandoned: {name}").format(name=name))
    return LogLine(kind, _("The adventure ends: {name}").format(name=name), _(ENDING_NAMES[event.how]))
