"""The effects on someone, as the table shows them."""

from vtt.display import Badge
from vtt.features.abilities.words import condition_words, tone_of
from vtt.games.angoli.model.state import Actor
from vtt.games.angoli.words.abilities import VOCABULARY
from vtt.games.angoli.words.names import change_words
from vtt.platform.i18n import _, localise


def badges(actor: Actor, *, public: bool = False) -> tuple[Badge, ...]:
    """Players read the name of what is on a foe, and not its numbers."""
    numbers = not public or actor.side != "foe"
    found = [Badge(_("Changed sides"))] if actor.turned else []
    for modifier in actor.modifiers:
        if not (public and modifier.secret):
            change = f": {change_words(modifier.kind, modifier.amount)}" if numbers else ""
            text = f"{localise(modifier.source)}{change} ({modifier.rounds})"
            found.append(Badge(text, "good" if modifier.amount > 0 else "bad"))
    for one in actor.memory.conditions:
        if not (public and one.secret):
            found.append(Badge(condition_words(one, VOCABULARY, numbers=numbers), tone_of(one)))
    # These may come from a secret draw, so players learn of them only when they tell.
    if not public:
        found += [Badge(localise(event.name)) for event in actor.omens]
        found += [Badge(change_words("lose_turn", actor.lost_turns), "bad")] if actor.lost_turns else []
    return tuple(found)
