"""The commands and refusals that abilities add to every game."""

from enum import Enum
from typing import Any

from vtt.engine.commands import Command
from vtt.features.abilities.model import Rounds, Shift
from vtt.platform.i18n import N_, Text


class UseAbility(Command, frozen=True):
    """An action, a reaction or a weakness. `actor` does it, and `owner` has it."""

    actor: str
    owner: str
    key: str
    target: str = ""


class SkipAbilities(Command, frozen=True):
    """Plays `command`, and nothing that it would set off fires."""

    command: Any


class PutCondition(Command, frozen=True):
    """With no `rounds` it stays until it is taken off."""

    actor: str
    name: Text
    rounds: Rounds = 0
    kind: str = ""
    amount: Shift = 0
    on: str = ""
    secret: bool = False


class EndCondition(Command, frozen=True):
    actor: str
    name: Text


class AbilityWhy(Enum):
    NOT_NOW = N_("That ability cannot be used now.")
    NO_NAME = N_("A condition needs a name.")
    OUT_OF_REACH = N_("{who} is out of melee reach.")
