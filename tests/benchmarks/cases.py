"""How much choices matter in dealt cases: `python -m tests.benchmarks.cases [COUNT [FIRST_SEED]]`.

A win is a case whose antagonist is beaten, in time or too late for the client. It was tuned on seeds
below 10,000, and those reported begin at `REPORTED`.
"""

import sys
from collections import Counter

from tests.support.adventures import shipped
from tests.support.case_players import Careful, FirstOption, Sitting
from vtt.features.adventure.progress import ChoiceMade
from vtt.features.stage.events import FightBegan
from vtt.games import GAMES
from vtt.packs.dealing import Dealer
from vtt.packs.library import Library
from vtt.packs.references import key_of
from vtt.platform import resources

REPORTED = 100_000
# Of every ten parties. In Angoli Oscuri each also has the Nurse, as a new solo campaign does.
SIZES = (1, 1, 1, 1, 1, 1, 2, 2, 3, 4)


def party_for(system, seed):
    heroes = [key_of(card) for card in shipped(system) if card.kind == "hero"]
    first = seed // len(SIZES)
    return [heroes[(first + place) % len(heroes)] for place in range(SIZES[seed % len(SIZES)])]


def played(library, dealer, system, seed, policy):
    return Sitting(library, system, party_for(system, seed), seed).begin(dealer.story(seed)).play(policy)


def won(sitting):
    return sitting.state.casebook.cases[-1].fate == "beaten"


def main(count=300, first=REPORTED):
    library = Library([resources.SHIPPED_PACKS])
    for system in GAMES:
        dealer, seeds = Dealer(library, system), range(first, first + count)
        for policy in (Careful(), FirstOption()):
            sittings = [played(library, dealer, system, seed, policy) for seed in seeds]
            endings = Counter(one.state.adventure.at for one in sittings)
            events = Counter(type(event) for one in sittings for event in one.events)
            lone = [one for one in sittings if len(one.state.heroes) == 1]
            print(
                f"{system} {type(policy).__name__}: wins {sum(map(won, sittings)) / count:.0%}"
                f" (alone {sum(map(won, lone)) / len(lone):.0%}), endings {dict(endings.most_common())},"
                f" {events[ChoiceMade] / count:.1f} choices, {events[FightBegan] / count:.1f} fights a case"
            )
        # Each goes through the adventure checker, which raises at a fault.
        checked = sum(bool(dealer.story(seed).scenes) for seed in range(first, first + count * 10 // 3))
        print(f"{system}: {checked} dealt cases pass the checker")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
