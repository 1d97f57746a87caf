"""With markup in every name, each label, button, menu and tooltip shows it as it was typed."""

import re
from collections.abc import Iterator

import msgspec
import pytest
from PySide6.QtCore import Qt as Core
from PySide6.QtGui import QAction, Qt, QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QGraphicsView,
    QLabel,
    QTabBar,
    QWidget,
)

from tests.support.window import Master
from vtt.campaign.campaign import Campaign
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.games import GAMES

TYPED = "<b>x</b>&L'Entità ♠/β?"
# Tags that were obeyed, an ampersand taken for a shortcut, or escaping that shows.
GARBLED = re.compile(r"x&?L'|</b>L'|&&L|&lt;|&amp;|&#x27;|<p ")


def marked(value, key=""):
    if key in ("name", "description") and value and isinstance(value, str | dict):
        return f"{TYPED} {value if isinstance(value, str) else value['en']}"
    if isinstance(value, dict):
        return {key: marked(inner, key) for key, inner in value.items()}
    return [marked(inner) for inner in value] if isinstance(value, list | tuple) else value


def guessed(text: str) -> str:
    return QTextDocumentFragment.fromHtml(text).toPlainText() if Qt.mightBeRichText(text) else text


def without_shortcut(text: str) -> str:
    return re.sub(r"&(.)", r"\1", text)


def as_shown(widget: QWidget) -> Iterator[str]:
    yield guessed(widget.toolTip())
    if isinstance(widget, QLabel):
        text = widget.text() if widget.textFormat() == Core.TextFormat.PlainText else guessed(widget.text())
        yield without_shortcut(text) if widget.buddy() else text
    elif isinstance(widget, QAbstractButton):
        yield without_shortcut(widget.text())
    elif isinstance(widget, QTabBar):
        yield from (without_shortcut(widget.tabText(tab)) for tab in range(widget.count()))
    elif isinstance(widget, QGraphicsView) and widget.scene():
        yield from (guessed(item.toolTip()) for item in widget.scene().items())
    elif isinstance(widget, QAbstractItemView) and (model := widget.model()):
        for row in range(min(model.rowCount(), 12)):
            cells = (model.index(row, column) for column in range(8))
            for cell in filter(lambda cell: cell.isValid(), cells):
                yield guessed(cell.data(Core.ItemDataRole.ToolTipRole) or "")
    for action in widget.actions():
        assert isinstance(action, QAction)
        yield without_shortcut(action.text())
        # Without one of its own, an action reports its text as its tooltip, and shows none.
        if action.toolTip() != QAction(action.text()).toolTip():
            yield guessed(action.toolTip())


def everything_shown() -> set[tuple[str, str]]:
    return {(type(one).__name__, text) for one in QApplication.allWidgets() for text in as_shown(one)}


@pytest.mark.parametrize("solo", [False, True], ids=["master", "solo"])
@pytest.mark.parametrize("system", GAMES)
def test_users_text_stays_text_on_every_tab(master: Master, system: str, solo: bool, tmp_path) -> None:
    library, rules = master.start().window.library, GAMES[system]
    for entries in (contents.entries for contents in library._of(system)):
        for place, entry in enumerate(entries):
            card = msgspec.convert(marked(msgspec.to_builtins(entry.card)), type(entry.card))
            entries[place] = msgspec.structs.replace(entry, card=card)
    library._listed.clear()
    setup = [*[SetSolo(SoloOptions(on=True))] * solo, *rules.sample(library.cards(system))]
    master.window.tv.change(reduced_motion=True)
    master.window.play(Campaign.create(tmp_path / "c.gettone", TYPED, rules, library, setup=setup, seed=1))
    master.settle()
    screen = master.window.open_campaign
    master.press("Space", "Space", "Space")
    seen = everything_shown()
    for actor in (master.state.heroes[0], master.state.creatures[0]):
        master.right_click(master.spot(actor.id))
        seen |= everything_shown()
        master.press("Esc")
    for tab in screen.offered:
        screen.show_page(tab.key)
        master.settle()
        for bar in screen.page.findChildren(QTabBar):
            for inner in range(bar.count()):
                bar.setCurrentIndex(inner)
                master.settle()
    seen |= everything_shown()
    master.press("Ctrl+W")
    seen |= everything_shown()
    assert sorted(one for one in seen if GARBLED.search(one[1])) == []
    assert sum(TYPED in text for _kind, text in seen) > 20
