"""This game's part in the wording of abilities, and in their editor."""

from vtt.features.abilities import words
from vtt.features.abilities.vocabulary import Kind, Vocabulary
from vtt.games.angoli.model.cards import Ability, AbilityEffect, AllyCard, CreatureCard, Effect, EffectCard
from vtt.games.angoli.model.skills import KNOWN_SKILLS, SUIT_NAMES, skill_name
from vtt.games.angoli.words import names
from vtt.platform.i18n import N_, _, in_every_language

_TIMED = ("amount", "rounds")


def _change(effect: AbilityEffect) -> str:
    if effect.kind == "warn":
        return _("warns of an ambush")
    return names.change_words(effect.plain(Effect).kind, effect.amount)


def _skills() -> dict[str, str]:
    suits = {str(suit): _(name) for suit, name in SUIT_NAMES.items()}
    return {key: skill_name(key) for key in KNOWN_SKILLS} | suits


def _ready() -> list[Ability]:
    return [
        Ability(name=in_every_language(N_("Keen nose")), effects=(AbilityEffect("warn"),)),
        Ability(
            name=in_every_language(N_("Chilling touch")),
            when="hits",
            hits=2,
            target="victim",
            effects=(AbilityEffect("nerve", -1),),
        ),
    ]


VOCABULARY = Vocabulary(
    ability=Ability,
    effect=AbilityEffect,
    own_kinds={
        "nerve": Kind(N_("loses or regains Nerve"), ("amount",), -1, signed=True),
        "bonus": Kind(N_("has a modifier to draws"), _TIMED, signed=True),
        "cards": Kind(N_("draws more or fewer cards"), _TIMED, signed=True),
        "athletics": Kind(N_("has more or less Athletics"), _TIMED, signed=True),
        "armour": Kind(N_("has more or less Armour"), _TIMED, signed=True),
        "chips": Kind(N_("gains or loses tokens"), ("amount",), -1, signed=True),
        "warn": Kind(N_("warns of an ambush"), phrase="{change}"),
    },
    change=_change,
    summonable=(CreatureCard, AllyCard),
    skills=_skills,
    heal=2,
    damage=2,
    check=11,
    # No more than a new creature draws, or its ready grab could never fire.
    hits=2,
    hold=AbilityEffect("lose_turn"),
    stronger=AbilityEffect("bonus", 1),
    weaker=AbilityEffect("bonus", -1),
    ready=_ready,
)


def sentence(ability: Ability) -> str:
    return words.sentence(ability, VOCABULARY)


def card_words(card: EffectCard, targets: str | None = None) -> str:
    """All that an item, a spell, an Event or a Malus Verbis does. Empty for one that only tells a story."""
    at_once = names.effects_words(card, targets)
    lasting = " ".join(map(sentence, card.abilities))
    return f"{at_once}. {lasting}" if at_once and lasting else at_once or lasting
