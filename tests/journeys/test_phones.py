"""Players with real browsers, on an origin that they do not trust, as on any Wi-Fi."""

import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace

from tests.support.browser import Browser
from tests.support.phones import open_phones, until
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.features.stage.presenting import ConfideProp
from vtt.features.stage.props import Prop
from vtt.games import GAMES
from vtt.web import limits
from vtt.web.addresses import own_name

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Debian's Chromium")

MARKUP = "<img src=x onerror=\"document.title='run'\"><script>document.title='run'</script>{{ 7 * 7 }}"
TOO_WIDE = """[...document.querySelectorAll('body, header, nav, #dock, .hall, .scroll')]
    .filter(one => one.scrollWidth > one.clientWidth).map(one => one.id || one.className || one.tagName)"""
LINES = """() => { const text = new Range(); text.selectNodeContents(document.querySelector('%s'));
    return text.getClientRects().length }"""


@pytest.fixture
def browser(master, monkeypatch):
    # A script's thumb is quicker than a player's.
    monkeypatch.setattr(limits, "TAPS", (100, 100))
    with closing(Browser()) as made:
        yield made


def now(master, hero, language="en"):
    return master.page.context.controller.room().seat(hero, language).seat_view().now


def make_gesture(master, player, gesture):
    head, control = master.campaign.head, f"#dock [data-tap='{gesture.tap.id}']"
    player.sees(control)
    if gesture.kind == "press":
        player.tap(control)
    else:
        player.lift(control)
        player.let_go()
    until(lambda: master.campaign.head != head)


def choose_target(master, player, target):
    player.tap(f"#fronts [data-tap='{target.tap.id}']")
    player.sees(f"#fronts [aria-pressed] img[alt='{target.front.name}']")


@pytest.mark.parametrize("game", GAMES)
def test_two_players_fight_from_their_phones_through_a_sleep_and_a_restart(master, browser, game):
    master.open_sample(game)
    phones, path = open_phones(master.window), master.campaign.path
    first, second = (hero.id for hero in master.state.heroes[:2])
    players, languages = {first: browser.phone("it-IT"), second: browser.phone()}, {first: "it", second: "en"}
    players[first].weigh()
    for hero, player in players.items():
        player.join(phones, hero)
    assert 100_000 < players[first].bytes_received() < 500_000
    assert len(players[first].requests) <= 15
    assert players[first].run("[isSecureContext, document.querySelector('nav button').textContent]") == [
        False,
        "Tavolo",
    ]
    made, aimed = dict.fromkeys(players, 0), []

    def step(*awake):
        for hero in awake:
            moment = now(master, hero, languages[hero])
            if not aimed and (others := [one for one in moment.targets if not one.tap.chosen]):
                choose_target(master, players[hero], others[-1])
                aimed.append(others[-1].front.name)
                assert aimed[0] in now(master, hero, languages[hero]).text
                return
            if moment.gestures:
                make_gesture(master, players[hero], gesture := moment.gestures[0])
                made[hero] += gesture.kind != "press"
                if gesture.kind != "press":
                    landed = master.window.stage.on_show
                    assert landed.hand.cards if gesture.kind == "card" else landed.contest
                return
        master.press("Space")

    while not all(made.values()):
        step(first, second)

    players[second].sleep()
    asleep_in = master.state.fight.round
    while master.state.fight.round == asleep_in:
        step(first)
    players[second].wake()
    players[second].sees(f"#heading :text('Round {asleep_in + 1}')")

    link = phones.join_url
    master.quit()
    players[first].sees("#lost")
    master.start().window.open_file(path)
    master.settle()
    master.click("Reopen phones")
    phones = master.window.phones()
    until(lambda: phones.state == "open")
    assert phones.join_url == link
    for player in players.values():
        player.sees("#lost", "hidden")
    until(lambda: [guest.present for guest in phones.guests] == [True, True])

    before = sum(made.values())
    while not (master.dialog or master.window.stage.on_show.announcement):
        step(first, second)
    assert aimed
    assert sum(made.values()) > before
    players[second].sees("[data-page=table] :text('Victory')")
    for player in players.values():
        assert player.faults == []
        assert {urlsplit(url).hostname for url in player.requests} == {own_name()}


