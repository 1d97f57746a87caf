"""What the trial dialog shows of a campaign, and the trials that it can ask for."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct

from vtt.features.solo.difficulty import Difficulty
from vtt.features.table.viewpoint import At
from vtt.platform.i18n import _, localise
from vtt.trials.trial import Trial, arena_of, prepare


class Lineup(Struct, frozen=True, kw_only=True):
    system: str
    subject: str
    # Names, by the ids that a tally knows them by.
    heroes: tuple[tuple[str, str], ...]
    # Heroes can die or be marked, and foes buy Events.
    grim: bool
    usual_fights: int
    has_reserves: bool
    label: Difficulty | str
    # Given `events` and `reserves`. It keeps to the party as it stood.
    trial: Callable[..., Trial]


def lineup(at: At, system: str, encounter: Any) -> Lineup:
    """Raises `UserError` if the fight could not begin."""
    arena, party = arena_of(system), prepare(system, at.state, encounter).party
    heroes = arena.heroes(party)
    names = ", ".join(localise(one.card.name) for one in (*heroes, *arena.allies(party)))
    against = _("“{encounter}” against {party}, as they stand now")
    return Lineup(
        system=system,
        subject=against.format(encounter=localise(encounter.name), party=names),
        heroes=tuple((hero.id, localise(hero.card.name)) for hero in heroes),
        grim=arena.grim,
        usual_fights=arena.usual_fights,
        has_reserves=any(foe.hidden for foe in encounter.foes),
        label=encounter.difficulty,
        trial=partial(prepare, system, at.state, encounter),
    )
