"""Statistics and skills, and which of them each attack and defence rolls."""

from functools import lru_cache
from typing import TypeGuard, get_args

from vtt.games.newreality.model.cards import AttackKind, Sheet, Skill, Statistic, Style
from vtt.platform.i18n import N_, _, fold

STATISTICS: tuple[Statistic, ...] = get_args(Statistic)
SKILLS: dict[str, Statistic] = {
    "brawl": "strength",
    "melee": "dexterity",
    "ranged": "dexterity",
    "magic": "will",
    "dodge": "dexterity",
    "parry": "strength",
    "dispel": "will",
    "acumen": "intellect",
    "athletics": "strength",
    "perception": "intellect",
    "stealth": "dexterity",
    "medicine": "intellect",
    "intimidation": "charisma",
}
GROUPS = ("rolls", "combat", "attacks", "defences", "movement")
BASIC_STYLES: tuple[Style, ...] = ("melee", "brawl", "ranged", "magic")
DEFENCES: dict[AttackKind, tuple[str, ...]] = {
    "melee": ("dodge", "parry"),
    "ranged": ("dodge", "parry"),
    "magic": ("dispel",),
    "mental": ("acumen",),
}
DEFENCE_SKILLS = {skill for skills in DEFENCES.values() for skill in skills}
COMBAT_SKILLS = {*BASIC_STYLES, *DEFENCE_SKILLS}

# The name to show, then the game's own word, which a chat uses whatever the interface language.
_NAMES = {
    "strength": (N_("Strength"), "forza"),
    "dexterity": (N_("Dexterity"), "destrezza"),
    "tenacity": (N_("Tenacity"), "tenacia"),
    "will": (N_("Will"), "volonta"),
    "intellect": (N_("Intellect"), "intelletto"),
    "charisma": (N_("Charisma"), "carisma"),
    "brawl": (N_("Brawl"), "rissa"),
    "melee": (N_("Melee"), "mischia"),
    "ranged": (N_("Ranged Weapons"), "armi a distanza"),
    "magic": (N_("Magic Power"), "potere magico"),
    "dodge": (N_("Dodge"), "schivare"),
    "parry": (N_("Parry"), "parare"),
    "dispel": (N_("Dispel"), "dissolvere"),
    "acumen": (N_("Acumen"), "acume"),
    "athletics": (N_("Athletics"), "atletica"),
    "perception": (N_("Perception"), "percezioni"),
    "stealth": (N_("Stealth"), "furtivita"),
    "medicine": (N_("Medicine"), "medicina"),
    "intimidation": (N_("Intimidation"), "intimidire"),
    "rolls": (N_("all rolls"), "tiri"),
    "combat": (N_("combat skills"), "combattimento"),
    "attacks": (N_("attacks"), "attacchi"),
    "defences": (N_("defences"), "difese"),
    "movement": (N_("Movement"), "movimento"),
}
KEYS = {fold(word): key for key, words in _NAMES.items() for word in (key, *words)}


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """`Mischia` and `Melee` are one skill; a user's own skill goes by its folded name."""
    return KEYS.get(fold(name), fold(name))


def untranslated_name(name: str) -> str:
    return _NAMES[key][0] if (key := key_of(name)) in _NAMES else name


def name_of(name: str) -> str:
    return _(untranslated_name(name)) if key_of(name) in _NAMES else name


def is_statistic(key: str) -> TypeGuard[Statistic]:
    return key in STATISTICS


def kind_of_style(style: Style) -> AttackKind:
    return "melee" if style == "brawl" else style


def _learned(sheet: Sheet, name: str) -> Skill | None:
    key = key_of(name)
    for skill in sheet.skills:
        if key_of(skill.name) == key:
            return skill
    return None


def rank_in(sheet: Sheet, name: str) -> int:
    return skill.rank if (skill := _learned(sheet, name)) else 0


def statistic_for(sheet: Sheet | None, name: str) -> Statistic:
    """The rules fix the statistic of a combat skill; a sheet may choose that of any other."""
    if is_statistic(key := key_of(name)):
        return key
    skill = _learned(sheet, name) if sheet and key not in COMBAT_SKILLS else None
    return skill.statistic if skill and skill.statistic else SKILLS.get(key, "intellect")
