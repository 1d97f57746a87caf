"""Blanks that are filled from the story itself, such as `[@thread]` and `[@person]`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from vtt.features.oracle.model import Role, Strand
from vtt.platform.i18n import Text, localise

_ROLES: dict[str, Role] = {
    "thread": "thread",
    "trama": "thread",
    "climax": "climax",
    "culmine": "climax",
    "person": "person",
    "persona": "person",
    "place": "place",
    "luogo": "place",
    "clock": "clock",
    "orologio": "clock",
}
_BLANK = re.compile(rf"\[@({'|'.join(_ROLES)})\]")


def wanted(text: Text) -> Counter[Role]:
    """By its English, since what is drawn must not depend on the language in use."""
    return Counter(_ROLES[word] for word in _BLANK.findall(localise(text, "en")))


def filled(
    text: Text, story: Sequence[Strand], choose: Callable[[int], int]
) -> tuple[Text, tuple[Strand, ...]]:
    """No strand comes twice. `choose` gives a number below the one that it is given."""
    chosen: list[Strand] = []
    for role, count in wanted(text).items():
        left = [one for one in story if one.role == role]
        chosen += (left.pop(choose(len(left)) if len(left) > 1 else 0) for _blank in range(count))

    def put(words: str) -> str:
        names = {role: iter([one.name for one in chosen if one.role == role]) for role in _ROLES.values()}
        return _BLANK.sub(lambda blank: next(names[_ROLES[blank[1]]], blank[0]), words)

    whole = put(text) if isinstance(text, str) else {code: put(words) for code, words in text.items()}
    return whole, tuple(chosen)


def draws_on_story(texts: Sequence[Text]) -> bool:
    return any(_BLANK.search(localise(text, "en")) for text in texts)
