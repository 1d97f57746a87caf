"""The Adventure tab: the shelf of adventures, or the scene that is being read and its choices."""

from collections.abc import Mapping
from typing import Any, Literal, cast

from msgspec import Struct, to_builtins

from vtt.campaign.access import Access
from vtt.campaign.views import case
from vtt.campaign.views.case import Board, Track
from vtt.display import Front, Seat
from vtt.engine.actions import GoTo, Outcome, Request, later, steps
from vtt.engine.cards import SceneCard
from vtt.features.adventure import words
from vtt.features.adventure.casebook import Casebook, Found
from vtt.features.adventure.format import Portrait, Story
from vtt.features.adventure.progress import (
    ENDING_NAMES,
    Attempt,
    Choose,
    Journey,
    LeaveAdventure,
    Pending,
    Visit,
)
from vtt.features.adventure.resting import rest_action
from vtt.features.adventure.storyteller import ChooseAfresh, GoOn, Storyteller
from vtt.features.rewards.model import haul_words
from vtt.features.rewards.ways_in import turn_to
from vtt.features.solo.options import RestUntilHealed
from vtt.packs.nesting import edited
from vtt.platform.i18n import _, joined, localise

Voice = Literal["title", "story", "aside", "gains", "past", "turn", "news"]


class Plate(Struct, frozen=True):
    picture: str = ""
    portrait: Front | None = None
    attempt: Attempt | None = None
    # The attempt's title, sum and verdict.
    words: tuple[str, str, str] = ("", "", "")


class Offer(Struct, frozen=True):
    text: str
    does: Outcome
    note: str = ""
    # The note's, as for any label.
    tone: str = "muted"
    # It keeps its number, and cannot be taken.
    closed: bool = False
    # It is a card of the board, and has no button.
    laid_out: bool = False
    starts_fight: bool = False


class DealCase(Request, frozen=True):
    """It reads every part, so the window does it in the background."""

    seed: int
    casebook: Casebook


class Spread(Struct, frozen=True):
    """The two pages of the open book."""

    title: str
    plate: Plate
    passages: tuple[tuple[Voice, str], ...]
    offers: tuple[Offer, ...] = ()


class Cover(Struct, frozen=True):
    key: str
    caption: str
    spread: Spread


class Reading(Struct, frozen=True):
    caption: str
    spread: Spread
    trail: tuple[str, ...]
    ended: bool
    track: Track | None = None
    board: Board | None = None


class Party(Struct, frozen=True):
    lines: tuple[str, ...]
    # Who can be picked for a check, by key.
    triers: Mapping[str, str]
    may_pick: bool


def _teller(at: Access) -> Storyteller[Any, Any]:
    assert at.game.storyteller
    return at.game.storyteller


def _seats(at: Access) -> list[Seat]:
    present = {hero.id for hero in at.state.heroes if hero.in_play}
    return [seat for seat in at.public_view().seats if seat.key in present]


def on_return(at: Access) -> Outcome:
    """After an undo the story waits to be asked, or a look at its page would cost the redo."""
    return GoOn() if _teller(at).awaits_player(at.state) and at.redo_name() is None else None


def party(at: Access) -> Party:
    progress = at.state.adventure
    seats, able = _seats(at), at.state.able_heroes()
    checks = progress and any(progress.scene.choices[index].check for index in progress.open_choices())
    triers = {"": _("The likeliest to succeed")} | {
        one.key: one.front.name for one in seats if one.key in able
    }
    allies = (one for one in at.state.party() if one.card.kind != "hero" and at.shows(one.card))
    hurts = (f"{localise(one.card.name)}: {_('HP')} {one.hit_points}/{one.card.hit_points}" for one in allies)
    names = words.called(seats)
    lines = (words.seat_words(seat, names[seat.key]) for seat in seats if not seat.dead)
    return Party((*lines, *hurts), triers, bool(checks) and len(able) > 1)


def _found(at: Access, story: Story) -> list[tuple[Voice, str]]:
    """The endings that this campaign has reached, by name. The others are only counted."""
    endings = [scene for scene in story.scenes if scene.ending]
    found = [one for one in endings if Found(story.id, one.id) in at.state.casebook.endings]
    tally = _("Endings found: {found} of {all}").format(found=len(found), all=len(endings))
    names = (f"{localise(one.title)} · {_(ENDING_NAMES[one.ending])}" for one in found if one.ending)
    return [("turn", tally), ("gains", "\n".join(names))] if found else []


