"""A scenario as its master's booklet tells it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from vtt.display import SUIT_SIGNS, Back, Front, Stat
from vtt.engine.cards import Card
from vtt.features.adventure.cards import HandoutCard
from vtt.features.adventure.format import Check, Choice, Fight, Gift, PreparedCheck, Story
from vtt.features.adventure.progress import News
from vtt.features.adventure.words import OUTCOME_NAMES, gains
from vtt.features.maps.card import MapCard, Pin
from vtt.features.scenario.faces import front_of
from vtt.platform.i18n import _, joined, localise, signed


class Entry(NamedTuple):
    title: str
    text: str = ""
    secret: str = ""
    face: Front | None = None


class Chapter(NamedTuple):
    title: str
    picture: str
    aloud: str
    # Under their headings.
    parts: dict[str, list[Entry]]
    map: MapCard | None = None
    # What its numbered pins hold.
    pins: Sequence[Entry] = ()


def _lines(*lines: str) -> str:
    return joined(*lines, by="\n")


def _stat(stat: Stat) -> str:
    return f"{SUIT_SIGNS[stat.suit] if stat.suit else stat.label} {stat.value}".strip()


class Telling:
    def __init__(
        self, story: Story, skill_name: Callable[[Check], str], back: Callable[[Card], Back | None]
    ) -> None:
        self.story, self._cards, self._skill_name = story, story.held_cards(), skill_name
        self._back = back

    def handouts(self) -> list[HandoutCard]:
        return list({one.id: one for one in self._cards.values() if isinstance(one, HandoutCard)}.values())

    def chapters(self) -> Iterator[Chapter]:
        for number, scene in enumerate(self.story.scenes, start=1):
            found = (key for one in scene.checks for key in (*one.success.gives, *one.failure.gives))
            keys = dict.fromkeys((*scene.people, *scene.clues, *scene.handouts, *scene.items, *found))
            cards = [self._cards[key] for key in keys]
            notes = _lines(localise(scene.notes), self._gains(scene.gives))
            parts = {
                _("Secret notes"): [Entry("", notes)] * bool(notes),
                _("People"): [self._card(one) for one in cards if one.kind == "person"],
                _("To be found"): [self._card(one) for one in cards if one.kind != "person"],
                _("Checks"): [*map(self._check, scene.checks)],
                _("Encounter"): self._foes(scene.encounter),
                _("Choices"): [*map(self._choice, scene.choices)],
            }
            title = joined(f"{number}. {localise(scene.title)}", _("Ending") if scene.ending else "")
            plan = card if isinstance(card := self._cards.get(scene.map), MapCard) else None
            pins = [self._pin(place, pin) for place, pin in enumerate(plan.pins if plan else (), start=1)]
            filled = {heading: entries for heading, entries in parts.items() if entries}
            yield Chapter(title, scene.picture, localise(scene.text), filled, plan, pins)

    def _pin(self, number: int, pin: Pin) -> Entry:
        held = {card.id: card for card in self._cards.values() if card.id}
        names = (localise(held[key].name) for key in (pin.encounter, *pin.clues) if key in held)
        return Entry(f"{number}. {joined(*dict.fromkeys((localise(pin.name), *names)))}", localise(pin.note))

    def _card(self, card: Card) -> Entry:
        text = localise(card.description)
        if isinstance(card, HandoutCard):
            text = _("Handout {number}, at the end of the booklet.").format(
                number=self.handouts().index(card) + 1
            )
        return Entry(localise(card.name), text, localise(getattr(card, "secret", "")), front_of(card))

    def _numbers(self, card: Card) -> str:
        if (back := self._back(card)) is None:
            return ""
        blocks = (f"{one.title}: {joined(*map(_stat, one.stats), one.text)}" for one in back.blocks)
        return _lines(*blocks, back.special_rules)

    def _gains(self, gift: Gift) -> str:
        return gains(
            News(gifts=(gift,), items=tuple(self._cards[key].name for key in gift.items)), self.story.scheme
        )

    def _test(self, check: Check) -> str:
        return f"{self._skill_name(check)} {check.difficulty}"

    def _check(self, check: PreparedCheck) -> Entry:
        if horror := check.horror:
            numbers = (
                (_("Cards"), horror.cards),
                (_("Modifier"), signed(horror.modifier)),
                (_("Damage"), horror.damage),
            )
            test = joined(_("Horror"), *(f"{name} {value}" for name, value in numbers))
        else:
            test = self._test(Check(check.skill, check.difficulty))
        against = f"{_('Opposed by')}: {self.story.names_of([check.against])}" if check.against else ""
        how = joined(test, against, _("The whole group") * check.group, _("In secret") * check.secret)
        outcomes = (
            f"{name}: {joined(localise(one.text), self.story.names_of(one.gives))}"
            for name, one in ((_("Success"), check.success), (_("Failure"), check.failure))
            if one.text or one.gives
        )
        return Entry(localise(check.attempt), _lines(how, *outcomes))

    def _foes(self, fight: str | Fight) -> list[Entry]:
        if isinstance(fight, Fight):
            foes = [
                (self._cards[one.card], one.count, growth(one.from_party, one.every)) for one in fight.foes
            ]
            foes += [(self._cards[key], 1, "") for key in fight.hazards]
        else:
            foes = [(one.card, one.count, "") for one in getattr(self._cards.get(fight), "foes", ())]
        return [
            Entry(
                joined(f"{localise(card.name)} × {count}", more),
                _lines(localise(card.description), self._numbers(card)),
                face=front_of(card),
            )
            for card, count, more in foes
        ]

    def _choice(self, choice: Choice) -> Entry:
        flags = ((_("Needs the flags"), choice.needs), (_("Closed by the flags"), choice.unless))
        how = joined(
            self._test(choice.check) if choice.check else "",
            *(foe.title for foe in self._foes(choice.fight or "")),
            *(f"{name}: {', '.join(words)}" for name, words in flags if words),
            _("Only once") * choice.once,
        )
        links = []
        for outcome in choice.outcomes:
            path, ids = choice.path(outcome), [scene.id for scene in self.story.scenes]
            to = (
                f"{_('Leads to')} {ids.index(path.to) + 1}. {localise(self.story.scene(path.to).title)}"
                if path.to
                else ""
            )
            sets = f"{_('Sets the flags')}: {', '.join(path.sets)}" if path.sets else ""
            told = joined(localise(path.text), self._gains(path.gives), sets, to)
            links.append(
                f"{_(OUTCOME_NAMES[outcome])}: {told}" if told and outcome in OUTCOME_NAMES else told
            )
        return Entry(localise(choice.text), _lines(how, *links))


def growth(from_party: int, every: int) -> str:
    """How the number of a foe depends on the party. Empty if it does not."""
    if every:
        return _("from {size} heroes, again every {every}").format(size=from_party, every=every)
    return _("from {size} heroes").format(size=from_party) if from_party > 1 else ""
