"""Which weapons are in hand, and which of them add to a blow (NQ-13, NQ-36). All go by place on the sheet."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from vtt.games.newreality.model.cards import Weapon

MOST_WIELDED = 2


def in_hand(weapons: Sequence[Weapon]) -> list[int]:
    """A card may mark more as wielded, since that is the default: those past the second are sheathed."""
    return [index for index, weapon in enumerate(weapons) if weapon.wielded][:MOST_WIELDED]


def holding(weapons: Sequence[Weapon], held: Collection[int]) -> tuple[Weapon, ...]:
    return tuple(replace(weapon, wielded=index in held) for index, weapon in enumerate(weapons))


def _go_together(one: Weapon, other: Weapon) -> bool:
    return one.kind == other.kind and (one.kind != "ranged" or (one.one_handed and other.one_handed))


def in_the_way(weapons: Sequence[Weapon], drawn: int) -> int | None:
    """What full hands give up for it: the weapon that would add the least to its blow."""
    held = in_hand(weapons)
    if drawn in held or len(held) < MOST_WIELDED:
        return None
    return min(held, key=lambda n: (_go_together(weapons[n], weapons[drawn]), weapons[n].damage))


def used_with(weapons: Sequence[Weapon], chosen: int) -> list[Weapon]:
    """The weapons of a blow with that one, once it is drawn."""
    dropped = in_the_way(weapons, chosen)
    held = (n for n in sorted({chosen, *in_hand(weapons)}) if n != dropped)
    return [weapons[n] for n in held if n == chosen or _go_together(weapons[n], weapons[chosen])]


def damage_of(weapons: Sequence[Weapon]) -> int:
    return sum(weapon.damage for weapon in weapons)


def best_of_kind(weapons: Sequence[Weapon], kind: str) -> list[Weapon]:
    """The weapons of a blow that names none, such as a talent's."""
    blows = (used_with(weapons, index) for index in in_hand(weapons) if weapons[index].kind == kind)
    return max(blows, key=damage_of, default=[])
