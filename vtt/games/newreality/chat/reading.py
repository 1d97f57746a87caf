"""Finding the roll in one folded line of chat. Nothing here knows the game's state."""

import re
from enum import Enum
from typing import Literal

from msgspec import Struct

from vtt.games.newreality.model.values import D20, D100
from vtt.platform.i18n import N_


class Doubt(Enum):
    """Why something that looks like a roll is not taken for one."""

    SEVERAL = N_("It holds more than one roll. Put each on a line of its own.")
    OTHER_DIE = N_("Only a single d20 or d100 can be read.")
    NO_DIE = N_("It does not say what the die itself showed.")
    IMPOSSIBLE = N_("The die has no such face.")
    BAD_SUM = N_("Its numbers do not add up.")
    TOO_LONG = N_("This line is too long to be read. Split it.")
    LOOSE = N_("A number on its own is a die only when nothing else is in the box.")


class Reading(Struct, frozen=True):
    """`total` is what the line claims, if anything."""

    shape: Literal["roll", "bare", "prose", "unclear"]
    die: int = 0
    sides: int = D20
    total: int | None = None
    doubt: Doubt | None = None


ANY_DIE = re.compile(
    r"(?<!\w)(?P<count>(?<=lancia )\d{1,9} |\d{0,9})d(?P<sides>\d{1,9})(?P<rule>\w*)"
    r"|\b(?:dado (?:da|a)|da 1 a) (?P<faces>\d{1,9})(?: facce)?\b"
)
CD = re.compile(r"\b(?:cd|dc|difficolta)[ :=]*(\d{1,3})\b")

