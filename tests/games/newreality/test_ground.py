"""Metres, ranges and areas on a map, whose squares are 1.5 m. A wall with a door runs down x = 10."""

import random

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import (
    BORIN,
    BOW,
    KIRA,
    MOB,
    NEW_REALITY,
    TALENT,
    Table,
    malus,
    status,
    with_talent,
)
from tests.support.chat import outcome_text
from tests.support.maps import HOUSE, KEY
from vtt.campaign.access import known_to_players
from vtt.engine.cards import BadField, build_card
from vtt.engine.play import CommonWhy, explain
from vtt.features.maps import commands as m
from vtt.features.maps.model import site_of
from vtt.features.maps.views import for_players
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import Effect, Encounter, HazardCard, Placement, TalentCard, Weapon
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.views.panel import turn_panel
from vtt.games.newreality.words import faces
from vtt.platform.i18n import speaking

HURT, SMOKE = Effect("damage", 6), malus(-4, "ranged", material=True)
MUD = HazardCard(name="Mud", shape="square", size=3, effects=(malus(-4, "movement"),))


class Field(Table):
    """The cards stand at the places given with them, and act in that order."""

    def __init__(self, *standing, fight: bool = True) -> None:
        super().__init__(*(card for card, _at in standing), mode="quest", fight=fight)
        self.do(m.SaveMap(HOUSE), m.OpenMap(KEY), m.ShowMap(KEY), m.SetSight(KEY, False))
        self.do(m.SetFog(KEY, m.Everywhere()))
        for actor, (_card, at) in zip(self.state.actors, standing, strict=True):
            self.do(*[m.MoveChip(KEY, actor.id, (at,))] * bool(at))

    def drag(self, name, *path):
        return m.MoveChip(KEY, self[name].id, path)

    def at(self, name):
        return site_of(self.state, KEY).layout.place(self[name].id).at

    def names(self, keys):
        return {str(self.state.who(self.state.find(key))) for key in keys}

    @property
    def left(self):
        return turn_panel(self.state).metres_left

    @property
    def tv(self):
        return for_players(self.state, KEY, NEW_REALITY.public_view(self.state), NEW_REALITY.views.on_map)


def caster(*effects, **fields):
    return with_talent(KIRA, *effects, name="Storm", target="area", **fields)


def test_a_move_is_split_around_an_attack_and_no_metre_is_lost_to_rounding():
    field = Field((KIRA, (1.5, 1.5)), (MOB, (5.5, 1.5)))
    field.do(*(field.drag("Kira", (x, 1.5)) for x in (2.5, 3.5, 4.5)))
    assert field.left == 5.5
    field.do(c.Advance(10))
    assert field.last(e.Attacked).target.name == "Mob"
    assert (field.acting, field.left) == ("Kira", 5.5)
    refusal = field.refusal(field.drag("Kira", (4.5, 3.5), (2.5, 3.5)))
    with speaking("en"):
        assert (explain(refusal), refusal.waivable) == ("Kira can move only 5.5 m more in this turn.", True)
    field.do(field.drag("Kira", (4.5, 4.5)))
    assert (field.left, field.log()[-2]) == (1, "Kira moves 4.5 m")
    field.do(field.drag("Kira", (4.5, 9.5)), force=True)
    assert (field.left, field.at("Kira")) == (0, (4.5, 9.5))


def test_statuses_slow_and_stop_a_chip_and_only_in_a_fight():
    field = Field((KIRA, (1.5, 1.5)), (MOB, (8.5, 8.5)))
    assert field.why(field.drag("Mob", (7.5, 8.5))) is CommonWhy.NOT_THEIR_TURN
    field.give("Kira", status("slowness"))
    assert field.why(field.drag("Kira", (5.5, 1.5))) is Why.TOO_FAR
    field.give("Kira", status("immobility"))
    assert field.why(field.drag("Kira", (2.5, 1.5))) is Why.DENIED
    field.do(c.SetNumber(field["Mob"].id, "hit_points", 0), c.Advance())
    assert not [one for one in field.do(field.drag("Kira", (9.5, 9.5))) if isinstance(one, e.Acted)]


