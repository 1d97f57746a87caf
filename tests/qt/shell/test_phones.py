"""The master's side of phones, with real ones on loopback."""

import os
import socket
import time

import pytest
import segno
from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication, QPushButton

from tests.games.newreality.table import status
from tests.support.phones import LOOPBACK, Phone, table, until
from tests.support.seats import WAIT
from vtt.campaign.seats.mail import LONGEST_MESSAGE
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.commands import AddCreatures
from vtt.games.newreality.model.commands import AddEffect
from vtt.platform import resources
from vtt.platform.i18n import _, speaking
from vtt.qt.phones import networks
from vtt.qt.shell.phones.invitation import InvitationItem
from vtt.qt.shell.phones.knock import Knock

__all__ = ["table"]


def opened(master, system="angoli"):
    master.open_sample(system)
    master.click("Phones")
    until(lambda: master.window.phones().state == "open")
    return master.window.phones()


def code_on_tv(master):
    return next((item for item in master.window.stage.items() if isinstance(item, InvitationItem)), None)


def test_one_click_puts_a_code_on_the_tv_that_spells_the_link(master):
    phones, players = opened(master), master.window.players
    assert master.dialog.code.link == phones.join_url
    modules = [list(row) for row in segno.make_qr(phones.join_url, error="m").matrix_iter(border=4)]
    players.show()
    for size in ((1280, 720), (600, 1000), (800, 600)):
        players.resize(*size)
        master.settle()
        picture, (code, words) = players.grab().toImage(), code_on_tv(master).places()
        step = code.width() / len(modules)
        centres = [(n + 0.5) * step for n in range(len(modules))]
        points = [[players.mapFromScene(code.topLeft() + QPointF(x, y)) for x in centres] for y in centres]
        assert [[picture.pixelColor(one).lightness() < 128 for one in row] for row in points] == modules
        assert master.window.stage.sceneRect().contains(code.united(words))
        assert code.height() > 0.6 * min(players.sceneRect().width(), players.sceneRect().height())


def test_the_first_click_shows_the_code_on_a_tv_that_has_opened_behind_its_curtain(master):
    master.open_sample()
    master.press("F5")
    assert master.window.stage.blacked_out
    master.click("Phones")
    until(lambda: master.window.phones().state == "open")
    assert code_on_tv(master)
    master.click("Done")
    master.press("B")
    assert not code_on_tv(master)


def test_the_code_gives_way_to_play_and_lies_over_the_curtain_only_on_request(master):
    opened(master)
    master.window.players.show()
    master.click("Done")
    context = master.window.open_campaign.context
    context.submit(AddCreatures(master.state.creatures[0].card))
    assert code_on_tv(master)
    master.press("Space")
    assert not code_on_tv(master)
    master.press("B")
    master.click("Phones")
    assert not code_on_tv(master)
    master.click(master.dialog.on_tv)
    assert code_on_tv(master)
    assert master.window.stage.blacked_out
    master.window.stage.set_blackout(False)
    assert not code_on_tv(master)
    master.click(master.dialog.on_tv)
    master.click("Done")
    master.window.show_home()
    assert not code_on_tv(master)


@pytest.mark.parametrize(("system", "waiting"), [("angoli", "They draw on"), ("newreality", "They roll on")])
def test_a_player_is_admitted_waited_for_and_sent_away(master, table, system, waiting):
    master.open_sample(system)
    phones, button = table.open(master.window).phones, master.window.open_campaign.phones
    Phone(table).request_seat("h1")
    (knock,) = until(lambda: master.visible(Knock))
    assert f"no. {phones.guests[0].number} asks for" in knock.message.text()
    assert button.text() == "Phones 0 •"
    Phone(table).request_seat("h2")
    master.click("Admit")
    assert f"no. {phones.guests[0].number} asks for" in knock.message.text()
    assert knock.isVisible()
    phones.take_away(phones.guests[1].id)
    master.click("Admit")
    assert (button.text(), knock.isVisible()) == ("Phones 1", False)

    def told() -> bool:
        return waiting in repr(master.window.open_campaign.context.controller.view.controls)

    assert any(told() or master.press("Space") for _press in range(30))
    master.click("Phones")
    master.click(master.dialog.read_only)
    assert (phones.read_only, told()) == (True, False)
    master.click(master.dialog.read_only)
    Phone(table).request_seat("h2")
    master.settle()
    master.click("Decline")
    assert ([guest.hero for guest in phones.guests], told()) == (["h1"], True)
    master.click("Take the seat away")
    assert (phones.guests, told()) == ((), False)


