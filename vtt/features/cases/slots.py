"""Filling `{foe}` and its like into a part's text, so that Italian stays Italian."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from vtt.platform.i18n import LANGUAGES, Text, capital, localise
from vtt.platform.italian import fused

# `{foe}`, or `{foe|his|her}` for a word that agrees with it; and the preposition before it, if any.
_SLOT = re.compile(r"(?:\b([Dd]i|[Aa]d?|[Dd]a|[Ii]n|[Ss]u) )?\{(\w+)(?:\|([^{}|]*)\|([^{}|]*))?\}")
_ARTICLE = re.compile(r"(?:il|lo|la|i|gli|le) |l[’']")
_SENTENCE_START = re.compile(r"(?:^|[.!?][»”]?\s+|\n\s*|(?:^|[.!?:][»”]?\s+|\n\s*)[«“])$")


class Filler(NamedTuple):
    text: Text
    feminine: bool = False


def _after(preposition: str, name: str) -> str:
    words = fused(preposition.lower(), name) if _ARTICLE.match(name) else f"{preposition} {name}"
    return capital(words) if preposition[0].isupper() else words


def _filled(text: str, code: str, fillers: Mapping[str, Filler]) -> str:
    def fill(slot: re.Match[str]) -> str:
        preposition, name, masculine, feminine = slot.groups()
        filler = fillers[name]
        words = localise(filler.text, code)
        if masculine is not None:
            words = feminine if filler.feminine else masculine
            return f"{preposition} {words}" if preposition else words
        if preposition:
            return _after(preposition, words) if code == "it" else f"{preposition} {words}"
        return capital(words) if _SENTENCE_START.search(text, 0, slot.start()) else words

    return _SLOT.sub(fill, text)


def filled(text: Text, fillers: Mapping[str, Filler]) -> Text:
    """A text in one language has its slots filled in each, since nothing tells which it is in."""
    if isinstance(text, str) and "{" not in text:
        return text
    return {code: _filled(localise(text, code), code, fillers) for code in LANGUAGES}


def slots_in(text: str) -> Iterator[tuple[str, bool]]:
    """Each one's name, and whether it asks for agreement. A stray brace has no name."""
    yield from ((slot[2], slot[3] is not None) for slot in _SLOT.finditer(text))
    if re.search(r"[{}]", _SLOT.sub("", text)):
        yield "", False


def titled(text: Text) -> Text:
    if isinstance(text, str):
        return capital(text)
    return {code: capital(version) for code, version in text.items()}


def paragraphs(*parts: Text) -> Text:
    return {code: "\n\n".join(filter(None, (localise(one, code) for one in parts))) for code in LANGUAGES}