def test_mud_slows_the_rest_of_the_move_that_walks_into_it():
    field = Field((KIRA, (1.5, 1.5)), (MOB, (8.5, 8.5)))
    field.do(c.AddHazard(MUD, at=(4, 1.5)), field.drag("Kira", (3.5, 1.5)))
    assert (field.left, field.names(field.state.areas[0].inside)) == (3, {"Kira"})
    field.do(field.drag("Kira", (3.5, 3.5)))
    assert (field.left, field["Kira"].effects) == (4, ())


def test_out_of_range_is_refused_with_the_distance_and_never_swapped_for_another_attack():
    archer = replace(KIRA, weapons=(Weapon("Sword", "melee", 9), Weapon("Bow", "ranged", 5, range=9)))
    field = Field((archer, (1.5, 1.5)), (MOB, (8.5, 1.5)))
    with speaking("en"):
        assert explain(field.refusal(c.Advance(10))) == "Mob is 10.5 m from Kira, and the range is 2 m."
    with speaking("it"):
        assert "10,5" in turn_panel(field.state).obstacle
    assert field.why(c.Attack(move=BOW, die=10)) is Why.OUT_OF_RANGE
    field.do(field.drag("Kira", (2.5, 1.5)), c.Attack(move=BOW, die=10), c.EndTurn())
    assert field.why(c.Advance()) is Why.OUT_OF_RANGE
    field.do(c.Advance(), force=True)
    assert field["Kira"].incoming


def test_neighbours_are_in_reach_at_any_scale_and_a_creature_picks_among_those_in_reach():
    field = Field((MOB, (5, 5)), (KIRA, (1.5, 1.5)), (BORIN, (7, 7)))
    field.do(m.SetScale(KEY, 1, (0, 0), 5, True), m.ResizeChip(KEY, field["Mob"].id, 3), c.Advance())
    assert field.last(e.Declared).target.name == "Borin"


@pytest.mark.parametrize("how", ["off the map", "map put away", "solo"])
def test_without_a_map_a_fight_is_as_it_was(how):
    cards = caster(HURT, shape="cone", size=3), BORIN, MOB
    field = Field(*zip(cards, [None if how == "off the map" else (1.5, 1.5), None, (18, 8)], strict=True))
    field.do(*{"map put away": [m.CloseMap(KEY)], "solo": [SetSolo(SoloOptions(on=True))]}.get(how, ()))
    plain = Table(*cards, mode="quest")
    for table in (field, plain):
        table.events.clear()
        table.do(c.Attack(table.ids("Mob", "Borin"), TALENT, 15, end_turn=True))
    assert (field.log(), field.acting) == (plain.log(), "Borin")


@pytest.mark.parametrize(
    ("shape", "size", "at", "heading", "caught"),
    [
        ("circle", 3, (6.5, 5.5), 0, {"Near", "Far", "Borin"}),
        ("circle", 3, (9.5, 5.5), 0, {"Far"}),
        ("square", 3, (5.5, 6.5), 0, {"Near", "Borin"}),
        ("square", 3, (5.5, 6.5), 45, {"Near"}),
        ("around", 3, (1, 1), 0, {"Near"}),
        ("cone", 15, (1, 1), 0, {"Near", "Far"}),
        ("cone", 15, (1, 1), 20, {"Near", "Far", "Borin"}),
        ("line", 6, (1, 1), 0, {"Near"}),
        ("line", 6, (1, 1), 35, {"Borin"}),
        ("line", 6, (1, 1), 180, set()),
    ],
)
def test_a_shape_decides_who_is_inside_and_stops_at_walls(shape, size, at, heading, caught):
    foes = [
        (replace(MOB, name=name), (x, 5.5)) for name, x in (("Near", 5.5), ("Far", 8.4), ("Walled", 10.5))
    ]
    field = Field((caster(HURT, shape=shape, size=size), (3.5, 5.5)), (BORIN, (6.3, 7.4)), *foes)
    field.do(c.AimArea(at, heading, TALENT))
    panel = turn_panel(field.state)
    assert (field.names(panel.targets), "Borin" in panel.warning) == (caught, "Borin" in caught)
    struck = {one.target.name for one in field.do(c.Advance(20)) if isinstance(one, e.Clash)}
    assert struck == caught


