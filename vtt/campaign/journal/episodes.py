"""The pieces of the story as finished text, and a fight folded into one of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct

from vtt.campaign.journal.index import Indexed
from vtt.campaign.journal.markup import Link, Prose, Span, as_typed, words_in
from vtt.campaign.journal.notes import TURN_WORDS, Entry, Milestone
from vtt.display import Front, LogLine
from vtt.engine.events import Who, kind_of, may_be_told, named_in
from vtt.engine.wording import date_words, sentences
from vtt.features.journal import Face, GameChronicle, Returned
from vtt.features.phrases import count_rounds
from vtt.platform.i18n import N_, _, joined, localise

Kind = Literal[
    "session",
    "date",
    "entry",
    "fight",
    "oracle",
    "chapter",
    "scene",
    "narration",
    "deed",
    "backdrop",
    "return",
    "milestone",
]

_RECALLED = {
    "victory": N_("The party defeated {foes}"),
    "retreat": N_("The party retreated before {foes}"),
    "defeat": N_("The party fell to {foes}"),
}


class Episode(Struct, frozen=True):
    place: int
    kind: Kind
    title: str = ""
    text: str = ""
    # Smaller, beside the rest: a date, or how the cards fell.
    caption: str = ""
    private: bool = False
    picture: str = ""
    cast: tuple[Front, ...] = ()
    # A fight's log, if it was asked for.
    blows: tuple[LogLine, ...] = ()
    # A fight in one sentence, as it is remembered.
    recalled: str = ""
    # `text` with its emphasis and links, if it has any.
    written: Prose = ()
    # What the oracle gave, without the name of its table.
    given: str = ""
    # The kind and the name of the card that was shown or given.
    card: tuple[str, str] | None = None

    @property
    def prose(self) -> Prose:
        return self.written or as_typed(self.text)

    def words(self) -> str:
        """What a search looks at."""
        return self.text if self.kind == "entry" else f"{self.title} {self.text} {self.caption}"


def opening_words(text: str, letters: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= letters else text[:letters].rsplit(" ", 1)[0] + "…"


def note_episode(note: Entry | Milestone) -> Episode:
    if isinstance(note, Milestone):
        name, title = Span(note.name, link=Link(note.name, note.made)), _(TURN_WORDS[note.turn])
        told = f"{title}: {note.name}"
        return Episode(
            note.place, "milestone", title, note.name, private=note.private, recalled=told, written=((name,),)
        )
    prose = note.prose if note.marked else ()
    caption, text = date_words(note.date) if note.date else "", words_in(prose) if prose else note.text
    return Episode(note.place, "entry", text=text, caption=caption, private=note.private, written=prose)


def line_episode(place: int, kind: Kind, line: LogLine, picture: str = "") -> Episode:
    if line.kind == "passage":
        return Episode(place, "narration", text=line.text)
    if kind == "scene" and line.kind == "scene":
        return Episode(place, "scene", line.text, line.detail, picture=picture)
    if kind == "scene":
        kind = "chapter" if line.weight == "heading" or line.detail else "deed"
    if kind == "date" and line.detail:
        return Episode(place, kind, line.detail, caption=line.text)
    return Episode(place, kind, line.text, caption=line.detail)


def as_witnessed(
    events: Sequence[Any], met: Sequence[Indexed], tell: Callable[[Any], LogLine | None]
) -> tuple[list[Any], list[Face]]:
    """A fight without whoever came and went, or was renamed, behind the curtain and took no part in it.

    `met` has its faces, the oldest first.
    """

    def identity(who: Who) -> tuple[str, str]:
        return who.id, localise(who.name)

    faces = [face for beat in met for face in beat.faces]
    seen = {identity(face.who) for beat in met for face in beat.faces if face.who.id not in beat.unseen}
    left = {who.id for event in events if kind_of(event) == "left" for who in named_in(event)}
    stayed = {face.who.id: identity(face.who) for face in faces if face.who.id not in left}
    withdrawn = {identity(face.who) for face in faces} - seen - set(stayed.values())
    if withdrawn:
        deeds = [event for event in events if kind_of(event) not in ("entered", "left") and tell(event)]
        withdrawn -= set(map(identity, named_in(deeds)))
    return (
        [event for event in events if not withdrawn or withdrawn.isdisjoint(map(identity, named_in(event)))],
        [face for face in faces if identity(face.who) not in withdrawn],
    )


def _cast(events: Sequence[Any], faces: Iterable[Face]) -> list[Face]:
    """The events name those whose faces were not noted, as in a fight from before there was a journal."""
    named = named_in(list(filter(may_be_told, events)))
    cast = {who.id: Face(who) for who in named if who.side != "hero"}
    return list((cast | {face.who.id: face for face in faces}).values())


def _counted(faces: Iterable[Face]) -> str:
    counts = Counter(localise(face.who.name) for face in faces)
    return ", ".join(f"{name} × {count}" if count > 1 else name for name, count in counts.items())


def _recalled(foes: str, ending: Any, outcome: str, *, left: bool) -> str:
    if ending is None and not left:
        under_way = _("The fight with {foes} is still under way") if foes else _("A fight is still under way")
        return under_way.format(foes=foes)
    if foes and ending and ending.result in _RECALLED:
        return _(_RECALLED[ending.result]).format(foes=foes)
    fought = _("The party fought {foes}").format(foes=foes) if foes else _("There was a fight")
    return f"{fought} ({outcome})"


def fight_episode(
    place: int,
    events: Sequence[Any],
    faces: Iterable[Face],
    game: GameChronicle,
    tell: Callable[[Any], LogLine | None],
) -> Episode:
    def told(role: str) -> list[LogLine]:
        return [line for event in events if game.role(event) == role and (line := tell(event))]

    cast = _cast(events, faces)
    foes = _counted(face for face in cast if face.who.side == "foe")
    allies = _counted(face for face in cast if face.who.side == "ally")
    name = next((line.detail for line in told("fight")), "")
    against = _("Against {foes}").format(foes=foes) if foes else ""
    left = len(events) > 1 and isinstance(events[-1], Returned)
    outcome = next(
        (line.text for line in told("fight_end")), _("Left unfinished") if left else _("Under way")
    )
    rounds = sum(game.role(event) == "round" for event in events)
    length = count_rounds(rounds) if rounds else ""
    said = (
        against if name else "",
        _("With the help of {allies}").format(allies=allies) if allies else "",
        *dict.fromkeys(line.text for line in told("fall")),
    )
    ending = next((event for event in events if game.role(event) == "fight_end"), None)
    return Episode(
        place,
        "fight",
        name or against or _("A fight"),
        sentences(*said),
        joined(outcome, length),
        cast=tuple(dict.fromkeys(Front(localise(face.who.name), face.picture) for face in cast)),
        recalled=sentences(name, _recalled(foes, ending, outcome, left=left)),
    )
