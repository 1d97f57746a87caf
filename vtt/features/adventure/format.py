"""An adventure as a pack writes it: scenes, their choices, and where each leads. See docs/adventures.md."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from vtt.engine.card_fields import Part
from vtt.engine.cards import BadField, Card
from vtt.features.checks.model import Consequence, Horror
from vtt.features.maps.card import MapCard
from vtt.features.stage.props import Sound
from vtt.platform.i18n import Text, _, localise

Ending = Literal["victory", "bittersweet", "defeat"]
Outcome = Literal["then", "success", "failure", "victory", "retreat", "defeat"]
PLAIN: tuple[Outcome, ...] = ("then",)
OF_A_CHECK: tuple[Outcome, ...] = ("success", "failure")
OF_A_FIGHT: tuple[Outcome, ...] = ("victory", "retreat", "defeat")
OUTCOMES = (*PLAIN, *OF_A_CHECK, *OF_A_FIGHT)

# The lists of a master's scene, in the order in which their cards are laid out.
LISTS = ("people", "clues", "handouts", "items")
# The kinds of card that each field may name in any game. A game adds `foes`, `items` and `hazards`.
KINDS_NAMED = {
    "people": ("person",),
    "clues": ("clue",),
    "handouts": ("handout",),
    "encounter": ("encounter",),
    "map": ("map",),
    "gives": ("clue", "handout", "person", "item", "spell"),
    "against": ("person", "creature", "npc"),
    "fights_as": ("creature", "npc"),
}

# Of one kind in one fight, however large the party.
MOST_FOES = 12
# What fits on the page.
LONGEST_SCHEME, MOST_PLACES, MOST_SECRETS = 20, 6, 6

_Change = Annotated[int, Meta(ge=-99, le=99)]
_Span = Annotated[int, Meta(ge=0, le=99)]


class Gift(Part, frozen=True, omit_defaults=True):
    """Rewards and, below zero, costs. Each game takes only some of these."""

    hit_points: _Change = 0
    nerve: _Change = 0
    tokens: _Change = 0
    items: tuple[str, ...] = ()
    hours: _Span = 0
    days: _Span = 0
    weeks: _Span = 0
    # Every game has these. `time` is counted on the track of the adventure's scheme.
    clues: _Change = 0
    favours: _Change = 0
    time: _Change = 0


EVERY_GAMES_GIFTS = ("clues", "favours", "time")


class Leftover(Part, frozen=True, omit_defaults=True):
    """For the player's own story, once the adventure is put away."""

    sort: Literal["thread", "person", "place"]
    name: Text
    text: Text = ""
    # What `settles` calls it. Two with one id are one.
    id: str = ""


class Path(Part, frozen=True, omit_defaults=True):
    # Empty to stay in the scene.
    to: str = ""
    text: Text = ""
    sets: tuple[str, ...] = ()
    gives: Gift = Gift()
    leaves: tuple[Leftover, ...] = ()


class Check(Part, frozen=True):
    skill: str
    difficulty: Annotated[int, Meta(ge=1, le=99)]


