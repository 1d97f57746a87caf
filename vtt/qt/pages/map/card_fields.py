"""A map in the workshop's editor."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QDragEnterEvent, QDropEvent

from vtt.features.maps.card import MapCard
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures
from vtt.qt.context.context import CardSource
from vtt.qt.pages.map.files import ask_for_map, read_map
from vtt.qt.pages.map.plan_view import PlanView
from vtt.qt.widgets.basics import Part, button, label, row
from vtt.qt.widgets.choosers import accept_copy, dropped_files
from vtt.qt.widgets.fields import Holding
from vtt.qt.widgets.forms import Form


class PlanField(Holding, PlanView):
    """It is also the field that holds the map's small picture."""

    def __init__(self, source: CardSource, form: Form) -> None:
        super().__init__(Pictures(source.library.pictures.read))
        self._form, self._shelf = form, source.library.pictures
        self.setAcceptDrops(True)
        self.setMinimumSize(420, 300)

    def read(self, path: Path) -> None:
        read_map(self, self._shelf, path, self._take)

    def _take(self, new: MapCard) -> None:
        """A picture of the same shape is the same place, and all that was prepared on it stays."""
        old: MapCard = self._form.value()
        prepared = old.walls or old.rooms or old.pins or old.image_key
        if (
            prepared
            and not new.walls
            and abs(old.size[0] * new.size[1] / (old.size[1] * new.size[0]) - 1) < 0.01
        ):
            card = replace(old, picture=new.picture, image_key=new.image_key)
        else:
            pins = tuple(pin for pin in old.pins if new.holds(pin.at))
            card = replace(
                new,
                id=old.id,
                name=old.name or new.name,
                description=old.description,
                rooms=old.rooms,
                pins=pins,
            )
        self._form.load(card)
        self.show_card(card)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(len(dropped_files(event.mimeData())) == 1)

    def dropEvent(self, event: QDropEvent) -> None:
        accept_copy(event)
        self.read(dropped_files(event.mimeData())[0])


def map_fields(source: CardSource, form: Form) -> Sequence[Part]:
    plan = PlanField(source, form)
    plan.show_card(form.value())
    form.bind("picture", plan)
    advice = _(
        "Drop a picture or a Universal VTT file here. Scale, walls, rooms and pins are set on the table."
    )
    from_file = button(_("From a file…"), lambda: ask_for_map(plan, plan.read))
    return [(plan, 1), row((label(advice, "muted", wrap=True), 1), from_file)]
