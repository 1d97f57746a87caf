"""Filling `{foe}` and its like into a part's text, so that Italian stays Italian."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from vtt.platform.i18n import LANGUAGES, Text, localise

# `{foe}`, or `{foe|his|her}` for a word that agrees with it; and the preposition before it, if any.
_SLOT = re.compile(r"(?:\b([Dd]i|[Aa]d?|[Dd]a|[Ii]n|[Ss]u) )?\{(\w+)(?:\|([^{}|]*)\|([^{}|]*))?\}")
_ARTICLE = re.compile(r"(?:il|lo|la|i|gli|le) |l[’']")
_STEMS = {"di": "de", "a": "a", "ad": "a", "da": "da", "in": "ne", "su": "su"}
_SENTENCE_START = re.compile(r"(?:^|[.!?][»”]?\s+|\n\s*|(?:^|[.!?:][»”]?\s+|\n\s*)[«“])$")


class Filler(NamedTuple):
    text: Text
    feminine: bool = False


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _after(preposition: str, name: str) -> str:
    """“di” and “il molo” make “del molo”."""
    if not _ARTICLE.match(name):
        return f"{preposition} {name}"
    article = "l" + name[2:] if name.startswith("il ") else "l" + name if name[0] == "l" else name
    joined = _STEMS[preposition.lower()] + article
    return capitalised(joined) if preposition[0].isupper() else joined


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
        return capitalised(words) if _SENTENCE_START.search(text, 0, slot.start()) else words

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
        return capitalised(text)
    return {code: capitalised(version) for code, version in text.items()}


def joined(*paragraphs: Text) -> Text:
    return {
        code: "\n\n".join(filter(None, (localise(one, code) for one in paragraphs))) for code in LANGUAGES
    }
