"""A table as it was read, which may yet have gaps."""

import re

from msgspec import Struct

from vtt.engine.cards import BadField
from vtt.features.oracle.model import OracleTable
from vtt.features.oracle.ranges import DICE


class Draft(Struct, frozen=True):
    table: OracleTable
    # What was guessed or left out.
    notes: tuple[str, ...] = ()
    # What is wrong beyond anything that the table can tell by itself.
    fault: str = ""

    def problem(self) -> str:
        try:
            self.table.check()
        except BadField as bad:
            return self.fault or bad.problem
        return self.fault


def tidy(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x08\u200b\ufeff]", "", text).split())


def without_markdown(text: str) -> str:
    """Links keep their words, and emphasis loses its marks."""
    text = re.sub(r"!?\[([^\[\]]*)\]\([^()\s]*\)", r"\1", text)
    return tidy(re.sub(r"(?<![\w*])(\*\*|__|\*|_)(?=[^\s*_])([^*_]+)(?<=\S)\1(?![\w*])", r"\2", text))


def dice_in(text: str) -> str:
    """In a heading such as `Rumours (2d6)`."""
    found = re.search(rf"(?<!\w){DICE}(?!\w)", text)
    return found[0].lower() if found else ""
