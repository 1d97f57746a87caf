"""Tags: free words for what a blow is made of. The common ones are the same word in either language."""

import re
from collections.abc import Iterable
from functools import lru_cache

from vtt.platform.i18n import fold, language

MELEE = "melee"

# By key: how an English sentence says it, how an Italian one does, and other words for it.
_GLOSSARY = {
    "fire": ("fire", "il fuoco", "flame flames fiamma fiamme"),
    "cold": ("cold", "il gelo", "frost ice freddo ghiaccio"),
    "water": ("water", "l’acqua", ""),
    "acid": ("acid", "l’acido", ""),
    "poison": ("poison", "il veleno", "venom"),
    "lightning": ("lightning", "l’elettricità", "electricity fulmine fulmini"),
    "light": ("light", "la luce", ""),
    "sound": ("sound", "il suono", ""),
    "earth": ("earth", "la terra", "ground suolo terreno"),
    "wind": ("wind", "il vento", ""),
    "bullet": ("bullets", "i proiettili", "proiettile pallottola pallottole"),
    "arrow": ("arrows", "le frecce", "freccia"),
    "blade": ("blades", "le lame", "lama"),
    "blunt": ("blunt weapons", "le armi contundenti", "contundente contundenti"),
    "explosive": ("explosives", "gli esplosivi", "esplosivo"),
    "silver": ("silver", "l’argento", ""),
    "iron": ("iron", "il ferro", ""),
    "salt": ("salt", "il sale", ""),
    "holy": ("holy things", "il sacro", "sacra"),
    MELEE: ("melee attacks", "gli attacchi in mischia", "mischia"),
    "ranged": ("ranged attacks", "gli attacchi a distanza", "distanza"),
    "magic": ("magic", "la magia", "magico magica magical"),
    "mental": ("mental attacks", "gli attacchi mentali", "mentale"),
}
_ARTICLE = re.compile(r"^(?:(?:il|la|i|le|gli) |l’)")
_JOINED = {"il ": "l ", "la ": "lla ", "l’": "ll’", "i ": "i ", "gli ": "gli ", "le ": "lle "}


def _italian(key: str) -> str:
    """The bare word, as one types it."""
    _english, phrase, others = _GLOSSARY[key]
    bare = _ARTICLE.sub("", phrase)
    return others.split()[0] if " " in bare else bare


_KEYS = {
    fold(word): key
    for key, (english, italian, others) in _GLOSSARY.items()
    for word in (key, english, _ARTICLE.sub("", italian), *others.split())
}


@lru_cache(maxsize=1024)
def tag_key(tag: str) -> str:
    """Equal for two tags that mean the same."""
    return _KEYS.get(fold(tag), fold(tag))


def has_tag(tags: Iterable[str], wanted: str) -> bool:
    return tag_key(wanted) in map(tag_key, tags)


def tag_name(tag: str) -> str:
    """For a list or a field, in the present language."""
    key = tag_key(tag)
    if key not in _GLOSSARY:
        return tag
    return _italian(key) if language() == "it" else key


def tag_list(tags: Iterable[str]) -> str:
    return ", ".join(map(tag_name, tags))


def with_tag(template: str, tag: str, **values: object) -> str:
    """Fills in `{tag}`. Italian joins an article to the `a` or `da` before it, and quotes an unknown word."""
    known = _GLOSSARY.get(tag_key(tag))
    if language() != "it":
        return template.format(tag=known[0] if known else tag, **values)
    if known and (article := _ARTICLE.match(known[1])) and "a {tag}" in template:
        joined = _JOINED[article[0]] + known[1].removeprefix(article[0])
        return template.replace("a {tag}", "a{tag}").format(tag=joined, **values)
    return template.format(tag=known[1] if known else f"«{tag}»", **values)


def stored_tag(typed: str) -> str:
    """A common one is kept by its key, and any other as it was typed."""
    return tag_key(typed) if tag_key(typed) in _GLOSSARY else typed


def known_tags(cards: Iterable[object]) -> list[str]:
    """The common ones, and those that these cards deal or answer to."""
    tags = [*_GLOSSARY]
    for card in cards:
        for part in (card, *getattr(card, "weapons", ())):
            tags += getattr(part, "tags", ())
        for ability in getattr(card, "abilities", ()):
            tags += (ability.tag, ability.unless, *(effect.tag for effect in ability.effects))
    return sorted({tag_key(tag): tag_name(tag) for tag in tags if tag}.values(), key=fold)
