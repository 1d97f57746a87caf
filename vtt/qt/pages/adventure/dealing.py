"""Dealing a case while the window goes on painting."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from vtt.packs.dealing import Dealer
from vtt.platform.i18n import _
from vtt.qt.context.context import CardSource
from vtt.qt.widgets.waiting import wait_for

T = TypeVar("T")


def deal(
    parent: QWidget, source: CardSource, work: Callable[[Dealer], T], then: Callable[[T], object]
) -> None:
    """`work` is done on another thread, and must write nothing."""
    library, system = source.library, source.game.id
    failure = _("Nothing can be dealt")
    wait_for(parent, _("Dealing…"), lambda _report: work(Dealer(library, system)), then, failure=failure)
