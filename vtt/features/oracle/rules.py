"""The oracle's rules, the same for a deck and for a die."""

import math
import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from itertools import accumulate, islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.play import BasePlay, checked, require
from vtt.features.oracle import ranges, strands
from vtt.features.oracle.model import (
    Answer,
    AskOracle,
    DrawPrompt,
    Likelihood,
    OracleAnswered,
    OracleTable,
    Prompt,
    PromptDrawn,
    Sign,
    Strand,
)
from vtt.platform.i18n import LANGUAGES, N_, Text, localise

# Tables may lead to each other for ever.
MOST_PROMPTS = 8
_MOST_BLANKS, _DEEPEST_BLANK = 8, 2

# Draws a sign, and gives all that it could have been, each as likely as the others.
Reveal = Callable[[], tuple[Sign, Sequence[Sign]]]


class Why(Enum):
    EMPTY = N_("“{table}” has no entries yet.")
    NOTHING_TO_FILL = N_("“{table}” needs a thread, a person, a place or a clock that the journal lacks.")


class Scale(Struct, frozen=True):
    """A game's signs from the worst to the best, and how many of them say yes."""

    signs: tuple[Sign, ...]
    yeses: Mapping[Likelihood, int]
    turns: frozenset[Sign]

    def answers(self, likelihood: Likelihood) -> dict[Sign, Answer]:
        """At each end of the noes and of the yeses, a fifth of them have a twist."""
        yeses = self.yeses[likelihood]
        sides: tuple[tuple[int, Answer, Answer, Answer], ...] = (
            (len(self.signs) - yeses, "no_and", "no", "no_but"),
            (yeses, "yes_but", "yes", "yes_and"),
        )
        answers: list[Answer] = []
        for count, low, plain, high in sides:
            edge = math.ceil(count / 5)
            answers += [low] * edge + [plain] * (count - 2 * edge) + [high] * edge
        return dict(zip(self.signs, answers, strict=True))

    def chances(self, likelihood: Likelihood, possible: Sequence[Sign]) -> dict[Answer, Fraction]:
        answers = self.answers(likelihood)
        counts = Counter(answers[sign] for sign in possible)
        return {answer: Fraction(counts[answer], len(possible) or 1) for answer in answers.values()}


class Oracle(Struct, frozen=True):
    scale: Scale
    # What the next sign can be, in a state.
    possible: Callable[[Any], Sequence[Sign]]


def one_of(count: int, reveal: Reveal) -> tuple[int, tuple[Sign, ...]]:
    """A number below `count`, all exactly as likely, and the signs that chose it.

    Each sign is a digit. What is left over by an uneven share is the first digit of another try.
    """
    value, size, signs = 0, 1, list[Sign]()
    while True:
        sign, possible = reveal()
        signs.append(sign)
        value, size = value * len(possible) + possible.index(sign), size * len(possible)
        share = size // count
        if value < share * count:
            return value // share, tuple(signs)
        value, size = value - share * count, size - share * count


def _table_with(key: str, tables: Sequence[OracleTable]) -> OracleTable | None:
    return next((one for one in tables if one.key == key and one.entries), None)


def _put(text: Text, blank: str, words: Text) -> Text:
    if isinstance(text, str) and isinstance(words, str):
        return text.replace(blank, words, 1)
    return {code: localise(text, code).replace(blank, localise(words, code), 1) for code in LANGUAGES}


class _Drawing(Struct, frozen=True):
    linked: Sequence[OracleTable]
    story: Sequence[Strand]
    reveal: Reveal

    def _filled(self, entry: Prompt, table: OracleTable, depth: int) -> tuple[Text, tuple[Strand, ...]]:
        """Each blank is drawn for itself. One whose table is missing stays as it is."""
        # What is drawn must not depend on the language in use.
        marked = re.findall(r"\[([^\[\]]+)\]", localise(entry.text, "en"))
        blanks = [label for label in marked if label in entry.blanks]
        text, about = strands.filled(entry.text, self.story, lambda count: one_of(count, self.reveal)[0])
        within = replace(self, linked=(table, *self.linked))
        for label in blanks[:_MOST_BLANKS] if depth < _DEEPEST_BLANK else ():
            filler = _table_with(entry.blanks[label], within.linked)
            if filler and (drawn := next(within.prompts(filler, depth=depth + 1), None)):
                text, about = _put(text, f"[{label}]", drawn.text), about + drawn.about
        return text, about

    def prompts(self, table: OracleTable, question: str = "", depth: int = 0) -> Iterator[PromptDrawn]:
        """Entries about something that the story lacks are passed over, and the others keep their weights."""
        dice, spans = checked(table).layout()
        owners, held = ranges.share_out(dice, spans), Counter(one.role for one in self.story)
        fitting = [strands.wanted(entry.text) <= held for entry in table.entries]
        ways = {result: count for result, count in ranges.ways_of(dice).items() if fitting[owners[result]]}
        due = 1
        while due and ways:
            ticket, signs = one_of(sum(ways.values()), self.reveal)
            result = list(ways)[bisect(list(accumulate(ways.values())), ticket)]
            entry = table.entries[owners[result]]
            text, about = self._filled(entry, table, depth)
            yield PromptDrawn(table.name, text, signs, dice, result, question, table.credit, about)
            # Drawing again never gives the same entry.
            ways = {other: count for other, count in ways.items() if owners[other] != owners[result]}
            due, question = due - 1 + entry.again, ""
            for key in entry.then:
                if following := _table_with(key, (table, *self.linked)):
                    yield from self.prompts(following)


def linked_to(table: OracleTable, tables: Sequence[OracleTable]) -> tuple[OracleTable, ...]:
    """Those that its entries may lead to. Of two with one id, that of its own pack wins."""
    pack = table.id.partition("/")[0]
    by_key = {one.key: one for one in sorted(tables, key=lambda one: one.id.startswith(f"{pack}/"))}
    found, waiting = dict[str, OracleTable](), [table]
    while waiting:
        for key in [key for entry in waiting.pop().entries for key in (*entry.then, *entry.blanks.values())]:
            if key in by_key and key not in found:
                found[key] = by_key[key]
                waiting.append(by_key[key])
    return tuple(found.values())


def is_secret(play: BasePlay[Any, Any], command: AskOracle | DrawPrompt) -> bool:
    return not (command.aloud or play.state.solo.options.on)


def consult(play: BasePlay[Any, Any], command: AskOracle | DrawPrompt, scale: Scale, reveal: Reveal) -> None:
    question, drawing = " ".join(command.question.split()), _Drawing(command.linked, command.strands, reveal)
    if isinstance(command, DrawPrompt):
        require(command.table.entries, Why.EMPTY, table=command.table.name)
        prompts = drawing.prompts(command.table, question)
    else:
        sign, _possible = reveal()
        answer, turn = scale.answers(command.likelihood)[sign], sign in scale.turns
        play.emit(OracleAnswered(question, command.likelihood, answer, sign, turn))
        if not (turn and command.complications and command.complications.entries):
            return
        prompts = drawing.prompts(command.complications)
    drawn: list[PromptDrawn] = []
    for prompt in islice(prompts, MOST_PROMPTS):
        drawn.append(prompt)
        # A private note stays out of the public log, and so does what follows from it.
        with play.secrecy(any(one.private for said in drawn for one in said.about)):
            play.emit(prompt)
    if isinstance(command, DrawPrompt):
        require(drawn, Why.NOTHING_TO_FILL, table=command.table.name)
