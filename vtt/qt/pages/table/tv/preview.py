"""The live preview of the players' screen. What is dropped on it goes on the TV."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QMenu

from vtt.campaign.views import at_hand, scenario
from vtt.display import Scenery
from vtt.engine.actions import later, steps
from vtt.features.scenario.menus import Look
from vtt.features.stage.presenting import KeepProp, ShowProp
from vtt.features.stage.props import loose_picture
from vtt.features.stage.staging import LONGEST_LINE, BackToTable, ShowScenery
from vtt.features.table import showing
from vtt.features.table.sections import Header
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.models.library import dragged_card
from vtt.qt.pages.table.tv.passage_dialog import PassageDialog, tidy
from vtt.qt.pages.table.tv.pointing import PointingDialog
from vtt.qt.scene.canvas import LIBRARY_CARD
from vtt.qt.tv.window import PlayerView
from vtt.qt.widgets.basics import button, pop_up
from vtt.qt.widgets.choosers import accept_copy, dropped_files
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.menus import submenu
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.pictures.picture_chooser import ask_for_picture

_LONGEST_SIDE = 2560


class TvPreview(PlayerView):
    def __init__(self, context: Context) -> None:
        super().__init__(context.players)
        self._context = context
        self._job = Job(self, partial(explain, self))
        self.setAcceptDrops(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(_("What the players see now. Click it, or drop a picture or a line of text on it."))
        self.resume = button(_("Back to the table"), lambda: context.submit(BackToTable()), "primary")
        self.resume.setParent(self)
        self.resume.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.resume.move(4, 4)
        self._offer_the_table(context.controller.view.header)
        context.controller.header_changed.connect(self._offer_the_table)

    @property
    def _scenery(self) -> Scenery:
        return self._context.ask(showing.scenery)

    def _offer_the_table(self, header: Header) -> None:
        self.resume.setVisible(header.table_covered)

    def fill_menu(self, menu: QMenu) -> None:
        menu.addAction(_("Point and zoom…"), lambda: PointingDialog(self, self._context.players))
        context, scenes = self._context, submenu(menu, _("Scene"))
        context.fill(scenes, later(showing.scenes), self)
        scenes.addAction(
            _("From a picture…"), lambda: ask_for_picture(self, _("Scene"), partial(self.read, handout=False))
        )
        menu.addAction(
            _("A handout…"), lambda: ask_for_picture(self, _("A handout…"), partial(self.read, handout=True))
        )
        menu.addAction(_("A line of text…"), self._ask_text)
        menu.addSeparator()
        context.fill(menu, later(scenario.on_request), self)
        menu.addSeparator()
        context.fill(menu, later(showing.screen_menu), self)

    def open_menu(self, where: QPoint | None = None) -> None:
        pop_up(self, where or self.mapToGlobal(self.rect().topRight()), self.fill_menu)

    def read(self, path: Path, *, handout: bool, at_once: bool = False) -> None:
        """One that was chosen by its name alone is looked at first."""
        # Pillow is not needed until now, so it stays off the start-up path.
        from vtt.packs.pictures.portraits import import_portrait

        def show(data: bytes) -> None:
            prop = loose_picture(path.stem, self._context.library.pictures.add(data), handout=handout)
            keep = None if self._context.ask(at_hand.find, prop.id) else KeepProp(prop)
            self._context.do(ShowProp(prop) if at_once else steps(keep, Look(prop.id)), self)

        self._job.run(partial(import_portrait, path, longest=_LONGEST_SIDE), show)

    def _show_text(self, text: str) -> bool:
        return self._context.submit(ShowScenery(replace(self._scenery, text=tidy(text))))

    def _ask_text(self) -> None:
        PassageDialog(self, self._scenery.text, self._show_text)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.open_menu(event.globalPosition().toPoint())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.open_menu(event.globalPos())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        data = event.mimeData()
        event.setAccepted(
            bool(dropped_files(data))
            or data.hasFormat(LIBRARY_CARD)
            or (data.hasText() and not data.hasUrls())
        )

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        accept_copy(event)
        if files := dropped_files(data):

            def fill(menu: QMenu) -> None:
                menu.addAction(_("As a scene"), partial(self.read, files[0], handout=False, at_once=True))
                menu.addAction(_("As a handout"), partial(self.read, files[0], handout=True, at_once=True))

            pop_up(self, self.mapToGlobal(event.position().toPoint()), fill)
        elif (key := dragged_card(data)) is not None:
            self._context.do(later(at_hand.show, key), self)
        elif len(tidy(data.text())) > LONGEST_LINE:
            PassageDialog(self, data.text(), self._show_text)
        else:
            self._show_text(data.text())
