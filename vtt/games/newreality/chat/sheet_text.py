"""A hero from the text of a character sheet, as a site or a forum post has it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from vtt.games.newreality.chat.lines import unmarked
from vtt.games.newreality.chat.naming import as_typed
from vtt.games.newreality.model import hands, skills
from vtt.games.newreality.model.cards import (
    LARGEST,
    HeroCard,
    ItemCard,
    Skill,
    Stack,
    TalentCard,
    Weapon,
    WeaponKind,
)
from vtt.platform.i18n import fold

LONGEST_SHEET = 20_000
_LONGEST_NAME = 60


def _meaning(**words: str) -> dict[str, str]:
    return {word: field for field, several in words.items() for word in several.split(",")}


_NUMBERS = {word: key for word, key in skills.KEYS.items() if skills.is_statistic(key)} | _meaning(
    strength="for,str",
    dexterity="des,dex",
    tenacity="ten",
    will="vol",
    intellect="int",
    charisma="car,cha",
    level="livello,liv,lv,lvl,level",
    hit_points="pf,punti ferita,pf max,pf massimi,hp,hit points,salute,punti vita",
    movement="movimento,metri,movement,metres",
)
_TEXTS = _meaning(
    name="nome,name,personaggio,nome pg,pg,character",
    surname="cognome,surname",
    nicknames="nick,nickname,soprannome,alias",
    description="descrizione,description,storia,background",
    party="party,gruppo",
)
_SECTIONS = _meaning(
    numbers="statistiche,statistiche secondarie,caratteristiche,statistics,stats,scheda,scheda personaggio",
    skills="abilita,skills",
    weapons="armi,arma,weapons,weapon",
    talents="talenti,talento,talents",
    items="oggetti,inventario,equipaggiamento,zaino,items,inventory,equipment",
)
_SKILLS = {word: key for word, key in skills.KEYS.items() if key in skills.SKILLS}
_KINDS: dict[WeaponKind, str] = {
    "magic": r"\b(?:magic[ao]?|bacchetta|scettro|grimorio|wand)\b",
    "ranged": r"\b(?:arco|balestra|fionda|pistola|fucile|distanza|\w*bow|sling|ranged)\b",
}
# Forza 10; Mischia (Des): 5; PF 25/30
_PAIR = re.compile(
    r"(?P<label>[^\W\d][^\d():=]{0,40}?)[ .]*(?:\([^\d()]*\))?[ :=.+-]*"
    r"(?:\d{1,9} ?/ ?(?=\d))?(?P<value>\d{1,9})(?: ?m(?:etri)?\b)?"
)
_DAMAGE = re.compile(
    r"(?:dann[oi]|damage)[ :+]*(\d{1,4})\b|\b(\d{1,4}) ?(?:dann[oi]|damage)"
    r"|(?<![\w.])\+?(\d{1,4})[ )\]]*(?:$|[(,])",
    re.I,
)
_COUNT = re.compile(r"^(\d{1,3}) ?[x×]? |[ (]+[x×]? ?(\d{1,3})\)?$", re.I)


class SheetReading(Struct, frozen=True):
    card: HeroCard
    # The fields that the text does not give, which keep their usual values.
    missing: tuple[str, ...]
    # Talents and items that no pack has. They have a name, and no effects yet.
    unknown: tuple[str, ...]
    unread: tuple[str, ...]


def _rows(text: str) -> Iterator[str]:
    """A table may put a row of numbers under a row of labels, and a web page each number under its label."""
    lines = [line for raw in text.splitlines() if (line := unmarked(raw.replace("|", "\t")).strip("-•· "))]
    while lines:
        line = lines.pop(0)
        if lines and re.fullmatch(r"[\d/ ]+", lines[0]) and not re.search(r"\d", line):
            labels, values = line.split(), lines.pop(0).split()
            pairs = (
                zip(labels, values, strict=True) if len(labels) == len(values) else [(line, " ".join(values))]
            )
            line = ", ".join(f"{label} {value}" for label, value in pairs)
        if re.search(r"\w", line):
            yield line


def _in_any_number(name: str) -> str:
    """Alike for `pozione di cura` and `pozioni di cura`, and for `antidote` and `antidotes`."""
    return re.sub(r"(?<=\w{3})(?:(?<=[cg])h[ei]|[aeio]+s?|s)\b", "", name)


class _Reader:
    def __init__(self, cards: Sequence[TalentCard | ItemCard]) -> None:
        self._cards = {name: card for card in cards for name in as_typed(card.name)}
        self._plurals = {
            _in_any_number(name): card for name, card in self._cards.items() if isinstance(card, ItemCard)
        }
        self.fields: dict[str, Any] = {}
        self.skills: dict[str, Skill] = {}
        self.weapons: list[Weapon] = []
        self.talents: list[TalentCard] = []
        self.items: list[Stack] = []
        self.unknown: list[str] = []
        self.unread: list[str] = []
        self._section = ""

    def read(self, line: str, *, first: bool) -> None:
        label, _colon, rest = (part.strip() for part in line.partition(":"))
        if field := _TEXTS.get(fold(label)):
            self._section = "" if rest else field
            self._write(field, rest)
            return
        if section := _SECTIONS.get(fold(label).strip("=#[] ")):
            self._section, line = section, rest
        elif self._section in _TEXTS.values() and not self._numbers(line):
            self._write(self._section, line)
            self._section = "description" if self._section == "description" else ""
            return
        elif first and not re.search(r":|\s\d", line) and len(line) <= _LONGEST_NAME:
            self.fields["name"] = line
            return
        # What follows a name and a colon describes it, commas and all.
        described = self._section in ("talents", "items") and re.search(r": | [—–-] ", line)
        parts = [line] if described else re.split(r"[,;](?![^()]*\))", line)
        self.unread += [part for part in map(str.strip, parts) if part and not self._entry(part)]

    def _write(self, field: str, text: str) -> None:
        before = self.fields.get(field, "") if field == "description" else ""
        self.fields[field] = f"{before} {text}".strip()

    def _numbers(self, part: str) -> bool:
        """Only if all of it is labels and numbers that a sheet can hold."""
        pairs = [
            (found["label"].strip(" -–—/"), int(found["value"]), found[0]) for found in _PAIR.finditer(part)
        ]
        known = all(
            fold(label) in _NUMBERS or fold(label) in _SKILLS or self._section == "skills"
            for label, _value, _all in pairs
        )
        if not pairs or not known or re.search(r"\w", _PAIR.sub("", part)):
            return False
        for label, value, whole in pairs:
            field = _NUMBERS.get(fold(label))
            # "5/10" is a rank out of ten, where "25/30" is what is left of the Hit Points.
            if field != "hit_points" and (share := re.search(r"(\d+) ?/", whole)):
                value = int(share[1])
            if (
                not (field in ("hit_points", "level")) <= value <= LARGEST
                or self.fields.get(field or "", value) != value
            ):
                self.unread.append(whole)
            elif field:
                self.fields[field] = value
            elif value:
                self.skills[skills.key_of(label)] = Skill(_SKILLS.get(fold(label), label), value)
        return True

    def _entry(self, part: str) -> bool:
        if self._numbers(part):
            return True
        name, *told = re.split(r": | [—–-] ", part, maxsplit=1)
        counted = _COUNT.search(name)
        bare = _COUNT.sub("", name).strip(" .")
        card = self._cards.get(fold(bare)) or (
            self._plurals.get(_in_any_number(fold(bare))) if counted else None
        )
        armed = self._section == "weapons" or (
            self._section == "items" and re.search(r"dann[oi]|damage", name, re.I)
        )
        if card is None and armed:
            return self._weapon(part)
        if card is None and self._section in ("talents", "items") and 0 < len(bare) <= _LONGEST_NAME:
            kind = TalentCard if self._section == "talents" else ItemCard
            card = kind(name=bare, description="".join(told))
            self.unknown.append(bare)
        if isinstance(card, ItemCard):
            self.items.append(Stack(card, max(1, int(counted[1] or counted[2])) if counted else 1))
        elif card and card not in self.talents:
            self.talents.append(card)
        return card is not None

    def _weapon(self, part: str) -> bool:
        damage = _DAMAGE.search(part)
        name = re.split(r"[(:\[]| [—–-] ", part[: damage.start()])[0].strip(" +") if damage else ""
        if damage and name:
            kind: WeaponKind = next(
                (one for one, words in _KINDS.items() if re.search(words, fold(part))), "melee"
            )
            self.weapons.append(Weapon(name, kind, int(next(filter(None, damage.groups())))))
        return bool(name)


def read_sheet(text: str, cards: Sequence[TalentCard | ItemCard]) -> SheetReading:
    """Talents and items are looked up among `cards` by name."""
    reader = _Reader(cards)
    for place, line in enumerate(_rows(text)):
        reader.read(line, first=place == 0)
    fields = dict(reader.fields)
    card = HeroCard(
        name=f"{fields.pop('name', '')} {fields.pop('surname', '')}".strip(),
        nicknames=tuple(filter(None, map(str.strip, fields.pop("nicknames", "").split(",")))),
        skills=tuple(reader.skills.values()),
        weapons=hands.holding(reader.weapons, hands.in_hand(reader.weapons)),
        talents=tuple(reader.talents),
        items=tuple(reader.items),
        **fields,
    )
    missing = (
        field for field in (*skills.STATISTICS, "hit_points", "movement", "level") if field not in fields
    )
    return SheetReading(card, tuple(missing), tuple(reader.unknown), tuple(reader.unread))
