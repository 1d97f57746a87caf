"""What each pasted line is, and whose."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from vtt.games.newreality.chat import naming, shapes
from vtt.games.newreality.chat.lines import LONGEST_LINE, OWN_MARK, Line, lines_of
from vtt.games.newreality.chat.reading import Doubt, Reading, read_roll, rolled
from vtt.games.newreality.model import skills
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.values import D20, D100
from vtt.platform.i18n import fold

SPEECH = re.compile(r'"[^"]*"|«[^«»]*»|“[^“”]*”|<[^<>]*>')

_VERBS = (
    r"(?:tira|lancia|usa|utilizza|esce|ottiene|effettua|tenta|attacca|fa|rolls|rolled|uses|gets|request|roll:"
    r"|ha (?:tirato|lanciato|ottenuto|fatto|usato|totalizzato))(?!\w)"
)
_ROLLING = re.compile(rf" {_VERBS}")
_OPENING = re.compile(r"\W*(?:(?:a|(?:il )?(?:tiro|lancio|dado) di) )?")
_SPOKEN_OF = re.compile(r"\b(?:di|da|su|con|contro|verso|per|of|at|on|with|against) $")
_SUBJECT = re.compile(
    rf"\W{{0,8}}(?:a )?(?P<name>[^\s:]{{1,40}}(?: [^\s:]{{1,40}}){{0,3}}?)(?: ?:| {_VERBS})", re.I
)
# What may stand before a colon or a verb without being anyone's name.
_LABEL = re.compile(
    r"\b(?:\d*d\d+|tpc|tpd|att|dif|attacco|difesa|iniziativa|tiro|lancio|dado|risultato|prova|poi|e|si|rolling"
    r"|result|roll|attack|defence|initiative)\b"
)
# As the first release of Gettone worded a result: Kael → Wolf: Hit (Melee attack; d20 15 + Dexterity 8 = 23)
_OUTCOME = re.compile(r" → [^:]{1,80}: [^(]{1,80} \([^;]{1,80}; d(?:20|100) \d|\(d20 \d+ [+-] [^\W\d]")


class Post(Struct, frozen=True):
    line: Line
    reading: Reading
    # Folded, and without the name of whoever posted it.
    words: str
    # Whose it is; or else the name that it bears, which nobody at the table has.
    actor: str = ""
    stranger: str = ""
    # Gettone wrote it: a stretch of chat often includes the master's last post.
    own: bool = False

    @property
    def key(self) -> str:
        return str(self.line.number)

    @property
    def is_roll(self) -> bool:
        return self.reading.shape in ("roll", "bare") and not self.own


class _Authors:
    """Follows who is writing, from line to line."""

    def __init__(self, state: State) -> None:
        self._state, self.names = state, naming.callings(state)
        self._above = self._last = ""

    def _one(self, ids: tuple[str, ...]) -> str:
        """A mob never posts, and a name that two heroes share is neither's."""
        able = [key for key in ids if (actor := self._state.find(key)) and actor.sheet]
        return able[0] if len(able) == 1 else ""

    def called(self, name: str) -> tuple[str, str]:
        """The id, or else the name. A chat's name may hold more than the character's: `Kira (Anna)`."""
        known = {self._one(ids) for _found, ids in self.names.mentions(fold(name))} - {""}
        return (known.pop(), "") if len(known) == 1 else ("", name)

    def _named_in(self, line: Line, words: str, *, rolls: bool) -> tuple[str, str] | None:
        """The roller opens the line or comes just before the verb: one who is spoken of is not the roller."""
        mentions = [(found, key) for found, ids in self.names.mentions(words) if (key := self._one(ids))]
        for found, key in mentions:
            if rolls and re.fullmatch(r"esce .* a ", words[: found.start()]):
                return key, ""
            if rolls and _ROLLING.match(words, found.end()) and not _SPOKEN_OF.search(words[: found.start()]):
                return key, ""
        for found, key in mentions[:1]:
            # Under a name, a line may well open with a word that is also someone's: "Mira al lupo".
            labelled = not line.above or words[found.end() :].startswith(":")
            if _OPENING.fullmatch(words, 0, found.start()) and labelled:
                return key, ""
        subject = _SUBJECT.match(line.plain)
        name = subject["name"] if subject else ""
        if not name or _LABEL.search(fold(name)) or fold(name) in skills.KEYS:
            return None
        return self.called(name) if subject and subject[0].endswith(":") and not line.above else ("", name)

    def of(self, line: Line, words: str, *, rolls: bool) -> tuple[str, str]:
        if line.above != self._above or line.stamp:
            self._above, self._last = line.above, ""
        above = self._last or line.above
        if words.rstrip(": ") in self.names.things:
            self._last = line.plain.rstrip(": ")
        elif line.signed or (line.above and not rolls):
            return self.called(above)
        named = self._named_in(line, words, rolls=rolls)
        # Roll20 gives the name once, for all the messages that follow.
        if named and not line.above and (label := re.match(r"([^:]{1,40}):", line.plain)):
            self._last = label[1] if self.called(label[1]) == named else ""
        return named or self.called(above)


def posts_of(state: State, text: str, taught: Sequence[str] = ()) -> Iterator[Post]:
    authors, lines = _Authors(state), lines_of(text)
    for line in lines:
        if len(line.text) > LONGEST_LINE:
            yield Post(line, Reading("unclear", doubt=Doubt.TOO_LONG), "")
            continue
        words = fold(line.plain)
        unspoken = SPEECH.sub(" ", words)
        reading = read_roll(authors.names.pattern.sub("§", unspoken) if not words.isdigit() else words)
        if OWN_MARK in line.text or _OUTCOME.search(words):
            yield Post(line, reading, words, own=True)
            continue
        if reading.shape == "bare" and text.strip() != line.plain:
            reading = Reading("unclear", doubt=Doubt.LOOSE)
        fitted = shapes.fit(taught, words)
        actor, stranger = authors.of(line, unspoken, rolls=bool(fitted) or reading.shape != "prose")
        if fitted:
            name, die = fitted
            reading = rolled(die, D100 if re.search(r"(?<!\d)100\b", words) and die != D100 else D20)
            actor, stranger = authors.called(name) if name else (actor, stranger)
        for found, ids in reversed(authors.names.mentions(words)):
            if ids == (actor,):
                words = words[: found.start()] + words[found.end() :]
        yield Post(line, reading, words, actor, stranger)
