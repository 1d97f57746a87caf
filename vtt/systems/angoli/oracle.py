"""Asking the oracle with the game's own means."""

from vtt.core.commands import Handlers

HANDLERS: Handlers = {}
