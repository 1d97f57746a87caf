"""What the columns of a random table are called, in Italian and English."""

import re
from collections.abc import Sequence

from vtt.features.oracle.ranges import DICE
from vtt.platform.i18n import fold

_ROLES = {
    "roll": "roll, range, dice, die, number, no, n, nr, #, min, from, low, tiro, dado, dadi, numero, da",
    "high": "max, to, high, a, fino a",
    "weight": "weight, peso",
    "table": "table, oracle, category, tabella, oracolo, categoria",
    "text": "text, result, results, entry, entries, prompt, outcome, testo, risultato, voce, esito, spunto",
    "detail": "description, detail, details, note, notes, effect, descrizione, dettagli, dettaglio, effetto",
    "it": "it, ita, italian, italiano, text (it), testo (it)",
    "en": "en, eng, english, inglese, text (en), testo (en)",
}
_BY_WORD = {word: role for role, words in _ROLES.items() for word in words.split(", ")}


def role_of(header: str) -> str:
    word = fold(header.replace("_", " ")).strip(".:°* ")
    bare = re.sub(rf"\(?(?<!\w){DICE}(?!\w)\)?", "", word).strip()
    return "roll" if word and not bare else _BY_WORD.get(bare, "")


def is_header(cells: Sequence[str]) -> bool:
    return all(map(role_of, cells))
