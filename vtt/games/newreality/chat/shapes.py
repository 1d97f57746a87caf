"""Ways of writing a roll that the master has taught, such as `{name} sfida la sorte: {die}`.

A shape is plain text with four kinds of gap. Its text is only ever matched letter for letter.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from vtt.games.newreality.chat.naming import Names

LONGEST_LINE, MOST_WORDS = 300, 3

NUMBER = re.compile(r"(?<!\w)[0-9]{1,4}(?!\w)")
_GAP = re.compile(r"\{(name|die|number|words)\}")
_PATTERNS = {
    "name": r"(?P<name>.{1,60}?)",
    "die": r"(?P<die>[0-9]{1,4})",
    "number": r"[0-9]{1,4}",
    "words": r"\D.{0,40}?",
}


def _literal(words: str) -> str:
    return words.replace("{", "(").replace("}", ")")


def _general(words: str, known: Names[bool]) -> str:
    """Skills and numbers change from roll to roll. The sides of the die do not."""

    def number(found: re.Match[str]) -> str:
        sides = found[0] == "20" and found.string[: found.start()].endswith(
            ("su ", "da ", "a ", "of ", "/", "-")
        )
        return found[0] if sides else "{number}"

    return NUMBER.sub(number, known.pattern.sub("{words}", _literal(words), MOST_WORDS))


def shape_of(words: str, name: tuple[int, int] | None, die: tuple[int, int], known: Names[bool]) -> str:
    """From a folded line and where its name and its die are. With no name, that is on the line above."""
    shape, place = "", 0
    for (start, end), gap in sorted([(die, "{die}"), *([(name, "{name}")] if name else [])]):
        shape, place = shape + _general(words[place:start], known) + gap, end
    return (shape + _general(words[place:], known)).rstrip(".! ")


def is_usable(shape: str) -> bool:
    """It needs some text of its own, or any loose number would fit it."""
    gaps = _GAP.findall(shape)
    counted = gaps.count("die") == 1 and gaps.count("name") <= 1 and gaps.count("words") <= MOST_WORDS
    return counted and bool(_GAP.sub("", shape).strip())


@lru_cache(maxsize=64)
def _pattern(shape: str) -> re.Pattern[str]:
    parts = enumerate(_GAP.split(shape))
    return re.compile("".join(_PATTERNS[part] if n % 2 else re.escape(part) for n, part in parts) + r"[.! ]*")


def fit(shapes: Sequence[str], words: str) -> tuple[str, int] | None:
    """The name, if the shape has one, and the die."""
    for shape in shapes if len(words) <= LONGEST_LINE else ():
        if is_usable(shape) and (found := _pattern(shape).fullmatch(_literal(words))):
            return found.groupdict().get("name", ""), int(found["die"])
    return None
