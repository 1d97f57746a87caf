"""Making cards from a folder of pictures, or giving the pictures to the cards of the same names."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from vtt.engine.cards import Card
from vtt.engine.errors import UserError
from vtt.packs.pack_writing import Change
from vtt.packs.packs import Pack
from vtt.packs.picture_folders import Match, match_pictures, pictures_in
from vtt.packs.spreadsheets.grid import Progress
from vtt.packs.user_packs import save_cards
from vtt.platform.i18n import _, localise
from vtt.qt.pages.workshop.importing import Destination, Importing
from vtt.qt.pages.workshop.saving import save_and_close
from vtt.qt.widgets.dialogs import inform
from vtt.qt.widgets.forms import labelled

_MOST_REASONS = 5


def _picture(match: Match, engraved: bool) -> bytes:
    # Pillow is not needed until now, so it stays off the start-up path.
    from vtt.packs.pictures import portraits

    # An engraving is cut to a card's window, which a backdrop is not.
    engraved = engraved and match.card.kind != "scene"
    return portraits.import_portrait(
        match.file, engraved=engraved, longest=portraits.longest_for(match.card.kind)
    )


def _outcome(match: Match) -> str:
    if match.repeated:
        return _("Left out: same name as above")
    if match.new:
        return _("New creature")
    return _("Replaces its picture") if match.card.picture else _("Gets this picture")


class PictureFolderDialog(Importing):
    def __init__(self, parent: QWidget, to: Destination, paths: Sequence[Path]) -> None:
        super().__init__(parent, _("Cards from pictures"), to)
        self._page = parent
        self._files: list[Path] = []
        self._wanted: list[Match] = []
        self.pack.textChanged.connect(self._match)
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setHeaderLabels([_("Picture"), _("Card"), _("What happens")])
        self.list.setAccessibleName(_("Pictures"))
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.list.setMinimumSize(720, 260)
        self._engraved = QCheckBox(_("Engrave them, like the cards that come with Gettone"))
        body = (labelled([(_("Pack"), self.pack)]), (self.list, 1), self._engraved, self.status)
        self.ask(*body, self.progress, verb=_("Import"), confirm=self._start)
        self._read(lambda _progress: pictures_in(paths), self._take_files, _("Looking for pictures…"))

    def _take_files(self, files: list[Path]) -> None:
        self._files = files
        self._match()

    def _match(self) -> None:
        if not self._files:
            return
        try:
            pack, refusal = self._pack(), ""
        except UserError as error:
            pack, refusal = Pack("", "", self._system), str(error)
        matches = match_pictures(self._library, pack, self._files)
        self._wanted = [match for match in matches if not match.repeated]
        self.list.clear()
        self.list.addTopLevelItems(
            [QTreeWidgetItem([one.file.name, localise(one.card.name), _outcome(one)]) for one in matches]
        )
        new = sum(match.new for match in self._wanted)
        counts = _("New creatures: {new}. Pictures for cards already in the pack: {matched}.")
        self._say(
            refusal or counts.format(new=new, matched=len(self._wanted) - new), "bad" if refusal else ""
        )
        self.ok.setEnabled(not refusal)

    def _start(self) -> bool:
        library, pack, wanted, engraved = (
            self._library,
            self._pack(),
            self._wanted,
            self._engraved.isChecked(),
        )
        cards, unread = list[Card](), list[str]()

        def save(progress: Progress) -> Change:
            for done, match in enumerate(wanted):
                progress(done, len(wanted))
                try:
                    cards.append(replace(match.card, picture=library.pictures.add(_picture(match, engraved))))
                except UserError as error:
                    unread.append(str(error))
            if not cards:
                raise UserError("\n".join(unread[:_MOST_REASONS]))
            return save_cards(library, pack, cards, progress=progress)

        def end(change: Change) -> None:
            self.accept()
            self._done(change)
            if unread:
                counts = _("Pictures imported: {good}. Left out: {bad}.").format(
                    good=len(cards), bad=len(unread)
                )
                inform(self._page, _("Some pictures could not be read"), "\n".join([counts, "", *unread]))

        return save_and_close(self, save, end, self.ok)