def test_the_master_overrules_an_area():
    field = Field(
        (caster(SMOKE, shape="circle", size=3, range=6, rounds=3), (1.5, 1.5)),
        (BORIN, (7.5, 2.5)),
        (MOB, (7.5, 1.5)),
    )
    field.do(c.AimArea((7.5, 1.5), move=TALENT))
    with speaking("en"):
        assert explain(field.refusal(c.Advance())) == "The area is 9 m from Kira, and the range is 6 m."
    field.do(field.drag("Kira", (4.5, 1.5)))
    assert field.why(c.Attack(field.ids("Kira"), TALENT)) is Why.OUTSIDE_AREA
    sparing = c.Attack(field.ids("Mob"), TALENT, only=True)
    assert field.why(sparing) is Why.INSIDE_AREA
    field.do(sparing, force=True)
    area = field.state.areas[0]
    assert field.names(area.inside) == {"Mob"}
    emptied, moved = c.EditArea(area.id, ()), c.MoveArea(area.id, (3.5, 1.5))
    assert (field.why(emptied), field.why(moved)) == (Why.INSIDE_AREA, Why.AREA_STAYS)
    field.do(emptied, moved, force=True)
    assert field.names(field.state.areas[0].inside) == {"Kira"}


def test_a_lasting_area_follows_the_chips_and_strikes_one_who_runs_through_once_a_round():
    field = Field((KIRA, (1.5, 1.5)), (BORIN, None), (MOB, (8.5, 8.5)))
    vents = HazardCard(name="Vents", shape="circle", size=1, effects=(HURT, SMOKE))
    field.do(c.AddHazard(vents, at=(3, 1.5)), c.EditArea(field.state.serial + 1, field.ids("Borin")))
    field.do(field.drag("Kira", (4.5, 1.5)))
    assert (field["Kira"].hit_points, field["Kira"].effects) == (54, ())
    field.do(field.drag("Kira", (3, 1.5)))
    assert (field["Kira"].hit_points, len(field["Kira"].effects)) == (54, 1)
    assert field.names(field.state.areas[0].inside) == {"Kira", "Borin"}


def test_a_push_stops_at_walls_and_a_defence_stops_the_push():
    field = Field((caster(Effect("push", 6), shape="cone", size=9), (5.5, 6.5)), (MOB, (7.5, 6.5)))
    for die, end in ((1, 7.5), (20, 9.5)):
        field.attack("Kira", "Mob", TALENT, die)
        assert field.at("Mob") == pytest.approx((end, 6.5), abs=0.04)
        field.next_round()
    assert field.last(e.Shoved).metres == 3


@pytest.mark.parametrize("material", [True, False])
def test_a_storm_drags_towards_its_middle_every_round(material):
    storm = caster(Effect("pull", 3, material=material), shape="circle", size=9, rounds=5)
    field = Field((storm, (9.5, 0.5)), (MOB, (7.5, 8.5)))
    field.do(c.AimArea((2.5, 8.5), move=TALENT), c.Attack(die=20))
    places = []
    for _round in range(4):
        places.append(field.at("Mob")[0])
        field.next_round()
    assert places == [5.5, 3.5, 2.5, 2.5]


def test_two_storms_do_not_pass_someone_back_and_forth_for_ever():
    field = Field((KIRA, (4.5, 5.5)), fight=False)
    gust = HazardCard(name="Gust", shape="circle", size=2, effects=(Effect("push", 3),))
    field.do(c.AddHazard(gust, at=(7.5, 5.5)), c.AddHazard(gust, at=(3.5, 5.5)))
    assert [one.metres for one in field.events if isinstance(one, e.Shoved)] == [3, 3]


def test_a_sprung_encounter_lays_its_hazard_at_the_pin():
    field = Field((KIRA, (1.5, 1.5)), (BORIN, (2.5, 1.5)), fight=False)
    bog = Encounter(name="Bog", foes=(Placement(MOB),), hazards=(MUD, HazardCard(name="Dark")))
    field.do(m.Spring(KEY, (7.5, 7.5), bog))
    assert [field.names(area.inside) for area in field.state.areas] == [{"Mob"}, {"Kira", "Borin", "Mob"}]


