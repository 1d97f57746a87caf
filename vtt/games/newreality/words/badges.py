"""What someone bears, as badges that say whether it helps or harms."""

from vtt.display import Badge, Tone
from vtt.features.abilities import words
from vtt.features.abilities.memory import NamedCondition
from vtt.games.newreality.model.state import Actor
from vtt.games.newreality.model.values import Lasting
from vtt.games.newreality.words import names
from vtt.games.newreality.words.abilities import VOCABULARY
from vtt.platform.i18n import _, joined, localise, ngettext


def _tone(lasting: Lasting) -> Tone:
    if lasting.status:
        return "good" if lasting.status.positive else "bad"
    kind, amount = lasting.effect.kind, lasting.effect.amount
    return "plain" if kind == "note" else "bad" if kind == "lasting_damage" or amount < 0 else "good"


def _of_effect(lasting: Lasting, *, named: bool) -> Badge:
    source = localise(lasting.source) if named and not lasting.status else ""
    return Badge(joined(source, names.badge(lasting), by=": "), _tone(lasting))


def _of_condition(condition: NamedCondition, *, numbers: bool) -> Badge:
    text = words.condition_words(condition, VOCABULARY, numbers=numbers)
    tone: Tone = "bad" if condition.kind in ("taunted", "controlled") else words.tone_of(condition)
    return Badge(_("{effect}, private").format(effect=text) if condition.secret else text, tone)


def badges_of(actor: Actor, *, public: bool = False, named: bool = True) -> tuple[Badge, ...]:
    waiting = sum(not (public and strike.secret) for strike in actor.incoming)
    attacks = ngettext("{n} attack waiting", "{n} attacks waiting", waiting).format(n=waiting)
    return (
        *[Badge(attacks)] * bool(waiting),
        *(_of_effect(one, named=named) for one in actor.effects if not (public and one.private)),
        *(_of_condition(one, numbers=True) for one in actor.memory.conditions if not (public and one.secret)),
        *(Badge(_(names.GRADE_NAMES[wound.grade]), "bad") for wound in actor.wounds),
    )


def badges(actor: Actor, *, public: bool = False) -> tuple[str, ...]:
    """For a line of text, where an effect goes without its source."""
    return tuple(map(str, badges_of(actor, public=public, named=False)))


def creature_badges(creature: Actor) -> tuple[Badge, ...]:
    """As in the log, players see its statuses and conditions but not the numbers that shift its CDs."""
    return (
        *(_of_effect(one, named=False) for one in creature.effects if one.status and not one.private),
        *(_of_condition(one, numbers=False) for one in creature.memory.conditions if not one.secret),
    )
