"""What the cards of every game have in common."""

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TypeVar, cast

import msgspec
from msgspec import Struct

from vtt.platform.i18n import N_, Text, _, language, localise


@cache
def _kind_of(card_type: type[Struct]) -> str:
    """msgspec builds its config anew at each asking, and a list asks every card."""
    return str(card_type.__struct_config__.tag)


class Card(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True, dict=True):
    """A name alone makes a card: every other field of every kind has a default."""

    name: Text
    id: str = ""
    description: Text = ""
    picture: str = ""

    @property
    def kind(self) -> str:
        return _kind_of(type(self))

    def check(self) -> None:
        """Raises `BadField` for what is wrong between fields, which their types cannot say."""


class SceneCard(Card, frozen=True, kw_only=True, tag="scene"):
    """A backdrop for the players' screen, in any game."""


class BadField(ValueError):
    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field}: {problem}")
        self.field = field
        self.problem = problem
        # Those that were found along with it.
        self.others: list[BadField] = []


class Faults(list[BadField]):
    """For checks that go on after the first fault."""

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except BadField as bad:
            self.extend((bad, *bad.others))

    def raise_any(self) -> None:
        if self:
            first = BadField(self[0].field, self[0].problem)
            first.others = self[1:]
            raise first


T = TypeVar("T")
C = TypeVar("C", bound=Card)

_TYPE_NAMES = {
    "int": N_("it must be a whole number"),
    "float": N_("it must be a number"),
    "bool": N_("it must be true or false"),
    "str": N_("it must be text in quotes"),
    "array": N_("it must be a list in square brackets"),
    "object": N_("it must be a table in braces"),
}


def convert_fields(fields: object, struct_type: type[T]) -> T:
    """Checks every field against its type and limits; raises `BadField` for the first wrong one."""
    try:
        return msgspec.convert(fields, struct_type, strict=False)
    except msgspec.ValidationError as error:
        raise _explained(str(error)) from None


def build_card(card_type: type[C], fields: object) -> C:
    card = convert_fields(fields, card_type)
    if not localise(card.name).strip():
        raise BadField("name", _("it is empty"))
    card.check()
    return card


def _explained(message: str) -> BadField:
    complaint, _separator, path = message.partition(" - at `$")
    path = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", path.strip(".`"))
    if named := re.match(r"Object (missing required|contains unknown) field `(.*)`", complaint):
        problem = _("it is missing") if named[1].startswith("missing") else _("there is no such field")
        return BadField(f"{path}.{named[2]}".lstrip("."), problem)
    if limit := re.match(r"Expected `(?:int|float)` ([<>])= (-?[\d.]+?)(?:\.0)?$", complaint):
        wording = _("it must be at most {limit}") if limit[1] == "<" else _("it must be at least {limit}")
        return BadField(path, wording.format(limit=limit[2]))
    if expected := re.match(r"Expected `([^`]*)`, got", complaint):
        kinds = expected[1].split(" | ")
        return BadField(path, _(_TYPE_NAMES["str" if "str" in kinds else kinds[0]]))
    return BadField(path, _("this value is not allowed"))


def kept_for(card: C, work: Callable[..., T], *about: Hashable) -> T:
    """`work(card, *about)`, done once in each language, since a card never changes."""
    kept = vars(card).setdefault("_kept", {})
    if (key := (work, language(), about)) not in kept:
        kept[key] = work(card, *about)
    return cast(T, kept[key])
