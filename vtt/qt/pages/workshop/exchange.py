"""Cards coming in and going out: tables, pasted cells, pictures, archives and paper."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from vtt.engine.cards import Card
from vtt.features.maps.card import SUFFIXES as MAP_SUFFIXES
from vtt.features.table.party import cards_to_print
from vtt.games import printables
from vtt.packs.pack_writing import Change
from vtt.packs.user_packs import own_pack, save_cards
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import CardSource
from vtt.qt.pages.map.files import ask_for_map, read_map
from vtt.qt.pages.workshop.archive_dialog import ArchiveDialog
from vtt.qt.pages.workshop.importing import Destination
from vtt.qt.pages.workshop.saving import ask_to_export
from vtt.qt.widgets.choosers import ask_for_file, ask_for_folder, file_filter
from vtt.qt.widgets.menus import submenu
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.waiting import see_through

_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".json")


class Exchange:
    """What each way in or out needs is imported only when it is used."""

    def __init__(
        self,
        page: QWidget,
        source: CardSource,
        pack_name: Callable[[], str],
        done: Callable[[Change], None],
        *,
        only_oracles: bool = False,
    ) -> None:
        self._page, self._source, self._only_oracles = page, source, only_oracles
        self._pack_name, self._done = pack_name, done

    @property
    def _destination(self) -> Destination:
        return Destination(self._source.library, self._source.game.id, self._pack_name(), self._done)

    def fill_import_menu(self, menu: QMenu) -> None:
        from vtt.packs.oracles.importing import SUFFIXES

        if not self._only_oracles:
            self._offer_cards(menu)
            menu.addSeparator()
        pattern = file_filter(_("Oracle tables"), *SUFFIXES, ".zip")
        ask = partial(ask_for_file, self._page, _("Import"), pattern, self._import_oracles)
        menu.addAction(_("Oracle tables from a note, a spreadsheet, Foundry or Datasworn…"), ask)
        menu.addAction(_("An oracle table copied as text"), self._paste_oracles)

    def _offer_cards(self, menu: QMenu) -> None:
        pattern = file_filter(_("Tables and packs"), *_TABLES, ".zip")
        one_file = partial(ask_for_file, self._page, _("Import"), pattern, self._take_file)
        menu.addAction(_("A spreadsheet or a zipped pack…"), one_file)
        menu.addAction(_("Cells copied from a spreadsheet"), self.paste)
        menu.addAction(
            _("A folder of pictures…"),
            partial(ask_for_folder, self._page, _("Import"), self._take_file),
        )
        if "map" in self._source.game.card_types:
            menu.addAction(_("A map…"), partial(ask_for_map, self._page, self._import_map))

    def _import_map(self, path: Path) -> None:
        library, system = self._source.library, self._source.game.id

        def save(card: Card) -> None:
            name = self._pack_name()
            see_through(
                self._page, lambda: save_cards(library, own_pack(library, name, system), [card]), self._done
            )

        read_map(self._page, library.pictures, path, save)

    def _take_file(self, path: Path) -> None:
        self.take_files([path])

    def take_files(self, paths: Sequence[Path]) -> None:
        from vtt.packs.oracles.importing import is_datasworn
        from vtt.qt.pages.workshop.picture_folder import PictureFolderDialog

        suffix = paths[0].suffix.lower() if len(paths) == 1 and not paths[0].is_dir() else ""
        if suffix == ".zip":
            ArchiveDialog(self._page, self._destination, paths[0])
        elif self._only_oracles and len(paths) > 1:
            explain(self._page.window(), _("Drop one file at a time."))
        elif self._only_oracles or suffix == ".md" or (suffix and is_datasworn(paths[0])):
            self._import_oracles(paths[0])
        elif suffix in MAP_SUFFIXES:
            self._import_map(paths[0])
        elif suffix in _TABLES:
            self._import_table(paths[0])
        else:
            PictureFolderDialog(self._page, self._destination, paths)

    def paste(self) -> None:
        if self._only_oracles:
            self._paste_oracles()
        elif cells := QGuiApplication.clipboard().text():
            self._import_table(cells)
        else:
            explain(self._page.window(), _("Copy some cells in a spreadsheet first, with their header row."))

    def _import_table(self, table: Path | str) -> None:
        from vtt.qt.pages.workshop.import_dialog import ImportDialog

        ImportDialog(self._page, self._destination, table)

    def _paste_oracles(self) -> None:
        if text := QGuiApplication.clipboard().text():
            self._import_oracles(text)
        else:
            explain(self._page.window(), _("Copy the table first, with a line for each entry."))

    def _import_oracles(self, source: Path | str) -> None:
        from vtt.qt.pages.workshop.oracle_import import OracleImport

        if isinstance(source, Path) and source.suffix.lower() == ".zip":
            ArchiveDialog(self._page, self._destination, source)
        else:
            OracleImport(self._page, self._destination, source)

    def fill_export_menu(self, menu: QMenu) -> None:
        formats = {
            ".zip": _("One zip, with its pictures…"),
            ".xlsx": _("An Excel sheet…"),
            ".csv": _("A CSV table…"),
        }
        if self._only_oracles:
            formats = {".zip": formats[".zip"]}
        export = partial(ask_to_export, self._page, _("Export"), self._source.library)
        for pack in self._source.library.packs_of(self._source.game.id):
            choices = submenu(menu, localise(pack.name))
            for suffix, text in formats.items():
                choices.addAction(text, partial(export, pack, suffix))

    def print_cards(self, cards: Sequence[Card], single: Card | None = None) -> None:
        from vtt.qt.pages.workshop.print_dialog import PrintDialog

        source = self._source
        party, omens = source.ask(cards_to_print)
        system, read = source.game.id, source.pictures.read
        show = partial(PrintDialog, self._page, source.library, system, cards, party, omens, read, single)
        see_through(self._page, partial(printables.two_sided, system, cards), show, title=_("Reading…"))
