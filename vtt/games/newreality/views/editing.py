"""What an editor of cards can offer from the campaign, besides what every campaign has."""

from msgspec import Struct

from vtt.engine.cards import Card
from vtt.games.newreality.model.state import FOES, HEROES, Actor
from vtt.games.newreality.rules.slots import SLOT_NAMES
from vtt.games.newreality.views.questions import At
from vtt.platform.i18n import Text, _


class EffectChoices(Struct, frozen=True):
    statuses: tuple[Text, ...]
    # Those on the sheets.
    skills: tuple[str, ...]


def party_names() -> dict[str, str]:
    return {HEROES: _("Heroes"), FOES: _("Foes")}


def slot_names() -> dict[str, str]:
    """Those that a power can be spent on."""
    return {slot: _(SLOT_NAMES[slot]) for slot in ("main", "extra", "free")}


def _readable(at: At) -> list[Actor]:
    """Those whose backs the viewer may read."""
    return [one for one in at.state.actors if at.state.solo.shows(one.card) and not (at.solo and one.hidden)]


def effect_choices(at: At) -> EffectChoices:
    return EffectChoices(
        tuple(status.name for status in at.state.statuses),
        tuple(skill.name for actor in _readable(at) if actor.sheet for skill in actor.sheet.skills),
    )


def known_cards(at: At, card_type: type[Card]) -> list[Card]:
    """Those written in this campaign, then the library's."""
    held: list[Card] = [hazard for encounter in at.state.encounters for hazard in encounter.hazards]
    for actor in _readable(at):
        held += (*actor.card.talents, *(stack.card for stack in (actor.sheet.items if actor.sheet else ())))
    library, own = at.cards(card_type), []
    for card in held:
        if type(card) is card_type and card not in library and card not in own:
            own.append(card)
    return [*own, *library]