_N = r"(?<![\w/])\d{1,4}(?!\w|[.,]\d)"
_ADDENDS = r"(?: ?[+-] ?\d{1,4}(?!\w))"
_GETS = (
    r"(?:ottiene|ottengo|ottenuto|ottenendo|totalizza\w*|realizza\w*|fa|faccio|fatto|facendo|esce|uscito"
    r"|si ferma sul?"
    r"|tira|tiro|tirato|risultato|esito|gets|getting|got|rolls|rolled|rolling|result)"
)
_FILLER = r"(?:[ :=]|\b(?:un|an?|il|di|e|of|is|pari|bel|valore|risultato|punteggio|totale?)\b){0,12}"
_GAP = r"[^\d+]{0,70}?"
_LINK = rf"(?:[ )\]]*|{_GAP}(?:(?P<sign>[:=→])|\b(?:{_GETS}|totale?|roll)\b){_FILLER})"
# (15) + 19; Roll: [15]
_BRACKETED = re.compile(rf"{_GAP}[(\[] ?(?P<die>{_N})(?P<more>{_ADDENDS}*) ?[)\]](?P<after>{_ADDENDS}*)")
# = 34 (15); : 15 + 19; e ottiene 15
_LINKED = re.compile(
    rf"{_LINK}(?P<number>{_N})"
    rf"(?: ?[(\[][a-z :]*(?P<other>{_N}){_ADDENDS}*[a-z ]*[)\]]|[ (\[]*(?P<more>{_ADDENDS}+))?"
)
# 15 con 1d20
_BEFORE = re.compile(
    rf"(?:\b{_GETS}\b{_FILLER}|: )(?P<number>{_N}) (?:\(|(?:con?|col|al|sul?|on|with)(?: \w{{1,3}})? )$"
)
# 34 ⟵ [15] 1d20 + 19
_MIRRORED = re.compile(rf"(?P<total>{_N}) ?[⟵←] ?\[(?P<die>{_N})\] ?$")
# Risultato 34. Modificatore 19.
_MODIFIED = re.compile(rf"\W*risultato:? (?P<total>{_N})\. modificatore:? (?P<bonus>[+-]?\d{{1,4}})\b")
# ha ottenuto 15 su 20
_OUT_OF = re.compile(rf"\b(?:{_GETS}|dado)\b{_FILLER}(?P<die>{_N}) ?(?:su|out of|/) ?(?P<sides>20|100)\b")
# Destrezza 14, dado 15, rango 5; lancia il dado e ottiene 15; Roll: [15]
_ITEMISED = re.compile(
    rf"\b(?:(?:dado|die)(?:[ :=→]+|[^\d.]{{0,30}}?\b{_GETS}\b{_FILLER})|roll: \[)(?P<die>{_N})"
    rf"|(?P<natural>{_N}) (?:naturale|(?:di|col|con il|sul|al) dado)\b"
)
_TOTAL = re.compile(r"(?:\b(?:totale?|tot|result|risultato)\b(?: di)?|[=→])[ .:=]*(-?\d{1,4})(?!\w)")
# After a verb, a number that goes on with a noun counts that noun.
_ENDS_THERE = re.compile(
    r" ?(?:$|[^\w ]|(?:su|sull?[ao]?|per|con|col|contro|in|di|e|a|all?[ao]?|vs|on|for|with|against|to|and"
    r"|§|totale?|grado|rango|rank|naturale|critico)\b)"
)
_COUNTED = re.compile(r" ?(?:m|metri|passi|volte|danni|pf|hp|secondi|turni|times)\b")
_ANOTHER = re.compile(r"(?:,| e| and)? (\d{1,4})(?: ?$|[,.;)])")
_RESEMBLES = re.compile(
    rf"\b(?:dado|dadi|totale?|risultato|result)\b.{{0,20}}?{_N}(?={_ENDS_THERE.pattern}| volte)"
    rf"|\b(?:tira|lancia|usa|rolls)\b.{{0,40}}?{_N}{_ADDENDS}+ ?= ?\d"
    rf"|\b(?:tira|tirato|esce|ottiene|ottenuto|rolls|rolled):?(?: un| a)? {_N}(?={_ENDS_THERE.pattern})"
)
_REQUEST = re.compile(r"(?:^|: ?|^§ )[!/]\w")
# Each is rewritten as a plain addend, or as nothing.
_ASIDES = (
    (re.compile(rf"{CD.pattern}|\b\d+ (?:metri|metres|m)\b"), " "),
    (re.compile(r"\+ ?(?:[a-z]+ ){1,3}(?=\d)"), "+"),
    (re.compile(r"([+-] ?\d{1,4}) ?(?:[(\[][a-z ]+[)\]]|[a-z]{2,}(?= ?[+=]))"), r"\1"),
    (re.compile(r"(?<=\d)( ?[(\[])1?d20[:= ]+(?=\d+[ )\]+])"), r"\1"),
    (re.compile(r"(?<=d20),? (?:con )?(?:un )?(?:bonus|modificatore)(?: di)? \+?(?=\d)"), "+"),
    (re.compile(r" +"), " "),
)


def _unclear(doubt: Doubt) -> Reading:
    return Reading("unclear", doubt=doubt)


def rolled(die: int, sides: int, total: int | None = None, bonus: int = 0) -> Reading:
    if not 1 <= die <= sides:
        return _unclear(Doubt.IMPOSSIBLE)
    if bonus and total not in (None, die + bonus):
        return _unclear(Doubt.BAD_SUM)
    total = die + bonus if total is None else total
    # A total that is just the die again says nothing about the sheet.
    return Reading("roll", die, sides, None if total == die else total)


def _sum(addends: str | None) -> int:
    return sum(map(int, re.findall(r"[+-]\d+", (addends or "").replace(" ", ""))))


def _total_in(words: str) -> int | None:
    totals = _TOTAL.findall(words)
    return int(totals[-1]) if totals else None


def _itemised(words: str) -> list[int]:
    return [
        int(found["die"] or found["natural"])
        for found in _ITEMISED.finditer(words)
        if _ENDS_THERE.match(words, found.end())
    ]


