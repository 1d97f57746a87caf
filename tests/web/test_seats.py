"""What a seat is sent, and what becomes of its taps."""

import io
import re

import pytest
from msgspec.structs import replace
from PIL import Image

from tests.support.faults import no_room
from tests.support.maps import HOUSE
from tests.support.phones import Phone, caught_up, until
from tests.support.seats import NOT_YOURS, STALE
from vtt.campaign.access import Access
from vtt.campaign.seats.seat import SeatAccess
from vtt.display import Front
from vtt.features.maps.commands import SaveMap, ShowMap
from vtt.features.stage.commands import AddCreatures, Remove, Reveal
from vtt.features.stage.presenting import ConfideProp, KeepProp, ShowProp
from vtt.features.stage.props import Prop, loose_picture
from vtt.features.stage.staging import BackToTable
from vtt.games import GAMES
from vtt.platform.i18n import language
from vtt.web import feed
from vtt.web.art import Art


def picture_of(colour: str, size=(64, 48)) -> bytes:
    Image.new("RGB", size, colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_a_tap_happens_once_or_is_refused_with_the_reason_in_the_phones_language(master, table):
    hero = master.open_sample().state.heroes[0].id
    phone = table.open(master.window).seat(hero, "de-DE,it;q=0.8,en;q=0.5")
    stream = phone.listen()
    while not stream.taps("fronts"):
        master.press("Space")
        caught_up(table.phones)
        phone.ask("/")
    [pull], head = stream.taps(having="gesture"), master.campaign.head

    assert [phone.act(tap=pull, nonce="lost").status for _sent in range(2)] == [204, 204]
    assert (master.campaign.head, len(table.stage.on_show.hand.cards)) == (head + 1, 1)
    again = phone.act(tap=pull)
    assert again.status == 409
    assert "tavolo" in again.text
    phone.language = "en"
    phone.ask("/")
    assert phone.act(tap=pull).text == STALE

    stream.says("dock", "2 of 3")
    [pull] = stream.taps(having="gesture")
    table.phones.set_read_only(True)
    until(lambda: "data-tap" not in "".join(stream.parts.values()))
    assert phone.act(tap=pull).text == NOT_YOURS
    table.phones.set_read_only(False)
    stream.says("dock", pull)

    master.press("B")
    stream.says("now", "The curtain is down")
    assert (stream.parts["fronts"], stream.parts["draw"], phone.act(tap=pull).text) == ("", "", NOT_YOURS)
    master.press("B")
    assert master.campaign.head == head + 1

    with no_room():
        unsaved = phone.act(tap=pull)
    assert (unsaved.text, master.campaign.head) == ("The last action was not saved", head + 1)
    assert master.notice

    assert table.submit(Remove(hero))
    stream.says("door", "Your hero has left the campaign.")
    assert "Bruno" in phone.ask(table.join_path).text


def test_seats_are_served_after_the_key_only_while_present_and_only_what_changed(master, table, monkeypatch):
    heroes = [hero.id for hero in master.open_sample().state.heroes]
    awake, _asleep = table.open(master.window).seat(heroes[3]), table.seat(heroes[2])
    stream, served, seat_view = awake.listen(), [], SeatAccess.seat_view
    stream.says("sheet", "Athletics")
    caught_up(table.phones)
    monkeypatch.setattr(
        SeatAccess, "seat_view", lambda seat: served.append(seat.viewer.hero) or seat_view(seat)
    )
    sent = len(stream.read())

    assert table.submit(AddCreatures(master.state.creatures[0].card, reveal=True))
    assert served == []
    stream.says("fronts", "Ghoul 3")
    assert served == [heroes[3]]
    assert re.findall(rb'[{,]"(\w+)":', stream.read()[sent:]) == [b"heading", b"fronts"]


def test_a_request_is_refused_in_the_phones_language_and_announced_in_the_masters(master, table):
    hero, heard = master.open_sample().state.heroes[0].id, []
    phones, phone = table.open(master.window).phones, Phone(table, "it")
    for signal in (phones.changed, phones.asked):
        signal.connect(lambda *_guest: heard.append(language()))
    assert "Quell’eroe non è a questo tavolo." in phone.request_seat("nobody").text
    assert phone.request_seat(hero).status == 303
    assert set(heard) == {"en"}


def test_seats_belong_to_their_campaign(master, table):
    path, hero = master.open_sample().campaign.path, master.state.heroes[0].id
    phone = table.open(master.window).seat(hero)
    table.phones.set_read_only(True)
    link, port = table.phones.join_url, table.port

    assert table.open(master.open_sample().window, port).phones.guests == ()
    assert (phone.ask("/").status, table.phones.join_url == link) == (403, False)

    master.start().window.open_file(path.rename(path.with_name("moved.gettone")))
    master.settle()
    table.open(master.window, port=None)
    assert (phone.ask("/").status, table.phones.join_url, table.phones.read_only) == (200, link, True)


def _record(master, table, game, secret):
    """Every byte that one phone receives in a few turns, while the master has or has not secrets."""
    state, shelf = master.open_sample(game).state, master.window.library.pictures
    hero, other = (one.id for one in state.heroes[:2])
    hidden, phone = shelf.add(picture_of("red")), table.open(master.window).seat(hero)
    stream, controller, answers = phone.listen(), master.page.context.controller, []

    def settle():
        caught_up(table.phones)
        # The server answers in order, so by now it has written what it was handed.
        answers.append(phone.ask("/"))

    for turn in range(6):
        if secret:
            clue = Prop(name=f"Secret {turn}", id=f"clue{turn}", of="clue", picture=hidden)
            lurker = replace(state.creatures[0].card, name="Secret", picture=hidden)
            for command in (
                AddCreatures(lurker),
                KeepProp(clue),
                ConfideProp(clue, other),
                AddCreatures(lurker),
            ):
                assert table.submit(command)
                caught_up(table.phones)
            controller.undo()
            controller.room().mail.send(other, "Secret", from_master=True)
        settle()
        answers.append(phone.act(tap=(stream.taps() or ["none"])[-1] if turn % 2 else "none"))
        settle()
        master.press("Space")
        settle()
    guessed = [f"/pictures/{name}" for name in (hidden, Art(Front("Secret", hidden), 270).name(game))]
    # Not the playing cards: with the age of its font cache, Qt smooths their large index a little otherwise.
    fronts = re.findall(r'src="(.*?)"', stream.parts["hero"] + stream.parts["fronts"])
    answers += [phone.ask(path) for path in (*fronts, *guessed)]
    assert [answer.status for answer in answers[-3:]] == [200, 404, 404]
    return stream.read(), [(answer.status, answer.headers.items(), answer.body) for answer in answers]


@pytest.mark.parametrize("game", GAMES)
def test_every_byte_sent_to_a_phone_is_the_same_whatever_the_secrets(master, table, game, monkeypatch):
    monkeypatch.setattr(feed, "BEAT_SECONDS", 3600)
    plain, secretive = (_record(master, table, game, secret) for secret in (False, True))
    assert plain[0].count(b"data: ") > 5
    assert plain[0].splitlines() == secretive[0].splitlines()
    assert plain[1] == secretive[1]


def test_a_picture_can_be_fetched_once_it_is_shown_and_a_maps_never(master, table):
    state, shelf = master.open_sample().state, master.window.library.pictures
    phone, other = (table.open(master.window).seat(state.heroes[0].id), table.seat(state.heroes[1].id))
    stream, key = phone.listen(), shelf.add(picture_of("red"))
    card = f"/pictures/{Art(Front('Lurker', key), 270).name('angoli')}"
    table.submit(AddCreatures(replace(state.creatures[0].card, name="Lurker", picture=key)))
    caught_up(table.phones)
    assert phone.ask(card).status == 404
    table.submit(Reveal((master.state.creatures[-1].id,)))
    stream.says("fronts", card)
    painted = Image.open(io.BytesIO(phone.ask(card).body))
    assert painted.size == (270, 378)
    assert painted.getpixel((135, 150))[:3] == pytest.approx((255, 0, 0), abs=8)
    # Its page has not been open since.
    assert other.ask(card).status == 404

    table.submit(ShowProp(loose_picture("A photo", shelf.add(picture_of("blue", (400, 100))), handout=True)))
    stream.says("shown", "data-zoom")
    photo = Image.open(io.BytesIO(phone.ask(re.search(r'data-zoom="(.*?)"', stream.parts["shown"])[1]).body))
    assert photo.size == (1500, 375)
    assert photo.getpixel((700, 200))[:3] == pytest.approx((0, 0, 255), abs=8)

    table.submit(BackToTable())
    whole = shelf.add(picture_of("green"))
    assert table.submit(SaveMap(replace(HOUSE, image="house.png", image_key=whole, picture=whole)))
    assert table.submit(ShowMap(HOUSE.id))
    assert whole in str(master.page.context.ask(Access.public_view).map)
    assert whole not in phone.ask("/").text
    assert phone.ask(f"/pictures/{whole}").status == 404
    [place, _other] = table.phones._service.places.values()
    assert whole not in {art.picture for art in place.shown.values()}
