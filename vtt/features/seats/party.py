"""Who the heroes are, for the master's list of seats."""

from vtt.display import Front
from vtt.features.scenario.faces import front_of
from vtt.features.table.viewpoint import At


def fronts(at: At) -> dict[str, Front]:
    return {hero.id: front_of(hero.card) for hero in at.state.heroes}
