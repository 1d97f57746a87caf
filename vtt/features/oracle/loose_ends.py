"""The threads, people and places of a story, as plain values that rules and dealers can draw on."""

from typing import Literal

from msgspec import Struct

Sort = Literal["thread", "person", "place"]


class LooseEnd(Struct, frozen=True, omit_defaults=True):
    sort: Sort
    name: str
    text: str = ""
    # A key of whatever left it behind, such as a case. Empty for what the player wrote.
    origin: str = ""
