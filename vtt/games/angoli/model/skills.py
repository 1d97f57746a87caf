"""The skills that the rules know by name. A sheet may hold any other."""

from functools import lru_cache

from vtt.display import Suit
from vtt.engine.cards import BadField
from vtt.features.adventure.skills import misspelling_of
from vtt.games.angoli.model.cards import HeroCard, Skill, Weapon
from vtt.platform.i18n import N_, _, fold, in_every_language, spellings

FIRST_AID, MEDICINE, PSYCHOLOGY = "first_aid", "medicine", "psychology"

KNOWN_SKILLS: dict[str, tuple[str, Suit]] = {
    "shooting": (N_("Shooting"), "spades"),
    "melee": (N_("Melee"), "clubs"),
    FIRST_AID: (N_("First Aid"), "diamonds"),
    MEDICINE: (N_("Medicine"), "diamonds"),
    PSYCHOLOGY: (N_("Psychology"), "hearts"),
    "persuasion": (N_("Persuasion"), "hearts"),
    "investigation": (N_("Investigation"), "diamonds"),
    "occultism": (N_("Occultism"), "diamonds"),
    "mechanics": (N_("Mechanics"), "diamonds"),
    "stealth": (N_("Stealth"), "spades"),
}

SUIT_NAMES: dict[Suit, str] = {
    "hearts": N_("Hearts"),
    "diamonds": N_("Diamonds"),
    "clubs": N_("Clubs"),
    "spades": N_("Spades"),
}

BARE_HANDS = Weapon(in_every_language(N_("Bare hands")), "melee", 1)

SKILL_SPELLINGS = {
    spelling: key
    for key, (name, _suit) in KNOWN_SKILLS.items()
    for spelling in (key, *spellings(in_every_language(name)))
}
SUIT_SPELLINGS = {
    spelling: suit for suit, name in SUIT_NAMES.items() for spelling in spellings(in_every_language(name))
}


@lru_cache(maxsize=512)
def skill_key(name: str) -> str:
    """`Primo Soccorso`, `First Aid` and `first_aid` are one skill."""
    return SKILL_SPELLINGS.get(fold(name), fold(name))


def skill_name(name: str) -> str:
    known = KNOWN_SKILLS.get(skill_key(name))
    return _(known[0]) if known else name


def skill_of(sheet: HeroCard, name: str) -> Skill:
    """A skill that the sheet lacks has no rank, which is +0 (AQ-5)."""
    key = skill_key(name)
    for skill in sheet.skills:
        if skill_key(skill.name) == key:
            return skill
    return Skill(key, KNOWN_SKILLS[key][1]) if key in KNOWN_SKILLS else Skill(name)


def trained(sheet: HeroCard, name: str) -> bool:
    return skill_of(sheet, name).rank >= 1


def proofread_weapons(sheet: HeroCard) -> None:
    known = (*SKILL_SPELLINGS, *(skill.name for skill in sheet.skills))
    for number, weapon in enumerate(sheet.weapons, start=1):
        if meant := misspelling_of(weapon.skill, known):
            problem = _("“{skill}” is not a skill. Write “{meant}”, or add it to the hero’s skills")
            raise BadField(f"weapons[{number}].skill", problem.format(skill=weapon.skill, meant=meant))


def weapons_of(sheet: HeroCard) -> tuple[Weapon, ...]:
    return (*sheet.weapons, BARE_HANDS)


def known_skill(name: str) -> dict[str, object]:
    """Its key and suit, if the rules know it by this name."""
    key = skill_key(name)
    return {"name": key, "suit": KNOWN_SKILLS[key][1]} if key in KNOWN_SKILLS else {}