def read_roll(words: str) -> Reading:
    """`words` is folded, with `§` for each name at the table, since a name may hold a number."""
    if re.fullmatch(r"[0-9]{1,4}", words):
        return Reading("bare", int(words))
    if _REQUEST.search(words):
        return Reading("prose")
    for aside, plainly in _ASIDES:
        words = aside.sub(plainly, words)
    if dice := list(ANY_DIE.finditer(words)):
        return _with_formula(words, dice)
    rolls = [
        (int(found["die"]), int(found["sides"]))
        for found in _OUT_OF.finditer(words)
        if _ENDS_THERE.match(words, found.end())
    ]
    rolls = rolls or [(die, D20) for die in _itemised(words)]
    if len(rolls) == 1:
        return rolled(*rolls[0], _total_in(words))
    if rolls or _RESEMBLES.search(words):
        return _unclear(Doubt.SEVERAL if rolls else Doubt.NO_DIE)
    return Reading("prose")


def _with_formula(words: str, dice: list[re.Match[str]]) -> Reading:
    """A bot may repeat the formula before it gives the result."""
    sides = {int(die["sides"] or die["faces"]) for die in dice}
    ends = [*(die.start() for die in dice[1:]), len(words)]
    tails = [words[die.end() : end] for die, end in zip(dice, ends, strict=True)]
    several = any((die["count"] or "1").strip() != "1" or die["rule"] for die in dice)
    if (
        several
        or sides not in ({D20}, {D100})
        or any(tail.strip().endswith(("+", "-")) for tail in tails[:-1])
    ):
        return _unclear(Doubt.OTHER_DIE)
    head, faces = words[: dice[0].start()], sides.pop()
    results = [found for tail in tails if (found := _result(head, tail, faces))]
    if len(results) > 1 or (results and _OUT_OF.search(head)):
        return _unclear(Doubt.SEVERAL)
    return results[0] if results else _unclear(Doubt.NO_DIE)


def _result(head: str, tail: str, sides: int) -> Reading | None:
    rest = re.sub(rf"^{_ADDENDS}*", "", tail)
    bonus = _sum(tail.removesuffix(rest))
    if found := _MODIFIED.match(rest):
        return rolled(int(found["total"]) - int(found["bonus"]), sides, int(found["total"]))
    if found := _MIRRORED.search(head):
        return rolled(int(found["die"]), sides, int(found["total"]), bonus)
    if found := _BRACKETED.match(rest):
        bonus = _sum(found["more"] + found["after"]) or bonus
        return rolled(int(found["die"]), sides, _total_in(rest[found.end() :]), bonus)
    if found := _LINKED.match(rest):
        return _linked(found, rest[found.end() :], sides, bonus)
    if faces := _itemised(rest):
        return rolled(faces[0], sides, _total_in(rest), bonus)
    if found := _BEFORE.search(head):
        return rolled(int(found["number"]) - bonus, sides, int(found["number"]))
    return None


def _linked(found: re.Match[str], after: str, sides: int, bonus: int) -> Reading | None:
    number, total = int(found["number"]), _total_in(after)
    if found["other"]:
        # A sheet's bonus is never below zero, so of a die and its total the die is the smaller.
        die, total = sorted((number, int(found["other"])), reverse=bonus < 0)
        return rolled(die, sides, total, bonus)
    if found["more"]:
        return rolled(number, sides, total, _sum(found["more"]))
    if _COUNTED.match(after) or not (found["sign"] or _ENDS_THERE.match(after)):
        return None
    if (another := _ANOTHER.match(after)) and int(another[1]) != number:
        return _unclear(Doubt.SEVERAL)
    if faces := _itemised(after):
        return rolled(faces[0], sides, number, bonus)
    if total is not None or re.search(r"\b(?:dado|roll)\W*$", found.string[: found.start("number")]):
        return rolled(number, sides, total, bonus)
    # A number after addends includes them, so they are taken back off.
    return rolled(number - bonus, sides, number)