def test_a_message_is_noticed_without_taking_the_keyboard_and_answered(master, table):
    master.open_sample()
    table.open(master.window).seat("h1")
    seat, words = master.window.open_campaign.context.controller.room().seat("h1", "it"), "<i>I pocket it</i>"
    focus, head = QApplication.focusWidget(), master.campaign.head
    seat.write(words)
    master.press("Space")
    assert (QApplication.focusWidget(), master.campaign.head) == (focus, head + 1)
    assert words in master.find(Knock).message.text()
    master.click("Reply")
    master.dialog.line.setText("a" * (LONGEST_MESSAGE + 1))
    master.press("Return")
    assert str(LONGEST_MESSAGE) in master.notice
    assert len(master.dialog.line.text()) > LONGEST_MESSAGE
    master.dialog.line.setText("Nobody sees you")
    master.press("Return")
    assert master.dialog.letters.toPlainText() == f"{words}\nNobody sees you"
    assert [one.text for one in seat.seat_view().messages] == [words, "Nobody sees you"]
    master.press("Escape")
    assert master.window.open_campaign.phones.text() == "Phones 1"


def test_the_dialog_has_the_second_link_helps_and_closes_the_table(master, monkeypatch):
    phones = opened(master)
    dialog = master.dialog
    dialog.links.setCurrentIndex(1)
    assert dialog.code.link == dialog.link.text() == phones.screen_url
    assert code_on_tv(master).link == phones.join_url
    assert "firewall" not in dialog.advice.text()
    dialog.patience.timeout.emit()
    assert "firewall" in dialog.advice.text()
    master.click("Close to phones")
    assert (phones.state, dialog.code.link, code_on_tv(master)) == ("closed", "", None)
    master.click("Done")
    master.click("Phones")
    assert phones.state == "closed"
    monkeypatch.setattr(networks, "networks", list)
    master.click("Open to phones")
    assert "no network" in master.dialog.advice.text()


def test_a_solo_player_has_no_phones(master):
    master.open(SetSolo(SoloOptions(on=True)))
    assert "Phones" not in [one.text() for one in master.visible(QPushButton)]


def restarted(master):
    path = master.campaign.path
    master.start().window.open_file(path)
    master.settle()
    return master.window.open_campaign.phones


def test_after_a_restart_one_click_brings_the_seats_back_and_play_goes_on(master, table):
    master.open_sample()
    phone = table.open(master.window).seat("h1")
    assert restarted(master).text() == "Reopen phones"
    with pytest.raises(ConnectionRefusedError):
        phone.ask("/")
    master.click("Reopen phones")
    until(lambda: master.window.phones().state == "open")
    assert (phone.ask("/").status, master.dialog, code_on_tv(master)) == (200, None, None)

    # A phone knows its seat by the address, so at another the players need the code.
    button = restarted(master)
    with socket.create_server((LOOPBACK, table.port)):
        master.click(button)
        until(lambda: master.window.phones().state == "open")
    assert code_on_tv(master).link == master.dialog.code.link

    (note,) = resources.seats_dir().glob("*.open")
    os.utime(note, (0, time.time() - 24 * 3600))
    assert restarted(master).text() == "Phones"
    master.click("Phones")
    until(lambda: master.window.phones().state == "open")
    master.click("Close to phones")
    assert restarted(master).text() == "Phones"


def test_the_master_hears_in_their_own_language_which_secret_has_held_a_player_back(master, table):
    master.open_sample("newreality")
    context = master.window.open_campaign.context
    hero = master.state.heroes[0].id
    phone = table.open(master.window).seat(hero, "it")
    seat = context.controller.room().seat(hero, "it")
    while not seat.seat_view().now.targets:
        master.press("Space")
    stream = phone.listen()
    context.submit(AddEffect(hero, replace(status("sonno"), private=True), "Poison"))
    answer = phone.act(tap=until(lambda: stream.taps(having="gesture"))[0])
    with speaking("it"):
        assert (answer.status, answer.text) == (409, _(WAIT))
    assert "tried to act from their phone" in master.notice
    assert "SLEEP" in master.notice.upper()
