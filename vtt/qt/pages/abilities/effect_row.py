"""One effect of an ability, as the end of a sentence: a verb, and what that verb needs."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from vtt.engine.cards import Card
from vtt.features.abilities import words
from vtt.features.abilities.checking import most_of
from vtt.features.abilities.model import LARGEST, BaseEffect
from vtt.features.abilities.vocabulary import Vocabulary
from vtt.platform.i18n import _, fold, localise
from vtt.qt.context.context import CardSource
from vtt.qt.pages.abilities.tag_fields import TagField
from vtt.qt.widgets.basics import Part, column, label, row
from vtt.qt.widgets.fields import ChoiceField, NumberField, OpenChoice, TextField
from vtt.qt.widgets.forms import Form

# A game's own field for one of its effects' inputs, by that input's name.
OwnFields = dict[str, Callable[[], Any]]


class CreatureField(ChoiceField):
    """A copy that the library lacks stays on offer."""

    def __init__(self, cards: Sequence[Card], present: object) -> None:
        others = [card for card in cards if not isinstance(present, Card) or card.id != present.id]
        others += [present] if isinstance(present, Card) else []
        self._cards = sorted(others, key=lambda card: fold(localise(card.name)))
        names = {place: localise(card.name) for place, card in enumerate(self._cards, start=1)}
        super().__init__({0: _("Choose a creature…"), **names}, _("Creature"))
        self.narrow(18)

    def value(self) -> Card | str:
        return self._cards[self.currentIndex() - 1] if self.currentIndex() > 0 else ""

    def set_value(self, value: object) -> None:
        self.setCurrentIndex(self._cards.index(value) + 1 if value in self._cards else 0)


def effect_row(
    source: CardSource, vocabulary: Vocabulary, own: OwnFields, form: Form, *, timed: bool
) -> list[Part]:
    """Its inputs are those of the kind that it has now, so another kind takes another row."""
    effect: BaseEffect = form.value()
    kinds = vocabulary.kinds()
    kind = kinds[effect.kind]
    verbs = {name: _(one.label) for name, one in kinds.items()}

    def amount() -> QWidget:
        most = most_of(effect.kind)
        low = 1 if most else -LARGEST if kind.signed or effect.amount < 0 else 0
        return form.bind("amount", NumberField(low, most or LARGEST, name=_("Amount")))

    def subject() -> QWidget:
        return form.bind("on", OpenChoice(dict(vocabulary.subjects()), _("What it changes")).narrow(10))

    def tag() -> Part:
        example = _("its tag, if any") if effect.kind == "damage" else _("fire, bullets, silver…")
        return form.bind("tag", TagField(source, _("Tag"), example)), 9

    def creature() -> Part:
        cards = [card for one in vocabulary.summonable for card in source.cards(one)]
        return form.bind("card", CreatureField(cards, effect.card)), 9

    def duration() -> Part:
        rounds = form.number("rounds", _("Rounds"))
        usual = effect.kind in vocabulary.own_kinds and not effect.passive
        rounds.setToolTip(_("0 is the usual duration") if usual else _("0 is the rest of the fight"))
        return row(label(_("for"), "muted"), rounds, label(_("rounds"), "muted"))

    makers: dict[str, Callable[[], Part]] = {
        "amount": amount,
        "on": subject,
        "tag": tag,
        "card": creature,
        "name": lambda: (form.bind("name", TextField(_("The condition’s name"))), 9),
        "text": lambda: (form.bind("text", TextField(_("What happens"))), 9),
    }
    asked = [name for name in kind.inputs if name in own or name in makers]
    inputs = [form.bind(name, own[name]()) if name in own else makers[name]() for name in asked]
    inputs += [duration()] if timed and "rounds" in kind.inputs else []
    line = row(form.bind("kind", ChoiceField(verbs, _("Effect")).narrow(20)), *inputs, None)
    if "change" not in kind.inputs:
        return [(line, 1)]
    change = form.bind("change", ChoiceField(words.change_names(vocabulary), _("It changes")))
    numbers = [amount()] if effect.change else []
    numbers += [subject()] if effect.change and "on" in kinds[effect.change].inputs else []
    return [(column(line, row(label(_("and meanwhile"), "muted"), change, *numbers, None), spacing=3), 1)]
