"""Going from scene to scene, in any game. A game supplies its checks, its fights and its gifts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum
from fractions import Fraction
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from vtt.display import Scenery
from vtt.engine.cards import BadField, build_card
from vtt.engine.commands import Command, Handlers, Perform
from vtt.engine.errors import Refusal
from vtt.engine.play import BasePlay, CommonWhy, checked, require
from vtt.features.adventure import pressure, running, turns
from vtt.features.adventure.chase import Chase
from vtt.features.adventure.finale import Matchmaker
from vtt.features.adventure.format import Check, Choice, Ending, Fight, Gift, Outcome, SchemeStep, Story
from vtt.features.adventure.progress import (
    AdventureBegan,
    AdventureEnded,
    Attempt,
    ChoiceMade,
    Choose,
    Journey,
    LeaveAdventure,
    Narrated,
    News,
    Pending,
    SceneEntered,
    Step,
    Visit,
)
from vtt.features.adventure.skills import require_skills
from vtt.features.cases.scale import Scale
from vtt.features.fighting.state import BaseState
from vtt.features.solo.options import SoloNoted
from vtt.platform.i18n import N_, Text, in_every_language

S = TypeVar("S", bound=BaseState[Any])
P = TypeVar("P", bound=BasePlay[Any, Any])


class Halt(Enum):
    NO_ADVENTURE = N_("No adventure is under way.")
    UNDER_WAY = N_("Another adventure is under way. Finish or abandon it first.")
    CLOSED = N_("That choice is not open.")
    TABLE_BUSY = N_("Finish what is on the table first.")
    NOBODY_UP = N_("No hero is on their feet. Rest, or add a hero on the Party page.")
    NEEDS_MASTER = N_("That scenario needs a master to run it.")
    NOT_ABLE = N_("That hero cannot try it now.")


class GoOn(Command, frozen=True):
    """The player is back from the table."""


class ChooseAfresh(Command, frozen=True):
    """A choice, with the fields of those of the adventure's cards that have been edited since it began."""

    choice: Choose
    cards: dict[str, Any]


class Option(Struct, frozen=True):
    """Something that can be done about a check that is still open."""

    text: str
    command: Command
    note: str = ""


