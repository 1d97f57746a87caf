"""The editor's list of scenes: add, reorder, duplicate, delete."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from vtt.packs.casting import Flaw
from vtt.packs.drafts import Draft
from vtt.packs.scripts import Script, moved
from vtt.platform.i18n import _, localise, ngettext
from vtt.qt.pages.author.desk import Desk
from vtt.qt.pages.author.graph import Node
from vtt.qt.widgets.banners import Banner, BannerList
from vtt.qt.widgets.basics import button, column, row
from vtt.qt.widgets.keyed_list import Item


def problems_words(count: int) -> str:
    return ngettext("{count} problem", "{count} problems", count).format(count=count) if count else ""


def nodes_of(draft: Draft, flaws: Sequence[Flaw] = ()) -> list[Node]:
    """A solo scene without a picture has the last one. A master's, without choices, leads to the next."""
    nodes, picture, script = [], "", draft.script
    for scene, following in zip(script.scenes, (*script.scenes[1:], None), strict=True):
        picture = draft.cast.picture(scene.picture) or ("" if script.master else picture)
        count = sum(flaw.scene == scene.id for flaw in flaws)
        caption = problems_words(count) or (_("Ending") if scene.ending else "")
        links = [(one.path(outcome).to, str(outcome)) for one in scene.choices for outcome in one.outcomes]
        links += [(key, "then") for place in script.places if scene.spread for key in place.deck]
        if script.master and following and not (links or scene.ending or script.places):
            links = [(following.id, "then")]
        nodes.append(
            Node(scene.id, Banner(localise(scene.title), caption, picture, (), bool(count)), tuple(links))
        )
    return nodes


class RunningOrder(QWidget):
    chosen = Signal(str)
    about_to_change = Signal()
    added = Signal()

    def __init__(self, desk: Desk, change: Callable[[str, Script, str], object]) -> None:
        """`change` is given the name of the step, the new script and the scene to open."""
        super().__init__()
        self._draft, self._change, self._open = desk.draft, change, ""
        thumbnails = desk.thumbnails
        self.list = BannerList(_("Scenes"), lambda node: node.banner, 5, thumbnails.pictures, thumbnails.has)
        thumbnails.ready.connect(self.list.viewport().update)
        self.list.moved.connect(self._tell)
        self._up = button("↑", partial(self._move, -1), name=_("Move the scene up"))
        self._down = button("↓", partial(self._move, 1), name=_("Move the scene down"))
        self._delete = button(_("Delete"), self._remove)
        add = button(_("Add a scene"), self.add, "primary")
        duplicate = button(_("Duplicate"), partial(self.add, copy=True))
        self.setLayout(
            column(
                (self.list, 1), row((add, 1), self._up, self._down), row(duplicate, self._delete), spacing=4
            )
        )

    def show_nodes(self, nodes: Sequence[Node], current: str) -> None:
        self._open = current
        with QSignalBlocker(self.list):
            self.list.show_items([Item(node.id, node.banner.title, value=node) for node in nodes])
            self.list.setCurrentIndex(self.list.items.index_of(current))
        self._up.setEnabled(current != nodes[0].id)
        self._down.setEnabled(current != nodes[-1].id)
        self._delete.setEnabled(len(nodes) > 1)

    def scene_at(self, point: QPoint) -> str:
        inside = self.list.viewport().mapFromGlobal(point)
        index = self.list.indexAt(inside)
        hit = index.isValid() and self.list.viewport().rect().contains(inside)
        return self.list.items.rows[index.row()].key if hit else ""

    def _tell(self) -> None:
        if (node := self.list.current) and node.id != self._open:
            self.chosen.emit(node.id)

    def _place(self) -> tuple[Script, int]:
        self.about_to_change.emit()
        return self._draft.script, self._draft.script.place_of(self._open)

    def add(self, *, copy: bool = False) -> None:
        script, place = self._place()
        script = script.with_scene(place + 1, script.scenes[place] if copy else None)
        self._change(_("Add a scene"), script, script.scenes[place + 1].id)
        self.added.emit()

    def _move(self, step: int) -> None:
        script, place = self._place()
        name = _("Move {name}").format(name=localise(script.scenes[place].title))
        self._change(name, replace(script, scenes=moved(script.scenes, place, place + step)), self._open)

    def _remove(self) -> None:
        script, place = self._place()
        self._change(
            f"{_('Delete')} {localise(script.scenes[place].title)}", script.without(self._open), self._open
        )
