"""The base of every game's commands."""

from msgspec import Struct


class Command(Struct, frozen=True, tag=True, tag_field="do"):
    pass
