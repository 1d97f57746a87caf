"""Areas are laid, moved and turned by hand."""

from msgspec.structs import replace

from tests.games.newreality.table import KIRA, MOB, with_talent
from tests.qt.tv.stage import written
from tests.support.map_window import Mapper
from tests.support.maps import HOUSE, KEY
from tests.support.newreality_window import Referee
from vtt.display import Contest, Throw
from vtt.features.maps import commands as m
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import Effect


def test_a_cone_is_turned_and_a_hazard_is_laid_and_moved(referee: Referee) -> None:
    kira = with_talent(KIRA, Effect("damage", 6), name="Breath", target="area", shape="cone", size=6)
    places = {"h1": (4.5, 4.5), "c1": (7.5, 4.5), "c2": (4.5, 1.5)}
    chips = [m.MoveChip(KEY, key, (at,)) for key, at in places.items()]
    referee.sit(kira, MOB, MOB, then=(m.SaveMap(HOUSE), m.OpenMap(KEY), *chips))
    mapper = Mapper(referee)
    referee.choose("Action", "Breath")
    mapper.settle()
    mapper.drag(mapper.view.shapes[-1].grips[0].at, (4.5, 0.5))
    assert referee.controls.view.turn.targets == ("c2",)
    referee.press("U")
    referee.click("Mob 1")
    referee.click("Do it")
    assert referee.notice == "On the map, Mob 1 is outside the area."
    referee.press("Ctrl+Return")
    assert {one.target.id for one in referee.events(e.Attacked)} == {"c1", "c2"}

    referee.drag_from_library("Deep Mud", mapper.at(15.5, 2.5))
    mapper.settle()
    assert referee.state.areas[0].inside == ()
    x, y = mapper.view.shapes[-1].grips[0].at
    mapper.drag((x, y), (x - 8.5, y + 3.5))
    assert set(referee.state.areas[0].inside) == {"h1", "c1"}
    referee.right_click(mapper.at(8.5, 7.5))
    referee.pick("Deep Mud", "End it")
    assert referee.state.areas == ()


def test_a_lone_throw_has_room_for_its_words_on_the_map(referee: Referee) -> None:
    referee.sit(KIRA, MOB, then=(m.SaveMap(HOUSE), m.OpenMap(KEY)))
    scene, lone = Mapper(referee).page.scene, Contest("1", "", (Throw("Arpia 1", total="CD 21"),))
    scene.show_view(replace(referee.page.context.controller.view.table, contest=lone))
    assert {"Arpia 1", "CD 21"} <= set(written(scene))
