"""What a seat's page says, as it is rendered."""

import html

import pytest
from msgspec.structs import replace

from tests.support.seats import Phones
from vtt.display import Front, Placard, PublicView
from vtt.features.stage.commands import EndFight
from vtt.web import parts
from vtt.web.pages import Pages

LONG = "Maria Addolorata Buonaventura degli Esposti"


@pytest.fixture(params=["angoli", "newreality"])
def phones(request):
    made = Phones(request.param)
    with made.campaign:
        yield made


def rendered(phones, view):
    pages = Pages(phones.campaign.game.id, phones.campaign.game.theme)
    drawn = parts.of_a_seat(view).items()
    return {name: html.unescape(pages.part(name, "en", values).html) for name, values in drawn}


def test_heroes_go_by_the_short_names_that_the_tv_uses(phones):
    hero = phones.until("Your turn")
    state, other = phones.state.working_copy(), next(one for one in phones.heroes if one != hero)
    state.find(hero).card = replace(state.find(hero).card, name=LONG)
    phones.campaign.state = state
    before = [rendered(phones, phones.view(one)) for one in (hero, other)]
    phones.tap(hero, phones.gesture(hero))
    after = rendered(phones, phones.view(hero))
    assert "Maria →" in before[0]["now"]
    assert "Maria to act" in before[1]["now"]
    assert "Maria →" in after["draw"]
    assert {name for page in (*before, after) for name, text in page.items() if LONG in text} == {"hero"}


def test_the_heading_is_said_once_and_loot_is_called_loot(phones):
    phones.master(EndFight("retreat"), force=True)
    view = phones.view("h1")
    table = PublicView(heading="The crypt", loot=("A key",))
    page = rendered(phones, replace(view, table=table, now=replace(view.now, title=table.heading)))
    assert "".join(page.values()).count("The crypt") == 1
    assert "Loot: A key" in page["heading"]


def test_the_player_of_a_dead_hero_can_ask_for_another(phones):
    view = phones.view("h1")
    assert 'href="/join"' not in "".join(rendered(phones, view).values())
    assert 'href="/join"' in rendered(phones, replace(view, hero=replace(view.hero, dead=True)))["now"]


def test_a_card_or_die_that_cannot_be_played_says_why_beside_it(phones):
    view = phones.view(phones.until("Your turn"))
    (gesture,) = view.now.gestures
    dimmed = replace(gesture, tap=replace(gesture.tap, why_not="Too far"))
    assert ">Too far<" in rendered(phones, replace(view, now=replace(view.now, gestures=(dimmed,))))["dock"]


def test_a_card_with_nothing_to_read_is_large_and_has_no_empty_page(phones):
    view = phones.view(phones.heroes[0])
    for text, paper in (("", False), ("Salt on the bolt", True)):
        shown = Placard(Front("The widow"), "Ada has it", text)
        page = rendered(phones, replace(view, table=replace(view.table, shown=shown)))["shown"]
        assert ("paper" in page, "alone" in page, "Ada has it" in page) == (paper, not paper, True)
