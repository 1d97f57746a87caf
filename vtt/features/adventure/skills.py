"""Telling a misspelt skill from one that a writer or a player has added to the game."""

from collections.abc import Iterable, Iterator
from enum import Enum

from vtt.engine.cards import BadField
from vtt.engine.names import nearest
from vtt.engine.play import require
from vtt.features.adventure.format import Scene, Story, fault_in
from vtt.platform.i18n import N_, _, fold

# A letter or two off. Any lower, and Parapsychology would be taken for Psychology.
_ALIKE = 0.85


class Unknown(Enum):
    SKILL = N_(
        "In the scene “{scene}”, a check asks for “{skill}”, which neither the game nor any hero has. "
        "Correct it, or add it to the adventure’s skills."
    )


def misspelling_of(name: str, known: Iterable[str]) -> str:
    """The known name that it just misses, if any."""
    near = nearest(name, known, _ALIKE)
    return "" if fold(near) == fold(name) else near


def _checks(story: Story) -> Iterator[tuple[Scene, str, str]]:
    """Each skill, with its scene and its field."""
    for scene in story.scenes:
        for number, choice in enumerate(scene.choices, start=1):
            if choice.check:
                yield scene, f"choices[{number}].check.skill", choice.check.skill
        for number, check in enumerate(scene.checks, start=1):
            skills = {"skill": check.skill, "opposed_by": check.opposed_by}
            yield from ((scene, f"checks[{number}].{name}", one) for name, one in skills.items() if one)


def skill_faults(story: Story) -> Iterator[BadField]:
    """On loading. A name like no other may be on a sheet, so it waits for `require_skills`."""
    known = (*story.game_skills(), *story.skills)
    for scene, field, skill in _checks(story):
        if meant := misspelling_of(skill, known):
            problem = _("“{skill}” is not a skill. Write “{meant}”, or add it to the adventure’s skills")
            yield fault_in(scene.title, field, problem.format(skill=skill, meant=meant))


def require_skills(story: Story, on_sheets: Iterable[str]) -> None:
    """As an adventure begins, when the heroes are known."""
    known = {fold(name) for name in (*story.game_skills(), *story.skills, *on_sheets)}
    for scene, _field, skill in _checks(story):
        require(fold(skill) in known, Unknown.SKILL, scene=scene.title, skill=skill)
