"""Who may reach the server, what it lets them do, and how much of it."""

import json
import random
import socket
import string
import struct
import subprocess
import sys
from urllib.parse import quote

import pytest
from msgspec.structs import replace

from tests.support.phones import LOOPBACK, Phone, caught_up, until
from tests.support.seats import taps_in
from tests.support.seeds import seeds
from vtt.cli import main
from vtt.display import Scenery
from vtt.engine.errors import UserError
from vtt.features.stage.commands import AddHero
from vtt.features.stage.staging import ShowScenery
from vtt.platform import resources
from vtt.qt.phones.networks import Network, likeliest_first, networks
from vtt.web import limits
from vtt.web.addresses import is_local, own_name, parse_place
from vtt.web.seating import Seating

SEEDS = seeds(1)


@pytest.fixture
def heroes(master):
    return [hero.id for hero in master.open_sample().state.heroes]


def test_it_listens_on_the_chosen_address_alone_and_only_while_open(master, table, heroes):
    assert master.window.phones().state == "closed"
    phones, failures = table.open(master.window).phones, []
    phones.failed.connect(failures.append)
    assert phones._listener.getsockname() == (LOOPBACK, table.port)
    assert not phones.visited
    stream = table.seat(heroes[0]).listen()
    assert phones.visited

    phones.close()
    until(lambda: stream.read() and stream.closed)
    assert (phones.state, phones.join_url, master.campaign.seating.heroes) == ("closed", "", frozenset())
    # The port is free again: somebody else has it now.
    with socket.create_server((LOOPBACK, table.port)):
        phones.open(LOOPBACK, table.port)
        assert failures == [f"Phones cannot be opened at {table.host}: another program is using that port."]
        taken = table.port
        assert table.open(master.window, port=None).port != taken
    master.window.show_home()
    socket.create_server((LOOPBACK, table.port)).close()


@pytest.mark.parametrize(
    "text",
    [
        "0.0.0.0:80",
        "8.8.8.8:80",
        "224.0.0.1:80",
        "255.255.255.255:80",
        ":80",
        "127.0.0.1",
        "127.0.0.1:65536",
        "[::]:80",
        "127.0.0.1:-1",
    ],
)
def test_only_one_local_address_with_a_port_is_a_place(text):
    with pytest.raises(UserError, match="is not a local address with a port"):
        parse_place(text)


def test_wifi_is_offered_first_and_virtual_adapters_last():
    found = [
        Network("10.8.0.2", "tun0"),
        Network("172.20.0.1", "vEthernet (Hyper-V)", cable=True),
        Network("169.254.3.3", "Wi-Fi 2", wifi=True),
        Network("192.168.1.9", "Ethernet", cable=True),
        Network("fe80::1", "Wi-Fi", wifi=True),
        Network("192.168.1.7", "Wi-Fi", wifi=True),
    ]
    assert [one.address for one in likeliest_first(found)] == [
        "192.168.1.7",
        "192.168.1.9",
        "172.20.0.1",
        "10.8.0.2",
        "169.254.3.3",
    ]
    assert all(is_local(one.address) and one.address != LOOPBACK for one in networks())


