"""Every wrong field of a table, each with what was probably meant. msgspec stops at the first."""

from collections.abc import Callable, Collection, Iterator
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from msgspec import Struct, structs

from vtt.engine.cards import BadField, convert_fields
from vtt.engine.names import nearest, suggesting
from vtt.platform.i18n import _

# Which of the known words a typed one stands for, if any.
Meant = Callable[[str, Collection[str]], str]


def alternatives(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def structs_among(annotation: Any) -> list[type[Struct]]:
    plain = (one for one in alternatives(annotation) if isinstance(one, type))
    return [one for one in plain if issubclass(one, Struct)]


def faults_in(value: Any, annotation: Any, meant: Meant = nearest, path: str = "") -> Iterator[BadField]:
    try:
        convert_fields(value, annotation)
    except BadField as bad:
        whole = BadField(f"{path}.{bad.field}".strip("."), _advice(bad.problem, value, annotation, meant))
        yield from list(_inner_faults(value, annotation, meant, path)) or [whole]


def _advice(problem: str, value: object, annotation: Any, meant: Meant) -> str:
    if get_origin(annotation) is not Literal:
        return problem
    choices = [choice for choice in get_args(annotation) if choice]
    if near := meant(str(value), choices):
        return suggesting(problem, near)
    return f"{problem}; " + _("it must be one of: {choices}").format(choices=", ".join(choices))


def _inner_faults(value: Any, annotation: Any, meant: Meant, path: str) -> Iterator[BadField]:
    if isinstance(value, list) and get_origin(annotation) is tuple:
        for number, part in enumerate(value, start=1):
            yield from faults_in(part, get_args(annotation)[0], meant, f"{path}[{number}]")
    elif isinstance(value, dict):
        types = structs_among(annotation)
        tagged = [one for one in types if one.__struct_config__.tag == value.get("kind")]
        if len(types := tagged or types) == 1:
            yield from _field_faults(value, types[0], meant, f"{path}." if path else "")


def _field_faults(table: dict[str, Any], struct: type[Struct], meant: Meant, path: str) -> Iterator[BadField]:
    known, config = {field.name: field for field in structs.fields(struct)}, struct.__struct_config__
    absent = [name for name in known if name not in table]
    for name, value in table.items():
        if name in known:
            yield from faults_in(value, known[name].type, meant, path + name)
        elif name == config.tag_field:
            yield from faults_in(value, Literal[config.tag], meant, path + name)
        elif config.forbid_unknown_fields:
            if near := meant(name, absent):
                absent.remove(near)
            yield BadField(path + name, suggesting(_("there is no such field"), near))
    yield from (BadField(path + name, _("it is missing")) for name in absent if known[name].required)
