"""What Angoli Oscuri adds to the window."""

from PySide6.QtWidgets import QWidget

from vtt.games.angoli.views.controls import PickCards
from vtt.games.angoli.views.menus import EditOnTable
from vtt.packs.library import Library
from vtt.platform.i18n import N_
from vtt.qt.context.card_kinds import CardKinds
from vtt.qt.context.context import Context
from vtt.qt.context.page import GameWidgets, Tab
from vtt.qt.context.setup import Setup
from vtt.qt.games.angoli.card_grid import CardGrid


def _party(context: Context) -> QWidget:
    from vtt.games.angoli.views.party import PARTY
    from vtt.qt.games.angoli.sheet import HeroSheet
    from vtt.qt.pages.party import PartyPage

    return PartyPage(context, PARTY, HeroSheet(context))


def _preparation(context: Context) -> QWidget:
    from vtt.qt.games.angoli.preparation import preparation_page

    return preparation_page(context)


def _house_rules(context: Context) -> QWidget:
    from vtt.qt.games.angoli.house_rules import HouseRulesPage

    return HouseRulesPage(context)


def _aftermath(context: Context) -> QWidget:
    from vtt.qt.games.angoli.aftermath import AftermathPage

    return AftermathPage(context)


def _setup(library: Library, system: str) -> Setup:
    from vtt.qt.games.angoli.house_rules import AngoliSetup

    return AngoliSetup(library, system)


def _card_kinds() -> CardKinds:
    from vtt.qt.games.angoli.card_kinds import card_kinds

    return card_kinds()


def _edit(parent: QWidget, context: Context, request: EditOnTable) -> None:
    from vtt.qt.games.angoli.creature_editor import edit_on_table

    edit_on_table(parent, context, request)


WIDGETS = GameWidgets(
    party=_party,
    preparation=_preparation,
    house_rules=_house_rules,
    tabs=[Tab("aftermath", N_("Aftermath"), _aftermath, plays=True)],
    dialogs={EditOnTable: _edit, PickCards: CardGrid},
    setup=_setup,
    card_kinds=_card_kinds,
)
