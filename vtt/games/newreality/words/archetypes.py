"""The guided hero: classes to start from, and what each statistic is for. They are the project's own."""

from vtt.features.hero_guide import HeroGuide, Score
from vtt.games.newreality.model.cards import HeroCard, Skill, Weapon, WeaponKind
from vtt.games.newreality.model.skills import name_of, untranslated_name
from vtt.platform.i18n import N_, in_every_language

_PURPOSES = {
    "strength": N_("Brawling, parrying and climbing."),
    "dexterity": N_("Blades, bows, dodging and initiative."),
    "tenacity": N_("Bearing pain, poison and fatigue."),
    "will": N_("Casting magic, and dispelling it."),
    "intellect": N_("Noticing, healing and guarding the mind."),
    "charisma": N_("Swaying others, and mental talents."),
}
STATISTIC_SCORES = {key: Score(untranslated_name(key), purpose) for key, purpose in _PURPOSES.items()}
BASICS = {
    "level": Score(N_("Level"), N_("How far the character has come.")),
    "hit_points": Score(N_("HP"), N_("At 0 the hero is K.O.")),
    "movement": Score(N_("Metres"), N_("How far one Movement action goes.")),
}


def _hero(
    name: str, about: str, scores: tuple[int, ...], weapon: tuple[str, WeaponKind, int], **ranks: int
) -> HeroCard:
    strength, dexterity, tenacity, will, intellect, charisma = scores
    return HeroCard(
        name=in_every_language(name),
        description=in_every_language(about),
        strength=strength,
        dexterity=dexterity,
        tenacity=tenacity,
        will=will,
        intellect=intellect,
        charisma=charisma,
        level=3,
        hit_points=18 + 2 * tenacity,
        skills=tuple(Skill(key, rank) for key, rank in ranks.items()),
        weapons=(Weapon(in_every_language(weapon[0]), *weapon[1:]),),
    )


def _archetypes() -> list[HeroCard]:
    return [
        _hero(
            N_("Fencer"),
            N_("Strikes first, and is elsewhere when the answer comes."),
            (7, 9, 7, 6, 6, 6),
            (N_("Sword"), "melee", 4),
            melee=4,
            dodge=4,
            dispel=3,
            acumen=2,
            athletics=3,
        ),
        _hero(
            N_("Guardian"),
            N_("Stands between the party and the boss."),
            (9, 6, 9, 6, 5, 6),
            (N_("Mace"), "melee", 4),
            brawl=3,
            parry=4,
            dispel=3,
            acumen=2,
            intimidation=3,
        ),
        _hero(
            N_("Archer"),
            N_("Sees trouble coming, and keeps it far away."),
            (6, 9, 6, 6, 8, 6),
            (N_("Bow"), "ranged", 4),
            ranged=4,
            dodge=3,
            dispel=2,
            perception=4,
            stealth=3,
        ),
        _hero(
            N_("Mage"),
            N_("Casts what no shield can parry."),
            (5, 7, 6, 9, 8, 6),
            (N_("Staff"), "magic", 3),
            magic=4,
            dodge=3,
            dispel=4,
            acumen=3,
            medicine=2,
        ),
    ]


def _skill(skill: Skill) -> str:
    return f"{name_of(skill.name)} {skill.rank}"


GUIDE = HeroGuide(
    _archetypes,
    STATISTIC_SCORES,
    N_("A roll is d20 + a statistic + a skill. A statistic of 6 is average."),
    _skill,
)
