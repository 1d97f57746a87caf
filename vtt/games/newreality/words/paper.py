"""What is printed on a hero's sheet."""

from vtt.display import Stat, stats
from vtt.features.abilities.tags import tag_list
from vtt.features.printing import HeroSheet, Line, Section, Track
from vtt.features.table.figures import plain_front
from vtt.games.newreality.model.cards import HeroCard, Power, Skill, Weapon
from vtt.games.newreality.model.skills import STATISTICS, name_of, statistic_for
from vtt.games.newreality.words import faces, names
from vtt.games.newreality.words.abilities import rules_of
from vtt.platform.i18n import _, joined, localise


def _skill(hero: HeroCard, skill: Skill) -> Line:
    return Line(f"{name_of(skill.name)} ({name_of(statistic_for(hero, skill.name))})", str(skill.rank))


def _weapon(weapon: Weapon) -> Line:
    return Line(
        f"{localise(weapon.name)} ({_(names.STYLE_NAMES[weapon.kind])})",
        str(weapon.damage),
        joined(names.range_words(weapon.range), tag_list(weapon.tags)),
    )


def _power(card: Power, value: str = "") -> Line:
    """It says what the back of its card says."""
    back = faces.back_of(card)
    note = joined(*(block.text for block in back.blocks), back.special_rules) if back else ""
    return Line(localise(card.name), value, note)


def hero_sheet(hero: HeroCard, game: str) -> HeroSheet:
    numbers = ((hero.level, _("Level")), (hero.hit_points, _("Hit Points")), (hero.movement, _("Metres")))
    return HeroSheet(
        plain_front(hero),
        game,
        joined(localise(hero.description), rules_of(hero.abilities, hero.special_rules), by="\n"),
        tuple(Stat(str(hero.score(statistic)), name_of(statistic)) for statistic in STATISTICS),
        stats(*numbers),
        (Track(_("Hit Points"), hero.hit_points),),
        (
            (
                Section(_("Skills"), tuple(_skill(hero, skill) for skill in hero.skills), _("Rank")),
                Section(_("Weapons"), tuple(map(_weapon, hero.weapons)), _("Damage")),
                Section(_("Wounds and statuses")),
            ),
            (
                Section(_("Talents"), tuple(map(_power, hero.talents))),
                Section(_("Items"), tuple(_power(stack.card, f"×{stack.count}") for stack in hero.items)),
                Section(_("Notes")),
            ),
        ),
    )
