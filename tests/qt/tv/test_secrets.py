"""Along random play, every secret is changed and the players' picture stays the same.

After each step the state gets a twin with other secrets, which is shown on a second screen. The cards and
dice already on the table are outcomes that the rules make public, so what scored them is left alone.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import malus
from tests.games.newreality.test_random_play import next_command
from tests.qt.tv.stage import Stage, cards_of, shipped
from tests.support.random_play import RandomMaster
from vtt.display import Meter
from vtt.engine.errors import Refusal
from vtt.engine.randomness import Chance
from vtt.features.stage.commands import AddCreatures
from vtt.features.stage.staging import PublicNumbers, SetAlias, SetPublicNumbers, ShowAs
from vtt.games import GAMES
from vtt.games.angoli.model import commands as ao
from vtt.games.angoli.model.state import Draw, Modifier
from vtt.games.newreality.model import commands as nr
from vtt.games.newreality.model.state import Dice
from vtt.games.newreality.model.values import Lasting

MARKER, STEPS = "XYZZY", 70
SHARED = {"back", "hit points", "true name", "reserve", "face down", "extra reserve", "private effect"}
SECRETS = {
    "angoli": SHARED | {"numbers", "deck order", "secret draw", "pot"},
    "newreality": SHARED | {"numbers", "secret roll"},
}


def _change_creatures(game: str, twin: Any, chance: random.Random) -> Iterator[str]:
    for creature in twin.creatures:
        if creature.hidden:
            creature.card = chance.choice(cards_of(game, "creature"))
            creature.alias, creature.hit_points = MARKER, 1
            yield "face down" if creature.id in twin.staging.covered else "reserve"
        elif creature.id != twin.staging.back:
            creature.card = replace(creature.card, description=MARKER, special_rules=MARKER)
            yield "back"
            if creature.alias:
                creature.card = replace(creature.card, name=MARKER)
                yield "true name"
            if not twin.staging.numbers.health:
                creature.card = replace(creature.card, hit_points=creature.card.hit_points + 17)
                creature.hit_points += 5 * creature.standing
                yield "hit points"


def _unshown(twin: Any) -> list[Any]:
    return [one for one in twin.creatures if one.id != twin.staging.back]


def _change_angoli(twin: Any, chance: random.Random) -> Iterator[str]:
    twin.pile = tuple(chance.sample(twin.pile, len(twin.pile)))
    yield "deck order"
    scoring = {key for draw in twin.agenda if draw.begun for key in (draw.actor, draw.target)}
    for one in _unshown(twin):
        if one.id not in scoring:
            one.card = replace(one.card, armour=7, athletics=13, cost=40, damage=9, attack_bonus=5, spades=9)
            yield "numbers"
    for one in (*twin.heroes, *_unshown(twin)):
        if one.id not in scoring:
            one.modifiers += (Modifier("bonus", -2, 3, MARKER, secret=True),)
            yield "private effect"
    if twin.heroes:
        secret = Draw(kind="check", actor=twin.heroes[0].id, hand=twin.pile[:2], secret=True)
        twin.agenda, twin.pile = (secret, *twin.agenda), twin.pile[2:]
        yield "secret draw"
    if not twin.staging.numbers.pot:
        twin.pot += 11
        yield "pot"
    twin.creatures = (
        *(replace(one, id="x", hidden=True, arrival=0) for one in twin.creatures[:1]),
        *twin.creatures,
    )
    yield "extra reserve"


def _change_new_reality(twin: Any, _chance: random.Random) -> Iterator[str]:
    twin.dice = Dice(twin.dice.count + 3)
    yield "secret roll"
    for one in _unshown(twin):
        if one.card.kind == "creature":
            one.card = replace(one.card, attack_cd=44, defence_cd=3, damage=77, attack=MARKER)
            yield "numbers"
    for one in (*twin.heroes, *_unshown(twin)):
        one.effects += (Lasting(source=MARKER, effect=malus(-2, private=True), rounds=2, private=True),)
        yield "private effect"
    twin.actors = (
        *(replace(one, id="x", hidden=True, arrival=0) for one in twin.creatures[:1]),
        *twin.actors,
    )
    yield "extra reserve"


def _play(game: str, seed: int) -> Iterator[tuple[Any, list[Any]]]:
    system, cards, chance = GAMES[game], shipped().cards(game), random.Random(seed)
    _commands, master, tried = ao if game == "angoli" else nr, RandomMaster(seed, cards), set()
    state = system.new(seed, cards)[0]
    for command in (*system.sample(cards), AddCreatures(cards_of(game, "creature")[4], 2)):
        state = system.apply(state, command)[0]
    opening = [
        ShowAs(state.creatures[-1].id, "face_down"),
        SetAlias((state.creatures[0].id,), "A shape"),
        SetPublicNumbers(PublicNumbers(pot=False)),
    ]
    for _step in range(STEPS):
        if opening:
            command = opening.pop()
        else:
            command = master.command(state) if game == "angoli" else next_command(chance, state, cards, tried)
        try:
            state, events = system.apply(state, command)
        except Refusal:
            continue
        yield state, events


def _differences(game: str, seed: int, view_of: Callable[..., Any], changed: Counter[str]) -> Iterator[int]:
    """The steps at which the two screens differ, in mid-animation or at rest."""
    chance, screens = random.Random(seed), []
    for step, (state, events) in enumerate(_play(game, seed)):
        twin = state.working_copy()
        twin.chance = Chance(step)
        changed.update(_change_creatures(game, twin, chance))
        changed.update((_change_angoli if game == "angoli" else _change_new_reality)(twin, chance))
        views = view_of(state, events), view_of(twin, copy(events))
        screens = screens or [Stage(view) for view in views]
        for screen, view in zip(screens, views, strict=True):
            screen.scene.show_view(view)
        for moment in (chance.randrange(60, 900), 3000):
            for screen in screens:
                screen.wind_to(moment)
            if screens[0].picture() != screens[1].picture():
                yield step


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("game", SECRETS)
def test_no_secret_changes_a_pixel(game: str, seed: int) -> None:
    changed: Counter[str] = Counter()
    assert list(_differences(game, seed, GAMES[game].public_view, changed)) == []
    assert set(changed) == SECRETS[game]


def _leak_a_wound(state: Any, view: Any) -> Any:
    one = state.creatures[-3]
    first = replace(view.figures[0], health=Meter("", one.hit_points, one.card.hit_points))
    return replace(view, figures=(first, *view.figures[1:]))


def _leak_the_reserves(state: Any, view: Any) -> Any:
    return replace(view, upcoming=str(len(state.creatures)))


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("leak", [_leak_a_wound, _leak_the_reserves])
@pytest.mark.parametrize("game", SECRETS)
def test_a_small_leak_would_be_noticed(game: str, leak: Callable[[Any, Any], Any]) -> None:
    def leaky(state: Any, events: list[Any]) -> Any:
        return leak(state, GAMES[game].public_view(state, events))

    assert next(_differences(game, 1, leaky, Counter())) == 0
