"""`vtt simulate`."""

import json
import secrets
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from difflib import get_close_matches
from typing import Any, get_args

from vtt.cli.problems import checked_library
from vtt.engine.cards import Card
from vtt.engine.errors import Refusal, UserError
from vtt.engine.names import name_key, name_keys
from vtt.engine.play import explain
from vtt.engine.wording import percent
from vtt.features.number_flags import between
from vtt.features.solo.tactics import EventPolicy
from vtt.features.stage.commands import AddHero
from vtt.games import GAMES
from vtt.packs.references import key_of
from vtt.platform.i18n import _, fold, localise, spellings
from vtt.trials import words, workers
from vtt.trials.tally import Tally
from vtt.trials.trial import Trial, arena_of, prepare

MOST_FIGHTS, INTERRUPTED = 1_000_000, 130


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--system", choices=GAMES, required=True, help=_("the game"))
    for flag, about in (("--hero", _("a hero; repeat for each")), ("--foe", _("a foe; repeat for each"))):
        parser.add_argument(flag, action="extend", nargs="+", required=True, metavar="NAME", help=about)
    parser.add_argument(
        "-n", dest="fights", type=between(1, MOST_FIGHTS), metavar="FIGHTS", help=_("2000 unless told")
    )
    parser.add_argument("--seed", type=int, metavar="N", help=_("the same seed gives the same result"))
    parser.add_argument(
        "--events", choices=get_args(EventPolicy), default="never", help=_("how often the foes buy an Event")
    )
    parser.add_argument("--workers", type=between(0, 64), metavar="N", help=_("one a core unless told"))
    parser.add_argument("--json", action="store_true", help=_("as JSON"))
    parser.set_defaults(run=simulate)


def _named(name: str, cards: Sequence[Card], missing: str) -> Card:
    """By name in either language, or by id. Users' packs load last, so their card wins."""
    if exact := [card for card in cards if name_key(name) in name_keys(card.name)]:
        return exact[-1]
    known = {
        spelling: card
        for card in cards
        for spelling in (*spellings(card.name), fold(card.id), fold(key_of(card)))
        if spelling
    }
    if fold(name) in known:
        return known[fold(name)]
    near = [known[spelling] for spelling in get_close_matches(fold(name), known)] or cards[:12]
    names = ", ".join(dict.fromkeys(localise(card.name) for card in near))
    raise UserError(missing.format(name=name, known=names))


def _trial(asked: Namespace) -> Trial:
    system, arena, library = GAMES[asked.system], arena_of(asked.system), checked_library()
    cards = library.cards(system.id)
    heroes, foes = [card for card in cards if card.kind == "hero"], arena.foes(cards)
    state = system.new(0, cards)[0]
    try:
        for name in asked.hero:
            hero = _named(name, heroes, _("There is no hero “{name}”. Try: {known}."))
            state = system.apply(state, AddHero(hero))[0]
    except Refusal as refusal:
        raise UserError(explain(refusal)) from None
    missing = _("There is no foe “{name}”. Try: {known}.")
    cast = [(_named(name, foes, missing), 1) for name in asked.foe]
    return prepare(system.id, state, arena.encounter(cast, name="vtt simulate"), events=asked.events)


def _figures(tally: Tally, seed: int) -> dict[str, Any]:
    shares = {
        "win": tally.wins,
        "any_death": tally.deaths,
        "any_fall": tally.falls,
        "any_malus": tally.malus,
        "stalemate": tally.stalemates,
        "toll": tally.toll,
    }
    return {
        "fights": tally.fights,
        **{key: float(share.value) for key, share in shares.items()},
        "median_rounds": tally.rounds_within(0.5),
        "rounds": tally.rounds,
        "intervals": {key: [round(share.low, 4), round(share.high, 4)] for key, share in shares.items()},
        "difficulty": tally.difficulty,
        "seed": seed,
    }


def simulate(asked: Namespace) -> int:
    trial, fights = _trial(asked), asked.fights or workers.USUAL_FIGHTS
    seed = secrets.randbelow(10**6) if asked.seed is None else asked.seed
    watched = sys.stderr.isatty()
    try:
        with closing(workers.run(trial, fights, seed, asked.workers)) as tallies:
            for tally in tallies:
                if watched:
                    print(f"{tally.fights}/{fights}", end="\r", file=sys.stderr, flush=True)
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        if watched:
            print(" " * len(f"{fights}/{fights}"), end="\r", file=sys.stderr, flush=True)
    if asked.json:
        print(json.dumps(_figures(tally, seed)))
        return 0
    print(". ".join(words.verdict(tally)))
    for name, share in words.chances(asked.system, tally):
        print(f"{name}: {percent(share.value)} ({words.interval(share)})")
    print(words.length(tally))
    print(_("{fights}, seed {seed}, 95% intervals").format(fights=words.count_fights(fights), seed=seed))
    return 0
