"""Telling what is wrong without stopping the command."""

import sys

from vtt.packs.library import Library


def warn(*problems: object) -> None:
    for problem in problems:
        print(f"vtt: {problem}", file=sys.stderr)


def checked_library() -> Library:
    warn(*(library := Library()).problems)
    return library
