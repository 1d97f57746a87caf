"""What is printed on the two sides of a card."""

from vtt.display import SUIT_SIGNS, SUITS, Back, Stat, StatBlock, stats
from vtt.engine.card_fields import flattened
from vtt.engine.cards import Card, kept_for
from vtt.features.abilities.tags import tag_list
from vtt.features.abilities.words import rules_text
from vtt.features.solo.tactics import with_tactic
from vtt.features.stage.arrivals import back_title
from vtt.games.angoli.model.cards import (
    Ability,
    Character,
    CreatureCard,
    HeroCard,
    ItemCard,
    Skill,
    SpellCard,
    Weapon,
)
from vtt.games.angoli.model.skills import skill_name
from vtt.games.angoli.model.state import Actor, Creature
from vtt.games.angoli.words.abilities import VOCABULARY, sentence
from vtt.games.angoli.words.names import effects_words
from vtt.platform.i18n import _, joined, localise, signed


def back_of(card: Card) -> Back | None:
    if isinstance(card, CreatureCard | HeroCard | ItemCard | SpellCard):
        return printed_back(card)
    return None


def back_in_play(actor: Actor) -> Back:
    return kept_for(actor.card, printed_back, back_title(actor) if isinstance(actor, Creature) else "")


def printed_back(card: CreatureCard | HeroCard | ItemCard | SpellCard, name: str = "") -> Back:
    name, description = name or localise(card.name), localise(card.description)
    if isinstance(card, CreatureCard):
        rules = with_tactic(rules_text(card.special_rules, card.abilities, VOCABULARY), card.tactic)
        return Back(name, description, rules, card.cost, _creature_blocks(card))
    if isinstance(card, HeroCard):
        words = " · ".join(localise(word) for word in (*card.words, *(malus.name for malus in card.malus)))
        lasting = (f"{localise(one.name)}: {sentence(rule)}" for one in card.malus for rule in one.abilities)
        rules = joined(words, *map(sentence, card.abilities), *lasting, by="\n")
        return Back(name, description, rules, None, _hero_blocks(card))
    return Back(
        name, description, rules_text("", card.abilities, VOCABULARY), card.cost, _treasure_blocks(card)
    )


def _defence(card: CreatureCard | HeroCard) -> StatBlock:
    values = (card.armour, _("Armour")), (card.athletics, _("Athletics")), (card.hit_points, _("Hit Points"))
    return StatBlock(_("Defence"), stats(*values))


def _statistics(card: Character) -> StatBlock:
    return StatBlock(_("Statistics"), tuple(Stat(str(card.level(suit)), suit=suit) for suit in SUITS))


def _creature_blocks(card: CreatureCard) -> tuple[StatBlock, ...]:
    modifier = signed(card.horror_modifier) if card.horror_modifier else "0"
    cards, loss = (
        (f"{card.horror_cards} ({modifier})", str(card.horror_damage)) if card.horror_cards else "——"
    )
    bonus = signed(card.attack_bonus)
    attack = stats((card.attack_cards, _("Cards")), (bonus, _("Bonus")), (card.damage, _("Damage")))
    return (
        _defence(card),
        StatBlock(_("Horror"), (Stat(cards, _("Cards")), Stat(loss, _("Nerve lost")))),
        StatBlock(joined(_("Attack"), localise(card.attack), tag_list(card.tags)), attack),
        _statistics(card),
    )


def skill_words(skill: Skill) -> str:
    return f"{skill_name(skill.name)}\N{NO-BREAK SPACE}{SUIT_SIGNS[skill.suit]}{signed(skill.rank)}"


def weapon_words(weapon: Weapon) -> str:
    return f"{localise(weapon.name)}\N{NO-BREAK SPACE}{weapon.damage}"


def tagged_weapon_words(weapon: Weapon) -> str:
    return f"{weapon_words(weapon)} ({tag_list(weapon.tags)})" if weapon.tags else weapon_words(weapon)


def _hero_blocks(card: HeroCard) -> tuple[StatBlock, ...]:
    gear = [
        *map(tagged_weapon_words, card.weapons),
        *(localise(thing.name) for thing in (*card.items, *card.spells)),
    ]
    mind = (Stat(str(card.nerve), _("Nerve")), Stat(str(card.mythos), _("Mythos")))
    return (
        _defence(card),
        StatBlock(_("Skills"), text=", ".join(map(skill_words, card.skills)) or "—"),
        StatBlock(_("Equipment"), text=", ".join(gear) or "—"),
        StatBlock(_("Statistics"), _statistics(card).stats + mind),
    )


def _treasure_blocks(card: ItemCard | SpellCard) -> tuple[StatBlock, ...]:
    if isinstance(card, ItemCard):
        uses = "1" if card.single_use else "∞"
        turns = Stat("1", _("Turn")) if card.takes_turn else Stat("—", _("Quick"))
        costs = [Stat(str(card.stake), _("Stake")), Stat(uses, _("Uses")), turns]
    else:
        costs = [Stat(str(card.sacrifice), _("Sacrifice")), Stat(str(card.nerve_cost), _("Nerve to cast"))]
        costs += [Stat("1", _("Night"))] if card.rite else []
    effect = effects_words(card) or ("—" if card.abilities else _("The master decides."))
    title = joined(_("Effect"), tag_list(card.tags))
    return StatBlock(title, text=effect), StatBlock(_("Costs"), tuple(costs))


def flat_fields(card: Card) -> dict[str, object]:
    """A card's fields as numbers and text in the present language, with lists joined."""
    fields = flattened(card, {Skill: skill_words, Weapon: tagged_weapon_words, Ability: sentence})
    if isinstance(card, ItemCard | SpellCard):
        fields["effects"] = effects_words(card, targets="")
    return fields
