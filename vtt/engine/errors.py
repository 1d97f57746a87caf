"""The two ways in which Gettone says no."""

from enum import Enum


class UserError(Exception):
    """Bad input or a failed file operation. The message is translated and names the cause."""


class Refusal(Exception):
    """The rules do not allow a command. The master may override a waivable one."""

    def __init__(self, code: Enum, *, waivable: bool = False, **values: object) -> None:
        super().__init__(code.name)
        self.code = code
        self.waivable = waivable
        self.values = values
