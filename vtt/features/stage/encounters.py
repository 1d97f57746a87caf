"""The encounters that a campaign has saved. Each has an id of its own."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.engine.names import unused
from vtt.engine.play import BasePlay, CommonWhy, require
from vtt.engine.prepared import PreparedKind
from vtt.features.stage.commands import DeleteEncounter
from vtt.features.stage.events import Prepared
from vtt.platform.i18n import fold, localise

C = TypeVar("C", bound=Card)

ENCOUNTERS = PreparedKind("encounters")


def with_new_id(encounter: C, saved: Sequence[Card]) -> C:
    """The sign tells it from a pack's, which begins with the name of its folder."""
    wanted, taken = f"#{fold(localise(encounter.name, 'en'))}", {one.id for one in saved}
    return replace(encounter, id=unused(wanted, taken))


def save(play: BasePlay[Any, Any], encounter: Card) -> None:
    saved = play.state.encounters
    encounter = encounter if encounter.id else with_new_id(encounter, saved)
    require(encounter not in saved, CommonWhy.NO_CHANGE)
    play.state.encounters = ENCOUNTERS.with_one(saved, encounter)
    play.emit(Prepared("encounter_saved", encounter.name))


def delete(play: BasePlay[Any, Any], command: DeleteEncounter) -> None:
    saved = {one.id: one for one in play.state.encounters}
    require(command.id in saved, CommonWhy.GONE)
    play.emit(Prepared("encounter_deleted", saved.pop(command.id).name))
    play.state.encounters = tuple(saved.values())
