"""What a solo player can tell of a foe by looking: how hurt it is, what it has taken, whom it is after."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from vtt.display import Piece, TableView
from vtt.features.abilities.bearers import is_halved
from vtt.features.abilities.vocabulary import Vocabulary
from vtt.features.solo.known_back import known_back
from vtt.features.solo.lore import DEFENCE
from vtt.features.solo.options import Tally
from vtt.platform.i18n import N_, _, listed, ngettext

_LOOKS = (N_("Unhurt"), N_("Scratched"), N_("Wounded"), N_("Badly hurt"), N_("Barely standing"))
_MOST_NAMES, _MOST_ASKED = 2, 6
# Among more creatures the cards are too small for a plan to be read.
_CROWD = 20


class Plan(Struct, frozen=True):
    """What a foe would do if its turn came now."""

    deed: Literal["attack", "flee", "idle", "other"]
    targets: tuple[str, ...] = ()


def hurt_of(actor: Any) -> int:
    """From 0, unhurt, to 4, by the quarters of its Hit Points that it has lost."""
    lost, whole = actor.card.hit_points - actor.hit_points, actor.card.hit_points
    return min(4, 1 + 4 * lost // whole) if lost > 0 else 0


def first_plans(state: Any, foes: Sequence[Any], plan_of: Callable[[Any, Any], Plan]) -> list[Plan]:
    """Each takes a dry run, and in a crowd a few are enough to tell who is in danger."""
    return [plan_of(state, foe) for foe in foes[:_MOST_ASKED]]


def is_beset(hero: Any, plans: Sequence[Plan]) -> bool:
    """By two foes, or by one when badly hurt."""
    coming = sum(hero.id in plan.targets for plan in plans)
    return coming + is_halved(hero) > 1


def _plan_words(state: Any, plan: Plan) -> str:
    if plan.deed != "attack":
        return {"flee": _("About to flee"), "idle": _("Cannot act"), "other": _("Has other plans")}[plan.deed]
    if len(plan.targets) > _MOST_NAMES:
        return "→ " + _("{n} of you").format(n=len(plan.targets))
    return "→ " + listed(state.who(state.find(key)) for key in plan.targets)


def _tally_words(tally: Tally, *, exact: bool) -> str:
    """Damage after Armour would give the Armour away."""
    if exact:
        return ngettext("{n} damage dealt", "{n} damage dealt", tally.taken).format(n=tally.taken)
    return ngettext("Up to {n} damage", "Up to {n} damage", tally.dealt).format(n=tally.dealt)


def _piece(state: Any, piece: Piece, plan_of: Callable[[Any, Any], Plan], vocabulary: Vocabulary) -> Piece:
    """From the master's piece. That of an unbeaten creature is built from its figure, as players get it."""
    solo, figure, foe = state.solo, piece.figure, state.find(piece.figure.key)
    known = solo.shows(foe.card)
    if not known:
        back = known_back(solo, foe.card, replace(piece.back, name=figure.front.name), vocabulary)
        health = piece.health if solo.reads(foe.card, DEFENCE) else None
        piece = Piece(figure, back, False, health, "" if figure.down else _(_LOOKS[0]), figure.badges)
    if figure.ally or foe in state.heroes:
        return piece
    tally, hurt = solo.tallies.get(foe.id), hurt_of(foe)
    caption = _tally_words(tally, exact=known) if tally else piece.caption if known or not hurt else ""
    if not foe.standing:
        return replace(piece, health=None, caption=caption if tally else "", beaten=known)
    crowd = sum(one.standing and one.in_play for one in state.creatures) > _CROWD
    plan = _plan_words(state, plan_of(state, foe)) if state.fight and not crowd else ""
    return replace(piece, caption=caption, hurt=hurt, look=_(_LOOKS[hurt]) if hurt else "", plan=plan)


def as_seen(
    state: Any, table: TableView, plan_of: Callable[[Any, Any], Plan], words: Vocabulary
) -> TableView:
    """The master's table with the player's pieces. Its hand or dice are the game's to veil."""
    pieces = (_piece(state, one, plan_of, words) for one in table.pieces if not one.hidden)
    return replace(table, pieces=tuple(pieces), advice="")
