"""Where in a struct to look for a type. Most of a state or an event is numbers, and need not be searched."""

from functools import cache
from typing import Any, TypeVar, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields


@cache
def fields_holding(kind: type, wanted: type | tuple[type, ...]) -> tuple[str, ...]:
    """Those that may hold one, however deep."""
    return tuple(field.name for field in fields(kind) if _may_hold(field.type, wanted, ()))


def _may_hold(hint: Any, wanted: type | tuple[type, ...], outer: tuple[type, ...]) -> bool:
    if hint in (Any, object) or isinstance(hint, TypeVar):
        return True
    if isinstance(hint, type) and issubclass(hint, Struct):
        inner = () if hint in outer else fields(hint)
        return issubclass(hint, wanted) or any(_may_hold(one.type, wanted, (*outer, hint)) for one in inner)
    return any(_may_hold(part, wanted, outer) for part in (get_origin(hint), *get_args(hint)) if part)
