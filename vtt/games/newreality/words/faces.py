"""What is printed on the back of a card."""

from vtt.display import Back, StatBlock, stats
from vtt.engine.card_fields import flattened
from vtt.engine.cards import Card, kept_for
from vtt.features.abilities.tags import tag_list
from vtt.features.abilities.words import sentence
from vtt.features.maps.measures import length
from vtt.features.phrases import count_rounds
from vtt.features.solo.tactics import with_tactic
from vtt.features.stage.arrivals import back_title
from vtt.games.newreality.model.cards import (
    Ability,
    ActorCard,
    Character,
    CreatureCard,
    Effect,
    EffectCard,
    HazardCard,
    HeroCard,
    ItemCard,
    NpcCard,
    Power,
    Sheet,
    Skill,
    Stack,
    StatusCard,
    TalentCard,
    Weapon,
)
from vtt.games.newreality.model.skills import STATISTICS, name_of
from vtt.games.newreality.model.state import Actor
from vtt.games.newreality.model.statuses import status_named
from vtt.games.newreality.rules.slots import SLOT_NAMES
from vtt.games.newreality.words import names
from vtt.games.newreality.words.abilities import VOCABULARY, rules_of
from vtt.platform.i18n import N_, _, joined, listed, localise, ngettext, signed

_DENIAL_NAMES = {
    "movement": N_("Movement action"),
    "main": N_("Main action"),
    "defence": N_("Defensive action"),
    "extra": N_("Extra action"),
    "talents": N_("Talents"),
    "items": N_("Items"),
}
_ENDINGS = {"damage": N_("Damage ends it."), "standing_up": N_("Standing up ends it.")}


def back_of(card: Card) -> Back | None:
    if isinstance(card, HeroCard | NpcCard | CreatureCard):
        return printed_back(card, localise(card.name))
    if isinstance(card, TalentCard | ItemCard | HazardCard):
        rules = rules_of(card.abilities) if isinstance(card, Power) else ""
        return Back(localise(card.name), localise(card.description), rules, blocks=_effect_blocks(card))
    if isinstance(card, StatusCard):
        name, rules = localise(card.name).upper(), rules_of(card.abilities)
        return Back(name, localise(card.description), rules, blocks=_status_blocks(card))
    return None


def back_in_play(actor: Actor) -> Back:
    return kept_for(actor.card, printed_back, back_title(actor))


def printed_back(card: ActorCard, name: str) -> Back:
    blocks = _mob_blocks(card) if isinstance(card, CreatureCard) else _sheet_blocks(card)
    rules = rules_of(card.abilities, card.special_rules)
    if not isinstance(card, HeroCard):
        rules = with_tactic(rules, card.tactic)
    return Back(name, localise(card.description), rules, None, blocks)


def _talents(card: Character) -> str:
    return listed(localise(talent.name) for talent in card.talents)


def _mob_blocks(card: CreatureCard) -> tuple[StatBlock, ...]:
    attack = joined(
        _(names.STYLE_NAMES[card.attack_kind]),
        localise(card.attack),
        length(card.range) if card.range else "",
        tag_list(card.tags),
    )
    return (
        StatBlock(_("Defence"), stats((card.defence_cd, _("CD")), (card.hit_points, _("Hit Points")))),
        StatBlock(attack, stats((card.attack_cd, _("CD")), (card.damage, _("Damage")))),
        StatBlock(_("Speed"), stats((card.initiative, _("Initiative")), (card.movement, _("Metres")))),
        StatBlock(_("Talents"), text=_talents(card) or "—"),
    )


def skill_words(skill: Skill) -> str:
    return f"{name_of(skill.name)}\N{NO-BREAK SPACE}{skill.rank}"


def weapon_words(weapon: Weapon) -> str:
    words = f"{localise(weapon.name)}\N{NO-BREAK SPACE}{weapon.damage}"
    words += f" ({weapon.range}\N{NO-BREAK SPACE}m)" if weapon.range else ""
    paired = weapon.kind == "ranged" and weapon.one_handed
    return _("{weapon} (one hand)").format(weapon=words) if paired else words


