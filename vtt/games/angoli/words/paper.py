"""What is printed on a hero's sheet and on the cards of a physical deck."""

from collections.abc import Iterable

from vtt.display import SUIT_SIGNS, SUITS, DeckCard, Passage, Stat, stats
from vtt.engine.cards import Card
from vtt.features.abilities.tags import tag_list
from vtt.features.printing import HeroSheet, Line, Section, Track
from vtt.features.table.figures import plain_front
from vtt.games.angoli.model.cards import EventCard, HeroCard, ItemCard, MalusCard, Omen, SpellCard, card_code
from vtt.games.angoli.model.skills import SUIT_NAMES, skill_name
from vtt.games.angoli.rules.deck import JOKERS, STANDARD_DECK
from vtt.games.angoli.rules.omens import shock_of
from vtt.games.angoli.words.abilities import card_words, sentence
from vtt.platform.i18n import _, joined, localise, signed


def _passage(kind: str, omen: Omen | None) -> Passage:
    if omen is None:
        return Passage(kind)
    # A Malus always falls on whoever drew it, and prints only what the rules would apply.
    effect = card_words(shock_of(omen), "") if isinstance(omen, MalusCard) else card_words(omen)
    return Passage(kind, localise(omen.name), localise(omen.text), effect)


def deck(cards: Iterable[Card]) -> list[DeckCard]:
    omens = {(type(card), card.card): card for card in cards if isinstance(card, Omen)}
    kinds = ((EventCard, _("Event")), (MalusCard, _("Malus Verbis")))
    faces = [
        DeckCard(card, tuple(_passage(name, omens.get((kind, card_code(card)))) for kind, name in kinds))
        for card in STANDARD_DECK
    ]
    return [*faces, *map(DeckCard, JOKERS)]


def _item(item: ItemCard) -> Line:
    note = joined(card_words(item), _("one use") if item.single_use else "")
    return Line(localise(item.name), str(item.stake or ""), note)


def _spell(spell: SpellCard, *, learned: bool = True) -> Line:
    rite = _("Takes a whole night") if spell.rite else ""
    note = joined("" if learned else _("Not yet learned"), rite, card_words(spell))
    return Line(localise(spell.name), str(spell.nerve_cost or ""), note)


def hero_sheet(hero: HeroCard, game: str) -> HeroSheet:
    skills = (Line(skill_name(s.name), f"{SUIT_SIGNS[s.suit]} {signed(s.rank)}") for s in hero.skills)
    weapons = (
        Line(f"{localise(w.name)} ({skill_name(w.skill)})", str(w.damage), tag_list(w.tags))
        for w in hero.weapons
    )
    spells = (*map(_spell, hero.spells), *(_spell(spell, learned=False) for spell in hero.unlearned_spells))
    malus = (
        Line(localise(one.name), note=" ".join([localise(one.text), *map(sentence, one.abilities)]))
        for one in hero.malus
    )
    numbers = ((hero.athletics, _("Athletics")), (hero.armour, _("Armour")), (hero.mythos, _("Mythos")))
    return HeroSheet(
        plain_front(hero),
        game,
        localise(hero.description),
        tuple(Stat(str(hero.level(suit)), _(SUIT_NAMES[suit]), suit) for suit in SUITS),
        stats(*numbers),
        (Track(_("Hit Points"), hero.hit_points), Track(_("Nerve"), hero.nerve), Track(_("Tokens"))),
        (
            (
                Section(_("Skills"), tuple(skills)),
                Section(_("Words"), tuple(Line(localise(word)) for word in hero.words)),
                Section(_("Malus Verbis"), tuple(malus)),
            ),
            (
                Section(_("Weapons"), tuple(weapons), _("Damage")),
                Section(_("Items"), tuple(map(_item, hero.items)), _("Stake")),
                Section(_("Spells"), spells, _("Nerve to cast")),
                Section(_("Notes")),
            ),
        ),
    )
