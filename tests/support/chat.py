"""A New Reality chat, as its players read it."""

from vtt.games.newreality.chat.paste import Run
from vtt.games.newreality.model.commands import Paste
from vtt.games.newreality.views.chat_outcome import outcome_parts


def outcome_text(state, events, language: str) -> str:
    return "\n".join(filter(None, outcome_parts(state, events, language)))


def preview(state, text, *corrections):
    return Run(state, Paste(text, corrections=corrections)).steps
