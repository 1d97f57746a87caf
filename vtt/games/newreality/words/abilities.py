"""This game's effects, for the sentences on a card's back and for the ability editor."""

from collections.abc import Sequence
from typing import Any

from vtt.features.abilities import words
from vtt.features.abilities.vocabulary import Kind, Vocabulary
from vtt.games.newreality.model import skills
from vtt.games.newreality.model.cards import Ability, AbilityEffect, CreatureCard, NpcCard
from vtt.games.newreality.words import names
from vtt.platform.i18n import N_, Text, _, in_every_language, signed

_AS_IT_IS = "{change}"
_OWN_KINDS = {
    "modifier": Kind(N_("has a bonus or malus"), ("amount", "on", "rounds"), -2, signed=True),
    "boost": Kind(N_("deals more or less damage"), ("amount", "rounds"), 2, signed=True),
    "armour": Kind(N_("takes less damage from each blow"), ("amount", "rounds"), 2, signed=True),
    "shield": Kind(N_("gains a shield"), ("amount", "rounds"), 5),
    "lasting_damage": Kind(N_("takes damage each round"), ("amount", "rounds"), 2),
    "regeneration": Kind(N_("heals each round"), ("amount", "rounds"), 2),
    "status": Kind(N_("gains a status"), ("status", "rounds")),
    "cleanse": Kind(N_("sheds every negative status"), phrase=N_("sheds every negative status")),
    "ambush": Kind(N_("is taken by surprise"), ("amount",), 20, phrase=_AS_IT_IS),
    "warn": Kind(N_("warns its side of ambushes"), ("rounds",), phrase=_AS_IT_IS),
    "taunted": Kind(N_("must attack whoever provoked it"), ("rounds",), phrase=_AS_IT_IS),
    "controlled": Kind(N_("can only attack its own side"), ("rounds",), phrase=_AS_IT_IS),
}


def _change(effect: AbilityEffect) -> str:
    match effect.kind:
        case "armour":
            return _("damage taken {amount}").format(amount=signed(-effect.amount))
        case "ambush":
            return _("loses a turn unless Perception reaches CD {cd}").format(cd=effect.amount)
        case "warn" | "taunted" | "controlled":
            return _(_OWN_KINDS[effect.kind].label)
    return names.change_words(effect.as_effect())


def _named(keys: Sequence[str]) -> dict[str, str]:
    return {key: skills.name_of(key) for key in keys}


def _ready() -> list[Ability]:
    def ability(name: str, effect: AbilityEffect, **fields: Any) -> Ability:
        return Ability(name=in_every_language(name), effects=(effect,), **fields)

    down = AbilityEffect("status", status={"en": "KNOCKDOWN", "it": "ATTERRAMENTO"})
    return [
        ability(N_("Thick hide"), AbilityEffect("armour", 2)),
        ability(N_("Bleeding"), AbilityEffect("lasting_damage", 2, 2), when="hits", target="victim"),
        ability(N_("Knocks down"), down, when="hits", target="victim", once="fight"),
        ability(N_("Ambush"), AbilityEffect("ambush", 20), when="revealed", target="enemies"),
        ability(N_("Lookout"), AbilityEffect("warn")),
    ]


VOCABULARY = Vocabulary(
    ability=Ability,
    effect=AbilityEffect,
    own_kinds=_OWN_KINDS,
    change=_change,
    summonable=(CreatureCard, NpcCard),
    skills=lambda: _named((*skills.SKILLS, *skills.STATISTICS)),
    subjects=lambda: _named((*skills.GROUPS, *skills.STATISTICS, *skills.SKILLS)),
    heal=4,
    damage=4,
    check=20,
    hits=0,
    hold=AbilityEffect("lose_turn"),
    stronger=AbilityEffect("boost", 3),
    weaker=AbilityEffect("modifier", -2, on="rolls"),
    ready=_ready,
)


def rules_of(abilities: Sequence[Ability], prose: Text = "") -> str:
    return words.rules_text(prose, abilities, VOCABULARY)
