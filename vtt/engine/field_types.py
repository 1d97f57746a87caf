"""Where in a struct to look for a type. Most of a state or an event is numbers, and need not be searched."""

from functools import cache
from typing import Any, TypeVar, get_args, get_origin

from msgspec import Struct, structs

# It evaluates every annotation anew, and the same few structs lie within most others.
fields = cache(structs.fields)


@cache
def fields_holding(kind: type, wanted: type | tuple[type, ...]) -> tuple[str, ...]:
    """Those that may hold one, however deep."""
    return tuple(field.name for field in fields(kind) if _may_hold(field.type, wanted, set()))


def _may_hold(hint: Any, wanted: type | tuple[type, ...], seen: set[type]) -> bool:
    if hint is Any or hint is object or isinstance(hint, TypeVar):
        return True
    if not isinstance(hint, type):
        return any(_may_hold(part, wanted, seen) for part in (get_origin(hint), *get_args(hint)) if part)
    if hint in seen or not issubclass(hint, Struct):
        return False
    seen.add(hint)
    return issubclass(hint, wanted) or any(_may_hold(one.type, wanted, seen) for one in fields(hint))