def test_the_command_line_prints_the_joining_address_or_why_not(tmp_path, capsys):
    file = tmp_path / "demo.gettone"
    with socket.create_server((LOOPBACK, 0)) as other:
        assert main(["demo", "--file", str(file), "--phones", f"{LOOPBACK}:{other.getsockname()[1]}"]) == 1
    assert "another program is using that port" in capsys.readouterr().err
    assert not file.exists()

    command = [sys.executable, "-m", "vtt", "demo", "--file", file, "--phones", f"{LOOPBACK}:0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as program:
        try:
            _scheme, _none, host, *path = program.stdout.readline().removesuffix("\n").split("/")
            with socket.create_connection(parse_place(host)) as phone, phone.makefile("rb") as answer:
                phone.sendall(
                    f"GET /{'/'.join(path)} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n".encode()
                )
                assert b"Who are you tonight?" in answer.read()
        finally:
            program.kill()
        assert path[-1] not in program.stderr.read()


def test_other_sites_and_strangers_are_refused_and_every_answer_has_the_policy(master, table, heroes):
    seated, stranger, head = table.open(master.window).seat(heroes[0]), Phone(table), master.campaign.head
    stream = seated.listen()
    stream.says("dock", "data-tap")
    deed = json.dumps({"nonce": "1", "tap": stream.taps(having="gesture")[0]}).encode()
    waiting = Phone(table)
    cookie = waiting.request_seat(heroes[0]).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    join_code, screen_code = table.join_path.split("/")[-1], table.screen_path.split("/")[-1]
    answers = [
        (200, seated.ask("/")),
        (200, seated.ask("/", host=f"{own_name()}:{table.port}")),
        (400, seated.ask("/", host=f"example.com:{table.port}")),
        (400, seated.ask("/act", deed, host="example.com", origin="http://example.com")),
        *((403, seated.ask("/act", deed, origin=one)) for one in (None, "null", f"http://{LOOPBACK}:1")),
        (403, seated.ask("/events", origin="http://example.com")),
        *(
            (403, stranger.ask(path))
            for path in ("/", "/events", "/join", "/join/guess", min(stream.pictures()))
        ),
        *((403, stranger.ask(path)) for path in (f"/screen/{join_code}/frames", f"/join/{screen_code}")),
        (403, stranger.ask("/act", deed)),
        (403, stranger.ask("/join/guess", f"hero={heroes[1]}".encode())),
        (409, stranger.request_seat("nobody")),
        (409, waiting.ask("/act", deed)),
        (409, waiting.act(message="Let me in")),
        (404, waiting.ask(max(stream.pictures() - waiting.listen().pictures()))),
        (409, table.seat(heroes[1]).ask("/act", deed)),
        (404, seated.ask("/files/..%2F..%2Fsettings.json")),
        (413, seated.ask("/act", b"", content_length=str(limits.MOST_BODY_BYTES + 1))),
        (411, seated.ask("/act", b"0\r\n\r\n", transfer_encoding="chunked")),
    ]
    assert [answer.status for _status, answer in answers] == [status for status, _answer in answers]
    assert master.campaign.head == head
    assert "Revolver" in seated.ask("/").text
    assert "Revolver" not in waiting.ask("/").text
    for _status, answer in answers:
        policy = answer.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
        assert "unsafe" not in policy
    assert seated.ask("/act", deed).status == 204


def test_codes_and_tokens_are_long_and_stay_out_of_the_campaign_and_the_output(
    master, table, heroes, capfd, caplog
):
    phone = table.open(master.window).seat(heroes[0])
    assert phone.act(message="Hello").status == 204
    garbled = phone.connect(f"GET {table.join_path} nonsense\r\nCookie: {phone.cookie}\r\n\r\n")
    until(garbled.read)
    token, codes = (
        phone.cookie.partition("=")[2],
        [path.split("/")[-1] for path in (table.join_path, table.screen_path)],
    )
    assert list(map(len, (token, *codes))) == [43, 26, 16]
    old_link = table.join_path
    table.phones.renew()
    assert (Phone(table).ask(old_link).status, phone.ask("/").status) == (403, 200)
    codes += [path.split("/")[-1] for path in (table.join_path, table.screen_path)]
    assert len(set(codes)) == 4

    master.quit()
    written = {file: file.read_bytes() for file in resources.data_dir().rglob("*") if file.is_file()}
    assert any(file.suffix == ".gettone" for file in written)
    holders = {file.parent for file, data in written.items() if any(code.encode() in data for code in codes)}
    assert holders == {resources.seats_dir()}
    assert not any(token.encode() in data for data in written.values())
    assert not any(secret in "".join((*capfd.readouterr(), caplog.text)) for secret in (token, *codes))
    assert sys.platform == "win32" or resources.seats_dir().stat().st_mode & 0o077 == 0


def test_phones_that_hang_up_at_once_do_not_close_the_table(master, table, heroes):
    seated = table.open(master.window).seat(heroes[0])
    reset_on_closing = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    for _phone in range(20):
        with socket.create_connection((LOOPBACK, table.port)) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, reset_on_closing)
    assert seated.ask("/").status == 200


