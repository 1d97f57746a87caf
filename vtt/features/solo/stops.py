"""The choices at which solo play waits, and the cards that a hero holds. None is made from a secret."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, get_args

from msgspec import Struct

from vtt.display import Playable
from vtt.engine.commands import Command
from vtt.engine.wording import percent, percent_range
from vtt.features.solo.foes import hurt_of
from vtt.platform.i18n import N_, _, localise

# The most pressing first.
Need = Literal["rescue", "heal", "weakness", "guard", "card"]
Kind = Literal[Need, "miss", "blow", "horror", "death", "defence", "reaction", "start", "victory"]
# The least and the most that it can be, as far as the player knows. None if they cannot tell.
Chances = tuple[Fraction, Fraction] | None

# A slimmer chance is not worth stopping for.
WORTH_A_TRY = Fraction(1, 4)
# A wider range says nothing.
_VAGUE = Fraction(3, 4)
MOST_KEYS = 9

_NEEDS: dict[Need, str] = {
    "rescue": N_("{target} is down, and {who} can help"),
    "heal": N_("{target} is badly hurt"),
    "weakness": N_("{who} can try a weakness"),
    "guard": N_("They are coming for {target}"),
    "card": N_("{who} has a card worth playing"),
}


class Way(Struct, frozen=True):
    label: str
    command: Command
    # What it does, and what it costs.
    effect: str = ""
    cost: str = ""
    chance: Chances = None
    key: str = ""
    # In place of an effect, what its chance is of: "to hit".
    goal: str = ""
    # Named only if it could be someone else.
    target: str = ""


class Stop(Struct, frozen=True):
    kind: Kind
    title: str
    # The best first.
    ways: tuple[Way, ...] = ()
    text: str = ""
    # What playing on is called, and its key if that is too grave for Space.
    onwards: str = ""
    key: str = ""
    # What tells it from the next of its kind.
    mark: object = None
    # Once the player has passed them by, these are not raised again in this fight.
    topics: tuple[str, ...] = ()


class Urge(Struct, frozen=True):
    """Why a card is worth playing now, and on whom."""

    need: Need
    target: str
    topic: str


def _no_roll(_target: str) -> Chances:
    return None


class Holding(Struct, frozen=True):
    face: Playable
    # By target, the likeliest first. A card for a whole side has the same command for each of them.
    plays: Mapping[str, Command]
    chance: Callable[[str], Chances] = _no_roll
    urge: Urge | None = None


def between(*ends: Fraction) -> Chances:
    return None if max(ends) - min(ends) > _VAGUE else (min(ends), max(ends))


def is_worth_a_try(chance: Chances) -> bool:
    return chance is None or chance[1] >= WORTH_A_TRY


def chance_words(chance: Chances) -> str:
    if chance and chance[0] == 0 != chance[1]:
        return _("up to {chance}").format(chance=percent(chance[1]))
    return percent_range(chance or ())


def odds_to_hit(chance: Chances) -> str:
    """Against an unbeaten creature."""
    if chance is None:
        return _("Beat one to learn its numbers and the odds.")
    return _("{chance} to hit, from what you know of it").format(chance=chance_words(chance))


def key_at(place: int) -> str:
    return str(place + 1) if place < MOST_KEYS else ""


def healing(patient: Any) -> Urge:
    """It is raised again when they get worse."""
    return Urge("heal", patient.id, f"heal:{patient.id}:{hurt_of(patient)}")


def card_stop(
    state: Any, hero: Any, hand: Sequence[Holding], allowed: Callable[[Command], object]
) -> Stop | None:
    urged = [
        (one.urge, one, place)
        for place, one in enumerate(hand)
        if one.urge and one.urge.topic not in state.solo.declined and allowed(one.plays[one.urge.target])
    ]
    if not urged:
        return None
    urged.sort(key=lambda entry: get_args(Need).index(entry[0].need))

    def way(urge: Urge, one: Holding, place: int) -> Way:
        face, command = one.face, one.plays[urge.target]
        aimed = any(other != command for other in one.plays.values())
        chance, target = one.chance(urge.target), str(state.who(state.find(urge.target))) if aimed else ""
        return Way(face.name, command, face.effect, face.cost, chance, key_at(place), target=target)

    first, topics = urged[0][0], tuple(urge.topic for urge, _one, _place in urged)
    title = _(_NEEDS[first.need]).format(who=state.who(hero), target=state.who(state.find(first.target)))
    return Stop(first.need, title, tuple(way(*entry) for entry in urged), mark=topics, topics=topics)


def reaction_stop(who: object, ways: Iterable[Way], mark: object, topics: tuple[str, ...] = ()) -> Stop:
    title = _("{who} can react").format(who=who)
    return Stop("reaction", title, tuple(ways), onwards=_("Let it stand"), mark=mark, topics=topics)


def start_stop() -> Stop:
    text = _("Fight them, or back away.")
    return Stop("start", _("Foes are in sight"), text=text, onwards=_("Start the fight"), key="↵")


def victory_stop(fallen: Iterable[Any]) -> Stop:
    names = ", ".join(dict.fromkeys(localise(one.card.name) for one in fallen))
    text = _("Beaten: {names}. Click a card to read its back.").format(names=names) if names else ""
    return Stop("victory", _("Victory"), text=text, onwards=_("Claim the victory"))
