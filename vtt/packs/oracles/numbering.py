"""The numbers at the start of lines of text, and in the middle of those printed in two halves."""

import re
from collections.abc import Sequence

from vtt.features.oracle.model import Prompt
from vtt.packs.oracles.drafts import drafted
from vtt.packs.oracles.rolls import ROLL, numbers_in
from vtt.platform.i18n import _

BULLET = re.compile(r"^[-*•–—·◦▪](?: |$)")

_AFTER = r"(?:[.):\],;](?![0-9]) ?| (?:[-–—:=|→] )?|[-–—] |$)"
_NUMBERED = re.compile(rf"[(\[]?(?P<roll>{ROLL}){_AFTER}(?P<text>.*)")
_PARTED = re.compile(r"([0-9]{1,5})( [-–—] |, )(.+)")


def numbered(line: str) -> Prompt | None:
    found = _NUMBERED.fullmatch(line)
    return Prompt(roll=found["roll"], text=found["text"].strip()) if found else None


def numbered_alike(lines: Sequence[str]) -> list[Prompt | None]:
    """Among lines such as `1 - Fog`, the line `2 - 3 wolves` is entry 2, and no range."""
    signs = {found[2] for line in lines if (found := _PARTED.fullmatch(line)) and not found[3][0].isdigit()}

    def read(line: str) -> Prompt | None:
        found = _PARTED.fullmatch(line)
        if found and found[2] in signs and not re.match(rf"[0-9]+{re.escape(found[2])}", found[3]):
            return Prompt(roll=found[1], text=found[3])
        return numbered(line)

    return list(map(read, lines))


def is_numbered(lines: Sequence[str]) -> bool:
    """Most lines are; or, since entries may be wrapped, some are and they count up."""
    rolls = [numbers_in(str(found.roll)) for found in map(numbered, lines) if found]
    # How many entries count up to each number. Starting from the start counts for one more.
    runs = {0: 1, 1: 1}
    for roll in rolls:
        runs[roll[-1] + 1] = max(runs.get(roll[-1] + 1, 0), runs.get(roll[0], 0) + 1)
    longest = max(runs.values())
    return len(rolls) * 2 > len(lines) or (longest > 2 and longest * 6 >= len(lines))


def _second_half(entries: Sequence[Prompt]) -> tuple[list[Prompt], list[Prompt]]:
    """The entries cut short where the numbers go on inside them, and those that were cut off."""
    kept, cut = list[Prompt](), list[Prompt]()
    last = numbers_in(str(entries[-1].roll))[-1]
    for entry in entries:
        # After 36 on a d66 comes 41.
        due = f"0?{last + 1}|{last + 5}" if last % 10 == 6 and last > 10 else f"0?{last + 1}"
        text = str(entry.text)
        starts = re.finditer(rf" (?=[(\[]?(?:{due}{'|00' * (last == 99)})\b)", text)
        both = [(text[: one.start()], found) for one in starts if (found := numbered(text[one.end() :]))]
        if not both:
            # Only the last line may have nothing beside it.
            return ([*kept, entry], cut) if entry is entries[-1] and len(cut) > 1 else (list(entries), [])
        left, right = next((one for one in both if str(one[1].text)[:1].isupper()), both[0])
        kept.append(Prompt(roll=entry.roll, text=left.rstrip(" |")))
        cut.append(right)
        last = numbers_in(str(right.roll))[-1]
    return kept, cut


def halves(entries: Sequence[Prompt], dice: str) -> tuple[list[Prompt], str]:
    """`1 Baker 3 Cooper` above `2 Smith 4 Weaver` is four entries. Also gives the fault, if it may be two."""
    whole, rest = list[Prompt](), list(entries)
    while len(rest) > 1 and all(entry.roll for entry in rest):
        kept, cut = _second_half(rest)
        if not cut:
            break
        whole, rest = whole + kept, cut
    if not whole or (dice and not drafted(entries, dice).problem()):
        return list(entries), ""
    if dice or all(str(entry.text)[:1].isupper() for entry in whole + rest):
        return whole + rest, ""
    return list(entries), _("its lines may hold two entries each; name the dice in its title, such as (d20)")
