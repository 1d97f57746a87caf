"""When two names are the same one, and which name a misspelling stands for. Searching uses `fold`."""

import unicodedata
from collections.abc import Container, Iterable
from difflib import get_close_matches

from vtt.platform.i18n import Text, _, fold, numbered_names


def name_key(name: str) -> str:
    """No case or extra spaces. Accents count: Papa is not Papà."""
    return " ".join(unicodedata.normalize("NFKC", name.replace("’", "'").casefold()).split())


def name_keys(name: Text) -> set[str]:
    return {name_key(name)} if isinstance(name, str) else set(map(name_key, name.values()))


def unused(wanted: str, taken: Container[str]) -> str:
    """It, or else "it 2", "it 3" and so on."""
    return next(one for one in numbered_names(wanted) if one not in taken)


def nearest(typed: str, known: Iterable[str], alike: float = 0.65) -> str:
    """Empty if none is near."""
    names = {fold(one): one for one in known}
    if fold(typed) in names:
        return names[fold(typed)]
    return next((names[near] for near in get_close_matches(fold(typed), names, 1, alike)), "")


def suggesting(problem: str, meant: str) -> str:
    return _("{problem}. Did you mean “{meant}”?").format(problem=problem, meant=meant) if meant else problem