def test_a_pasted_move_is_not_paid_for_twice():
    field = Field((KIRA, (1.5, 1.5)), (MOB, (5.5, 1.5)))
    field.do(field.drag("Kira", (4.5, 1.5)))
    field.do(c.Paste("21:00 Kira: Si muove di 5 metri e attacca con la Sword.\n21:01 Kira tira D20: 15"))
    assert [one.metres for one in field.events if isinstance(one, e.Acted)] == [4.5]
    assert field.last(e.Attacked).target.name == "Mob"


def test_the_fog_and_a_private_area_give_nothing_away():
    def seen(lurker_at, private):
        storm = caster(HURT, Effect("push", 1), SMOKE, shape="circle", size=9, rounds=2)
        field = Field((storm, (1.5, 5.5)), (MOB, (2.5, 9.5)), (replace(MOB, name="Lurker"), lurker_at))
        field.do(m.SetFog(KEY, m.Outline(((6, 0), (20, 10))), cover=True))
        field.events.clear()
        field.do(c.AddHazard(replace(MUD, size=1), at=(lurker_at[0] + 0.5, lurker_at[1])))
        field.do(*[c.AddHazard(replace(MUD, private=True), at=(2, 5.5))] * private)
        field.do(field.drag("Kira", (2.5, 5.5)), c.AimArea((4.5, 6.5), move=TALENT))
        aimed, phone = field.tv, turn_panel(known_to_players(NEW_REALITY.views, field.state))
        field.do(c.Attack(die=20))
        assert max(x for shape in field.tv.shapes if shape.filled for x, _y in shape.outline) <= 6.05
        told = field.log(public=True), outcome_text(field.state, field.events, "en")
        return aimed, field.tv, phone.targets, phone.metres_left, told

    plain = seen((18.5, 1.5), False)
    assert [shape.label for shape in plain[0].shapes] == ["8.5 m left", "Storm"]
    chance = random.Random(1)
    for private in (True, False, True):
        assert seen((chance.uniform(7, 9), chance.uniform(4, 9)), private) == plain


def test_an_area_in_the_next_room_does_not_show_along_the_wall():
    field = Field((KIRA, (1.5, 1.5)), fight=False)
    field.do(m.SetFog(KEY, m.Everywhere(), cover=True), m.SetFog(KEY, m.InRoom("hall")))
    field.do(c.AddHazard(replace(MUD, size=9), at=(11.5, 2.5)))
    assert (field.tv.shapes, [line for line in field.log(public=True) if "Mud" in line]) == ((), [])
    field.do(m.SwingDoor(KEY, "cellar", True))
    assert [shape.label for shape in field.tv.shapes] == ["Mud"]


def test_a_creature_that_walks_into_the_fog_does_not_say_how_far():
    field = Field((MOB, (4.5, 1.5)), (KIRA, (1.5, 1.5)))
    field.do(m.SetFog(KEY, m.Outline(((6, 0), (20, 10))), cover=True), field.drag("Mob", (9.5, 1.5)))
    assert "Mob moves 7.5 m" in field.log()
    assert not [line for line in field.log(public=True) if "moves" in line]
    assert field.tv.shapes == ()


def test_a_move_under_the_fog_leaves_the_next_hero_s_ring_alone():
    field = Field((MOB, (15.5, 1.5)), (KIRA, (1.5, 1.5)), (replace(MOB, name="Seen"), (2.5, 1.5)))
    field.do(m.SetFog(KEY, m.Outline(((6, 0), (20, 10))), cover=True))
    before = field.tv
    field.do(field.drag("Mob", (17.5, 1.5)))
    assert field.tv == before


def test_a_hazard_that_began_everywhere_shrinks_to_its_shape_once_it_is_placed():
    field = Field((KIRA, (1.5, 1.5)), (BORIN, None), (MOB, (8.5, 8.5)))
    field.do(c.AddHazard(MUD))
    field.do(c.MoveArea(field.state.areas[0].id, (8, 8)))
    assert (field.names(field.state.areas[0].inside), field["Kira"].effects) == ({"Borin", "Mob"}, ())


def test_a_card_prints_its_shape_and_range_and_only_an_area_has_a_shape():
    fields = {"name": "Bomb", "shape": "circle", "size": 4, "range": 12}
    back = faces.back_of(build_card(TalentCard, fields | {"target": "area"}))
    assert "a radius of 4 m · range 12 m" in back.blocks[1].text
    with pytest.raises(BadField, match="shape"):
        build_card(TalentCard, fields)
