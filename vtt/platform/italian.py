"""In Italian a preposition fuses with the article that begins a name: "della Dama", not "di La Dama"."""

import re

_BEFORE_A_NAME = re.compile(r"\b(di|a|da|in|su) \{(who|target|name)\}")
_STEMS = {"di": "de", "a": "a", "da": "da", "in": "ne", "su": "su"}
_ENDINGS = {
    "Il ": "l ",
    "Lo ": "llo ",
    "La ": "lla ",
    "I ": "i ",
    "Gli ": "gli ",
    "Le ": "lle ",
    "L’": "ll’",
    "L'": "ll’",
}


class _Template(str):
    def format(self, *values: object, **named: object) -> str:
        def fused(found: re.Match[str]) -> str:
            name = str(named[found[2]])
            for article, ending in _ENDINGS.items():
                if name.startswith(article):
                    rest = name.removeprefix(article).replace("{", "{{").replace("}", "}}")
                    return _STEMS[found[1]] + ending + rest
            return found[0]

        return _BEFORE_A_NAME.sub(fused, str(self)).format(*values, **named)


def joining_articles(message: str) -> str:
    return _Template(message) if _BEFORE_A_NAME.search(message) else message
