"""The kinds of card of Angoli Oscuri, for the workshop."""

from msgspec.structs import replace

from vtt.display import RANKS, SUITS, DeckCard, PlayingCard
from vtt.games import printables
from vtt.games.angoli.model import cards as k
from vtt.games.angoli.words import names
from vtt.platform.i18n import _
from vtt.qt.context.card_kinds import CardKinds, Kind, card_kinds_of
from vtt.qt.context.context import CardSource
from vtt.qt.games.angoli.creature_editor import creature_fields
from vtt.qt.games.angoli.editors import effects_editor, treasure_fields
from vtt.qt.games.angoli.sheet import HeroSheet
from vtt.qt.pages.abilities.field import AbilitiesPanel
from vtt.qt.widgets.basics import Part, label, row
from vtt.qt.widgets.fields import ChoiceField, ProseField
from vtt.qt.widgets.forms import Form

_DECK = [PlayingCard(rank, suit) for suit in SUITS for rank in RANKS]
_BY_CODE = {k.card_code(card): card for card in _DECK}


def as_printed(omen: k.EventCard | k.MalusCard) -> DeckCard:
    named = replace(omen, name=omen.name or "…")
    return next(face for face in printables.deck("angoli", [named]) if face.card == _BY_CODE[omen.card])


def omen_rules(source: CardSource, form: Form) -> list[Part]:
    targets = [one for one in names.TARGET_NAMES if one != "self" and isinstance(form.value(), k.EventCard)]
    return [effects_editor(form, targets), AbilitiesPanel(source, form, face=as_printed)]


def _omen_fields(source: CardSource, form: Form) -> list[Part]:
    card = form.bind(
        "card", ChoiceField({code: str(card) for code, card in _BY_CODE.items()}, _("Playing card"))
    )
    advice = label(_("It replaces that card’s text in new campaigns."), "muted")
    text = form.bind("text", ProseField(_("Text to read aloud"), 5))
    return [row(card, advice, None), text, *omen_rules(source, form)]


def card_kinds() -> CardKinds:
    def title(kind: str) -> str:
        return _(names.KIND_NAMES[kind])

    omens = (
        (_("Event"), k.EventCard(name="", card="2H")),
        (_("Malus Verbis"), k.MalusCard(name="", card="2H")),
    )
    return card_kinds_of(
        *(
            Kind(title(card.kind), card, creature_fields)
            for card in (k.CreatureCard(name=""), k.AllyCard(name=""))
        ),
        Kind(title("hero"), k.HeroCard(name=""), sheet=HeroSheet),
        *(
            Kind(title(card.kind), card, treasure_fields)
            for card in (k.ItemCard(name=""), k.SpellCard(name=""))
        ),
        *(
            Kind(name, blank, _omen_fields, front=as_printed, has_picture=False, has_description=False)
            for name, blank in omens
        ),
    )
