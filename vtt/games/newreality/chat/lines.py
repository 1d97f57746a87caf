"""Cutting pasted text into lines: no markup, no timestamps, and each roll whole, with the name above it."""

import re
import unicodedata

from msgspec import Struct
from msgspec.structs import replace

from vtt.games.newreality.chat.reading import ANY_DIE
from vtt.platform.i18n import fold

# It opens every line that Gettone writes for the chat, so that none is ever read back as a player's.
OWN_MARK = "▸"

_DATE = r"\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4}"
_TIME = r"(?<!su )(?<!da )(?<!1 a )[0-2]?\d[:.][0-5]\d(?::\d\d)?(?: ?[ap]m)?"
_DAY = r"(?:oggi|ieri|today|yesterday)(?: alle(?: ore)?| at)?"
_STAMP = re.compile(rf"(?<![\w+])(?:(?:(?:{_DAY}|{_DATE}),? )?{_TIME}|{_DATE})(?!\w)", re.I)
# Kira — Oggi alle 21:04; Kira, [25/12/2026 21:04]
_HEADER = re.compile(rf"(?P<name>.{{0,60}}?) ?(?:[—–-] |, \[|(?={_DAY})){_STAMP.pattern}\]?", re.I)
_MARKUP = re.compile(r"[*`]|~~|\|\||(?<![^\W_])_+|_(?!_*[^\W_])|\[/?[biu]\]|:game_die:|^\s*(?:>+|-?#+) ")
_ARROW = re.compile(r"[-=]+>|[➡➔➜⇒⟶]")
_BADGE = re.compile(r"app|bot|—", re.I)
# Avrae signs a roll on the line above it.
_SIGNATURE = re.compile(r"[*_ ]*@.{1,60}(?:🎲|:game_die:)")
_DEBRIS = re.compile(r"(?:[\d ()+=→-]|\[[^\[\]]*\])+")
_SEQUEL = re.compile(r"(?:totale?|result|risultato|roll|dado|die|reason)(?: ?[:=]| \d)")
LONGEST_LINE, _LONGEST_ROLL = 4000, 400


class Line(Struct, frozen=True):
    """`number` counts from 0, blank lines included. `plain` is the text without markup or timestamps."""

    number: int
    text: str
    plain: str
    stamp: str = ""
    # The name over its message, and when that was posted.
    above: str = ""
    posted: str = ""
    # A bot has said whose roll it is, whatever else the line names.
    signed: bool = False


def unmarked(text: str) -> str:
    """Without Markdown, emoji or invisible characters."""
    text = _ARROW.sub("→", _MARKUP.sub("", text.replace("−", "-").replace("\\", "")))
    if not text.isascii():
        text = "".join(
            one for one in text if unicodedata.category(one) not in ("So", "Cf") and one != "\ufe0f"
        )
    return " ".join(text.split())


def _unstamped(text: str) -> str:
    text = re.sub(r"[(\[][ ,]*[)\]]", "", _STAMP.sub("", text))
    text = re.sub(
        r"^[ |—–•·]*(?:- )?(?:<([^<>]{1,40})>(?= *[\w(\[]))?", lambda m: f"{m[1]}:" * bool(m[1]), text
    )
    return " ".join(text.split())


def _continues(before: Line, plain: str) -> bool:
    if len(before.plain) > _LONGEST_ROLL:
        return False
    earlier, words = fold(before.plain), fold(plain)
    if _SEQUEL.match(words):
        return not ANY_DIE.search(words)
    if not (ANY_DIE.search(earlier) and _DEBRIS.fullmatch(words)) or re.search(r"= ?-?\d+$", earlier):
        return False
    # Roll20 puts each bracket and number on a line of its own.
    return not words[0].isdigit() or earlier[-1] in "(:=→+-"


def lines_of(text: str) -> list[Line]:
    found: list[Line] = []
    above, posted, signed, joinable = "", "", False, False
    for number, raw in enumerate(text.splitlines()):
        bare = unmarked(raw[:LONGEST_LINE])
        stamp, plain = " ".join(_STAMP.findall(bare)), _unstamped(bare)
        header = _HEADER.fullmatch(bare)
        if header and not ANY_DIE.search(fold(plain)) and not re.search(r" \d+$|:", header["name"]):
            # A bot's name comes two lines before its time.
            above = header["name"] or (found.pop().plain if found else "")
            posted, signed, joinable = stamp, False, False
        elif _SIGNATURE.fullmatch(raw.strip()):
            above, signed, joinable = plain.removeprefix("@"), True, False
        elif not plain or _BADGE.fullmatch(plain):
            posted, joinable = stamp or posted, joinable and not stamp
        elif joinable and not stamp and _continues(last := found[-1], plain):
            found[-1] = replace(last, text=f"{last.text} {raw.strip()}", plain=f"{last.plain} {plain}")
        else:
            found.append(Line(number, raw.strip(), plain, stamp, above, posted, signed))
            signed, joinable = False, True
    return found
