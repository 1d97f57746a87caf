"""Memory after 5,000 actions in one campaign, against that after 500. Both windows paint every one."""

import os
from collections.abc import Iterator
from functools import partial
from itertools import cycle

from tests.benchmarks.figures import Figure, ratio, report, resident_megabytes
from tests.benchmarks.live import Live, turn
from vtt.campaign.campaign import Campaign
from vtt.campaign.files.catalogue import create_sample
from vtt.features.stage.commands import EndFight, Remove, StartEncounter
from vtt.games import GAMES
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import Encounter
from vtt.packs.library import Library
from vtt.qt.app import make_application

EARLY, LATE = 500, 5000
# So that a fight which nobody can win does not fill the run.
LONGEST_FIGHT = 80


def fight_after_fight(campaign: Campaign, library: Library) -> Iterator[c.Command]:
    """Every shipped encounter in turn, with the heroes healed in between. Some of these are refused."""
    for encounter in cycle([card for card in library.cards("angoli") if isinstance(card, Encounter)]):
        for _action in range(LONGEST_FIGHT):
            if campaign.state.fight:
                yield c.Advance()
        yield from (EndFight("victory"), c.CancelDraw())
        yield from (Remove(creature.id) for creature in campaign.state.creatures)
        for hero in campaign.state.heroes:
            yield from (c.Revive(hero.id), c.SetNumber(hero.id, "hit_points", hero.card.hit_points))
        yield StartEncounter(encounter)


def measure() -> Iterator[Figure]:
    make_application()
    live = Live(library := Library())
    live.play(create_sample(GAMES["angoli"], library, seed=1))
    controller, first = live.screen.context.controller, live.campaign.head
    commands, sizes = fight_after_fight(live.campaign, library), []
    for goal in (EARLY, LATE):
        refusals = 0
        while live.campaign.head - first < goal:
            command = next(commands)
            refusals = refusals + 1 if controller.objection(command) else 0
            assert refusals < 1000, "The fights have stuck"
            if not refusals:
                turn(partial(controller.submit, command))
                # Timers run between any two inputs. One of them lets go of cards that waited to be sharpened.
                turn()
        sizes.append(resident_megabytes(os.getpid()))
    yield ratio(f"Memory after {LATE:,} actions", sizes[1], sizes[0], "MB", f"after {EARLY}", 1.2)
    live.window.close()


if __name__ == "__main__":
    report(measure())
