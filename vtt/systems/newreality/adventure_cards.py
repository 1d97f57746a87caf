"""An adventure of this game, and how far a campaign has got in it."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from vtt.core.cards import Card


class Adventure(Card, frozen=True, kw_only=True, tag="adventure"):
    pass


class Progress(Struct, frozen=True):
    adventure: Adventure


def link(fields: dict[str, Any], find: Callable[[str], object]) -> dict[str, Any]:
    return fields


def pictures(progress: Progress | None) -> list[str]:
    return []
