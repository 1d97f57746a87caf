"""An encounter's creatures, as cards side by side."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QPushButton, QSizePolicy

from vtt.features.table.figures import plain_front
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures
from vtt.qt.widgets.basics import Part, column, label, row
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.fields import FlagField
from vtt.qt.widgets.forms import Form, RowsField

CARD_WIDTH = 140


class FoeCards(RowsField):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__(self._card, _("No creatures yet."))
        self._pictures = pictures
        self._column.setDirection(QBoxLayout.Direction.LeftToRight)
        self._column.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def _card(self, form: Form) -> Sequence[Part]:
        card, face = form.value().card, CardPanel(self._pictures, CARD_WIDTH)
        face.show_face(plain_front(card))
        count = row(label(_("How many")), form.number("count", _("How many")), None)
        return [column(face, count, form.bind("hidden", FlagField(_("Hidden reserve"))), spacing=3)]

    def _add_row(self, value: object) -> None:
        super()._add_row(value)
        _form, place = self.rows[-1]
        place.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        if (layout := place.layout()) and (remove := place.findChild(QPushButton)):
            layout.setAlignment(remove, Qt.AlignmentFlag.AlignTop)
