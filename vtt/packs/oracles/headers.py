"""What the columns of a random table are called, in Italian and English."""

import re

from vtt.features.oracle.ranges import DICE
from vtt.platform.i18n import fold

_ROLES = {
    "roll": "roll, rolls, range, dice, die, dice roll, die roll, min, from, low, tens, units, ones,"
    " tiro, dado, dadi, lancio, intervallo, da, decine, unita",
    "index": "number, no, n, nr, #, id, numero",
    "high": "max, to, high, a, fino a",
    "weight": "weight, weights, weighting, wt, chance, chances, probability, prob, odds, likelihood,"
    " frequency, freq, %, percent, percentage, peso, pesi, probabilita, possibilita, frequenza, percentuale",
    "table": "table, oracle, category, tabella, oracolo, categoria",
    "text": "text, result, results, entry, entries, prompt, outcome, testo, risultato, risultati, voce,"
    " esito, spunto",
    "detail": "description, detail, details, note, notes, effect, effects, descrizione, dettagli, dettaglio,"
    " effetto, effetti",
    "it": "it, ita, italian, italiano, text (it), testo (it)",
    "en": "en, eng, english, inglese, text (en), testo (en)",
}
_BY_WORD = {word: role for role, words in _ROLES.items() for word in words.split(", ")}
# What stands above a lone column and is hardly ever an entry.
_LONE = re.compile(r"(?:name|item|option|value|event|encounter)s?|nom[ei]|oggett[oi]|event[oi]|incontr[oi]")
_ORDINAL = r"^(?:first|second|1st|2nd|primo|secondo|relative)\b| [12]$"


def role_of(header: str) -> str:
    word = fold(header.replace("_", " ").replace("°", "").replace("º", "")).strip(".:* ")
    bare = re.sub(rf"\(?(?<!\w){DICE}(?!\w)\)?|{_ORDINAL}|(?<=\w) ?\(?%\)?$", "", word).strip(":;,/ ")
    if word and not bare:
        return "roll" if re.search(DICE, word) else ""
    return _BY_WORD.get(bare, "")


def role_of_numbers(header: str) -> str:
    """Above numbers, one known word among others is enough: `Drop chance`, `Range high`."""
    roles = set(map(role_of, re.findall(r"[^\W\d_]{2,}", header)))
    return role_of(header) or next((role for role in ("weight", "high", "roll") if role in roles), "")


def is_header(line: str) -> bool:
    """Such as `d20 Result` or `Table`, which name nothing."""
    roles = [role_of(word) for word in line.replace("|", " ").split()]
    return role_of(line) in ("roll", "text", "table") or (all(roles) and roles[:1] in (["roll"], ["index"]))


def heads_a_list(first: str, name: str) -> bool:
    """`Bird` in a file called `Birds`, `Result`, or `Omens (d6)`."""
    word, name = fold(first), fold(name)
    alike = len(word) > 3 and abs(len(name) - len(word)) <= 2 and name.startswith(word[:-1])
    with_dice = re.search(rf"\({DICE}\)$", word)
    return bool(alike or with_dice or _LONE.fullmatch(word) or role_of(first) in ("text", "table", "detail"))