def test_a_phone_shows_words_as_words_keeps_its_pull_honest_and_loses_its_seat(master, browser):
    master.open_sample()
    phones, context, hero = open_phones(master.window), master.page.context, master.state.heroes[0]

    # However many kinds of creature are on show, only the cards in sight are fetched.
    before = master.campaign.head
    for kind in "ABCDEFGH":
        context.submit(AddCreatures(replace(master.state.creatures[0].card, name=kind), reveal=True))
    player = browser.phone().join(phones, hero.id)
    until(lambda: player.run("document.querySelector('.front img').naturalWidth"))
    player.bytes_received()
    assert len(player.requests) <= 15
    player.run("document.querySelector('.front:last-child').scrollIntoView()")
    until(lambda: player.run("document.querySelector('.front:last-child img').naturalWidth"))
    while master.campaign.head != before:
        context.controller.undo()

    # A card that is only lifted stays on the deck. One pulled as the master draws lands on no newer draw.
    while not now(master, hero.id).targets:
        master.press("Space")
    player.sees(".target")
    player.lift(".gesture", 30)
    player.let_go()
    player.lift(".gesture")
    master.press("Space")
    head = master.campaign.head
    player.sees("#draw .hand img")
    player.let_go()
    player.sees("#notice:text('The table has changed meanwhile')")
    assert master.campaign.head == head
    assert sum(url.endswith("/act") for url in player.requests) == 1

    # Replacing a card costs tokens, so it takes a second press.
    card = master.window.stage.on_show.hand.cards[0]
    player.tap(".hand summary")
    assert master.campaign.head == head
    player.tap(".hand details[open] button")
    until(lambda: master.campaign.head != head)
    assert card not in master.window.stage.on_show.hand.cards

    long = f"{MARKUP} {'W' * 60}"
    context.submit(AddCreatures(replace(master.state.creatures[0].card, name=long[:70]), reveal=True))
    context.submit(AddHero(replace(hero.card, name="Dell’Acquasanta")))
    context.submit(AddHero(replace(hero.card, name=long[:70])))
    context.submit(ConfideProp(Prop(name=long[:70], id="clue", of="clue", description=long), hero.id))
    context.submit(ConfideProp(Prop(name="Letter", id="letter", of="handout", description=long), hero.id))
    context.controller.room().mail.send(hero.id, long, from_master=True)
    player.sees("[data-tab=messages].news")
    for tab in ("table", "sheet", "gear", "clues", "messages"):
        player.tap(f"[data-tab={tab}]")
        assert player.run(TOO_WIDE) == []
    player.type("#letter input", MARKUP)
    player.tap("#letter button")
    player.sees(".letter:not(.received)")
    assert player.run("[...document.querySelectorAll('.letter')].map(one => one.lastChild.data)") == [
        long,
        MARKUP,
    ]
    assert player.run("[document.title, document.scripts.length, !!document.querySelector('[onerror]')]") == [
        "Gettone",
        1,
        False,
    ]

    player.tap("[data-tab=clues]")
    player.tap("#clues .handout")
    until(lambda: player.run("document.querySelector('#viewer img').naturalWidth") > 1000)
    player.tap("#viewer img")
    assert player.run("document.querySelector('#viewer img').width") > 2 * 360

    phones.take_away(phones.guests[0].id)
    player.sees(":text('You have no seat at this table')")
    player.scan(phones.join_url)
    assert player.run(TOO_WIDE) == []
    assert player.run("document.querySelector('.heroes button:last-child').textContent") == long[:70]
    assert player.run(LINES % ".heroes button:nth-last-child(2) span") == 1

    # The same browser as the players' screen.
    player.scan(phones.screen_url)
    until(lambda: player.run("document.querySelector('#frame').naturalWidth") == 1920)
    phones.close()
    player.sees("#frame", "hidden")
    assert player.faults == []
