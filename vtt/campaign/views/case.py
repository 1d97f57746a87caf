"""What presses on an adventure under way: the scheme's track, the places, and the antagonist's card."""

from typing import Any

from msgspec import Struct

from vtt.campaign.access import Access
from vtt.display import Back, Front, StatBlock
from vtt.features.adventure import pressure, words
from vtt.features.adventure.finale import antagonist_card
from vtt.features.adventure.format import Place
from vtt.features.adventure.pressure import Standing
from vtt.features.adventure.progress import Journey
from vtt.features.oracle.loose_ends import LooseEnd
from vtt.features.table.figures import plain_front
from vtt.platform.i18n import _, localise, ngettext


class Track(Struct, frozen=True):
    time: int
    # Where the steps lie. The last is the track's end, and what they are is not told.
    steps: tuple[int, ...]
    latest: str
    coming: str
    # None in an adventure that has no use for them.
    clues: int | None
    favours: int | None


class PlaceCard(Struct, frozen=True):
    standing: Standing
    # None while it is face down.
    front: Front | None
    caption: str
    # What its top scene calls for.
    hint: str = ""
    left: int = 0
    here: bool = False
    finale: bool = False


class Board(Struct, frozen=True):
    places: tuple[PlaceCard, ...]
    face: Front | None
    back: Back | None


class Leavings(Struct, frozen=True):
    ends: tuple[LooseEnd, ...] = ()
    # The origins of the threads that are closed.
    settled: tuple[str, ...] = ()


def track(progress: Journey[Any]) -> Track | None:
    story, chase = progress.adventure, progress.chase
    if not (steps := story.scheme.steps):
        return None
    latest = localise(steps[chase.steps - 1].name) if chase.steps else _("The scheme is under way")
    if progress.ending:
        coming = ""
    elif chase.steps == len(steps):
        coming = _("No time is left")
    elif (wait := steps[chase.steps].at - chase.time) <= 0:
        coming = _("Its next step is at hand")
    else:
        last = chase.steps == len(steps) - 1
        coming = _("Its last step in {time}") if last else _("Its next step in {time}")
        coming = coming.format(time=words.span(wait, story.scheme))
    counts = (chase.clues, chase.favours) if story.places or story.secrets else (None, None)
    return Track(min(chase.time, steps[-1].at), tuple(step.at for step in steps), latest, coming, *counts)


def _place(at: Access, progress: Journey[Any], place: Place) -> PlaceCard:
    assert at.game.storyteller
    story, chase = progress.adventure, progress.chase
    standing, front = pressure.standing(story, chase, place), Front(localise(place.name), place.picture)
    if standing == "face_down":
        return PlaceCard(standing, None, words.clues(place.clues), finale=place.finale)
    if standing != "open":
        return PlaceCard(standing, front, _("Lost") if standing == "lost" else _("Nothing more here"))
    if place.finale:
        return PlaceCard(standing, front, _("Force the finale"), left=1, finale=True)
    left, fare = pressure.left_in(place, chase), pressure.fare(chase, place)
    checks = (choice.check for choice in story.scene(left[0]).choices if choice.check)
    hint = ", ".join(dict.fromkeys(map(at.game.storyteller.skill_name, checks)))
    caption = _("Go: {time}").format(time=words.span(fare, story.scheme)) if fare else _("Look deeper")
    return PlaceCard(standing, front, caption, hint, len(left), not fare)


def _back(progress: Journey[Any]) -> Back:
    story, chase = progress.adventure, progress.chase
    blocks = (
        StatBlock(words.effect_name(secret.effect) or words.clues(secret.clues), text=localise(secret.line))
        if index < chase.secrets
        else StatBlock(words.clues(secret.clues), text="? ? ?")
        for index, secret in enumerate(story.secrets)
    )
    grown = [words.effect_name(step.effect) for step in story.scheme.steps[: chase.steps] if step.effect]
    return Back(localise(story.antagonist.name), " · ".join(grown), blocks=tuple(blocks))


def antagonists_face(progress: Journey[Any]) -> Front:
    return plain_front(antagonist_card(progress.adventure))


def board(at: Access, progress: Journey[Any]) -> Board | None:
    story, chase = progress.adventure, progress.chase
    if not progress.scene.spread or progress.ending:
        return None
    return Board(
        tuple(_place(at, progress, place) for place in story.places),
        antagonists_face(progress) if chase.secrets else None,
        _back(progress) if story.antagonist else None,
    )


def turns(progress: Journey[Any]) -> list[tuple[str, str]]:
    """What time and clues have just brought about, each under a heading."""
    story, told = progress.adventure, []
    for turn in progress.news.turns:
        if turn.what == "secret":
            secret = story.secrets[turn.index]
            title, effect, text = _("A secret comes out"), words.effect_name(secret.effect), secret.text
        elif turn.what == "step":
            step = story.scheme.steps[turn.index]
            title, effect, text = localise(step.name), words.effect_name(step.effect), step.text
            for place in (one for one in story.places if one.id == step.closes):
                effect = f"{_('Lost')}: {localise(place.name)}"
        else:
            continue
        told.append((f"{title} · {effect}" if effect else title, localise(text)))
    return told


def leads(progress: Journey[Any]) -> list[str]:
    opened = (progress.adventure.places[turn.index] for turn in progress.news.turns if turn.what == "place")
    names = ", ".join(localise(place.name) for place in opened)
    return [f"{_('A new lead')}: {names}"] if names else []


def advice(progress: Journey[Any]) -> str:
    chase, story = progress.chase, progress.adventure
    if not chase.drawn:
        return _(
            "Drag the top card off a place, or press its number. Going there takes time; looking deeper "
            "takes none, but is harder. Clues turn cards over. The finale is yours to force, before the "
            "scheme runs out."
        )
    wanted = [secret.clues - chase.clues for secret in story.secrets[chase.secrets :]][:1]
    return "".join(
        ngettext(
            "{count} more clue will uncover a secret.", "{count} more clues will uncover a secret.", n
        ).format(count=n)
        for n in wanted
    )


def leavings(at: Access) -> Leavings:
    """What the player's own story gains if the adventure is put away now. One that is cut short is lost."""
    if (progress := at.state.adventure) is None:
        return Leavings()
    story, left = progress.adventure, progress.left
    if not progress.scene.ending and story.scheme.overdue:
        left += story.scene(story.scheme.overdue).leaves
    ends = (
        LooseEnd(one.sort, name := localise(one.name), localise(one.text), one.id or f"{story.id}/{name}")
        for one in left
    )
    return Leavings(tuple(ends), progress.scene.settles)
