"""The whole story as it leaves the program, and the few lines of it that greet a returning player."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.episodes import Episode, opening_words
from vtt.campaign.journal.links import Kind, Subject, subjects_of
from vtt.campaign.journal.markup import Prose
from vtt.campaign.journal.notes import MOST_PROGRESS, Clock, Named, Thread
from vtt.campaign.journal.story import Story
from vtt.display import Front, Seat
from vtt.engine.wording import date_words, sentences
from vtt.features.table.figures import plain_front
from vtt.platform.i18n import N_, _, localise

# How many episodes are read, and how many told. The players' has a whole screen.
_RECAP_SIZES = {False: (12, 3), True: (60, 8)}
_LONGEST_LINE = 190
_RECALLED = ("entry", "fight", "scene", "narration", "oracle", "milestone")
_MET, _FOUND = N_("Met: {names}"), N_("Found: {names}")
_LEARNT = {"person": _MET, "clue": _FOUND, "handout": _FOUND}
LIST_TITLES: dict[Kind, str] = {
    "thread": N_("Threads"),
    "person": N_("People"),
    "place": N_("Places"),
    "clock": N_("Clocks"),
}


class Item(Struct, frozen=True):
    name: str
    standing: str
    prose: Prose
    private: bool


class Chronicle(Struct, frozen=True):
    title: str
    subtitle: str
    # Empty for the public version.
    warning: str
    heroes: list[Front]
    episodes: list[Episode]
    lists: dict[str, list[Item]]
    # The notes that its links may lead to.
    subjects: list[Subject] = []


def clock_words(clock: Clock) -> str:
    return _("{filled} of {segments}").format(filled=clock.filled, segments=clock.segments)


def standing_of(note: Named) -> str:
    if isinstance(note, Thread):
        progress = _("progress {done} of {whole}").format(done=note.progress, whole=MOST_PROGRESS)
        return _("closed") if note.closed else _("still open") + (f", {progress}" if note.progress else "")
    return clock_words(note) if isinstance(note, Clock) else ""


def chronicle_of(campaign: Campaign, *, public: bool = True, blows: bool = False) -> Chronicle:
    subjects = subjects_of(campaign.notes, (), (), public=public)
    lists = {
        _(title): [
            Item(one.name, standing_of(one.note), one.note.prose, one.note.private)
            for one in subjects
            if one.note and one.kind == kind
        ]
        for kind, title in LIST_TITLES.items()
    }
    return Chronicle(
        campaign.name,
        _("A chronicle of {game}").format(game=campaign.game.name),
        "" if public else _("The full version, with secrets and private entries"),
        [plain_front(hero.card) for hero in campaign.state.heroes],
        Story(campaign, public=public).read(unfolded=lambda _place: blows),
        {title: items for title, items in lists.items() if items},
        subjects,
    )


def by_session(episodes: list[Episode]) -> list[list[Episode]]:
    sessions: list[list[Episode]] = []
    for episode in episodes:
        if episode.kind == "session" or not sessions:
            sessions.append([])
        sessions[-1].append(episode)
    return sessions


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


def _with_cards(recent: list[Episode]) -> list[Episode]:
    """The players' scenes have only titles, so each is told with whom they met and what they found there."""
    told: list[tuple[Episode, list[tuple[str, str]]]] = []
    cards: list[tuple[str, str]] | None = None
    known = set()
    for one in recent:
        if one.card is None and one.kind in _RECALLED:
            told.append((one, []))
            cards = told[-1][1] if one.kind == "scene" else cards
        elif one.card and one.card[0] in _LEARNT and one.card not in known:
            if cards is None:
                told.append((Episode(one.place, "scene"), cards := []))
            known.add(one.card)
            cards.append(one.card)
    return [replace(one, recalled=sentences(one.title, *_learnt(its))) if its else one for one, its in told]


def _learnt(cards: list[tuple[str, str]]) -> Iterator[str]:
    for wording in (_MET, _FOUND):
        if names := [name for kind, name in cards if _LEARNT[kind] == wording]:
            # A card's name may have a comma.
            yield _(wording).format(names="; ".join(names))


def recap_of(campaign: Campaign, *, public: bool = False) -> Recap | None:
    """None while nothing has been written and nothing has happened but the setting up."""
    state, notes = campaign.state, campaign.notes
    reads, shows = _RECAP_SIZES[public]
    recent = Story(campaign, public=public).read(limit=reads)
    # What the table did before a return to a checkpoint may have been left behind.
    since = max((one.place for one in recent if one.kind == "return"), default=0)
    recent = [one for one in recent if one.place > since or one.kind == "entry"]
    lately = _with_cards(recent) if public else [one for one in recent if one.kind in _RECALLED]
    threads = [thread for thread in notes.all(Thread) if not (thread.closed or (public and thread.private))]
    clocks = [clock for clock in notes.all(Clock) if not clock.full and not (public and clock.private)]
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
