"""In Italian a preposition fuses with the article that begins a name: "della Dama", not "di La Dama"."""

import re

_BEFORE_A_NAME = re.compile(r"\b(di|a|da|in|su) \{(who|target|name)\}")
_ARTICLE = re.compile(r"(?:Il|Lo|La|I|Gli|Le) |L[’']")
_STEMS = {"di": "de", "a": "a", "ad": "a", "da": "da", "in": "ne", "su": "su"}


def fused(preposition: str, name: str) -> str:
    """“di” and “il molo” make “del molo”. The name must begin with an article."""
    name = name[0].lower() + name[1:]
    article = name[1:] if name.startswith("il ") else "l" + name if name[0] == "l" else name
    return _STEMS[preposition] + article


class _Template(str):
    def format(self, *values: object, **named: object) -> str:
        def filled(found: re.Match[str]) -> str:
            if not _ARTICLE.match(name := str(named[found[2]])):
                return found[0]
            return fused(found[1], re.sub("^L'", "L’", name)).replace("{", "{{").replace("}", "}}")

        return _BEFORE_A_NAME.sub(filled, str(self)).format(*values, **named)


def joining_articles(message: str) -> str:
    return _Template(message) if _BEFORE_A_NAME.search(message) else message