def _new_case(at: Access, picture: str) -> Cover:
    scale, book = _teller(at).scale, at.state.casebook
    blurb = _(
        "Somebody needs help, somebody else has a scheme, and every day brings it closer. Search the places "
        "for clues, learn whom you are up against, and choose when to strike. It takes 30 to 60 minutes, "
        "and is never the same twice."
    )
    past = (f"{localise(one.name)} · {_(ENDING_NAMES[one.ending])}" for one in reversed(book.cases))
    record: list[tuple[Voice, str]] = [("turn", _("Endings so far")), ("gains", "\n".join(past))]
    # From the campaign's own chance, so that undo is never another deal.
    deal = DealCase(at.state.chance.aside(("case", len(book.cases)), 2**31), book)
    title = _(scale.title)
    passages: tuple[tuple[Voice, str], ...] = (
        ("title", title),
        ("story", blurb),
        *(record if book.cases else ()),
    )
    return Cover("#case", title, Spread(title, Plate(picture), passages, (Offer(_(scale.invitation), deal),)))


def begin(at: Access, story: Story) -> Outcome:
    return cast("Outcome", _teller(at).begin_type(story))


def _cover(at: Access, story: Story) -> Cover:
    name, extent = localise(story.name), words.extent(story)
    advice = _(
        "Read each scene and choose with the number keys. Checks are made here; fights go to the table, "
        "where Space plays them and then brings you back. The foes grow with your party, and every step "
        "can be undone."
    )
    spread = Spread(
        name,
        Plate(story.cover),
        (("title", name), ("story", localise(story.description)), *_found(at, story), ("aside", advice)),
        (Offer(_("Begin the adventure"), _teller(at).begin_type(story), extent),),
    )
    return Cover(story.id, f"{name} · {extent}", spread)


def shelf(at: Access) -> list[Cover]:
    written = [_cover(at, story) for story in at.cards(_teller(at).adventure_type) if not story.needs_master]
    backdrops = [card.picture for card in at.cards(SceneCard)] or [""]
    return [*written, _new_case(at, backdrops[(len(at.state.casebook.cases) + 1) % len(backdrops)])]


def reading(at: Access, hero: str) -> Reading | None:
    """Checks are offered to `hero`, or else to the likeliest."""
    progress: Journey[Any] | None = at.state.adventure
    if progress is None:
        return None
    title = localise(progress.scene.title)
    return Reading(
        f"{localise(progress.adventure.name)} · {title if progress.scene.spread else _('The way so far')}",
        Spread(title, _plate(at, progress), _passages(at, progress), tuple(_offers(at, progress, hero))),
        (*map(words.step_words, progress.trail), f"▸ {title}"),
        progress.ending is not None,
        case.track(progress),
        case.board(at, progress),
    )


def _plate(at: Access, progress: Journey[Any]) -> Plate:
    scene, pending = progress.scene, progress.pending
    attempt = pending.attempt if pending else progress.news.attempt
    if pending and not attempt and (check := _teller(at).check_of(progress, scene.choices[pending.choice])):
        attempt = _teller(at).open_attempt(at.state, pending.hero, check)
        attempt = attempt if attempt and attempt.cards else None
    front = _front(at, scene.portrait, progress) if scene.portrait else None
    if any(choice.fight and choice.fight.antagonist for choice in scene.choices):
        front = case.antagonists_face(progress)
    told = words.attempt_words(_teller(at), _seats(at), attempt) if attempt else ("", "", "")
    return Plate(progress.picture, front, attempt, told)


def _front(at: Access, portrait: Portrait, progress: Journey[Any]) -> Front:
    """The story may be passing a creature off as something else, so only a meeting tells its name."""
    cards = (*progress.adventure.cards.values(), *at.library.cards(at.game.id))
    card = next((card for card in cards if card.name == portrait.name), None)
    stranger = card is not None and not at.state.solo.has_met(card)
    return Front("?" if stranger else localise(portrait.name), portrait.picture)