class Foes(Part, frozen=True, omit_defaults=True):
    card: str
    count: Annotated[int, Meta(ge=1, le=10)] = 1
    from_party: Annotated[int, Meta(ge=1, le=24)] = 1
    every: Annotated[int, Meta(ge=0, le=24)] = 0

    def against(self, party: int) -> int:
        if party < self.from_party:
            return 0
        return self.count * (1 + (party - self.from_party) // self.every if self.every else 1)


class Fight(Part, frozen=True, omit_defaults=True):
    foes: tuple[Foes, ...]
    hazards: tuple[str, ...] = ()
    # The adventure's own, whose minions the foes then are.
    antagonist: bool = False

    def against(self, party: int) -> dict[str, int]:
        """How many of each card a party of this size meets."""
        counts: dict[str, int] = {}
        for foes in self.foes:
            counts[foes.card] = min(MOST_FOES, counts.get(foes.card, 0) + foes.against(party))
        return {card: count for card, count in counts.items() if count}

    def card_ids(self) -> Iterator[tuple[str, str]]:
        yield from (("foes", foes.card) for foes in self.foes)
        yield from (("hazards", hazard) for hazard in self.hazards)


class PreparedCheck(Part, frozen=True, omit_defaults=True):
    """It has a skill, or else a horror."""

    attempt: Text
    skill: str = ""
    difficulty: Annotated[int, Meta(ge=1, le=99)] = 10
    group: bool = False
    secret: bool = False
    # The id of the person or creature who opposes it, and with what if not the same skill.
    against: str = ""
    opposed_by: str = ""
    horror: Horror | None = None
    success: Consequence = Consequence()
    failure: Consequence = Consequence()


class Choice(Part, frozen=True, omit_defaults=True):
    text: Text
    needs: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    once: bool = False
    then: Path | None = None
    check: Check | None = None
    success: Path | None = None
    failure: Path | None = None
    fight: Fight | None = None
    victory: Path | None = None
    retreat: Path | None = None
    defeat: Path | None = None

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return OF_A_FIGHT if self.fight else OF_A_CHECK if self.check else PLAIN

    @property
    def price(self) -> int:
        """The favours without which it cannot be taken."""
        return max(0, -self.then.gives.favours) if self.then else 0

    def path(self, outcome: Outcome) -> Path:
        return getattr(self, outcome) or Path()


class Portrait(Part, frozen=True):
    """The front of a card, and so no secret."""

    name: Text
    picture: str = ""


class Scene(Part, frozen=True, omit_defaults=True):
    id: str
    name: Text = ""
    text: Text = ""
    picture: str = ""
    portrait: Portrait | None = None
    gives: Gift = Gift()
    ending: Literal["", Ending] = ""
    choices: tuple[Choice, ...] = ()
    # The adventure's places are laid out here, beside its choices.
    spread: bool = False
    leaves: tuple[Leftover, ...] = ()
    # The ids of threads that it closes.
    settles: tuple[str, ...] = ()
    # The rest is for a master, who reads `text` aloud.
    notes: Text = ""
    people: tuple[str, ...] = ()
    clues: tuple[str, ...] = ()
    handouts: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    checks: tuple[PreparedCheck, ...] = ()
    # The id of an encounter, or its foes.
    encounter: str | Fight = ""
    map: str = ""
    sound: Sound | None = None

    @property
    def title(self) -> Text:
        return self.name or self.id

    def paths(self) -> Iterator[Path]:
        return (choice.path(outcome) for choice in self.choices for outcome in choice.outcomes)

    def conditions(self) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
        """For each choice, the flags that it needs and those that close it."""
        for index, choice in enumerate(self.choices):
            yield choice.needs, (*choice.unless, self._taken(index)) if choice.once else choice.unless

    def open_choices(self, flags: frozenset[str]) -> list[int]:
        return [
            index
            for index, (needed, closing) in enumerate(self.conditions())
            if flags.issuperset(needed) and flags.isdisjoint(closing)
        ]

    def flags_from(self, index: int, outcome: Outcome) -> tuple[str, ...]:
        choice = self.choices[index]
        return (*choice.path(outcome).sets, *[self._taken(index)] * choice.once)

    def _taken(self, index: int) -> str:
        """The flag that closes a choice to be taken only once."""
        return f"{self.id}#{index}"

    def fights(self) -> dict[int | None, str | Fight]:
        """Its encounter, under None, and those of its choices, by their places."""
        found: dict[int | None, str | Fight] = {None: self.encounter} if self.encounter else {}
        found.update((place, choice.fight) for place, choice in enumerate(self.choices) if choice.fight)
        return found

    def card_ids(self) -> Iterator[tuple[str, str]]:
        """Each with the field that names it."""
        for gift in (self.gives, *(path.gives for path in self.paths())):
            yield from (("items", item) for item in gift.items)
        for fight in self.fights().values():
            yield from [("encounter", fight)] if isinstance(fight, str) else fight.card_ids()
        yield from ((name, key) for name in LISTS for key in getattr(self, name))
        yield from [("map", self.map)] if self.map else ()
        for check in self.checks:
            yield from (("gives", key) for key in (*check.success.gives, *check.failure.gives))
            yield from [("against", check.against)] if check.against else ()


class SchemeStep(Part, frozen=True, omit_defaults=True):
    """It is taken when the scheme's time reaches `at`."""

    at: Annotated[int, Meta(ge=1, le=LONGEST_SCHEME)]
    name: Text
    text: Text = ""
    effect: Literal["", "tougher", "fiercer", "guarded", "watchful"] = ""
    # The id of a place that is lost, and of a scene that breaks in.
    closes: str = ""
    to: str = ""
    sets: tuple[str, ...] = ()
    gives: Gift = Gift()


class Scheme(Part, frozen=True, omit_defaults=True):
    steps: tuple[SchemeStep, ...] = ()
    # Of the calendar, for each mark on its track.
    hours: Annotated[int, Meta(ge=1, le=9999)] = 24
    # The scene to which any more time leads, after the last step.
    overdue: str = ""


class Secret(Part, frozen=True, omit_defaults=True):
    """A line of the antagonist's back. The first shows its face."""

    clues: Annotated[int, Meta(ge=1, le=99)]
    line: Text
    text: Text = ""
    effect: Literal["", "frail", "slow", "open", "alone"] = ""
    sets: tuple[str, ...] = ()


class Antagonist(Part, frozen=True, omit_defaults=True):
    name: Text
    # The id of the creature that it fights as.
    card: str
    secrets: tuple[Secret, ...] = ()


class Place(Part, frozen=True, omit_defaults=True):
    id: str
    name: Text
    # The ids of its scenes, from the top.
    deck: tuple[str, ...]
    # Read on first going there.
    text: Text = ""
    picture: str = ""
    # How many turn it face up.
    clues: _Span = 0
    # Going there takes no time, and its scene is never used up.
    finale: bool = False


class Dealt(Part, frozen=True):
    """What a case was dealt from, by the ids of its parts."""

    seed: int
    hook: str
    antagonist: str


def is_running_order(scenes: Sequence[Scene]) -> bool:
    """Without a choice, and with more to it than an ending, only a master can take players through them."""
    return bool(scenes) and not scenes[0].ending and not any(scene.choices for scene in scenes)


class Story(Card, frozen=True, kw_only=True):
    """It begins at its first scene. Each game adds `cards`: those that the scenes name, once each."""

    # The fields of a `Gift` that the game has.
    gifts: ClassVar[tuple[str, ...]] = ()

    scenes: tuple[Scene, ...] = ()
    # Those that its checks add to the game's own.
    skills: tuple[str, ...] = ()
    # Its choices are only a master's reminders, so that a scene may have no way on.
    master: bool = False
    scheme: Scheme = Scheme()
    antagonist: Antagonist | None = None
    places: tuple[Place, ...] = ()
    dealt: Dealt | None = None

    @property
    def secrets(self) -> tuple[Secret, ...]:
        return self.antagonist.secrets if self.antagonist else ()

    def card_ids(self) -> Iterator[tuple[str, str]]:
        yield from (named for scene in self.scenes for named in scene.card_ids())
        yield from (("items", item) for step in self.scheme.steps for item in step.gives.items)
        yield from [("foes", self.antagonist.card)] if self.antagonist else ()

    @property
    def needs_master(self) -> bool:
        return self.master or is_running_order(self.scenes)

    def held_cards(self) -> Mapping[str, Card]:
        """By the id or name that its scenes call each."""
        return getattr(self, "cards", {})

    def names_of(self, keys: Iterable[str]) -> str:
        return ", ".join(localise(self.held_cards()[key].name) for key in keys)

    def with_sounds(self, key_of: Callable[[str], str]) -> Self:
        """`key_of` puts a file on the shelf."""
        scenes = (
            replace(one, sound=replace(one.sound, key=key_of(one.sound.file))) if one.sound else one
            for one in self.scenes
        )
        return replace(self, scenes=tuple(scenes))

    def files(self) -> Iterator[str]:
        """The keys of its pictures and sounds."""
        cards = self.held_cards().values()
        foes = (placed.card for card in cards for placed in getattr(card, "foes", ()))
        portraits = (scene.portrait for scene in self.scenes)
        pictured = (self, *self.scenes, *self.places, *portraits, *cards, *foes)
        yield from (card.image_key for card in cards if isinstance(card, MapCard))
        yield from (one.picture for one in pictured if one)
        yield from (scene.sound.key for scene in self.scenes if scene.sound)

    def game_skills(self) -> Iterable[str]:
        """Every name, in any language, that a check may have in this game."""
        return ()

    def scene(self, scene_id: str) -> Scene:
        return next(scene for scene in self.scenes if scene.id == scene_id)

    @property
    def cover(self) -> str:
        return self.picture or next((scene.picture for scene in self.scenes if scene.picture), "")


def fault_in(scene: Text, field: str, problem: str) -> BadField:
    return BadField(
        field, _("in the scene “{scene}”, {problem}").format(scene=localise(scene), problem=problem)
    )