def test_a_damaged_seating_file_only_costs_the_seats(tmp_path):
    (file := tmp_path / "seats.json").write_bytes(b'{"guests": [')
    seating = Seating(file)
    guest, token = seating.ask("h1", "", None)
    seating.admit(guest)
    assert Seating(file).holder_of(token) == replace(guest, admitted=True)


def test_seats_requests_and_watchers_are_limited(master, table, heroes, monkeypatch):
    monkeypatch.setattr(limits, "JOINS", (0, 20))
    for _more in range(5):
        master.page.context.submit(AddHero(master.state.heroes[0].card))
    *eight, ninth = (hero.id for hero in master.state.heroes)
    table.open(master.window).phones.failed.connect((failures := []).append)
    Phone(table).request_seat(ninth)
    seated = [table.seat(hero) for hero in eight]
    table.phones.admit(table.phones.guests[0].id)
    assert failures == ["All 8 seats are taken."]
    assert failures[0] in Phone(table).request_seat(ninth).text
    assert [Phone(table).request_seat(eight[0]).status for _phone in range(11)] == [303] * 7 + [409] * 3 + [
        429
    ]

    # A player with a new phone takes the old one's seat.
    old = seated[0].listen()
    table.phones.admit(table.phones.guests[-1].id)
    until(lambda: b"event: ended" in old.read())
    assert seated[0].ask("/").status == 403

    pages = [seated[1].listen() for _page in range(limits.MOST_PAGES_A_SEAT + 1)]
    until(lambda: b"event: replaced" in pages[0].read())
    watchers = [
        Phone(table).listen(f"{table.screen_path}/frames") for _one in range(limits.MOST_WATCHERS + 1)
    ]
    assert [one.received.split()[1] for one in watchers] == [b"200"] * limits.MOST_WATCHERS + [b"503"]


def test_a_phone_that_asks_too_fast_is_refused_and_the_others_are_not(master, table, heroes, monkeypatch):
    monkeypatch.setattr(limits, "TAPS", (0, 3))
    monkeypatch.setattr(limits, "REQUESTS", (0, 6))
    monkeypatch.setattr(limits, "CONNECTIONS", (0, 11))
    hasty, calm = table.open(master.window).seat(heroes[0]), table.seat(heroes[1])
    assert [hasty.act(tap="none").status for _tap in range(4)] == [409, 409, 409, 429]
    assert [hasty.ask("/").status for _page in range(3)] == [200, 200, 429]
    assert (calm.act(message="Still here").status, calm.ask("/").status) == (204, 200)
    assert until(calm.connect("").read).startswith(b"HTTP/1.1 429")


def test_a_rate_gives_back_what_time_has_earned_and_no_more_than_a_burst(monkeypatch):
    rate, clock = limits.Rate(2, 3), [0.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: clock[0])
    allowed = []
    for clock[0] in (0, 1, 100):
        allowed.append(sum(rate.allows("phone") for _try in range(9)))
    assert allowed == [3, 2, 3]


def test_stalled_phones_hold_nobody_up_and_are_let_go(master, table, heroes, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS_AN_ADDRESS", 5)
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 3600)
    stalled, lively = table.open(master.window).seat(heroes[0]), table.seat(heroes[1])
    deaf, hearing = stalled.listen(), lively.listen()
    half_a_body = (
        f"POST /act HTTP/1.1\r\nHost: {table.host}\r\nOrigin: http://{table.host}\r\n"
        f"Cookie: {stalled.cookie}\r\nContent-Length: 99\r\n\r\n{{"
    )
    silent = [stalled.connect(start) for start in ("", "GET / HT", half_a_body)]
    one_too_many = stalled.connect("")
    until(lambda: one_too_many.read() or one_too_many.closed)

    # More than the system's buffers hold, so the server cannot finish writing it.
    service = table.phones._service
    feed, huge = service.places[table.phones.guests[0].id].feed, {"sheet": "x" * 2**24}
    connections = service._server.server_state.connections
    # Again and again, since the seat's own page may still be due and take its place.
    until(
        lambda: feed.publish(huge) or any(one.transport.get_write_buffer_size() for one in list(connections))
    )
    for line in ("One", "Two"):
        assert table.submit(ShowScenery(Scenery(text=line)))
        hearing.says("shown", line)

    for _patience_ends in range(2):
        for one in list(connections):
            one.loop.call_soon_threadsafe(one._look, one.cycle)
    until(lambda: [guest.present for guest in table.phones.guests] == [False, True])
    until(lambda: all(stream.read() is not None and stream.closed for stream in (deaf, *silent)))
    assert lively.act(message="Still here").status == 204


