"""With 50,000 steps of history, opening, acting and searching may take 1.5 times as long as with 500.

Run: python -m tests.benchmarks.long_history [angoli|newreality]
"""

import os
import random
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.export import recap_of
from vtt.campaign.journal.index import Indexer
from vtt.campaign.journal.notes import Entry
from vtt.campaign.journal.story import Story
from vtt.engine.errors import Refusal
from vtt.features.stage.commands import EndFight, StartSession
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.storage.steps import Step

SHORT, LONG, MOST_RATIO, RUNS = 500, 50_000, 1.5, 40
STEPS_A_FIGHT, STEPS_A_SESSION, STEPS_AN_ENTRY = 40, 200, 10
WORDS = [
    "lantern",
    "fog",
    "cellar",
    "letter",
    "bridge",
    "widow",
    "bell",
    "river",
    "key",
    "archive",
    "doctor",
    "knife",
    "carriage",
    "candle",
]
# In one early entry, in every entry, in the log of every fight, and nowhere.
SEARCHES = ("perche", "night", "round 2", "zeppelin")
# Few enough for the short campaign to fill the page too.
PAGE = 10


def _play(campaign: Campaign, library: Library) -> None:
    """One more step of an endless run of fights, through the real rules."""
    c, state = import_module(f"vtt.games.{campaign.game.id}.model.commands"), campaign.state
    if campaign.head % STEPS_A_SESSION == 0:
        wishes = [StartSession()]
    elif not state.fight:
        wounded = [hero for hero in state.heroes if hero.hit_points < hero.card.hit_points]
        wishes = [c.SetNumber(hero.id, "hit_points", hero.card.hit_points) for hero in wounded]
        wishes.append(campaign.game.sample(library.cards(campaign.game.id))[-1])
    else:
        wishes = [EndFight("retreat")] * (campaign.head % STEPS_A_FIGHT == 1) + [c.Advance()]
    for command in (*wishes, c.Advance(), EndFight("retreat"), StartSession()):
        try:
            campaign.submit(command, force=True)
        except Refusal:
            continue
        return


def _write(campaign: Campaign) -> None:
    if campaign.head % STEPS_AN_ENTRY == 0:
        words = random.Random(campaign.head).choices(WORDS, k=40)
        campaign.notes.save(Entry(text=f"That night: {' '.join(words)}."))


def _play_until(campaign: Campaign, library: Library, steps: int) -> list[tuple[list, object, object]]:
    """And to the end of that fight. Gives each step's events, with the states before and after."""
    played = []
    while campaign.head < steps or campaign.state.fight:
        before = campaign.state
        _play(campaign, library)
        _write(campaign)
        played.append((campaign.history(limit=1)[0].events, before, campaign.state))
    return played


def _repeat(campaign: Campaign, played: list[tuple[list, object, object]], times: int) -> None:
    """Stores and indexes the same steps again, without the rules or the states that would be dropped."""
    indexer, encode = Indexer(campaign.game, campaign.tables), msgspec.json.encode
    for events, before, after in played * times:
        landmark = any(map(campaign.game.begins_session, events))
        step = Step(b"null", encode(events), encode(after) if landmark else b"", landmark)
        campaign._store.append(step, {}, partial(indexer.record, events=events, before=before, after=after))
        _write(campaign)


def make(path: Path, system: str, steps: int, library: Library) -> Path:
    """The first and the last 500 steps are played, and those between repeat the first."""
    game = GAMES[system]
    setup = game.sample(library.cards(system))[:-1]
    with Campaign.create(path, "Long", game, library, setup=setup, seed=1) as campaign:
        # Only while the file is being made.
        campaign.tables.database.connection.executescript(
            "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF"
        )
        campaign.notes.save(Entry(text="Perché the bell rang, nobody knew."))
        played = _play_until(campaign, library, SHORT)
        _repeat(campaign, played, max(0, (steps - campaign.head - SHORT - 1) // len(played)))
        _play_until(campaign, library, steps)
    return path


def _open(path: Path, library: Library) -> None:
    """All that the window reads before it shows the table and the recap."""
    with Campaign(path, library.pictures) as campaign:
        campaign.undo_name()
        for moment in campaign.history(limit=60):
            campaign.lines(moment)
        recap_of(campaign)


def _search(campaign: Campaign) -> None:
    for typed in SEARCHES:
        Story(campaign).search(typed, PAGE)


def _medians(jobs: list[Callable[[], object]], runs: int) -> list[float]:
    """In turns, so that a busy spell of the machine slows both alike."""
    times: list[list[float]] = [[] for _job in jobs]
    for _run in range(runs):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def measure(
    system: str = "angoli", short: int = SHORT, long: int = LONG
) -> dict[str, tuple[float, float, float]]:
    """For opening, acting and searching: the median seconds with each history, and their ratio."""
    with TemporaryDirectory() as folder:
        library = Library()
        paths = [make(Path(folder, f"{steps}.gettone"), system, steps, library) for steps in (short, long)]
        seconds = {"opening": _medians([partial(_open, path, library) for path in paths], RUNS)}
        with Campaign(paths[0], library.pictures) as few, Campaign(paths[1], library.pictures) as many:
            seconds["searching"] = _medians([partial(_search, one) for one in (few, many)], RUNS)
            seconds["acting"] = _medians([partial(_play, one, library) for one in (few, many)], 5 * RUNS)
    return {what: (few, many, many / few) for what, (few, many) in seconds.items()}


if __name__ == "__main__":
    with TemporaryDirectory() as data:
        os.environ["VTT_DATA_DIR"] = data
        results = measure(*sys.argv[1:2])
    for what, (few, many, ratio) in results.items():
        print(
            f"{what}: {SHORT} steps {few * 1000:.1f} ms, {LONG} steps {many * 1000:.1f} ms, "
            f"ratio {ratio:.2f} (at most {MOST_RATIO})"
        )
    sys.exit(max(ratio for *_seconds, ratio in results.values()) > MOST_RATIO)
