"""The guided hero: callings to start from, and what each number is for. They are the project's own."""

from vtt.features.hero_guide import HeroGuide, Score
from vtt.games.angoli.model.cards import HeroCard, Skill, Weapon
from vtt.games.angoli.model.skills import KNOWN_SKILLS, SUIT_NAMES, skill_name
from vtt.platform.i18n import N_, in_every_language, signed

SUIT_SCORES = {
    "hearts": Score(SUIT_NAMES["hearts"], N_("Persuading, and reading people. Part of Nerve."), "hearts"),
    "diamonds": Score(SUIT_NAMES["diamonds"], N_("Knowing, searching, mending and healing."), "diamonds"),
    "clubs": Score(SUIT_NAMES["clubs"], N_("Strength and close combat. Part of Nerve."), "clubs"),
    "spades": Score(SUIT_NAMES["spades"], N_("Shooting, and moving unseen."), "spades"),
}
DEFENCES = {
    "hit_points": Score(N_("Hit Points"), N_("At 0 the hero is dying.")),
    "athletics": Score(N_("Athletics"), N_("What an attacker’s card must reach.")),
    "armour": Score(N_("Armour"), N_("Taken off the damage of each blow.")),
    "mythos": Score(N_("Cthulhu Mythos"), N_("Horror cards above it cost Nerve.")),
}


def _hero(
    name: str, about: str, suits: tuple[int, int, int, int], weapon: tuple[str, str, int], **ranks: int
) -> HeroCard:
    hearts, diamonds, clubs, spades = suits
    return HeroCard(
        name=in_every_language(name),
        description=in_every_language(about),
        hearts=hearts,
        diamonds=diamonds,
        clubs=clubs,
        spades=spades,
        hit_points=7 + clubs,
        athletics=8 + (spades > 3),
        mythos=8 + ranks.get("occultism", 0),
        skills=tuple(Skill(key, KNOWN_SKILLS[key][1], rank) for key, rank in ranks.items()),
        weapons=(Weapon(in_every_language(weapon[0]), *weapon[1:]),),
    )


def _archetypes() -> list[HeroCard]:
    revolver, cane = (N_("Revolver"), "shooting", 3), (N_("Walking stick"), "melee", 2)
    return [
        _hero(
            N_("Detective"),
            N_("Notices what others would rather forget."),
            (3, 4, 3, 3),
            revolver,
            investigation=2,
            shooting=1,
            persuasion=1,
            stealth=1,
        ),
        _hero(
            N_("Doctor"),
            N_("Keeps the others alive, and nearly sane."),
            (4, 4, 3, 2),
            cane,
            medicine=2,
            first_aid=2,
            psychology=1,
        ),
        _hero(
            N_("Occultist"),
            N_("Has read the books, and sleeps badly."),
            (3, 5, 2, 2),
            cane,
            occultism=2,
            investigation=1,
            psychology=1,
        ),
        _hero(
            N_("Veteran"),
            N_("Came back from the war with a steady aim."),
            (3, 2, 4, 4),
            (N_("Rifle"), "shooting", 3),
            shooting=2,
            melee=1,
            first_aid=1,
        ),
        _hero(
            N_("Reporter"),
            N_("Gets anyone to talk, and through any door."),
            (5, 3, 2, 3),
            (N_("Pocket pistol"), "shooting", 2),
            persuasion=2,
            investigation=1,
            stealth=2,
        ),
        _hero(
            N_("Machinist"),
            N_("Mends what can be mended and breaks the rest."),
            (3, 3, 5, 2),
            (N_("Wrench"), "melee", 3),
            mechanics=2,
            melee=1,
            first_aid=1,
        ),
    ]


def _skill(skill: Skill) -> str:
    return f"{skill_name(skill.name)} {signed(skill.rank)}"


GUIDE = HeroGuide(
    _archetypes, SUIT_SCORES, N_("A suit’s level is how many cards the hero draws with it."), _skill
)
