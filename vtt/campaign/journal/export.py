"""The whole story as it leaves the program, and the few lines of it that greet a returning player."""

from typing import TypeVar

from msgspec import Struct

from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.episodes import Episode, opening_words
from vtt.campaign.journal.notes import Clock, Named, Person, Thread
from vtt.campaign.journal.story import Story
from vtt.display import Front, Seat
from vtt.engine.wording import date_words, sentences
from vtt.platform.i18n import _, localise

N = TypeVar("N", bound=Named)

# How many episodes are read, and how many told. The players' has only titles, and a whole screen.
_RECAP_SIZES = {False: (12, 3), True: (60, 8)}
_LONGEST_LINE = 190


class Item(Struct, frozen=True):
    name: str
    standing: str
    text: str
    private: bool


class Chronicle(Struct, frozen=True):
    title: str
    subtitle: str
    # Empty for the public version.
    warning: str
    heroes: list[Front]
    episodes: list[Episode]
    lists: dict[str, list[Item]]


def clock_words(clock: Clock) -> str:
    return _("{filled} of {segments}").format(filled=clock.filled, segments=clock.segments)


def chronicle_of(campaign: Campaign, *, public: bool = True, blows: bool = False) -> Chronicle:
    def listed(note_type: type[N]) -> list[N]:
        return [note for note in campaign.notes.all(note_type) if not (public and note.private)]

    def item(note: Named, standing: str = "") -> Item:
        return Item(note.name, standing, note.text, note.private)

    lists = {
        _("Threads"): [item(one, _("closed") if one.closed else _("still open")) for one in listed(Thread)],
        _("People"): [item(one) for one in listed(Person)],
        _("Clocks"): [item(one, clock_words(one)) for one in listed(Clock)],
    }
    return Chronicle(
        campaign.name,
        _("A chronicle of {game}").format(game=campaign.game.name),
        "" if public else _("The full version, with secrets and private entries"),
        [Front(localise(hero.card.name), hero.card.picture) for hero in campaign.state.heroes],
        Story(campaign, public=public).read(unfolded=lambda _place: blows),
        {title: items for title, items in lists.items() if items},
    )


class Recap(Struct, frozen=True):
    where: str
    lately: list[str]
    party: tuple[Seat, ...]
    threads: list[Thread]
    clocks: list[Clock]


def _told(episode: Episode) -> str:
    # Of a fight, not who fell in it: how each hero stands now comes with the recap.
    whole = f"{sentences(episode.title)} {episode.text}".strip() if episode.text else episode.title
    told = episode.recalled or whole
    return opening_words(told, _LONGEST_LINE)


def recap_of(campaign: Campaign, *, public: bool = False) -> Recap | None:
    """None while nothing has been written and nothing has happened but the setting up."""
    state, notes = campaign.state, campaign.notes
    reads, shows = _RECAP_SIZES[public]
    recent = Story(campaign, public=public).read(limit=reads)
    # What the table did before a return to a checkpoint may have been left behind.
    since = max((one.place for one in recent if one.kind == "return"), default=0)
    recent = [one for one in recent if one.place > since or one.kind == "entry"]
    lately = [one for one in recent if one.kind in ("entry", "fight", "scene", "narration", "oracle")]
    threads = [thread for thread in notes.all(Thread) if not (thread.closed or (public and thread.private))]
    clocks = [
        clock
        for clock in notes.all(Clock)
        if clock.filled < clock.segments and not (public and clock.private)
    ]
    begun = campaign.head > 1 and (lately or since or state.session > 1 or state.ended_session)
    if not (begun or threads or clocks or any(one.kind == "entry" for one in lately)):
        return None
    today = date_words(campaign.game.journal.today(state))
    where = f"{_('Session {number}').format(number=state.session)} · {today}"
    if (journey := state.adventure) and (state.solo.options.on or not public):
        where += f" · {localise(journey.adventure.name)}: {localise(journey.scene.title)}"
    return Recap(
        where, [*map(_told, lately[-shows:])], campaign.game.public_view(state).seats, threads, clocks
    )
