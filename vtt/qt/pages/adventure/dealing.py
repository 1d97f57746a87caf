"""Dealing a case while the window goes on painting."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from vtt.packs.card_files import Problem
from vtt.packs.dealing import Dealer
from vtt.platform.i18n import _
from vtt.qt.context.context import CardSource
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.waiting import wait_for

T = TypeVar("T")


def deal(
    parent: QWidget, source: CardSource, work: Callable[[Dealer], T], then: Callable[[T], object]
) -> None:
    """`work` is done on another thread, and must write nothing."""
    library, system = source.library, source.game.id

    def with_problems(_report: object) -> tuple[T, list[Problem]]:
        dealer = Dealer(library, system)
        return work(dealer), dealer.problems

    def dealt(outcome: tuple[T, list[Problem]]) -> None:
        made, problems = outcome
        then(made)
        if problems:
            advice = _("Some of your parts were left out. See Help, Problems in card files.")
            explain(parent.window(), f"{advice}\n{problems[0]}", lasting=True)

    wait_for(parent, _("Dealing…"), with_problems, dealt, failure=_("Nothing can be dealt"))
