"""Reading the journal: the user's entries woven with what happened, by session or by search."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.episodes import (
    Episode,
    Kind,
    as_witnessed,
    fight_episode,
    line_episode,
    note_episode,
)
from vtt.campaign.journal.index import FIGHT_BOUNDS, Indexed, IndexReader, last_place
from vtt.campaign.journal.notes import Entry, Milestone
from vtt.display import LogLine
from vtt.features.journal import Returned
from vtt.features.oracle.model import OracleEvent, gist
from vtt.features.stage.presenting import SceneShown, Witnessed, evening_line
from vtt.platform.i18n import fold, localise
from vtt.storage.journal import LAST_PLACE, is_note, words_of

_TOLD = ("session", "date", "fight", "deed", "oracle", "scene", "backdrop", "return", "prop")
SEARCH_PAGE = 20

Source = Indexed | Entry | Milestone
# Whether the fight at a place is wanted blow by blow.
Unfolded = Callable[[int], bool]


class Session(Struct, frozen=True):
    title: str
    date: str
    first: int
    last: int


def _never(_place: int) -> bool:
    return False


class Story:
    """A public story has only what the players' log has, and no private entry."""

    def __init__(self, campaign: Campaign, *, public: bool = False) -> None:
        self._campaign, self._public = campaign, public
        self._reader = IndexReader(campaign.game, campaign.tables)

    @property
    def _now(self) -> int:
        """Beats beyond this place have been undone. Entries are shown wherever they are."""
        return last_place(self._campaign.head)

    def _tell(self, event: Any) -> LogLine | None:
        line = self._campaign.line(event, public=self._public)
        return line if line and line.weight != "quiet" else None

    def _session(self, beat: Indexed, last: int) -> Session:
        line = self._campaign.line(self._reader.event_of(beat))
        assert line
        return Session(line.text, line.detail, beat.place, last)

    def sessions(self) -> list[Session]:
        beats = self._reader.beats(0, self._now, ("session",))[::-1]
        ends = [*(beat.place - 1 for beat in beats[1:]), LAST_PLACE]
        return [self._session(beat, last) for beat, last in zip(beats, ends, strict=True)]

    def session_at(self, place: int = LAST_PLACE) -> Session:
        beat = self._reader.latest(min(place, self._now), "session") or self._reader.first_beat()
        following = self._reader.following(beat.place + 1, self._now, "session")
        return self._session(beat, following.place - 1 if following else LAST_PLACE)

    def read(
        self, first: int = 0, last: int = LAST_PLACE, limit: int = -1, unfolded: Unfolded = _never
    ) -> list[Episode]:
        """The oldest first. A limit keeps the newest."""
        beats = self._reader.beats(first, min(last, self._now), _TOLD, limit)
        sources: list[Source] = [*beats, *self._campaign.notes.told(first, last, limit)]
        sources.sort(key=lambda source: source.place)
        episodes = (self._episode(source, unfolded) for source in sources[-limit if limit > 0 else 0 :])
        return [episode for episode in episodes if episode]

    def begins_before(self, first: int, place: int) -> bool:
        """Whether there is more to read between these two places."""
        if self._public:
            return bool(self.read(first, place - 1))
        beats = self._reader.beats(first, min(place - 1, self._now), _TOLD, 1)
        return bool(beats or self._campaign.notes.told(first, place - 1, 1))

    def _episode(self, source: Source, unfolded: Unfolded = _never) -> Episode | None:
        if not isinstance(source, Indexed):
            return None if self._public and source.private else note_episode(source)
        if source.kind == "fight":
            return self._fight(source, unfolded(source.place))
        if source.kind == "backdrop":
            shown = Episode(source.place, "backdrop", picture=source.picture, private=bool(source.unseen))
            return None if self._public and shown.private else shown
        if source.kind == "faces" or source.kind == "fight_end":
            return None
        event = self._reader.event_of(source)
        if isinstance(event, Witnessed):
            return self._presented(source, event)
        if source.kind != "prop" and (line := self._tell(event)):
            told = line_episode(source.place, source.kind, line, source.picture)
            return replace(
                told, private=event.secret, given=gist(event) if isinstance(event, OracleEvent) else ""
            )
        return None

    def _presented(self, beat: Indexed, event: Witnessed) -> Episode | None:
        if self._public and beat.unseen:
            return None
        line = evening_line(event, public=self._public)
        # What is read aloud is not on the TV.
        if isinstance(event, SceneShown) and not self._public:
            line = replace(line, detail=localise(event.text))
        kind: Kind = "scene" if beat.kind == "scene" or beat.picture else "deed"
        told = replace(line, kind="scene") if kind == "scene" else line
        card = None if isinstance(event, SceneShown) else (event.prop.of, localise(event.prop.name))
        episode = line_episode(beat.place, kind, told, beat.picture)
        return replace(episode, private=bool(beat.unseen), card=card)

    def _fight(self, began: Indexed, unfolded: bool) -> Episode:
        ended = self._reader.following(began.place + 1, self._now, *FIGHT_BOUNDS)
        events = self._reader.events(began, ended or self._campaign.head)
        met = self._reader.beats(began.place, ended.place if ended else self._now, ("faces",))
        faces = [face for beat in reversed(met) for face in beat.faces]
        if self._public:
            events, faces = as_witnessed(events, met[::-1], self._tell)
        episode = fight_episode(began.place, events, faces, self._reader.chronicle, self._tell)
        if not unfolded:
            return episode
        lines = (self._tell(event) for event in events if not isinstance(event, Returned))
        return replace(episode, blows=tuple(line for line in lines if line and line.kind != "fight"))

    def search(self, typed: str, limit: int = SEARCH_PAGE) -> list[Episode]:
        """The newest first: whatever has, for each word typed, a word that begins so.

        A fight that is found by its log comes with the lines that were found.
        """
        wanted = words_of(typed)
        found = (self._found(source, wanted) for source in self._candidates(wanted, limit))
        return sorted(islice(filter(None, found), limit), key=lambda episode: -episode.place)

    def _candidates(self, wanted: Sequence[str], batch: int) -> Iterator[Source]:
        if not wanted:
            return
        # A fight is indexed when it ends.
        if under_way := self._reader.open_fight(self._now):
            yield under_way
        for place in self._campaign.tables.matching(wanted, batch):
            source: Source | None = None
            if is_note(place):
                source = next(iter(self._campaign.notes.told(place, place)), None)
            elif place <= self._now:
                source = next(iter(self._reader.beats(place, place)), None)
                if source and source.kind == "fight_end":
                    source = self._reader.open_fight(place - 1)
            if source:
                yield source

    def _found(self, source: Source, wanted: Sequence[str]) -> Episode | None:
        """The index knows every language and every secret, so only the words on show decide."""
        episode = self._episode(source)
        if episode is None or has_words(episode.words(), wanted):
            return episode
        if isinstance(source, Indexed) and source.kind == "fight":
            blows = self._fight(source, unfolded=True).blows
            if found := tuple(line for line in blows if has_words(str(line), wanted)):
                return replace(episode, blows=found)
        return None


def has_words(text: str, beginnings: Sequence[str]) -> bool:
    folded = fold(text)
    if not all(beginning in folded for beginning in beginnings):
        return False
    words = words_of(folded)
    return all(any(word.startswith(beginning) for word in words) for beginning in beginnings)
