"""A master at the keyboard and mouse of a real window, in any game.

Input enters where the platform's does, at the top-level window, so it passes through the shortcuts, the
focus, modal dialogs and whatever covers a widget, and it misses a control that a person could not reach.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import pytest
from PySide6.QtCore import QEvent, QModelIndex, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence, QWindow
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QScrollArea,
    QTabBar,
    QWidget,
)

from vtt.campaign.campaign import Campaign
from vtt.campaign.files import catalogue
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.qt.context.paced_steps import PacedSteps
from vtt.qt.pages.table.page import TablePage
from vtt.qt.shell.window import MasterWindow
from vtt.qt.tv.monitors import AS_A_WINDOW
from vtt.qt.widgets.jobs import Decoding
from vtt.qt.widgets.notice import notice_in
from vtt.qt.widgets.waiting import Waiting

W = TypeVar("W", bound=QWidget)

# A widget's middle, or a point of the screen.
Place = QWidget | QPoint

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier


def _shown(text: str) -> str:
    return text.replace("&&", "\0").replace("&", "").replace("\0", "&")


def _best(wanted: str, named: Sequence[tuple[str, Any]]) -> list[Any]:
    """Those with exactly that name, or else those whose name starts with it."""
    exact = [thing for name, thing in named if name == wanted]
    found = exact or [thing for name, thing in named if name.startswith(wanted)]
    assert found, f"No “{wanted}” among {[name for name, _thing in named if name]}"
    return found


def _names_of(widget: QWidget) -> list[str]:
    names = [widget.accessibleName()]
    if isinstance(widget, QAbstractButton):
        names.append(_shown(widget.text()).removesuffix(" ▾"))
    captions = widget.parentWidget().findChildren(QLabel)
    return names + [caption.text() for caption in captions if caption.buddy() is widget]


class Master:
    def __init__(self, folder: Path) -> None:
        # It sits through whatever shows a bar of progress.
        self.patient = True
        self._folder = folder
        self._serials = count(1)
        self._window: MasterWindow | None = None
        # Every key press (a chord is one), click and drag so far.
        self.inputs = 0

    # Opening and closing

    def start(self) -> "Master":
        """Starts the program afresh on its home screen, reading the packs and campaigns now on disk."""
        self.quit()
        self._window = MasterWindow(Library(keep_copies=True))
        if len(QApplication.screens()) == 1:
            # As a master who shares it in a call. Otherwise F5 would ask for a second screen.
            self._window.tv.monitors.choice = AS_A_WINDOW
        self._window.show_home()
        self._window.show()
        self._window.mention_card_problems()
        self.settle()
        return self

    def open(self, *setup: object, system: str = "angoli", seed: int = 1, name: str = "Test") -> "Master":
        """Opens a new campaign in which the `setup` commands have been played."""
        self.start()
        path, library = self._folder / f"campaign-{next(self._serials)}.gettone", self.window.library
        self.window.play(Campaign.create(path, name, GAMES[system], library, setup=setup, seed=seed))
        self.settle()
        return self

    def open_sample(self, system: str = "angoli", seed: int = 1) -> "Master":
        self.start()
        self.window.play(catalogue.create_sample(GAMES[system], self.window.library, seed=seed))
        self.settle()
        return self

    def quit(self) -> None:
        if window := self._window:
            while other := QApplication.activePopupWidget() or QApplication.activeModalWidget():
                if not other.close() and isinstance(other, Waiting):
                    other.job.finish()
            window.close()
            window.players.deleteLater()
            window.deleteLater()
            self._window = None
            self.settle()

    def settle(self) -> None:
        """Runs what the event loop would, and gives the focus back as a window manager does."""
        turns = 2
        while turns:
            turns -= 1
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            for waiting in self._window.findChildren(Waiting) if self._window and self.patient else ():
                # Slow work is followed by as many turns as work that ended at once.
                turns = 2 if waiting.job.running else turns
                waiting.job.finish()
            for decoding in self._window.findChildren(Decoding) if self._window else ():
                decoding.finish()
            if self._window and not QApplication.activePopupWidget() and not self.front.isActiveWindow():
                self.front.activateWindow()
        QApplication.processEvents()
        # A timer of that last turn, such as a combo box's own, may leave widgets out of place. The event loop
        # lays them out before it paints, and so must we before a test looks.
        for _depth in range(3):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def skip_pauses(self) -> None:
        """Those between paced steps, which are there for people."""
        while self.pacer.running:
            self.pacer.pause.start(0)
            self.settle()

    # Looking

    @property
    def pacer(self) -> PacedSteps:
        return self.page.context.pacer

    def offers(self, text: str) -> bool:
        return any(control.text().startswith(text) for control in self.visible(QAbstractButton))

    @property
    def window(self) -> MasterWindow:
        assert self._window
        return self._window

    @property
    def front(self) -> QWidget:
        """The open dialog, or else the master's window."""
        return QApplication.activeModalWidget() or self.window

    @property
    def dialog(self) -> Any:
        return self.front if isinstance(self.front, QDialog) else None

    @property
    def campaign(self) -> Campaign:
        assert self.window.campaign
        return self.window.campaign

    @property
    def state(self) -> Any:
        return self.campaign.state

    @property
    def page(self) -> Any:
        assert self.window.open_campaign
        return self.window.open_campaign.page

    @property
    def table(self) -> Any:
        return self.find(TablePage)

    @property
    def notice(self) -> str:
        """The explanation on show, if any."""
        notice = notice_in(self.front)
        return notice.message.text() if notice else ""

    def log(self, *, public: bool = False) -> list[str]:
        moments = reversed(self.campaign.history())
        return [str(line) for moment in moments for line in self.campaign.lines(moment, public=public)]

    def events(self, kind: type) -> list[Any]:
        moments = reversed(self.campaign.history())
        return [event for moment in moments for event in moment.events if isinstance(event, kind)]

    def visible(self, kind: type[W], within: QWidget | None = None) -> list[W]:
        """In reading order."""
        found = [widget for widget in (within or self.front).findChildren(kind) if widget.isVisible()]
        return sorted(found, key=lambda widget: widget.mapToGlobal(QPoint()).toTuple()[::-1])

    def find(self, kind: type[W], name: str = "", nth: int = 0, within: QWidget | None = None) -> W:
        """A visible widget, by the start of its text, accessible name or caption."""
        widgets = self.visible(kind, within)
        if name:
            named = [(one, widget) for widget in widgets for one in _names_of(widget)]
            widgets = list(dict.fromkeys(_best(name, named)))
        return widgets[nth]

    def texts(self) -> str:
        return "\n".join(caption.text() for caption in self.visible(QLabel))

    def spot(self, key: str, part: str = "") -> QPoint:
        """On the table: `deck` (or the die), `discards`, `pot`, `felt`, an actor's id, or its `purse`."""
        scene = self.table.scene
        piles = {"deck": scene.deck if scene.deck.isVisible() else scene.die, "discards": scene.discards}
        if key == "felt":
            point = QPointF(scene.sceneRect().width() / 2, scene.deck.home.bottom() + 12)
        elif part == "purse":
            point = scene.seats[key].home.topLeft() + scene.seats[key].purse.center()
        else:
            point = (piles.get(key) or scene.sprite_of(key)).home.center()
        return self.table.canvas.viewport().mapToGlobal(point.toPoint())

    def hand_card(self, index: int) -> QPoint:
        home = list(self.table.scene.hand.values())[index].home
        return self.table.canvas.viewport().mapToGlobal(home.topLeft().toPoint() + QPoint(8, 20))

    def index(self, view: QAbstractItemView, text: str, column: int = 0) -> QModelIndex:
        rows = [view.model().index(row, 0) for row in range(view.model().rowCount())]
        return _best(text, [(row.data().removeprefix("▸ "), row) for row in rows])[0].siblingAtColumn(column)

    def cell(self, view: QAbstractItemView, text: str, column: int = 0) -> QPoint:
        """In the row that starts with `text`."""
        index = self.index(view, text, column)
        view.scrollTo(index)
        return view.viewport().mapToGlobal(view.visualRect(index).center())

    # The keyboard

    def _top_window(self) -> QWindow:
        # PySide invalidates a window's wrapper along with that of its widget, so the widget is kept.
        self._top = QApplication.activePopupWidget() or self.front
        return self._top.windowHandle()

    def _keyboard(self) -> QWindow:
        self.inputs += 1
        return self._top_window()

    def press(self, *keys: str) -> None:
        """`Space`, `V`, `Ctrl+Shift+Z`"""
        for name in keys:
            chord = QKeySequence(name)[0]
            assert chord.key() != Qt.Key.Key_unknown, name
            QTest.keyClick(self._keyboard(), chord.key(), chord.keyboardModifiers())
            self.settle()

    def type(self, text: str) -> None:
        for letter in text:
            shift = Qt.KeyboardModifier.ShiftModifier if letter.isupper() else PLAIN
            key = Qt.Key(ord(letter.upper())) if letter.isascii() else Qt.Key.Key_unknown
            QTest.sendKeyEvent(QTest.KeyAction.Click, self._keyboard(), key, letter, shift)
        self.settle()

    def fill(self, field: QWidget | str, text: str, then: str = "Tab") -> None:
        """Clicks a field, replaces its text, and presses the key `then`."""
        self.click(self.find(QWidget, field) if isinstance(field, str) else field)
        self.press("Ctrl+A", *([] if text else ["Backspace"]))
        self.type(text)
        self.press(*filter(None, [then]))

    # The mouse

    def _point(self, place: Place) -> QPoint:
        if isinstance(place, QPoint):
            return place
        for area in place.window().findChildren(QScrollArea):
            if area.isAncestorOf(place):
                area.ensureWidgetVisible(place)
        inside = QPoint(8, place.height() // 2) if isinstance(place, QCheckBox) else place.rect().center()
        point = place.mapToGlobal(inside)
        under = place.window().childAt(place.window().mapFromGlobal(point))
        assert under is place or place.isAncestorOf(under), f"{place} is covered by {under}"
        return point

    def _mouse(self, act: Any, point: QPoint, button: Qt.MouseButton | None = LEFT) -> None:
        window = self._top_window()
        local = window.mapFromGlobal(point)
        act(window, button, PLAIN, local) if button else act(window, local)
        self.settle()

    def hover(self, place: Place) -> None:
        self._mouse(QTest.mouseMove, self._point(place), None)

    def click(self, place: Place | str, button: Qt.MouseButton = LEFT) -> None:
        """A text names a button."""
        target = self.find(QAbstractButton, place) if isinstance(place, str) else place
        assert isinstance(target, QPoint) or target.isEnabled(), f"{place} is disabled"
        self.inputs += 1
        self._mouse(QTest.mouseClick, self._point(target), button)

    def right_click(self, place: Place) -> None:
        self.click(place, RIGHT)

    def double_click(self, place: Place) -> None:
        self.inputs += 2
        self._mouse(QTest.mouseDClick, self._point(place))

    def lift(self, source: Place, over: Place) -> None:
        """The first half of a drag; `release` ends it."""
        start, end = self._point(source), self._point(over)
        self.inputs += 1
        self._mouse(QTest.mousePress, start)
        for step in (0.3, 0.6, 1):
            self.hover(start + (end - start) * step)

    def release(self, place: Place) -> None:
        self._mouse(QTest.mouseRelease, self._point(place))

    def drag(self, source: Place, target: Place) -> None:
        self.lift(source, target)
        self.release(target)

    def drag_row(self, view: QAbstractItemView, text: str, target: QPoint) -> None:
        """Offscreen, Qt ends a QDrag at once, so the row's own data is delivered as the platform would."""
        self.drag(self.cell(view, text), target)
        data = view.model().mimeData([view.currentIndex()])
        window = self.window.windowHandle()
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            event = kind(window.mapFromGlobal(QPointF(target)), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
            QApplication.sendEvent(window, event)
        self.settle()

    def drag_from_library(self, name: str, target: QPoint | None = None) -> None:
        self.drag_row(self.table.sides.library.list, name, target or self.spot("felt"))

    def edit_cell(self, view: QAbstractItemView, row: str, column: int, text: str) -> None:
        self.double_click(self.cell(view, row, column))
        self.type(text)
        self.press("Return")

    # Menus, tabs, choices and dialogs

    def entries(self) -> dict[str, QAction]:
        """Of the menu that is open."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu), "No menu is open"
        return {_shown(entry.text()): entry for entry in reversed(menu.actions()) if not entry.isSeparator()}

    def pick(self, *path: str) -> None:
        """Clicks an entry of the open menu, through its submenus."""
        for text in path:
            menu, entry = QApplication.activePopupWidget(), _best(text, [*self.entries().items()][::-1])[0]
            assert entry.isEnabled(), f"“{text}” is disabled: {entry.toolTip()}"
            # Scrolls a long menu.
            menu.setActiveAction(entry)
            self.settle()
            if QApplication.activePopupWidget() is menu:
                point = menu.mapToGlobal(menu.actionGeometry(entry).center())
                self.hover(point)
                self.click(point)
            else:
                self.inputs += 1

    def menu(self, title: str, *path: str) -> None:
        """From the menu bar."""
        bar = self.window.menuBar()
        entry = _best(title, [(_shown(action.text()), action) for action in bar.actions()])[0]
        self.click(bar.mapToGlobal(bar.actionGeometry(entry).center()))
        self.pick(*path)

    def tab(self, *titles: str) -> None:
        for title in titles:
            bars = self.visible(QTabBar)
            bar, n = _best(title, [(b.tabText(n), (b, n)) for b in bars for n in range(b.count())])[0]
            self.click(bar.mapToGlobal(bar.tabRect(n).center()))

    def choose(self, box: QComboBox | str, text: str) -> None:
        box = self.find(QComboBox, box) if isinstance(box, str) else box
        self.click(box)
        # A list ignores a release that comes before the pointer has moved in it.
        point = self.cell(box.view(), text)
        self.hover(point + QPoint(12, 0))
        self.hover(point)
        self.click(point)

    def choose_file(self, path: Path) -> None:
        assert isinstance(self.dialog, QFileDialog)
        self.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.press("Return")


@pytest.fixture
def master(warm_cache: None, qapp: QApplication, tmp_path: Path) -> Iterator[Master]:
    """Call `start`, `open` or `open_sample` first."""
    driver = Master(tmp_path)
    yield driver
    driver.quit()
