"""Drawing an encounter of a given difficulty. A formula proposes the foes, and trial fights judge them."""

import random
import re
from collections.abc import Callable, Sequence
from functools import partial
from math import log, sqrt
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.engine.errors import UserError
from vtt.features.arena import Arena
from vtt.features.rewards.catalogue import Catalogue, Occasion
from vtt.features.rewards.drawing import occasion_for
from vtt.features.rewards.model import MeetEncounter
from vtt.features.solo.difficulty import Difficulty
from vtt.features.solo.tactics import EventPolicy
from vtt.features.table.viewpoint import At
from vtt.games.record import Game
from vtt.platform.i18n import N_, _, in_every_language
from vtt.trials.tally import Tally
from vtt.trials.trial import Trial, arena_of, fight, party_of

# On the scale of `difficulty.danger`: well inside each band, and a deadly fight is not a hopeless one.
AIMS: dict[Difficulty, float] = {"easy": 0.45, "fair": 1.5, "hard": 2.5, "deadly": 3.45}
# How far from its aim a group may be, and how far one fight's danger strays from the average.
TOLERANCE, NOISE = 0.2, 1.2
BATCH, ENOUGH_FIGHTS = 4, 200
GROUPS, MOST_FOES = 500, 12


class _Group(Struct, frozen=True):
    foes: tuple[tuple[Any, int], ...]
    # A logarithm, so that the search moves in proportion.
    menace: float
    size: int


def _groups(arena: Arena, cards: Sequence[Any], party_size: int, chance: random.Random) -> list[_Group]:
    """Of one kind of foe or two, and always the meekest alone, for a party on its last legs."""
    rated = [(card, *arena.menace(card)) for card in cards]
    most = min(MOST_FOES, 2 * party_size + 1)
    casts = [[(min(rated, key=lambda foe: foe[1] * foe[2]), 1)]]
    for _group in range(GROUPS):
        leader, follower = sorted(chance.choices(rated, k=2), key=lambda foe: -foe[1] * foe[2])
        size = chance.randint(1, most)
        leaders = size if leader is follower else chance.randint(1, size)
        cast = [(leader, leaders), (follower, size - leaders)]
        casts.append([(foe, 1 if arena.is_unique(foe[0]) else count) for foe, count in cast if count])
    groups = {}
    for cast in casts:
        blows, toughness = (sum(foe[part] * count for foe, count in cast) for part in (1, 2))
        size = sum(count for _foe, count in cast)
        # They fall one by one, so on average a little over half of them are striking.
        menace = log(max(0.1, blows * toughness * (size + 1) / (2 * size)))
        key = tuple((id(foe), count) for foe, count in cast)
        groups[key] = _Group(tuple((foe[0], count) for foe, count in cast), menace, size)
    return list(groups.values())


def _doubt(tally: Tally, aim: float) -> float:
    """How far from the aim the truth may lie. A fight that nobody can win is no encounter at all."""
    return abs(tally.danger - aim) + NOISE / sqrt(tally.fights) + 8 * float(tally.stalemates.value)


def _worthy(system: Game, party: Any, foes: Sequence[Any]) -> list[Any]:
    """A grown party meets those of its rank, and of the one below."""
    if system.storyteller is None or not (rank := system.storyteller.matchmaker.rank(party)):
        return list(foes)
    promoted, is_unique = system.storyteller.matchmaker.promoted, arena_of(system.id).is_unique
    common = [promoted(card, one) for card in foes if not is_unique(card) for one in (rank - 1, rank)]
    return [*common, *filter(is_unique, foes)]


def draw_encounter(system: Game, state: Any, cards: Sequence[Card], difficulty: Difficulty, seed: int) -> Any:
    """Its label is what the trials found: if the library has nothing that easy or that hard, the nearest."""
    arena, party, aim = arena_of(system.id), party_of(system.id, state), AIMS[difficulty]
    if not (foes := _worthy(system, party, arena.foes(cards))):
        raise UserError(_("The library has no creatures to draw an encounter from."))
    fighters = [one for one in (*arena.heroes(party), *arena.allies(party)) if one.standing]
    chance = random.Random(seed)
    groups = _groups(arena, foes, len(fighters), chance)
    events: EventPolicy = state.solo.options.events if state.solo.options.on else "never"
    wanted = log(arena.even_match * len(fighters) * sum(one.hit_points for one in fighters) * aim)
    # Counted in turns rather than seconds, so that a seed draws the same foes on any computer.
    turns_left = arena.turns_per_second * 0.8
    tried: list[tuple[float, Any]] = []
    while groups and turns_left > 0:
        # Of like groups the smaller is preferred, since it is quicker to play.
        group = min(groups, key=lambda one: abs(one.menace - wanted) + one.size / 60 + chance.random() / 5)
        groups.remove(group)
        encounter = arena.encounter(group.foes, name=in_every_language(N_("A chance encounter")))
        trial, tally = Trial(system.id, party, encounter, events), Tally()
        promising = True
        while promising and turns_left > 0 and tally.fights < ENOUGH_FIGHTS:
            outcomes = [fight(trial, seed, tally.fights + number) for number in range(BATCH)]
            turns_left -= (len(fighters) + group.size) * sum(outcome.rounds + 1 for outcome in outcomes)
            tally = tally.plus(outcomes)
            promising = _doubt(tally, aim) <= TOLERANCE + 2 * NOISE / sqrt(tally.fights)
        tried.append((_doubt(tally, aim), replace(encounter, difficulty=tally.difficulty)))
        if promising:
            break
        # Each correction is smaller than the last, so that one odd group does not throw the search.
        wanted += (group.menace - wanted + log(aim / max(tally.danger, aim / 3))) / sqrt(len(tried))
    return min(tried, key=lambda entry: entry[0])[1]


def _meeting(
    system: Game, state: Any, cards: Sequence[Card], catalogue: Catalogue, difficulty: Difficulty
) -> MeetEncounter:
    """It uses the campaign's own chance, so undo is never a new draw."""
    seed, foes = state.chance.aside(("encounter", state.arrivals), 2**32), arena_of(system.id).foes(cards)
    others = [card for card in foes if card.id not in state.rewards.foes]
    encounter = draw_encounter(system, state, others or foes, difficulty, seed)
    if keeper := system.quartermaster:
        encounter = keeper.with_loot(state, encounter, catalogue.wares(*keeper.goods))
    # A promoted creature's id ends in its rank.
    met = tuple(dict.fromkeys(re.sub(r"#\d+$", "", placed.card.id) for placed in encounter.foes))
    if (occasion := occasion_for(state, catalogue.of(Occasion), met)) is None:
        return MeetEncounter(encounter, met)
    return MeetEncounter(
        replace(encounter, name=occasion.name), met, occasion.id, occasion.text, occasion.picture
    )


def drawing(
    at: At, system: Game, cards: Sequence[Card], difficulty: Difficulty
) -> Callable[[], MeetEncounter]:
    """The work for the background."""
    return partial(_meeting, system, at.state, cards, at.catalogue(), difficulty)