class Storyteller(ABC, Generic[S, P]):
    adventure_type: ClassVar[type[Story]]
    # The command that carries one.
    begin_type: ClassVar[Any]
    scale: ClassVar[Scale]
    matchmaker: ClassVar[Matchmaker]

    @abstractmethod
    def busy(self, state: S) -> bool:
        """Whether the table has something to finish before a story can go on."""

    @abstractmethod
    def skill_name(self, check: Check) -> str: ...

    @abstractmethod
    def chance(self, state: S, hero: str, check: Check) -> Fraction: ...

    @abstractmethod
    def start_check(self, play: P, perform: Perform, hero: str, check: Check) -> None: ...

    @abstractmethod
    def attempt_made(self, play: P, hero: str, check: Check) -> Attempt | None:
        """The check, if this command has settled it."""

    def open_attempt(self, state: S, hero: str, check: Check) -> Attempt | None:
        """The check as it stands, in a game where it can wait for a second thought."""
        return None

    def options(self, state: S) -> list[Option]:
        return []

    @abstractmethod
    def encounter(self, name: Text, foes: Sequence[tuple[Any, int]], hazards: Sequence[Any]) -> Command:
        """The command that starts the fight."""

    @abstractmethod
    def fight_outcome(self, state: S) -> Outcome:
        """Of the fight that has just ended."""

    @abstractmethod
    def hour(self, state: S) -> int:
        """Of the campaign's calendar, from any beginning."""

    @abstractmethod
    def pass_time(self, play: P, gift: Gift) -> None: ...

    @abstractmethod
    def give(self, play: P, gift: Gift, items: Sequence[Any], hero: str) -> Gift:
        """Returns it less what nobody needed. A `hero` who has just made a check takes items and costs."""

    def likeliest(self, state: S, check: Check) -> str:
        return max(state.able_heroes(), key=lambda hero: self.chance(state, hero, check), default="")

    def check_of(self, progress: Journey[Any], choice: Choice) -> Check | None:
        """As hard as the scheme has made it."""
        harder = pressure.effects(progress.adventure, progress.chase).count("watchful") * self.scale.notch
        check = choice.check
        return replace(check, difficulty=min(99, check.difficulty + harder)) if check else None

    def foes(self, state: S, story: Story, fight: Fight, chase: Chase) -> list[tuple[Any, int]]:
        if fight.antagonist:
            return self.matchmaker.finale(state, story, fight, pressure.effects(story, chase))
        cards, party = story.held_cards(), max(1, sum(one.standing for one in state.party()))
        rank, listed = self.matchmaker.rank(state) if story.dealt else 0, fight.against(party)
        return [(self.matchmaker.promoted(cards[card], rank), count) for card, count in listed.items()]

    def handlers(self, perform: Perform) -> Handlers:
        return {
            self.begin_type: self._begin,
            Choose: partial(self._choose, perform),
            ChooseAfresh: partial(self._choose_afresh, perform),
            Visit: self._visit,
            GoOn: self._resume,
            LeaveAdventure: self._leave,
            **running.handlers(self.adventure_type, self._muster, perform),
        }

    def _muster(self, state: S, story: Story, name: Text, fight: Fight, chase: Chase) -> Command:
        hazards = [story.held_cards()[one] for one in fight.hazards]
        return self.encounter(name, self.foes(state, story, fight, chase), hazards)

    def _require_ready(self, play: P) -> None:
        require(not self.busy(play.state), Halt.TABLE_BUSY)
        require(play.state.able_heroes(), Halt.NOBODY_UP)

    def _begin(self, play: P, command: Any) -> None:
        story, before = checked(command.adventure), play.state.adventure
        require(not story.needs_master, Halt.NEEDS_MASTER)
        require(before is None or before.ending, Halt.UNDER_WAY)
        self._require_ready(play)
        require_skills(story, (skill.name for hero in play.state.heroes for skill in hero.card.skills))
        play.emit(AdventureBegan(story.name))
        play.state.adventure = Journey(
            story, story.scenes[0].id, story.cover, chase=Chase(clock=self.hour(play.state))
        )
        self._arrive(play, story.scenes[0].id, News(), Gift())

    def _leave(self, play: P, _command: LeaveAdventure) -> None:
        progress = _progress(play)
        play.emit(AdventureEnded(progress.adventure.name, "closed" if progress.ending else "abandoned"))
        if not progress.ending and progress.adventure.dealt:
            # The antagonist is left to finish.
            play.state.casebook = play.state.casebook.having_ended(progress.adventure, progress.at, "defeat")
        play.state.adventure = None

    def _choose(self, perform: Perform, play: P, command: Choose) -> None:
        state, progress = play.state, _progress(play)
        require(command.index in progress.open_choices(), Halt.CLOSED)
        require(not progress.pending, Halt.TABLE_BUSY)
        self._require_ready(play)
        scene = progress.scene
        choice = scene.choices[command.index]
        play.emit(ChoiceMade(choice.text))
        if check := self.check_of(progress, choice):
            hero = command.hero or self.likeliest(state, check)
            require(hero in state.able_heroes(), Halt.NOT_ABLE)
            state.adventure = replace(progress, pending=Pending(command.index, hero))
            self.start_check(play, perform, hero, check)
        elif choice.fight:
            state.adventure = replace(progress, pending=Pending(command.index))
            perform(play, self._muster(state, progress.adventure, scene.title, choice.fight, progress.chase))
        else:
            self._go_on(play, Pending(command.index), "then")

    def _choose_afresh(self, perform: Perform, play: P, command: ChooseAfresh) -> None:
        progress = _progress(play)
        story = progress.adventure
        try:
            cards = {
                key: build_card(type(card), command.cards[key]) if key in command.cards else card
                for key, card in story.cards.items()
            }
        except BadField as bad:
            raise Refusal(CommonWhy.BAD_FIELD, field=bad.field, problem=bad.problem) from None
        play.state.adventure = replace(progress, adventure=replace(story, cards=cards))
        self._choose(perform, play, command.choice)

    def follow(self, play: P) -> None:
        """After every command: notes how the story's check or fight has ended, and what time has done."""
        state = play.state
        if state.adventure is None:
            return
        progress: Journey[Any] = state.adventure
        if (pending := progress.pending) is None:
            waited = pressure.time_passed(progress.adventure, progress.chase, self.hour(state))
            if waited and not progress.ending and not self.busy(state):
                self._arrive(play, progress.at, News(), Gift(), idle=True)
        elif pending.outcome:
            return
        elif (check := self.check_of(progress, progress.scene.choices[pending.choice])) is None:
            if not state.fight:
                state.adventure = replace(
                    progress, pending=replace(pending, outcome=self.fight_outcome(state))
                )
        elif attempt := self.attempt_made(play, pending.hero, check):
            outcome: Outcome = "success" if attempt.success else "failure"
            pending = replace(pending, outcome=outcome, attempt=attempt)
            state.adventure = replace(progress, pending=pending)
            if not self.busy(state):
                self._go_on(play, pending, outcome)
        elif not self.open_attempt(state, pending.hero, check):
            # It was cancelled on the table, and the choice is open again.
            state.adventure = replace(progress, pending=None)

    def awaits_player(self, state: S) -> bool:
        """What was settled on the table leads on only once the player is back to read it."""
        progress: Journey[Any] | None = state.adventure  # type: ignore[attr-defined]
        return bool(progress and progress.pending and progress.pending.outcome) and not self.busy(state)

    def _resume(self, play: P, _command: GoOn) -> None:
        pending = _progress(play).pending
        if pending is None or pending.outcome is None or self.busy(play.state):
            raise Refusal(Halt.TABLE_BUSY if pending else CommonWhy.NO_CHANGE)
        play.emit(SoloNoted("resumed"))
        self._go_on(play, pending, pending.outcome)

    def _go_on(self, play: P, pending: Pending, outcome: Outcome) -> None:
        progress = _progress(play)
        scene = progress.scene
        choice = scene.choices[pending.choice]
        path, news = choice.path(outcome), News(attempt=pending.attempt)
        play.state.adventure = progress = replace(
            progress,
            flags=tuple(dict.fromkeys((*progress.flags, *scene.flags_from(pending.choice, outcome)))),
            trail=(*progress.trail, Step(scene.id, scene.title, choice.text, outcome)),
            pending=None,
            left=(*progress.left, *path.leaves),
        )
        if not play.state.anyone_alive():
            # Whatever the writer had in store, it was for the living.
            news = replace(news, text=in_every_language(N_("Nobody is left to tell the tale.")))
            play.emit(Narrated(news.text))
            play.state.adventure = replace(progress, news=news)
            _end(play, "defeat")
            return
        if path.text:
            play.emit(Narrated(path.text))
        self._arrive(play, path.to or scene.id, replace(news, text=path.text), path.gives, pending.hero)

    def _visit(self, play: P, command: Visit) -> None:
        progress = _progress(play)
        story, chase, scene = progress.adventure, progress.chase, progress.scene
        place = next((one for one in story.places if one.id == command.place), None)
        if progress.ending or not (
            place and scene.spread and pressure.standing(story, chase, place) == "open"
        ):
            raise Refusal(Halt.CLOSED)
        require(not progress.pending, Halt.TABLE_BUSY)
        self._require_ready(play)
        top, first = pressure.left_in(place, chase)[0], set(place.deck).isdisjoint(chase.drawn)
        play.emit(ChoiceMade(place.name))
        if text := place.text if first else "":
            play.emit(Narrated(text))
        play.state.adventure = replace(
            progress,
            trail=(*progress.trail, Step(scene.id, scene.title, place.name, "then")),
            chase=replace(chase, here=place.id, drawn=tuple(dict.fromkeys((*chase.drawn, top)))),
        )
        if story.dealt and not place.finale:
            play.state.casebook = play.state.casebook.having_read(top)
        self._arrive(play, top, News(text), Gift(time=pressure.fare(chase, place)))

    def _spend_time(self, play: P, gift: Gift) -> None:
        """On the calendar and on the scheme's track alike."""
        state, progress = play.state, _progress(play)
        story = progress.adventure
        self.pass_time(play, gift)
        chase, before = pressure.up_to(story, progress.chase, self.hour(state)), self.hour(state)
        self.pass_time(play, Gift(hours=max(0, gift.time) * story.scheme.hours))
        chase = replace(pressure.counted(chase, gift), clock=chase.clock + self.hour(state) - before)
        state.adventure = replace(progress, chase=chase)

    def _arrive(
        self, play: P, scene_id: str, news: News, gift: Gift, hero: str = "", *, idle: bool = False
    ) -> None:
        """The party is `idle` if it stays where it was, and only the calendar has moved."""
        state, before = play.state, _progress(play)
        story, passed = before.adventure, [step.scene for step in before.trail]
        # All time passes first: a cost in Nerve may open a draw, and no time passes while one is open.
        self._spend_time(play, gift)
        scene, steps = story.scene(scene_id), list[SchemeStep]()
        # Among places, the scheme moves between one scene and the next.
        if not scene.ending and (idle or scene.spread or not story.places):
            steps, breaking_in = turns.take_steps(play)
            scene = story.scene(breaking_in or scene_id)
        entered = scene.id != before.at if idle or passed else True
        if entered and idle:
            left = Step(before.at, before.scene.title, steps[-1].name if steps else scene.title, "then")
            state.adventure = replace(_progress(play), trail=(*before.trail, left))
        first = entered and scene.id not in passed
        due = [(gift, hero), *((step.gives, "") for step in steps), *[(scene.gives, "")] * first]
        for one, _taker in due[1:]:
            self._spend_time(play, one)
        if not scene.ending:
            turns.learn_secrets(play)
        picture = scene.picture or before.picture
        if entered and (scene.text or not scene.spread):
            play.emit(SceneEntered(scene.title, scene.text, picture))
            state.staging = state.staging.showing(Scenery(picture))
        given = [self.give(play, one, [story.cards[item] for item in one.items], taker) for one, taker in due]
        progress = _progress(play)
        news = replace(
            news,
            gifts=tuple(one for one in given if one != Gift()),
            items=tuple(story.cards[item].name for one in given for item in one.items),
            turns=turns.between(story, before.chase, progress.chase),
        )
        left_over = (*progress.left, *(scene.leaves if first else ()))
        state.adventure = replace(progress, at=scene.id, picture=picture, news=news, left=left_over)
        if scene.ending:
            _end(play, scene.ending)


def _progress(play: BasePlay[Any, Any]) -> Journey[Any]:
    progress: Journey[Any] | None = play.state.adventure
    if progress is None:
        raise Refusal(Halt.NO_ADVENTURE)
    return progress


def _end(play: BasePlay[Any, Any], ending: Ending) -> None:
    play.state.adventure = progress = replace(_progress(play), ending=ending)
    play.state.casebook = play.state.casebook.having_ended(progress.adventure, progress.at, ending)
    play.emit(AdventureEnded(progress.adventure.name, ending))
