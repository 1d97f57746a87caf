"""The back of an unbeaten creature, with only what has been learnt written on it."""

from typing import Any

from vtt.display import Back, Stat, StatBlock
from vtt.features.abilities import words
from vtt.features.abilities.model import BaseAbility
from vtt.features.abilities.vocabulary import Vocabulary
from vtt.features.solo.lore import BLOCKS, DEFENCE, DESCRIPTION, PROSE, TACTIC, Lore, line_of
from vtt.features.solo.options import Solo, veiled_back
from vtt.features.solo.tactics import with_tactic
from vtt.platform.i18n import N_, _, localise

# What blows give away: its label, and the line that has the number itself.
SPANS = {
    "athletics": (N_("Athletics"), DEFENCE),
    "horror": (N_("Horror"), BLOCKS[1]),
    "bonus": (N_("Bonus"), BLOCKS[2]),
    "defence_cd": (N_("Defence"), DEFENCE),
    "attack_cd": (N_("Attack"), BLOCKS[1]),
    "worst_blow": (N_("Worst blow"), ""),
}


def _glimpse(ability: BaseAbility, vocabulary: Vocabulary) -> str:
    """What the log has told of it: no number."""
    title = words.title(ability.name, ability.effects[0].kind, ability.when)
    if ability.when == "weakness":
        return _("Weakness, untested: {name}").format(name=title)
    guards = [one for one in ability.effects if one.kind in ("immune", "vulnerable", "ignore_armour")]
    if guards and ability.when == "always":
        return f"{title}: {words.joined(words.effect_words(one, vocabulary) for one in guards)}."
    return f"{title}: {_(words.WHEN_NAMES[ability.when])}."


def _rules(lore: Lore, card: Any, vocabulary: Vocabulary | None) -> list[str]:
    found = []
    for ability in card.abilities:
        if vocabulary and line_of(ability) in lore.learnt:
            found.append(words.sentence(ability, vocabulary))
        elif vocabulary and line_of(ability) in lore.seen:
            found.append(_glimpse(ability, vocabulary))
    if lore.moves:
        found.append(_("It has used {moves}.").format(moves=words.joined(map(localise, lore.moves))))
    if PROSE in lore.learnt:
        found.append(localise(card.special_rules))
    return [*found, with_tactic("", card.tactic)] if TACTIC in lore.learnt else found


def known_back(solo: Solo[Any], card: Any, whole: Back, vocabulary: Vocabulary | None) -> Back:
    if solo.shows(card):
        return whole
    lore = solo.lore_of(card)
    if lore == Lore(card.id, card.name):
        return veiled_back(whole.name)
    blocks = [block for line, block in zip(BLOCKS, whole.blocks, strict=False) if line in lore.learnt]
    noted = tuple(
        Stat(str(lore.spans[name]), _(label))
        for name, (label, line) in SPANS.items()
        if name in lore.spans and line not in lore.learnt
    )
    if noted and len(blocks) < len(BLOCKS):
        blocks.append(StatBlock(_("As its fights have shown"), noted))
    description = whole.description if DESCRIPTION in lore.learnt else _("Beat one to read the rest.")
    return Back(whole.name, description, "\n".join(_rules(lore, card, vocabulary)), None, tuple(blocks))