def stack_words(stack: Stack) -> str:
    name = localise(stack.card.name)
    return f"{name}\N{NO-BREAK SPACE}×{stack.count}" if stack.count > 1 else name


def _sheet_blocks(card: Sheet) -> tuple[StatBlock, ...]:
    # Six whole names do not fit across a card.
    scores = stats(*((card.score(statistic), name_of(statistic)[:3]) for statistic in STATISTICS))
    body = stats((card.hit_points, _("Hit Points")), (card.movement, _("Metres")), (card.level, _("Level")))
    gear = listed([*map(weapon_words, card.weapons), *map(stack_words, card.items)])
    powers = joined(_talents(card), gear, by="; ")
    return (
        StatBlock(_("Body"), body),
        StatBlock(_("Skills"), text=listed(map(skill_words, card.skills)) or "—"),
        StatBlock(_("Talents and equipment"), text=powers or "—"),
        StatBlock(_("Statistics"), scores),
    )


def effects_words(card: EffectCard) -> str:
    """Within a lasting area or a hazard, effects have no duration of their own."""
    bound = isinstance(card, HazardCard) or (isinstance(card, Power) and card.lasts)
    return listed(names.effect_words(effect, timed=not bound) for effect in card.effects)


def with_status_told(words: str, card: Power, statuses: tuple[StatusCard, ...]) -> str:
    """A status alone is only a name, so it comes with what it does."""
    alone = card.effects[0].status if len(card.effects) == 1 else ""
    status = status_named(statuses, alone) if alone else None
    does = listed(map(names.change_words, status.effects)) if status else ""
    return f"{words} ({does})" if does else words


def _use_words(card: EffectCard) -> str:
    parts = []
    if isinstance(card, Power):
        parts += [_(names.REACH_NAMES[card.target]), _(SLOT_NAMES[card.slot]) if card.slot else ""]
        parts += [_(names.STYLE_NAMES[card.attack]) if card.attack else "", name_of(card.skill)]
        parts += [_("{amount} to hit").format(amount=signed(card.bonus)) if card.bonus else ""]
    parts.append(names.ground_words(card))
    if card.rounds:
        parts.append(count_rounds(card.rounds))
    if card.cd:
        parts.append(f"{_('CD')} {card.cd}")
    if card.defences:
        parts.append(_("answered by {skills}").format(skills=listed(map(name_of, card.defences))))
    if isinstance(card, TalentCard) and card.cooldown:
        parts.append(_("then a wait of {rounds}").format(rounds=count_rounds(card.cooldown)))
    if isinstance(card, Power) and card.hours:
        parts.append(ngettext("takes {n} hour", "takes {n} hours", card.hours).format(n=card.hours))
    return joined(*parts, tag_list(card.tags))


def _effect_blocks(card: EffectCard) -> tuple[StatBlock, ...]:
    effect = StatBlock(_("Effect"), text=effects_words(card) or _("The master decides."))
    return effect, StatBlock(_("Use"), text=_use_words(card) or "—")


def denial_name(denial: str) -> str:
    name = _DENIAL_NAMES.get(denial) or names.STYLE_NAMES.get(denial)
    return _(name) if name else name_of(denial)


def _status_blocks(card: StatusCard) -> tuple[StatBlock, ...]:
    ending = _(_ENDINGS[card.ends_on]) if card.ends_on in _ENDINGS else ""
    return (
        StatBlock(_("Denies"), text=listed(map(denial_name, card.denies)) or "—"),
        StatBlock(_("Effect"), text=listed(map(names.change_words, card.effects)) or "—"),
        StatBlock(_("Duration"), text=joined(count_rounds(card.rounds), ending)),
    )


def flat_fields(card: Card) -> dict[str, object]:
    return flattened(
        card,
        {
            Skill: skill_words,
            Weapon: weapon_words,
            Stack: stack_words,
            Effect: names.effect_words,
            Ability: lambda ability: sentence(ability, VOCABULARY),
        },
    )
