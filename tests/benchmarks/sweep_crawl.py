"""Every tab, button and menu entry of an open campaign, so a new feature is timed unasked."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QTabBar
from shiboken6 import isValid

from tests.benchmarks.sweep_stopwatch import Stopwatch

# These leave the campaign, or are timed where their results can be awaited.
_LEFT_OUT = ("Quit", "Home screen", "Open or close the players", "TV: ", "Run at the table", "Delete")


def _try(master: Stopwatch, feature: str, name: str, use, seen: set[tuple[str, str]]) -> None:
    name = name.replace("&", "").partition("\t")[0]
    if not name or (feature, name) in seen or name.startswith((*_LEFT_OUT, "↶", "↷")):
        return
    seen.add((feature, name))
    screen = master.window.open_campaign
    head, tab, controller = master.campaign.head, screen.tabs.currentIndex(), screen.context.controller
    with master.action(feature, name, wait=False):
        master.call(use)
        master.watch(0.02)
        master.back_out()
    if screen.context.pacer.running:
        master.press("Esc")
    while master.campaign.head > head:
        master.call(controller.undo)
    screen.tabs.setCurrentIndex(tab)
    master.settle()


def buttons(master: Stopwatch, feature: str, within, seen: set[tuple[str, str]]) -> None:
    for button in master.visible(QPushButton, within):
        if isValid(button) and button.isVisible() and button.isEnabled():
            _try(master, feature, button.text() or button.accessibleName(), button.click, seen)


def _shelves(master: Stopwatch, feature: str, seen: set[tuple[str, str]], known: set[QTabBar]) -> None:
    """Those within the page, and theirs."""
    page = master.page
    for bar in master.visible(QTabBar, page):
        if bar not in known and isValid(bar):
            known.add(bar)
            first = bar.currentIndex()
            for index in (*range(first + 1, bar.count()), *range(first + 1)):
                if isValid(bar) and bar.isTabVisible(index):
                    with master.action(feature, f"the tab {bar.tabText(index)}"):
                        master.call(partial(bar.setCurrentIndex, index))
                    buttons(master, feature, page, seen)
                    _shelves(master, feature, seen, known)


def tabs(master: Stopwatch, game: str, only: tuple[str, ...] = ()) -> None:
    screen, seen = master.window.open_campaign, set()
    for index, tab in enumerate(screen.offered):
        if screen.tabs.isTabVisible(index) and tab.key in (only or (tab.key,)):
            feature = f"{tab.title} tab, {game}"
            with master.action(feature, "opening it"):
                master.call(partial(screen.tabs.setCurrentIndex, index))
            buttons(master, feature, master.page, seen)
            _shelves(master, feature, seen, set())
    screen.tabs.setCurrentIndex(0)


def menus(master: Stopwatch, game: str) -> None:
    seen = set()
    for title in master.window.menuBar().actions():
        for entry in title.menu().actions():
            if entry.isEnabled() and not entry.menu():
                _try(master, f"Menus, {game}", entry.text(), entry.trigger, seen)
