"""The choice that an import offers when the user has edited some of its cards."""

from vtt.packs.reimporting import Import
from vtt.platform.i18n import _
from vtt.qt.widgets.fields import FlagField


class EditsChoice(FlagField):
    def __init__(self) -> None:
        super().__init__(_("Replace my edits with the file’s version"))
        self.hide()

    def offer(self, outcome: Import | None) -> list[str]:
        """Returns a line for each edited card."""
        self.setVisible(bool(outcome and outcome.edited))
        return outcome.statements(replacing=self.value()) if outcome else []
