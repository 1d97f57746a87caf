"""A newcomer's first fight, from the home screen to the shared pot."""

from collections.abc import Callable

from tests.support.window import Master
from vtt.games.angoli.model.events import Attacked
from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules import flow, wounds


def _space_until(master: Master, done: Callable[[State], object]) -> None:
    for _press in range(300):
        if done(master.state):
            return
        master.press("Space")
    raise AssertionError(f"Space is stuck: {master.notice}")


def _reach_a_heros_attack(master: Master) -> None:
    """A new campaign has a seed of its own, so whatever horror brings is played first."""
    for _press in range(60):
        draw = flow.next_draw(master.state)
        if draw.kind == "attack" and draw.actor.startswith("h") and not draw.hand:
            return
        master.press("Return" if draw.hand else "Space")
    raise AssertionError("No hero ever attacks")


def test_a_fight_to_victory_through_the_widgets(master: Master) -> None:
    master.start().click("New campaign")
    master.fill("Name of the campaign", "Orrori a Vapore")
    for name in ("Ada", "Bruno", "Clara", "Dario"):
        master.click(name)
    master.click("Create")
    assert master.window.windowTitle() == "Orrori a Vapore · Gettone"

    master.drag_from_library("Ghoul")
    assert [creature.hidden for creature in master.state.creatures] == [True]
    assert not master.window.stage.figures
    master.press("V")
    assert [item.figure.front.name for item in master.window.stage.figures.values()] == ["Ghoul"]
    _space_until(master, lambda state: state.fight)
    assert master.table.scene.pot.total == master.state.pot >= 3

    _reach_a_heros_attack(master)
    top = master.state.pile[0]
    master.drag(master.spot("deck"), master.spot("felt"))
    assert master.state.draw.hand == (top,)
    master.drag(master.spot("deck"), master.spot("c1"))
    assert master.state.draw.target == "c1"
    assert master.table.panel.next.text().startswith("Apply and go on")
    assert [card for card, _copy in master.window.stage.hand] == list(master.state.draw.hand)

    _space_until(master, lambda state: state.result and not wounds.dying(state))
    assert master.state.result == "victory"
    assert sum(blow.damage for blow in master.events(Attacked) if blow.target.id == "c1") > 0

    pot, purse = master.state.pot, master.state.heroes[0].tokens
    master.drag(master.spot("pot"), master.spot("h1"))
    moved = pot - master.state.pot
    assert master.state.heroes[0].tokens - purse == moved > 0
    master.menu("Cards and tokens", "Share the pot")
    assert master.state.pot == 0
    assert sum(hero.tokens for hero in master.state.heroes) + master.state.reserve == master.state.issued

    ended = master.state
    master.start().click("Continue: Orrori a Vapore")
    assert master.state == ended
