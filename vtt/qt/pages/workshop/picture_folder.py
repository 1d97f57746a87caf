"""Making cards from a folder of pictures, or giving the pictures to the cards of the same names."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import (
    QCheckBox,
    QHeaderView,
    QLineEdit,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from vtt.engine.errors import UserError
from vtt.packs.library import Library
from vtt.packs.pack_writing import Change
from vtt.packs.packs import Pack
from vtt.packs.picture_folders import Match, match_pictures, pictures_in
from vtt.packs.user_packs import own_pack, save_cards
from vtt.platform.i18n import _, localise
from vtt.qt.widgets.basics import label, set_tone
from vtt.qt.widgets.dialogs import Dialog, inform
from vtt.qt.widgets.forms import labelled
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.waiting import see_through


def import_picture_folder(
    parent: QWidget,
    library: Library,
    system: str,
    pack_name: str,
    paths: Sequence[Path],
    done: Callable[[Change], None],
) -> None:
    """`done` is not called if the user cancels, or if no picture can be read."""
    PictureFolderDialog(parent, library, system, pack_name, paths, done)


def _read(match: Match, engraved: bool) -> bytes | str:
    """The picture, or why it cannot be had."""
    # Pillow is not needed until now, so it stays off the start-up path.
    from vtt.packs.pictures import portraits

    try:
        # An engraving is cut to a card's window, which a backdrop is not.
        kind = match.card.kind
        engraved = engraved and kind != "scene"
        return portraits.import_portrait(match.file, engraved=engraved, longest=portraits.longest_for(kind))
    except UserError as error:
        return str(error)


def _outcome(match: Match) -> str:
    if match.repeated:
        return _("Left out: same name as above")
    if match.new:
        return _("New creature")
    return _("Replaces its picture") if match.card.picture else _("Gets this picture")


class PictureFolderDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        library: Library,
        system: str,
        pack_name: str,
        paths: Sequence[Path],
        done: Callable[[Change], None],
    ) -> None:
        super().__init__(parent, _("Cards from pictures"))
        self._page, self._library, self._system, self._done = parent, library, system, done
        self._files: list[Path] = []
        self._pack: Pack | None = None
        self._wanted: list[Match] = []
        self._results: list[bytes | str] = []
        self._job = Job(self, self._refuse)
        self._name = QLineEdit(pack_name)
        self._name.textChanged.connect(self._match)
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setHeaderLabels([_("Picture"), _("Card"), _("What happens")])
        self.list.setAccessibleName(_("Pictures"))
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.list.setMinimumSize(720, 260)
        self._engraved = QCheckBox(_("Engrave them, like the cards that come with Gettone"))
        self._summary = label(_("Looking for pictures…"), wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.hide()
        self.ask(
            labelled([(_("Pack"), self._name)]),
            (self.list, 1),
            self._engraved,
            self._summary,
            self.progress,
            verb=_("Import"),
            confirm=self._start,
        )
        self.setMinimumWidth(self.minimumSizeHint().width())
        self.ok.setEnabled(False)
        self.finished.connect(self._job.cancel)
        self._job.run(partial(pictures_in, paths), self._take_files)

    def _say(self, text: str, tone: str = "") -> None:
        self._summary.setText(text)
        set_tone(self._summary, tone)

    def _take_files(self, files: list[Path]) -> None:
        self._files = files
        self._match()

    def _match(self) -> None:
        if not self._files:
            return
        try:
            self._pack, refusal = own_pack(self._library, self._name.text(), self._system), ""
        except UserError as error:
            self._pack, refusal = None, str(error)
        matches = match_pictures(self._library, self._pack or Pack("", "", self._system), self._files)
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

    def _set_busy(self, busy: bool) -> None:
        self.progress.setVisible(busy)
        for control in (self._name, self._engraved, self.ok):
            control.setEnabled(not busy)

    def _start(self) -> bool:
        """The dialog closes by itself, once everything is read and saved."""
        self._results = []
        self._set_busy(True)
        self.progress.setMaximum(len(self._wanted))
        self._read_next()
        return False

    def _read_next(self) -> None:
        self.progress.setValue(len(self._results))
        match = self._wanted[len(self._results)]
        self._say(_("Reading {file}…").format(file=match.file.name))
        self._job.run(partial(_read, match, self._engraved.isChecked()), self._take_picture)

    def _take_picture(self, result: bytes | str) -> None:
        self._results.append(result)
        if len(self._results) < len(self._wanted):
            self._read_next()
        else:
            self._save()

    def _save(self) -> None:
        assert self._pack
        cards = [
            replace(match.card, picture=self._library.pictures.add(data))
            for match, data in zip(self._wanted, self._results, strict=True)
            if isinstance(data, bytes)
        ]
        if cards:
            save = partial(save_cards, self._library, self._pack, cards)
            see_through(self, save, self._end, failed=self._refuse)
        else:
            self._end(None)

    def _end(self, change: Change | None) -> None:
        self.accept()
        if change:
            self._done(change)
        if unread := [reason for reason in self._results if isinstance(reason, str)]:
            good = len(self._results) - len(unread)
            counts = _("Pictures imported: {good}. Left out: {bad}.").format(good=good, bad=len(unread))
            inform(self._page, _("Some pictures could not be read"), "\n".join([counts, "", *unread]))

    def _refuse(self, reason: str) -> None:
        self._set_busy(False)
        self.ok.setEnabled(bool(self._wanted))
        self._say(reason, "bad")
