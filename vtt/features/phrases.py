"""Short phrases that every game has."""

from vtt.features.stage.commands import Result
from vtt.platform.i18n import N_, _, ngettext, signed

RESULT_NAMES: dict[Result, str] = {"victory": N_("Victory"), "defeat": N_("Defeat"), "retreat": N_("Retreat")}


def count_damage(count: int) -> str:
    return ngettext("{n} damage", "{n} damage", count).format(n=count)


def hit_point_change(amount: int) -> str:
    return _("{amount} HP").format(amount=signed(amount))


def count_rounds(count: int) -> str:
    return ngettext("{n} round", "{n} rounds", count).format(n=count)


def before_and_after(before: int, after: int) -> str:
    return f"{_('HP')} {before} → {max(0, after)}"
