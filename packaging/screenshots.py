"""Make the README's pictures from the running program. The phones' need Chromium.

python packaging/screenshots.py
"""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import sync_playwright
from PySide6.QtCore import QEventLoop, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from vtt.campaign.access import Access
from vtt.campaign.campaign import Campaign
from vtt.campaign.files.catalogue import create_one_shot, create_sample
from vtt.campaign.views import at_hand
from vtt.engine.actions import Outcome, later
from vtt.features.adventure.running import ShowScene, open_scene, scenario_of
from vtt.features.maps import commands as maps
from vtt.features.maps.model import cards_in
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform import i18n
from vtt.qt.shell.window import MasterWindow
from vtt.qt.tv.monitors import AS_A_WINDOW

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
WINDOW, TV, PHONE = QSize(1366, 740), QSize(1920, 1080), QSize(390, 740)
GAP, WIDTH, SEED = 20, 2000, 3
# Long enough for the animations to end, and for a map to be drawn sharp.
REST_MS = 4000
PATIENCE_SECONDS = 60


def wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(ready: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not ready():
        assert time.monotonic() < deadline, "Gave up waiting"
        wait(50)


def play(window: MasterWindow, campaign: Campaign) -> None:
    window.play(campaign)
    window.resize(WINDOW)
    window.show()
    window.tv.monitors.choice = AS_A_WINDOW
    window.tv.open(live=True)
    window.players.resize(TV)
    window.activateWindow()
    QTest.qWaitForWindowActive(window)


def do(window: MasterWindow, *outcomes: Outcome) -> None:
    assert window.open_campaign
    for outcome in outcomes:
        window.open_campaign.context.do(outcome, window.open_campaign.page)
        wait(200)


def press_space(window: MasterWindow, times: int) -> None:
    for _press in range(times):
        QTest.keyClick(window, Qt.Key.Key_Space)


def both_screens(window: MasterWindow) -> list[QImage]:
    wait(REST_MS)
    return [window.grab().toImage(), window.players.grab().toImage()]


def scene(window: MasterWindow) -> list[QImage]:
    play(window, create_one_shot(GAMES["newreality"], window.library, SEED))
    do(window, ShowScene("village"))
    return both_screens(window)


def show_map(at: Access) -> Outcome:
    story, place = scenario_of(at.state), open_scene(at.state)
    assert story
    assert place
    return at_hand.show(at, story.held_cards()[place.map].id)


def spring(at: Access) -> Outcome:
    """Not the one-shot's own foes, which would give its story away."""
    encounter = next(card for card in at.library.cards("angoli") if card.kind == "encounter")
    return maps.Spring(cards_in(at.state)[0].id, (16, 7.5), encounter)


def fight_on_a_map(window: MasterWindow) -> list[QImage]:
    campaign = create_one_shot(GAMES["angoli"], window.library, SEED)
    play(window, campaign)
    do(window, ShowScene("baths"), later(show_map))
    wait_until(lambda: cards_in(campaign.state))
    plan = cards_in(campaign.state)[0].id
    do(window, maps.SetSight(plan, True), maps.PlaceParty(plan, (9.5, 7.5)), later(spring))
    press_space(window, 6)
    return both_screens(window)


def phones(window: MasterWindow) -> list[QImage]:
    campaign = create_sample(GAMES["angoli"], window.library, seed=SEED)
    play(window, campaign)
    press_space(window, 6)
    screens = both_screens(window)[1:]
    server = window.phones()
    server.open("127.0.0.1", 0)
    wait_until(lambda: server.state != "opening")

    def admit() -> bool:
        for guest in server.guests:
            if not guest.admitted:
                server.admit(guest.id)
        return shots.done()

    heroes = [hero.id for hero in campaign.state.heroes]
    # The window must keep running, since it answers the browser.
    with ThreadPoolExecutor(1) as thread:
        shots = thread.submit(photograph_phones, server.join_url, {heroes[0]: "table", heroes[1]: "sheet"})
        wait_until(admit)
    return screens + shots.result()


def photograph_phones(link: str, tabs: dict[str, str]) -> list[QImage]:
    """Each of these heroes' phones, open at that tab."""
    shots = []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for hero, tab in tabs.items():
            page = chromium.new_page(
                viewport={"width": PHONE.width(), "height": PHONE.height()},
                device_scale_factor=2,
                is_mobile=True,
                locale="en-GB",
            )
            page.goto(link)
            page.click(f"button[value='{hero}']")
            page.click(f"nav [data-tab='{tab}']")
            page.wait_for_timeout(REST_MS)
            shots.append(QImage.fromData(page.screenshot()))
    return shots


def side_by_side(screens: Sequence[QImage]) -> QImage:
    smooth = Qt.TransformationMode.SmoothTransformation
    scaled = [screen.scaledToHeight(WINDOW.height(), smooth) for screen in screens]
    width, left = sum(screen.width() + GAP for screen in scaled) - GAP, 0
    picture = QImage(width, WINDOW.height(), QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        for screen in scaled:
            painter.drawImage(left, 0, screen)
            left += screen.width() + GAP
    return picture.scaledToWidth(WIDTH, smooth)


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QApplication()
    i18n.set_language("en")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VTT_DATA_DIR"] = folder
        library = Library()
        for name, moment in {"map": fight_on_a_map, "scene": scene, "phones": phones}.items():
            window = MasterWindow(library)
            side_by_side(moment(window)).save(str(PICTURES / f"{name}.webp"), quality=82)
            window.close()


if __name__ == "__main__":
    main()
