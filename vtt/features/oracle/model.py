"""The oracle's tables, commands and events."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from vtt.display import LogLine, PlayingCard
from vtt.engine.card_fields import Part
from vtt.engine.cards import BadField, Card, Faults
from vtt.engine.commands import Command
from vtt.engine.events import Event
from vtt.features.oracle import ranges
from vtt.platform.i18n import N_, Text, _, listed, localise, quoted

Likelihood = Literal["remote", "unlikely", "even", "likely", "sure"]
Answer = Literal["no_and", "no", "no_but", "yes_but", "yes", "yes_and"]
# A card of the deck, or a face of the d20.
Sign = PlayingCard | int

LIKELIHOOD_NAMES: dict[Likelihood, str] = {
    "sure": N_("Almost certain"),
    "likely": N_("Likely"),
    "even": N_("Even odds"),
    "unlikely": N_("Unlikely"),
    "remote": N_("Almost impossible"),
}
ANSWER_NAMES: dict[Answer, str] = {
    "no_and": N_("No, and…"),
    "no": N_("No"),
    "no_but": N_("No, but…"),
    "yes_but": N_("Yes, but…"),
    "yes": N_("Yes"),
    "yes_and": N_("Yes, and…"),
}
MOST_AGAIN = 5
# The id of the table that says what the next scene is about.
NEXT_SCENE = "oracle-next-scene"

# A climax is a thread whose progress is full.
Role = Literal["thread", "climax", "person", "place", "clock"]


class Strand(Struct, frozen=True, omit_defaults=True):
    """Something in the journal's lists, which fills a blank such as `[@person]`."""

    role: Role
    name: str
    # Its place among the notes.
    note: int = 0
    private: bool = False


class Prompt(Part, frozen=True, kw_only=True, omit_defaults=True):
    # A number or a range. With none in the table, its entries are equally likely.
    roll: int | str = ""
    text: Text
    # What is drawn next: more entries of this table, then one from each of the tables with these ids.
    again: Annotated[int, Meta(ge=0, le=MOST_AGAIN)] = 0
    then: tuple[str, ...] = ()
    # The id of the table that fills each `[blank]` of the text.
    blanks: dict[str, str] = field(default_factory=dict)


class OracleTable(Card, frozen=True, kw_only=True, tag="oracle"):
    # Left empty, they are worked out from the ranges.
    dice: str = ""
    # Where the oracle lists it. A slash parts a folder from the one within it.
    folder: Text = ""
    # Whether unexpected turns draw from it.
    complications: bool = False
    credit: str = ""
    # A digest that tells which file it was imported from, without saying where that is.
    source: str = ""
    entries: tuple[Prompt, ...] = ()

    @property
    def key(self) -> str:
        """Its id within its pack, by which other tables name it."""
        return self.id.partition("/")[2]

    def layout(self) -> tuple[str, list[range]]:
        """The dice, and each entry's range of their results."""
        if not any(str(entry.roll) for entry in self.entries):
            dice = self.dice or ranges.one_die(len(self.entries))
            results = list(ranges.ways_of(dice))
            each, spare = divmod(len(results), len(self.entries))
            if spare:
                message = _("{count} entries without numbers cannot share {dice} equally")
                raise BadField("dice", message.format(count=len(self.entries), dice=dice))
            return dice, [
                range(results[at], results[at + each - 1] + 1) for at in range(0, len(results), each)
            ]
        spans = ranges.read_ranges([str(entry.roll) for entry in self.entries], self.dice)
        return self.dice or ranges.likeliest_dice(spans), spans

    def chances(self) -> list[Fraction]:
        dice, spans = self.layout()
        ways, shares = ranges.ways_of(dice), Counter[int]()
        for result, position in ranges.share_out(dice, spans).items():
            shares[position] += ways[result]
        total = shares.total()
        return [Fraction(shares[position], total) for position in range(len(spans))]

    def check(self) -> None:
        if len(self.entries) > ranges.MOST_SIDES:
            raise BadField("entries", _("a table holds at most {limit}").format(limit=ranges.MOST_SIDES))
        faults = Faults()
        for number, entry in enumerate(self.entries, start=1):
            if not localise(entry.text).strip():
                faults.append(BadField("entries", _("entry {number} has no text").format(number=number)))
        if self.entries:
            with faults.gathering():
                ranges.share_out(*self.layout())
        faults.raise_any()


class AskOracle(Command, frozen=True):
    """A campaign holds no tables, so a command brings those that it may need."""

    question: str = ""
    likelihood: Likelihood = "even"
    complications: OracleTable | None = None
    linked: tuple[OracleTable, ...] = ()
    # A master's answers are secret without it.
    aloud: bool = False
    strands: tuple[Strand, ...] = ()


class DrawPrompt(Command, frozen=True):
    table: OracleTable
    question: str = ""
    linked: tuple[OracleTable, ...] = ()
    aloud: bool = False
    strands: tuple[Strand, ...] = ()


class OracleAnswered(Event, frozen=True, tag="oracle"):
    question: str
    likelihood: Likelihood
    answer: Answer
    sign: Sign
    turn: bool = False


class PromptDrawn(Event, frozen=True, tag="oracle_prompt"):
    table: Text
    text: Text
    signs: tuple[Sign, ...]
    dice: str
    result: int
    question: str = ""
    credit: str = ""
    about: tuple[Strand, ...] = ()


OracleEvent = OracleAnswered | PromptDrawn


def sign_words(*signs: Sign) -> str:
    return "d20 " * any(isinstance(sign, int) for sign in signs) + listed(signs)


def how_it_fell(event: OracleEvent) -> str:
    if isinstance(event, OracleAnswered):
        return f"{_(LIKELIHOOD_NAMES[event.likelihood])}: {sign_words(event.sign)}"
    if event.dice == "d20" and event.signs == (event.result,):
        return sign_words(*event.signs)
    result = _("{result} on {dice}").format(result=event.result, dice=event.dice)
    return f"{sign_words(*event.signs)} → {result}"


def gist(event: OracleEvent) -> str:
    """What can be kept of it as a person, a place or a thread. A bare yes or no has nothing."""
    if isinstance(event, PromptDrawn):
        return localise(event.text)
    return f"{event.question}\n{_(ANSWER_NAMES[event.answer])}" if event.question else ""


def oracle_line(event: OracleEvent) -> LogLine:
    if isinstance(event, OracleAnswered):
        said = _(ANSWER_NAMES[event.answer]) + (f" · {_('An unexpected turn')}" if event.turn else "")
        text = f"{_('Oracle')}: " + (f"{quoted(event.question)} {said}" if event.question else said)
    else:
        about = f"{quoted(event.question)} " if event.question else ""
        text = f"{about}{localise(event.table)}: {localise(event.text)}"
    return LogLine("oracle", text, how_it_fell(event))
