"""The kinds of card of New Reality, for the workshop."""

from vtt.i18n import _
from vtt.qt.master.newreality.editors import mob_fields, power_fields
from vtt.qt.master.newreality.sheet import SheetEditor
from vtt.qt.master.newreality.statuses import status_fields
from vtt.qt.master.workshop.bench import Bench, Kind, bench_of
from vtt.systems.newreality import cards as k
from vtt.systems.newreality.words.names import KIND_NAMES


def bench() -> Bench:
    sheets = (k.NpcCard(name=""), k.HeroCard(name=""))
    powers = (k.TalentCard(name=""), k.ItemCard(name=""), k.HazardCard(name=""))
    return bench_of(
        Kind(_(KIND_NAMES["creature"]), k.CreatureCard(name=""), mob_fields),
        *(Kind(_(KIND_NAMES[card.kind]), card, sheet=SheetEditor) for card in sheets),
        *(Kind(_(KIND_NAMES[card.kind]), card, power_fields) for card in powers),
        Kind(_(KIND_NAMES["status"]), k.StatusCard(name=""), status_fields),
    )
