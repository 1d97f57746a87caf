"""Making a hero from the pasted text of a sheet."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from vtt.features.stage.commands import AddHero
from vtt.games.newreality.views import pasted_sheet
from vtt.platform.i18n import _, joined
from vtt.qt.context.context import Context
from vtt.qt.widgets.basics import column, label, row, scrolling, yielding
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.notice import explain


class SheetPaste(Dialog):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, _("A hero from a sheet"))
        self._context = context
        self.text = QPlainTextEdit()
        self.text.setAccessibleName(_("Text of the sheet"))
        self.text.setTabChangesFocus(True)
        self.text.setPlaceholderText(
            _("Paste the sheet here: name, statistics, Hit Points, skills, weapons, talents and items.")
        )
        self.card = CardPanel(context.pictures, 360, _("The hero appears here."))
        self.remarks = yielding(label("", "muted", wrap=True))
        self.remarks.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text.textChanged.connect(self._show)
        self.resize(860, 640)
        left = column((self.text, 3), (scrolling(self.remarks), 1))
        self.ask(
            (row((left, 1), column(self.card, None), spacing=14), 1),
            verb=_("Add the hero"),
            confirm=self._add,
        )
        self.text.setFocus()

    def _read(self) -> pasted_sheet.SheetPreview:
        return self._context.ask(pasted_sheet.preview, self.text.toPlainText())

    def _show(self) -> None:
        read = self._read()
        self.card.show_face(read.back)
        self.remarks.setText(joined(read.obstacle, *read.remarks, by="\n"))

    def _add(self) -> bool:
        read = self._read()
        if read.card is None:
            explain(self.ok, read.obstacle)
            return False
        if added := self._context.submit(AddHero(read.card)):
            self._context.select(self._context.ask(pasted_sheet.newest_hero))
        return added
