"""The weaknesses that the player knows of, as cards in a hero's hand."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from vtt.display import Playable
from vtt.engine.commands import Command
from vtt.features.abilities import passives, words
from vtt.features.abilities.commands import UseAbility
from vtt.features.abilities.firing import Choice, is_known
from vtt.features.abilities.triggers import Due, is_ready
from vtt.features.abilities.vocabulary import Vocabulary
from vtt.features.solo.lore import line_of
from vtt.features.solo.stops import Chances, Holding, Urge
from vtt.features.solo.tactics import LIKELY
from vtt.platform.i18n import _, capital, joined, localise


def _is_open(choice: Choice) -> bool:
    """It can be used, and is not at work already."""
    foe, held = choice.due.actor, choice.due.held
    names = (one.name or held.name_for(foe) for one in choice.ability.effects)
    return is_ready(foe, held) and not any(name and foe.bears(name) for name in names)


def _face(choice: Choice, vocabulary: Vocabulary, *, read: bool) -> Playable:
    ability, foe = choice.ability, choice.due.actor
    effects = words.joined(words.effect_words(one, vocabulary) for one in ability.effects)
    name = localise(foe.card.name)
    subject = name if ability.target == "self" else capital(words.target_name("weakness", ability.target))
    check = f"{vocabulary.skills().get(ability.skill, ability.skill)} {ability.check}".strip()
    return Playable(
        f"{name}/{choice.command.key}",
        choice.title,
        "weakness",
        f"{subject} {effects}" if read else _("Untested, against {name}").format(name=name),
        joined(_("A turn"), check if read and ability.check else ""),
        why_not="" if is_ready(foe, choice.due.held) else _("It would not work now."),
    )


def weakness_cards(
    state: Any,
    hero: Any,
    foes: Iterable[Any],
    vocabulary: Vocabulary,
    command: Callable[[Choice], Command],
    chance: Callable[[Choice], Chances],
) -> Iterator[Holding]:
    """One for each weakness of each kind of foe."""
    kinds: dict[str, dict[str, Choice]] = {}
    for foe in foes:
        for one in passives.held(foe, "weakness"):
            if is_known(state, foe, one):
                use = UseAbility(hero.id, foe.id, one.key)
                kinds.setdefault(one.key, {})[foe.id] = Choice(use, Due(foe, one, hero, (foe,)))

    def told(choices: dict[str, Choice], target: str) -> Chances:
        choice = choices[target]
        read = state.solo.reads(choice.due.actor.card, line_of(choice.ability))
        return chance(choice) if read and choice.ability.check else None

    for key, choices in kinds.items():
        ordered = sorted(choices.values(), key=lambda one: not _is_open(one))
        first, target = ordered[0], ordered[0].command.owner
        odds = told(choices, target)
        worth = _is_open(first) and (odds is None or odds[1] >= LIKELY)
        yield Holding(
            _face(first, vocabulary, read=state.solo.reads(first.due.actor.card, line_of(first.ability))),
            {one.command.owner: command(one) for one in ordered},
            partial(told, choices),
            Urge("weakness", target, f"weakness:{hero.id}:{key}") if worth else None,
        )