def _passages(at: Access, progress: Journey[Any]) -> tuple[tuple[Voice, str], ...]:
    scene, news = progress.scene, progress.news
    title: tuple[Voice, str] = ("title", localise(scene.title))
    aside: tuple[Voice, str] = ("aside", localise(news.text))
    brought = joined(words.gains(news, progress.adventure.scheme), *case.leads(progress))
    gains: tuple[Voice, str] = ("gains", brought)
    turns: list[tuple[Voice, str]] = []
    for heading, text in case.turns(progress):
        turns += [("turn", heading), ("news", text)]
    story: tuple[Voice, str] = ("story", localise(scene.text))
    if scene.spread:
        advice = "" if turns and progress.chase.drawn else case.advice(progress)
        return ("news", aside[1]), gains, *turns, story, ("aside", advice)
    if news.text and progress.trail and progress.trail[-1].scene == scene.id:
        return title, ("past", localise(scene.text)), aside, gains, *turns
    if not (progress.trail or progress.ending):
        # What is known from the start makes sense only after the opening.
        return title, story, *turns, gains
    return aside, *turns, title, story, gains, *(_found(at, progress.adventure) if progress.ending else ())


def _reward(at: Access) -> list[Offer]:
    rewards = at.state.rewards
    if not (at.game.quartermaster and at.state.anyone_alive()):
        return []
    text = _("Collect the reward") if rewards.finds else _("Visit the shop")
    return [Offer(text, turn_to("shop"), haul_words(rewards.haul), "good")]


def _cost_of_failing(at: Access, progress: Journey[Any], pending: Pending) -> str:
    """Of a check that stands failed, in an adventure whose stakes are printed."""
    story, choice = progress.adventure, progress.scene.choices[pending.choice]
    attempt = _teller(at).open_attempt(at.state, pending.hero, choice.check) if choice.check else None
    failed = attempt is not None and not attempt.success
    return words.prospect_of(story, choice.path("failure")) if failed and story.places else ""


def _offers(at: Access, progress: Journey[Any], hero: str) -> list[Offer]:
    teller, state = _teller(at), at.state
    if progress.ending:
        tone = {"victory": "good", "defeat": "bad"}.get(progress.ending, "heading")
        note = _("The end: {ending}").format(ending=_(ENDING_NAMES[progress.ending]))
        return [Offer(_("Close the book"), LeaveAdventure(), note, tone), *_reward(at)]
    if progress.pending and (options := teller.options(state)):
        cost = _cost_of_failing(at, progress, progress.pending)
        return [Offer(one.text, one.command, one.note or cost) for one in options]
    if teller.busy(state):
        note = _("The story goes on when everything there is settled.")
        return [Offer(_("Go to the table"), GoTo("table"), note)]
    if teller.awaits_player(state):
        return [Offer(_("Go on"), GoOn())]
    if not state.able_heroes():
        note = _("No hero is on their feet.")
        if at.allows(RestUntilHealed()):
            return [Offer(rest_action(at).label, RestUntilHealed(), note)]
        return [Offer(_("Find a hero"), GoTo("party"), note)]
    offers, seats, board = [], _seats(at), case.board(at, progress)
    for place, card in zip(progress.adventure.places, board.places if board else (), strict=False):
        name, closed = card.front.name if card.front else _("Face down"), card.standing != "open"
        offers.append(
            Offer(name, None if closed else Visit(place.id), card.caption, closed=closed, laid_out=True)
        )
    for index in progress.shown_choices():
        choice, does = progress.scene.choices[index], later(_choose, Choose(index, hero))
        note = words.stakes(teller, state, seats, choice, hero)
        tone, closed = "bad" if choice.fight else "muted", index not in progress.open_choices()
        offers.append(Offer(localise(choice.text), does, note, tone, closed, starts_fight=bool(choice.fight)))
    return offers


def _choose(at: Access, choice: Choose) -> Outcome:
    newer = edited(at.state.adventure.adventure.cards, at.library.originals(at.game.id))
    return steps(ChooseAfresh(choice, to_builtins(newer)) if newer else choice, later(_to_the_fight))


def _to_the_fight(at: Access) -> Outcome:
    return GoTo("table") if at.state.fight else None
