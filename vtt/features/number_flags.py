"""Whole numbers on the command line, for its own flags and for each game's."""

from argparse import ArgumentTypeError
from collections.abc import Callable

from vtt.platform.i18n import _


def between(least: int, most: int) -> Callable[[str], int]:
    def read(typed: str) -> int:
        try:
            if least <= (number := int(typed.replace("−", "-"))) <= most:
                return number
        except ValueError:
            pass
        message = _("“{value}” is not a whole number from {least} to {most}")
        raise ArgumentTypeError(message.format(value=typed, least=least, most=most))

    return read


SIGNED, AMOUNT = between(-999, 999), between(0, 999)
