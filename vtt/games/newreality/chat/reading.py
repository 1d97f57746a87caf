"""Finding the roll in one line of chat. Nothing here knows the game's state."""

import re
from typing import Literal

from msgspec import Struct

from vtt.games.newreality.model.values import D20
from vtt.platform.i18n import fold

_STAMP = re.compile(
    r"(?<![\w+-])(?:\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4}|\d{1,2}[:.]\d{2}(?::\d{2})?(?: ?[ap]m)?)(?!\w)"
)
_NUMBER = r"\d{1,4}(?!\w)"
_ADDENDS = rf"(?: ?[+-] ?{_NUMBER})"
# 1d20+12 = 27 (15); D20: 15; D20: 15 + 12 = 27
_FORMULA = re.compile(
    rf"\b1?d(?P<sides>20|100)\b(?P<addends>{_ADDENDS}*)[ )\]]*(?:[=:→]|->|e fa|e ottiene|and gets)? ?"
    rf"(?P<number>{_NUMBER})(?: ?[(\[](?P<die>{_NUMBER})[)\]]|{_ADDENDS}+ ?= ?(?P<total>{_NUMBER}))?"
)
# A Kael esce 15 su 20
_OUT_OF = re.compile(rf"\b(?:esce|gets) (?P<die>{_NUMBER}) ?(?:su|out of|/) ?(?P<sides>20|100)\b")
# Kael usa Mischia: Destrezza 8, dado 15, grado 4, totale 27
_ITEMISED = re.compile(rf"\b(?:dado|die)[ :=]+(?P<die>{_NUMBER})(?= ?(?:$|[^\w ]|grado|rank|total))")
_TOTAL = re.compile(rf"\btotale?[ :=]+(?P<total>-?{_NUMBER})")
# As Gettone itself words a result: Kael → Wolf: Hit (Melee attack; d20 15 + Dexterity 8 = 23)
_OUTCOME = re.compile(r"(?: → [^:]+: |, )[^(]+ \((?:.*; )?d(?:20|100) \d|\(d20 \d+ [+-] [^\W\d].* = -?\d+")
_ANY_DIE = re.compile(r"\b\d*d\d+\b")
_ROLL_WORDS = re.compile(r"\b(?:dado|esce|tira|totale|(?<!to )rolls|total)\b")


class Reading(Struct, frozen=True):
    """`words` is the folded line without its timestamps; `total` is what the line claims, if anything."""

    shape: Literal["roll", "bare", "prose", "unclear"]
    words: str = ""
    die: int = 0
    sides: int = D20
    total: int | None = None


def is_outcome(reading: Reading) -> bool:
    """A stretch of chat often includes the master's last post."""
    return _OUTCOME.search(reading.words) is not None


def read_line(line: str) -> Reading:
    words = " ".join(_STAMP.sub(" ", fold(line).replace("−", "-")).split())
    if re.fullmatch(_NUMBER, words):
        return Reading("bare", words, int(words))
    rolls = [*map(_formula, _FORMULA.finditer(words)), *map(_out_of, _OUT_OF.finditer(words))]
    rolls = rolls or [(int(found["die"]), D20, None) for found in _ITEMISED.finditer(words)]
    if len(rolls) == 1 and len(_ANY_DIE.findall(words)) <= 1:
        die, sides, total = rolls[0]
        if total is None and (stated := _TOTAL.search(words)):
            total = int(stated["total"])
        if 1 <= die <= sides:
            # A total that is just the die again says nothing about the sheet.
            return Reading("roll", words, die, sides, None if total == die else total)
    resembles = rolls or _ANY_DIE.search(words) or (_ROLL_WORDS.search(words) and re.search(r"\d", words))
    return Reading("unclear" if resembles else "prose", words)


def _formula(found: re.Match[str]) -> tuple[int, int, int | None]:
    """The die, its sides and the total. A number after addends includes them, so they are taken back off."""
    sides, number = int(found["sides"]), int(found["number"])
    if found["die"]:
        return int(found["die"]), sides, number
    if found["total"]:
        return number, sides, int(found["total"])
    addends = re.findall(r"[+-]\d+", found["addends"].replace(" ", ""))
    return number - sum(map(int, addends)), sides, number


def _out_of(found: re.Match[str]) -> tuple[int, int, int | None]:
    return int(found["die"]), int(found["sides"]), None
