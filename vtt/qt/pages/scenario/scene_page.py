"""The centre of the table between fights: a thing large, as the TV will show it, and the scene's cards."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from vtt.campaign.access import Access
from vtt.campaign.views import at_hand, scenario
from vtt.campaign.views.at_hand import BOARD, OPEN_SCENE
from vtt.display import PublicView
from vtt.engine.actions import Use, later
from vtt.features.maps.card import MapCard
from vtt.features.scenario.menus import EditScenario
from vtt.features.stage.staging import BackToTable
from vtt.features.table.gestures import Flip
from vtt.platform.i18n import _
from vtt.qt.art.style import heading_font
from vtt.qt.context.context import Context
from vtt.qt.models.library import dragged_card
from vtt.qt.pages.scenario.tiles import TileList
from vtt.qt.pages.table.tv.pointing import PointingView
from vtt.qt.tv.scene import PlayerScene
from vtt.qt.widgets.basics import button, column, holder, label, row, set_tone, yielding
from vtt.qt.widgets.choosers import accept_copy, dropped_files
from vtt.qt.widgets.keys import key_name
from vtt.qt.widgets.notice import explain

if TYPE_CHECKING:
    from vtt.qt.pages.map.plan_view import PlanView
    from vtt.qt.pages.map.projector import Projector

_COLUMNS, _ROWS = 4, 2


class ScenePage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        # The id of the card that is being looked at.
        self.looking, self._flipped = OPEN_SCENE, False
        # The card that was held up and the check's outcome, when they were last seen from here.
        self._on_tv: tuple[str, str] | None = None
        # Its own, so that nothing on it can reach the players.
        self._rehearsal = PlayerScene(context.pictures, self)
        self._drawn: PublicView | None = None
        # What is on the TV can be pointed at and zoomed into here.
        self.rehearsed, self.live = PointingView(self._rehearsal), PointingView(context.players)
        self.rehearsed.setAccessibleName(_("As the players will see it"))
        self.live.setToolTip(
            _("Hold the left button to point. The wheel zooms into a handout, and the right button drags it.")
        )
        self._large = QStackedLayout()
        for view in (self.rehearsed, self.live):
            view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            view.setMinimumSize(320, 150)
            self._large.addWidget(view)
        self._state = yielding(label())
        self._state.setFont(heading_font())
        self._flip = button("", self.flip)
        self._give = context.menu_button(_("Give to"), lambda: later(at_hand.give_to_someone, self.looking))
        self._give.setToolTip(key_name("Shift+L"))
        self._show = button("", self._show_or_withdraw, "primary")
        for control in (self._flip, self._give, self._show):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # While this gives way to the table's controls, the keys are theirs.
        self.bar = holder(row((self._state, 1), self._flip, self._give, self._show))
        self.cards = TileList(
            _("Cards of the scene"), context.pictures, lines=2.75, most_columns=_COLUMNS, cards=True
        )
        self.cards.fewest_columns = _COLUMNS
        self.cards.setFixedHeight(self.cards.line_height * _ROWS)
        self.heroes = TileList(_("Heroes"), context.pictures, lines=2.45, most_columns=_COLUMNS, cards=True)
        self.heroes.fewest_columns = _COLUMNS
        self.heroes.setAcceptDrops(True)
        self.heroes.setFixedHeight(self.heroes.line_height)
        self.setLayout(column((holder(self._large), 1), self.bar, self.cards, self.heroes, spacing=4))
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

        for tiles in (self.cards, self.heroes):
            tiles.looked_at.connect(self.look)
            tiles.shown.connect(self._show_card)
            tiles.menu_requested.connect(self._open_menu)
        self.heroes.received.connect(lambda hero, card: context.do(later(at_hand.give, card, hero), self))
        context.players.blackout_changed.connect(self.refresh)
        context.handle(Use.NEXT, lambda _use: self._show_or_withdraw(), self.bar)
        context.handle(Use.NEXT_TARGET, lambda _use: self._step(1), self.bar)
        context.handle(Use.PREVIOUS_TARGET, lambda _use: self._step(-1), self.bar)
        context.handle(Use.SELECTION, lambda _use: self._open_menu(self.looking, None), self)
        context.handle(Flip, lambda _flip: self.flip(), self)

    def look(self, key: str) -> None:
        self.looking, self._flipped = key, False
        self.refresh()

    def flip(self) -> None:
        if isinstance(card := self._context.ask(at_hand.find, self.looking), MapCard):
            self._context.do(later(at_hand.take, card, 1, None), self)
        elif self._context.ask(at_hand.back, self.looking):
            self._flipped = not self._flipped
            self.refresh()
        else:
            explain(self.window(), _("That card has no back."))

    def refresh(self) -> None:
        if not self.isVisible():
            return
        context = self._context
        tray = context.ask(scenario.tray, self.looking)
        now = tray.held_up, tray.outcome
        before, self._on_tv = self._on_tv or now, now
        # Something else has changed the TV, as a check does.
        news = any(new not in ("", old) for old, new in zip(before, now, strict=True))
        if self.looking != tray.held_up and (news or self.looking == BOARD):
            self.look(tray.held_up)
            return
        self._tray = tray
        back = context.ask(at_hand.back, self.looking) if self._flipped else None
        checking = self.bar.isHidden()
        live = (checking or (tray.on_air and not back)) and not context.players.blacked_out
        card = context.ask(at_hand.find, self.looking)
        plan = card if isinstance(card, MapCard) and not (live or checking) else None
        self._large.setCurrentWidget(self._plan if plan else self.live if live else self.rehearsed)
        if plan:
            self._plan.show_card(plan)
        elif checking and not live:
            self._rehearse(context.ask(Access.public_view))
        elif not live:
            self._rehearse(PublicView(back=back) if back else context.ask(at_hand.as_on_tv, self.looking))
        self.cards.show_tiles(tray.cards, self.looking)
        self.heroes.setFixedHeight(self.heroes.line_height * (1 if len(tray.heroes) <= _COLUMNS else _ROWS))
        self.heroes.show_tiles(tray.heroes, self.looking)
        state = _("On the TV") if live else _("Behind the curtain") if tray.on_air else _("Not on the TV")
        self._state.setText(_("The back, for your eyes only") if back else state)
        set_tone(self._state, "good" if live else "muted")
        turn = _("Open the map") if isinstance(card, MapCard) else _("Front") if back else _("Reverse side")
        self._flip.setText(f"{turn} · F")
        self._give.setEnabled(tray.giveable)
        withdraws = tray.on_air and context.controller.view.header.table_covered
        self._show.setText(f"{_('Take it off the TV') if withdraws else _('Show')} · {_('Space')}")
        self._show.setEnabled(withdraws or not tray.on_air)

    @cached_property
    def _plan(self) -> "PlanView":
        from vtt.qt.pages.map.plan_view import PlanView

        self._large.addWidget(made := PlanView(self._context.pictures))
        return made

    @cached_property
    def _projector(self) -> "Projector":
        from vtt.qt.pages.map.projector import Projector

        return Projector(self.rehearsed)

    def _rehearse(self, view: PublicView) -> None:
        self._rehearsal.set_shape(self._context.players.sceneRect().size())
        if view != self._drawn:
            self._drawn = view
            if view.map or self._rehearsal.map:
                self._projector.load(view.map)
            self._rehearsal.show_view(view)
            self._rehearsal.motion.finish()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._on_tv = None
        self.refresh()

    def _show_card(self, key: str) -> None:
        self.look(key)
        self._show_or_withdraw()

    def _show_or_withdraw(self) -> None:
        context, self._flipped = self._context, False
        withdraws = self._tray.on_air and context.controller.view.header.table_covered
        context.do(BackToTable() if withdraws else later(at_hand.show, self.looking), self)

    def _step(self, direction: int) -> None:
        if keys := [tile.key for tile in (*self._tray.cards, *self._tray.heroes)]:
            place = keys.index(self.looking) + direction if self.looking in keys else 0
            self.look(keys[place % len(keys)])

    def _open_menu(self, key: str, where: QPoint | None) -> None:
        self.look(key)
        self._context.do(later(at_hand.menu, key), self, where)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(dragged_card(event.mimeData()) is not None or event.mimeData().hasUrls())

    def dropEvent(self, event: QDropEvent) -> None:
        accept_copy(event)
        if (key := dragged_card(event.mimeData())) is not None:
            self.look(key)
        elif files := tuple(dropped_files(event.mimeData())):
            self._context.do(later(scenario.edit, EditScenario(files=files)), self)
