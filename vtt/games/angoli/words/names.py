"""Short names and phrases that the log, the cards and the windows share."""

from collections.abc import Iterable

from vtt.display import BANK, DESTROYED, POT, RESERVE, SUIT_SIGNS, SUITS, PlayingCard, Suit
from vtt.engine.events import Who
from vtt.features.phrases import count_damage, count_rounds, hit_point_change
from vtt.games.angoli.model.cards import TIMED_KINDS, Effect, EffectCard, EffectKind, Target
from vtt.games.angoli.model.commands import Growth
from vtt.games.angoli.model.events import Account
from vtt.games.angoli.model.skills import SUIT_NAMES, skill_name
from vtt.games.angoli.model.state import Actor, Care, Condition, DrawKind, Hero, Institution
from vtt.platform.i18n import N_, _, localise, ngettext, signed

STAT_NAMES: dict[str, str] = {
    **{str(suit): name for suit, name in SUIT_NAMES.items()},
    "hit_points": N_("Hit Points"),
    "nerve": N_("Nerve"),
    "tokens": N_("Tokens"),
    "athletics": N_("Athletics"),
    "armour": N_("Armour"),
    "mythos": N_("Cthulhu Mythos"),
    "skill": N_("Skill"),
}
DRAW_NAMES: dict[DrawKind, str] = {
    "attack": N_("Attack"),
    "horror": N_("Horror"),
    "malus": N_("Malus Verbis"),
    "death": N_("Death draw"),
    "healing": N_("Stabilising"),
    "event": N_("Event"),
    "check": N_("Check"),
}
CONDITION_NAMES: dict[Condition, str] = {"dying": N_("Dying"), "stable": N_("Stable"), "dead": N_("Dead")}
INSTITUTION_NAMES: dict[Institution, str] = {
    "": N_("At home"),
    "hospital": N_("In hospital"),
    "sanatorium": N_("In a sanatorium"),
}
ACCOUNT_NAMES = {BANK: N_("Bank"), POT: N_("Pot"), RESERVE: N_("Party reserve"), DESTROYED: N_("Destroyed")}
TARGET_NAMES: dict[Target, str] = {
    "self": N_("The user"),
    "hero": N_("One hero"),
    "foe": N_("One foe"),
    "heroes": N_("All heroes"),
    "foes": N_("All foes"),
    "everyone": N_("Everyone"),
    "pot": N_("The pot"),
}
EFFECT_NAMES: dict[EffectKind, str] = {
    "damage": N_("Damage"),
    "heal": N_("Healing"),
    "nerve": N_("Nerve"),
    "bonus": N_("Modifier"),
    "cards": N_("Cards"),
    "athletics": N_("Athletics"),
    "armour": N_("Armour"),
    "lose_turn": N_("Lost turns"),
    "chips": N_("Tokens"),
}
# What the log calls each field of an edited card.
FIELD_NAMES = STAT_NAMES | {
    "cost": N_("Cost"),
    "horror_cards": N_("Horror cards"),
    "horror_modifier": N_("Horror modifier"),
    "horror_damage": N_("Horror damage"),
    "attack_cards": N_("Attack cards"),
    "attack_bonus": N_("Attack bonus"),
    "first_aid": N_("First Aid"),
    "physical_deck": N_("Physical deck"),
}
KIND_NAMES = {
    "creature": N_("Creature"),
    "hero": N_("Hero"),
    "ally": N_("Ally"),
    "item": N_("Item"),
    "spell": N_("Spell"),
}


def card_list(cards: Iterable[PlayingCard]) -> str:
    return " ".join(map(str, cards))


def count_cards(count: int) -> str:
    return ngettext("{n} card", "{n} cards", count).format(n=count)


def count_hits(count: int) -> str:
    return ngettext("{n} hit", "{n} hits", count).format(n=count)


def count_tokens(count: int) -> str:
    return ngettext("{n} token", "{n} tokens", count).format(n=count)


def nerve_change(amount: int) -> str:
    return _("{amount} Nerve").format(amount=signed(amount))


def account_name(account: Account) -> str:
    return _(ACCOUNT_NAMES[account.id]) if account.id in ACCOUNT_NAMES else localise(account.name)


def check_name(suit: Suit, skill: str) -> str:
    return f"{skill_name(skill) if skill else _(SUIT_NAMES[suit])} {SUIT_SIGNS[suit]}"


def growth_name(growth: Growth, skill: str) -> str:
    return skill_name(skill) if growth == "skill" else _(STAT_NAMES[growth])


def care_words(care: Care) -> str:
    attended = ((care.wounds, _("wounds tended")), (care.nerve, _("Nerve tended")))
    return ", ".join([_(INSTITUTION_NAMES[care.institution]), *(words for carer, words in attended if carer)])


def change_words(kind: EffectKind, amount: int) -> str:
    size, values = abs(amount), {"amount": signed(amount)}
    match kind:
        case "damage":
            return count_damage(size)
        case "heal":
            return hit_point_change(size)
        case "nerve":
            return nerve_change(amount)
        case "lose_turn":
            return ngettext("{n} turn lost", "{n} turns lost", size).format(n=size)
        case "chips":
            return ngettext("{amount} token", "{amount} tokens", size).format_map(values)
        case "cards":
            return ngettext("{amount} card", "{amount} cards", size).format_map(values)
        case "bonus":
            return _("{amount} to draws").format_map(values)
        case "athletics" | "armour":
            return f"{signed(amount)} {_(STAT_NAMES[kind])}"


def effect_words(effect: Effect) -> str:
    change = change_words(effect.kind, effect.amount)
    if effect.kind not in TIMED_KINDS:
        return change
    return _("{change} for {rounds}").format(change=change, rounds=count_rounds(effect.rounds))


def effects_words(card: EffectCard, targets: str | None = None) -> str:
    """`One foe: 2 damage`. Empty for a card that only tells a story."""
    changes = ", ".join([_("rescue if dying")] * card.first_aid + [*map(effect_words, card.effects)])
    targets = _(TARGET_NAMES[card.target]) if targets is None else targets
    return f"{targets}: {changes}" if changes and targets else changes


def treatment(healer: Who, patient: Who) -> str:
    wording = _("{who} treats their own wounds") if healer == patient else _("{who} treats {patient}")
    return wording.format(who=healer, patient=patient)


def status(actor: Actor) -> str:
    if not actor.standing:
        return _(CONDITION_NAMES[actor.condition])
    if not isinstance(actor, Hero):
        return _("Hidden") if actor.hidden else ""
    if actor.care.institution:
        return _(INSTITUTION_NAMES[actor.care.institution])
    return _("Absent") if actor.absent else ""


def suit_choices() -> dict[str, str]:
    return {suit: f"{SUIT_SIGNS[suit]} {_(SUIT_NAMES[suit])}" for suit in SUITS}
