"""How often each fight of the ready adventures is won, by parties of each size who only press Space.

python -m tests.benchmarks.adventure_fights [FIGHTS]
"""

import sys

from msgspec.structs import replace

from tests.support.adventures import Player, ready_adventure, shipped, solo_setup
from vtt.features.adventure.format import Choice, Path, Scene
from vtt.features.adventure.progress import Choose
from vtt.platform.i18n import localise

# How many heroes, and their ally.
PARTIES = {
    "angoli": ((1, ""), (1, "nurse"), (1, "constable"), (2, "nurse"), (4, "")),
    "newreality": ((1, ""), (2, ""), (3, ""), (4, "")),
}


def share_won(system, adventure, fight, size, ally, fights):
    over = Path("over")
    arena = Scene("arena", choices=(Choice("Fight", fight=fight, victory=over, retreat=over, defeat=over),))
    bout = replace(adventure, scenes=(arena, Scene("over", ending="victory")))
    heroes = [card.id.partition("/")[2] for card in shipped(system) if card.kind == "hero"]
    won = 0
    for seed in range(fights):
        party = [heroes[(seed + place) % len(heroes)] for place in range(size)]
        player = (
            Player(system, solo_setup(system, *party, ally=ally), seed).begin(bout).do(Choose(0)).settle()
        )
        won += player.progress.trail[-1].outcome == "victory"
    return won / fights


def main(fights):
    for system, parties in PARTIES.items():
        adventure = ready_adventure(system)
        print(f"{localise(adventure.name):28}", *(f"{size} {ally}".rjust(12) for size, ally in parties))
        for scene in adventure.scenes:
            for fight in filter(None, (choice.fight for choice in scene.choices)):
                shares = (share_won(system, adventure, fight, *party, fights) for party in parties)
                print(f"{localise(scene.name):28}", *(f"{share:12.0%}" for share in shares), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 120)
