"""What can be wrong with a part, beyond the types of its fields."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from vtt.engine.cards import BadField
from vtt.features.adventure.format import Story
from vtt.features.adventure.pressure_checking import unknown
from vtt.features.cases.parts import MINIONS, AnyPart, Approach, Hook, Incident, Locale, Villain
from vtt.features.cases.slots import slots_in
from vtt.platform.i18n import _, fold

WORDS = ("clue", "favour", "delay", "day", "pay")
STEPS = SECRETS = 4
MOST_APPROACHES = 4
_FOES = ("creature", "npc")
_SLOTS: dict[type, tuple[str, ...]] = {
    Hook: ("client", "foe", "sign"),
    Villain: ("client", "foe", "sign", "minion"),
    Locale: ("client", "foe", "sign", "minion", "place"),
    Incident: ("client", "foe", "sign", "minion", "place"),
}
# Those that fill a slot, or are ids, and so hold none.
_BARE = ("id", "client", "sign", "minion")
_OPTIONAL = ("picture", "portrait", "place", "check", "fight", "thread", "person", "effect")


class Known(NamedTuple):
    """What a part may name."""

    # An empty adventure of the game, for its skills.
    story: Story
    words: Collection[str]
    places: Collection[str]
    # The ids of the cards of these kinds, or of any kind.
    cards: Callable[[tuple[str, ...]], Collection[str]]


def texts_in(value: object, field: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, Struct):
        for name, part in asdict(value).items():
            yield from texts_in(part, f"{field}.{name}".lstrip("."))
    elif isinstance(value, tuple):
        for number, part in enumerate(value, start=1):
            yield from texts_in(part, f"{field}[{number}]")
    elif isinstance(value, dict):
        yield from ((field, version) for version in value.values())
    elif isinstance(value, str):
        yield field, value


def _slots_allowed(part: AnyPart, field: str) -> tuple[str, ...]:
    if field in _BARE or (field == "name" and isinstance(part, Villain | Locale)):
        return ()
    if isinstance(part, Villain):
        closing = tuple(f"steps[{n}]" for n, step in enumerate(part.steps, 1) if step.effect == "closes")
        return ("foe",) if field == "scar" else _SLOTS[Villain] + ("place",) * field.startswith(closing)
    return _SLOTS[type(part)]


def _text_faults(part: AnyPart) -> Iterator[BadField]:
    for field, text in texts_in(part):
        if not text.strip() and field.rpartition(".")[2] not in _OPTIONAL:
            yield BadField(field, _("it is empty"))
        allowed = _slots_allowed(part, field)
        for slot, agrees in slots_in(text):
            if slot not in allowed:
                listed = ", ".join(f"{{{name}}}" for name in allowed) or "—"
                yield BadField(field, _("braces may hold only these here: {slots}").format(slots=listed))
            elif agrees and slot not in ("foe", "client"):
                yield BadField(field, _("a word can agree only with the foe or the client"))


def _approach_faults(at: str, approach: Approach, known: Known) -> Iterator[BadField]:
    if approach.check and approach.fight:
        yield BadField(f"{at}.fight", _("a choice has a check or a fight, not both"))
    elif tuple(name for name, _result in approach.results()) != approach.outcomes:
        problem = _("this choice needs these links and no others: {links}")
        yield BadField(at, problem.format(links=", ".join(approach.outcomes)))
    skills = list(known.story.game_skills())
    if fold(approach.check) not in map(fold, skills):
        yield from unknown(f"{at}.check", approach.check, skills)
    yield from unknown(f"{at}.fight", approach.fight, {MINIONS, *known.cards(_FOES)})
    words = {*WORDS, *known.words, *known.cards(("item", "spell"))}
    for name, result in approach.results():
        for word in result.gives:
            yield from unknown(f"{at}.{name}.gives", word, words)
        if "pay" in result.gives and name != "then":
            yield BadField(f"{at}.{name}.gives", _("only a plain choice can spend a favour"))


def _choices_faults(choices: tuple[Approach, ...], known: Known) -> Iterator[BadField]:
    if not 1 < len(choices) <= MOST_APPROACHES:
        yield BadField("choices", _("there must be from 2 to {limit} choices").format(limit=MOST_APPROACHES))
    elif all(one.then and "pay" in one.then.gives for one in choices):
        yield BadField("choices", _("there is no way on: a player can arrive and find every choice closed"))
    for number, approach in enumerate(choices, start=1):
        yield from _approach_faults(f"choices[{number}]", approach, known)
        gives = set(approach.then.gives if approach.then else ())
        if "clue" in gives and gives.isdisjoint(("day", "pay", "hurt", "fright")):
            yield BadField(f"choices[{number}].then.gives", _("a clue with no check must cost something"))


def _villain_faults(part: Villain, known: Known) -> Iterator[BadField]:
    yield from unknown("creature", part.creature, known.cards(_FOES))
    yield from unknown("minions", part.minions, known.cards(_FOES))
    yield from unknown("lair.picture", part.lair.picture, known.cards(()))
    yield from _approach_faults("undoing", part.undoing, known)
    if not part.undoing.check:
        yield BadField("undoing.check", _("it is missing"))
    if [bool(step.effect) for step in part.steps] != [True] * (STEPS - 1) + [False]:
        yield BadField("steps", _("there must be four, each with an effect but the last"))
    if [bool(one.effect) for one in part.secrets] != [False, *[True] * (SECRETS - 2), False]:
        yield BadField("secrets", _("there must be four, with an effect on the second and the third"))


def part_faults(part: AnyPart, known: Known) -> Iterator[BadField]:
    yield from _text_faults(part)
    if isinstance(part, Villain):
        yield from _villain_faults(part, known)
        return
    yield from unknown("picture", part.picture, known.cards(()))
    if isinstance(part, Locale):
        return
    yield from _choices_faults(part.choices, known)
    if isinstance(part, Incident):
        yield from unknown("place", part.place, known.places)
        yield from unknown("portrait", part.portrait, known.cards(()))
        if not any("clue" in result.gives for one in part.choices for _name, result in one.results()):
            yield BadField("choices", _("no choice can give a clue"))
