"""The kinds of card of New Reality, for the workshop."""

from vtt.games.newreality.model import cards as k
from vtt.games.newreality.words.names import KIND_NAMES
from vtt.platform.i18n import _
from vtt.qt.context.card_kinds import CardKinds, Kind, card_kinds_of
from vtt.qt.games.newreality.editors import mob_fields, power_fields
from vtt.qt.games.newreality.sheet import SheetEditor
from vtt.qt.games.newreality.statuses import status_fields


def card_kinds() -> CardKinds:
    sheets = (k.NpcCard(name=""), k.HeroCard(name=""))
    powers = (k.TalentCard(name=""), k.ItemCard(name=""), k.HazardCard(name=""))
    return card_kinds_of(
        Kind(_(KIND_NAMES["creature"]), k.CreatureCard(name=""), mob_fields),
        *(Kind(_(KIND_NAMES[card.kind]), card, sheet=SheetEditor) for card in sheets),
        *(Kind(_(KIND_NAMES[card.kind]), card, power_fields) for card in powers),
        Kind(_(KIND_NAMES["status"]), k.StatusCard(name=""), status_fields),
    )
