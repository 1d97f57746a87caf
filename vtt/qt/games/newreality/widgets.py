"""What New Reality adds to the window."""

from PySide6.QtWidgets import QWidget

from vtt.games.newreality.views.menus import Write, WriteEffect
from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt.context.card_kinds import CardKinds
from vtt.qt.context.context import Context
from vtt.qt.context.page import GameWidgets
from vtt.qt.context.setup import Setup
from vtt.qt.games.newreality.chat_button import ChatButton
from vtt.qt.games.newreality.turn_controls import TurnPanelFrame
from vtt.qt.widgets.basics import button


def _party(context: Context) -> QWidget:
    from vtt.games.newreality.views.party import PARTY
    from vtt.qt.games.newreality.sheet import SheetEditor
    from vtt.qt.pages.party import PartyPage

    def paste() -> None:
        from vtt.qt.games.newreality.paste_sheet import SheetPaste

        SheetPaste(page, context)

    page: QWidget = PartyPage(context, PARTY, SheetEditor(context), button(_("Paste a sheet…"), paste))
    return page


def _preparation(context: Context) -> QWidget:
    from vtt.qt.games.newreality.preparation import preparation_page

    return preparation_page(context)


def _house_rules(context: Context) -> QWidget:
    from vtt.qt.games.newreality.house_rules import HouseRulesPage

    return HouseRulesPage(context)


def _setup(library: Library, system: str) -> Setup:
    from vtt.qt.games.newreality.house_rules import NewRealitySetup

    return NewRealitySetup(library, system)


def _card_kinds() -> CardKinds:
    from vtt.qt.games.newreality.card_kinds import card_kinds

    return card_kinds()


def _write(parent: QWidget, context: Context, request: Write | WriteEffect) -> None:
    from vtt.qt.games.newreality.table_editors import open_editor

    open_editor(parent, context, request)


WIDGETS = GameWidgets(
    party=_party,
    preparation=_preparation,
    house_rules=_house_rules,
    controls=TurnPanelFrame,
    dialogs={Write: _write, WriteEffect: _write},
    corner=ChatButton,
    setup=_setup,
    card_kinds=_card_kinds,
)
