from collections.abc import Sequence
from typing import Any

from vtt.qt.master.desk import Page


class OraclePanel(Page):
    def refresh(self, events: Sequence[Any] = ()) -> None:
        pass
