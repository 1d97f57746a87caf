"""What a party's heroes are called where a whole name has no room."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from vtt.platform.i18n import fold

LONGEST_SHORT_NAME = 12
# Titles and particles, in both languages at once: a name keeps its own whatever the interface speaks.
_NOT_A_NAME = re.compile(
    r"(dott|prof|sig|avv|ing|rag|geom|cav|comm|isp|mons|dr|mr|mrs|ms|rev|capt|cap|col|lt|sgt)\.?(ssa|ra|na)?"
    r"|dottor(e|essa)?|professor(e|essa)?|signor(e|a|ina)?|avvocat[oa]|ingegnere?|cavaliere?|commissari[oa]"
    r"|ispett(ore?|rice)|maresciallo|capitan[oa]?|tenente|colonnello|sergente|maggiore|generale?|monsignore?"
    r"|don|donna|padre|madre|fra|frate|suora?|sorella|conte(ssa)?|baron(e|essa|ess)?|marches[ea]|duca|duchessa"
    r"|maestr[oa]|mastro|ser|doctor|mister|miss|madame?|sir|dame|lord|lady|father|mother|brother|sister"
    r"|reverend|captain|major|colonel|sergeant|lieutenant|inspector|detective|count(ess)?|duke|duchess"
    r"|the|of|il|lo|la|di|de|da|del|della|dei|degli|van|von"
)


def _proper(name: str) -> list[str]:
    words = [word.strip('“”«»"(),;:') for word in name.split()]
    # Anything else that ends in a full stop is an initial or a title too.
    proper = [word for word in words if word[-1:] not in ("", ".") and not _NOT_A_NAME.fullmatch(fold(word))]
    return proper or [name]


def initial_of(name: str) -> str:
    return next((letter for letter in "".join(_proper(name)) if letter.isalnum()), "?").upper()


def _proposals(name: str) -> Iterator[str]:
    """The best first."""
    if len(name) <= LONGEST_SHORT_NAME:
        yield name
    halves = [word if len(word) <= LONGEST_SHORT_NAME else word.split("-")[0] for word in _proper(name)]
    parts = [part for part in halves if len(part) <= LONGEST_SHORT_NAME] or [f"{halves[0][:9]}."]
    if parts[0] != halves[0]:
        # A middle name would be taken for someone else's: Gianfrancesco Maria is no Maria.
        parts.reverse()
    yield parts[0]
    yield from reversed(parts[1:])
    if len(parts) > 1:
        yield f"{parts[0][:9]} {parts[-1][:1]}."


def short_names(heroes: Sequence[tuple[str, str]]) -> list[str]:
    """For each whole name, with the short one that its player chose, if any. No two proposals are alike."""
    return list(_short_names(tuple(heroes)))


@lru_cache(maxsize=256)
def _short_names(heroes: tuple[tuple[str, str], ...]) -> list[str]:
    options = [[chosen] if chosen else list(_proposals(name)) for name, chosen in heroes]
    claimed = [{fold(option) for option in one} for one in options]
    taken = {fold(chosen) for _name, chosen in heroes if chosen}
    found = []
    for place, (name, chosen) in enumerate(heroes):
        others = set().union(*claimed[:place], *claimed[place + 1 :])
        free = [one for one in options[place] if fold(one) not in taken]
        # "Livia" would not tell which of two Livias is meant, unless it is all that one of them is called.
        telling = (one for one in free if one == name or fold(one) not in others)
        short = chosen or next(telling, f"{options[place][0]} {place + 1}")
        taken.add(fold(short))
        found.append(short)
    return found


def abridgements(heroes: Sequence[tuple[str, str]]) -> dict[str, str]:
    """The short names by the whole ones. Namesakes have none, since a text cannot say which is meant."""
    bearers = Counter(name for name, _chosen in heroes)
    named = zip(heroes, short_names(heroes), strict=True)
    return {name: short for (name, _chosen), short in named if bearers[name] == 1}


def with_short(text: str, short: Mapping[str, str]) -> str:
    """With each whole name in the text replaced by its short one."""
    names = "|".join(map(re.escape, sorted(filter(None, short), key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: short[found[0]], text) if names else text