@pytest.mark.parametrize("game", ["angoli", "newreality"])
@pytest.mark.parametrize("seed", SEEDS)
def test_no_run_of_requests_breaks_the_server_or_does_what_was_not_offered(
    master, table, monkeypatch, game, seed
):
    for name in ("TAPS", "REQUESTS", "CONNECTIONS", "JOINS"):
        monkeypatch.setattr(limits, name, (1000, 1000))
    chance, heroes = random.Random(seed), [hero.id for hero in master.open_sample(game, seed).state.heroes]
    table.open(master.window)
    players = [
        table.seat(hero, language) for hero, language in zip(heroes, ("en", "it", "de", ";,*"), strict=False)
    ]
    streams, known, statuses = [player.listen() for player in players], ["none"], set()

    def noise():
        letters = string.printable + "é♠\0\u202e🎲"
        return "".join(chance.choices(letters, k=chance.choice((0, 3, 40, 600))))

    def offered(stream):
        return [tap for part in list(stream.parts) for tap in stream.taps(part)]

    for _request in range(90):
        caught_up(table.phones)
        index, roll, head = chance.randrange(len(players)), chance.random(), master.campaign.head
        state, undone = master.campaign.state, master.campaign.step_to_redo() is not None
        player, view = (
            players[index],
            master.page.context.controller.room().seat(heroes[index], ("en", "it")[index == 1]).seat_view(),
        )
        known += offered(streams[index])
        if roll < 0.45:
            tap = chance.choice(chance.choice((known, offered(streams[index]) or known)))
            answer = player.act(tap=tap)
            assert (answer.status == 204) == (master.campaign.state is not state)
            # An aim after an undo makes no step.
            assert (answer.status == 204) == (master.campaign.head != head) or (
                undone and answer.status == 204
            )
            assert answer.status == 409 or tap in {one.id for one in taps_in(view)}
        elif roll < 0.6:
            chance.choice(
                (
                    lambda: master.press("Space"),
                    lambda: master.press("B"),
                    master.page.context.controller.undo,
                )
            )()
            if master.dialog:
                master.dialog.close()
            continue
        else:
            paths = (
                "/",
                "/act",
                "/act",
                "/join",
                table.join_path,
                table.screen_path,
                "/pictures/",
                "/files/",
                "/join/",
            )
            path = chance.choice(paths) + chance.choice(("", "", quote(noise())))
            path = chance.choice((path, path, *sorted(streams[index].pictures())[:1]))
            bodies = (
                None,
                None,
                noise().encode(),
                chance.randbytes(30),
                b"[" * 4000,
                b'{"nonce": "\\ud800"}',
            )
            asker = chance.choice((player, player, Phone(table)))
            if roll < 0.7:
                answer = asker.act(message=noise())
            else:
                answer = asker.ask(path, chance.choice(bodies), chance.choice(("", "", "", "PUT", "HEAD")))
            assert master.campaign.head == head
            assert master.campaign.state is state
        statuses.add(answer.status)
    statuses.add(Phone(table).act(tap=known[-1]).status)
    assert {200, 204, 403, 409} <= statuses <= {200, 204, 303, 400, 403, 404, 405, 409}
    assert not master.campaign.game.faults(master.state)
