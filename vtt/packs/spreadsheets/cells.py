"""One cell's text as the value of a field. A cell that cannot be one raises `BadCell`."""

import re
import unicodedata
from functools import cache
from typing import Any

from msgspec import Struct, inspect

from vtt.features.abilities.model import BaseAbility
from vtt.packs.spreadsheets.vocabulary import means
from vtt.platform.i18n import _

_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
BLANKS = {"", "-", "--", "/", "n/a", "n/d", "na", "nd", "n.d.", "n.a.", "null", "none", "nessuno", "nessuna"}
_FAILED = re.compile(r"#(?:N/[AD]|[A-Z/0]{3,9}[!?])")
_REMARK = re.compile(
    r"""([-+−–—]?\s?\d[\d.,]*?) \s* (?:
        # A unit, or words that neither multiply the number nor offer another.
        (?: m | mt | metri | metres | meters | pf | hp
          | (?<=\s) (?! (?:[dkx]|dad[oi]|dice|die|mila|thousand|hundred|per|ft|feet|foot|piedi)\b )
            [^\W\d][^\d(;,]*+ ) \s*
    )? (?: \( (?=[^()]*[^\W\d]) [^()]* \) .* | [;,:] \s* [^\W\d] .*
         | (?<=\s)[-–—] \s+ [^\W\d] .* | [*†]+ )?""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_PAIR = re.compile(r"(\d{1,9})\s*\(\s*([-+−–—]?\s*\d{1,9})\s*\)")


class BadCell(ValueError):
    pass


@cache
def fields_of(struct: type[Struct]) -> dict[str, inspect.Field]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return {field.name: field for field in info.fields}


def is_text(kind: inspect.Type) -> bool:
    """Text that may come in several languages."""
    return isinstance(kind, inspect.UnionType) and any(isinstance(one, inspect.StrType) for one in kind.types)


def holds_abilities(kind: inspect.Type) -> bool:
    item = kind.item_type if isinstance(kind, inspect.VarTupleType) else None
    return isinstance(item, inspect.StructType) and issubclass(item.cls, BaseAbility)


def is_blank(cell: str, kind: inspect.Type) -> bool:
    """Where a number or a choice is expected, a dash says that there is none."""
    if not cell or is_text(kind) or isinstance(kind, inspect.StrType):
        return not cell
    return len(cell) < 8 and cell.translate(_DASHES).lower() in BLANKS


def check_computed(cell: str) -> None:
    if _FAILED.fullmatch(cell):
        raise BadCell(_("its formula has no result; mend it and save the sheet again"))


def pair_in(cell: str) -> tuple[str, str] | None:
    """`2 (-1)`: cards and their modifier."""
    return (found[1], found[2]) if (found := _PAIR.fullmatch(cell)) else None


def without_remark(cell: str) -> str:
    """`135 (18d10 + 36)`, `9 m` and `30; heals 5 a round` are a number and a remark."""
    return found[1] if len(cell) < 1000 and (found := _REMARK.fullmatch(cell)) else cell


def number(cell: str, kind: inspect.IntType) -> int:
    text = unicodedata.normalize("NFKC", cell).translate(_DASHES).removeprefix("'")
    if re.fullmatch(r"[-+]?\d(?:[.,]\d{1,9})?[eE][-+]\d\d?", text):
        # As a spreadsheet saves a column that is formatted as scientific.
        text = f"{float(text.replace(',', '.')):.9f}"
    found = re.fullmatch(r"([-+]?)\s*(\d{1,12})(?:[.,](0+))?", text)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", text):
        raise BadCell(_("it may mean thousands or decimals; write it without a separator"))
    if not found or re.search("[²³¹⁰-⁹]", cell):
        raise BadCell(_("it must be a whole number"))
    value = int(found[1] + found[2])
    if kind.ge is not None and value < kind.ge:
        raise BadCell(_("it must be at least {limit}").format(limit=kind.ge))
    if kind.le is not None and value > kind.le:
        raise BadCell(_("it must be at most {limit}").format(limit=kind.le))
    return value


def scalar(cell: str, kind: inspect.Type) -> Any:
    match kind:
        case inspect.IntType():
            return number(cell, kind)
        case inspect.BoolType():
            if cell[:1] in "-−" or not (means(cell, "true") or means(cell, "false")):
                raise BadCell(_("it must be yes or no"))
            return means(cell, "true")
        case inspect.LiteralType():
            choices = [str(choice) for choice in kind.values if choice]
            if found := next((choice for choice in choices if means(cell, choice)), None):
                return found
            raise BadCell(_("it must be one of: {choices}").format(choices=", ".join(choices)))
    return cell
