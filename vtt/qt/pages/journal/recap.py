"""What greets whoever continues a campaign: where the story was, the wounds, and the open threads."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QWidget

from vtt.campaign.access import Access
from vtt.campaign.journal.episodes import opening_words
from vtt.campaign.journal.export import Recap, clock_words
from vtt.display import Seat
from vtt.engine.actions import Action
from vtt.engine.errors import UserError
from vtt.features.table import keys
from vtt.platform.i18n import _, joined, ngettext
from vtt.qt.art.cache import Pictures
from vtt.qt.art.style import text_size
from vtt.qt.context.context import Context
from vtt.qt.widgets.basics import button, column, discard, heading, label, row
from vtt.qt.widgets.card_panel import Medallion
from vtt.qt.widgets.notice import tell

_MOST_HEROES, _MOST_THREADS = 6, 6
_ENDINGS = (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride, QEvent.Type.MouseButtonPress)


def _condition(seat: Seat) -> str:
    meters = (f"{meter.label} {meter.value}/{meter.maximum}" for meter in seat.meters)
    return opening_words(joined(*meters, seat.status, *map(str, seat.badges)), 70)


def _and_more(count: int) -> list[QWidget]:
    return (
        [label(ngettext("and {n} more", "and {n} more", count).format(n=count), "muted")] if count > 0 else []
    )


class RecapCard(QFrame):
    """It only watches: the key or click that sends it away still does what it would have done."""

    def __init__(self, screen: QWidget, recap: Recap, context: Context) -> None:
        super().__init__(screen)
        self._screen, self._context, pictures = screen, context, context.pictures
        self.setObjectName("tour")
        self.setAccessibleName(_("Where we were"))
        title, where = heading(_("Where we were"), 1.5), label(recap.where, "muted")
        hint = label(_("Any key or click puts this away."), "muted")
        for centred in (title, where):
            centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
        lately = (label(line, wrap=True) for line in recap.lately)
        below = row((self._party(recap, pictures), 1), spacing=24)
        if recap.threads or recap.clocks:
            below.addLayout(self._threads(recap), 1)
        self._buttons = [*map(self._button, context.ask(keys.after_recap))]
        foot = row(hint, None, *self._buttons)
        self.setLayout(column(column(title, where, spacing=0), *lately, below, foot, spacing=10, margin=20))
        self._place()
        self.show()
        if application := QCoreApplication.instance():
            application.installEventFilter(self)

    def _button(self, action: Action) -> QWidget:
        def press() -> None:
            self._put_away()
            self._context.do(action.does, self._screen)

        made = button(action.label, press, "primary" if action.usual else "")
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return made

    def _put_away(self) -> None:
        if application := QCoreApplication.instance():
            application.removeEventFilter(self)
        discard(self)

    def _party(self, recap: Recap, pictures: Pictures) -> QLayout:
        grid, side = QGridLayout(), text_size() * 5 // 2
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(8)
        grid.setColumnStretch(1, 1)
        for number, seat in enumerate(recap.party[:_MOST_HEROES]):
            portrait = column(Medallion(pictures, side, seat.front), margin=(0, 3, 0, 3))
            hurt = any(meter.value < meter.maximum for meter in seat.meters)
            grid.addLayout(portrait, 2 * number, 0, 2, 1)
            grid.addWidget(label(opening_words(seat.front.name, 60), wrap=True), 2 * number, 1)
            grid.addWidget(label(_condition(seat), "bad" if hurt else "muted", wrap=True), 2 * number + 1, 1)
        return column(
            heading(_("The party")), grid, *_and_more(len(recap.party) - _MOST_HEROES), None, spacing=2
        )

    def _threads(self, recap: Recap) -> QLayout:
        texts = [f"• {opening_words(thread.name, 70)}" for thread in reversed(recap.threads)]
        clocks = [f"• {opening_words(clock.name, 60)}: {clock_words(clock)}" for clock in recap.clocks]
        shown = texts[: max(_MOST_THREADS // 2, _MOST_THREADS - len(clocks))]
        shown += clocks[: _MOST_THREADS - len(shown)]
        more = _and_more(len(texts) + len(clocks) - len(shown))
        return column(
            heading(_("Open threads")), *(label(text, wrap=True) for text in shown), *more, None, spacing=2
        )

    def _place(self) -> None:
        self.ensurePolished()
        width = min(text_size() * 42, self._screen.width() - 20)
        self.resize(width, max(self.heightForWidth(width), self.minimumSizeHint().height()))
        self.move((self._screen.width() - width) // 2, max(0, (self._screen.height() - self.height()) // 2))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Resize and watched is self._screen:
            self._place()
        elif kind in _ENDINGS and not (isinstance(event, QKeyEvent) and event.isAutoRepeat()):
            on_card = False
            if isinstance(event, QMouseEvent):
                point = self.mapFromGlobal(event.globalPosition().toPoint())
                if self.childAt(point) in self._buttons:
                    return False
                on_card = self.rect().contains(point)
            self._put_away()
            # A click on the card must not fall on whatever lay under it.
            return on_card
        return False


def offer_recap(screen: QWidget, context: Context, *, asked: bool = False) -> None:
    try:
        recap = context.ask(Access.recap)
    except UserError as error:
        context.controller.write_failed.emit(str(error))
    else:
        if recap:
            RecapCard(screen, recap, context)
        elif asked:
            tell(screen.window(), _("Nothing has happened yet."))
