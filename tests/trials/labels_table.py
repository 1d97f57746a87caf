"""Prints the table of shipped encounters in docs/trials.md. Run: python -m tests.trials.labels_table"""

from collections import deque

from tests.support.trials import party, starter_cards
from vtt.engine.wording import percent
from vtt.games import GAMES
from vtt.platform.i18n import localise
from vtt.trials.trial import arena_of, prepare
from vtt.trials.workers import run

if __name__ == "__main__":
    for system in GAMES:
        arena = arena_of(system)
        for encounter in (card for card in starter_cards(system) if card.kind == "encounter"):
            (tally,) = deque(run(prepare(system, party(system), encounter), arena.usual_fights, seed=1), 1)
            shares = (percent(one.value) for one in (tally.wins, tally.falls, tally.deaths, tally.toll))
            cells = (localise(encounter.name, "en"), tally.difficulty, *shares, str(tally.rounds_within(0.5)))
            print("|", " | ".join(cells), "|")
