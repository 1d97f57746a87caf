"""The preview of a paste, as the master reads it."""

from types import SimpleNamespace

from vtt.games.newreality.model import commands as c
from vtt.games.newreality.views import chat_preview


def rows(table, text, *corrections, **more):
    command = c.Paste(text, corrections=corrections, **more)
    return chat_preview.preview(SimpleNamespace(state=table.state), command).rows


def told(table, text, *corrections, **more):
    """Each row on one line, but for its flag."""
    return [
        " | ".join(filter(None, (row.caption, *(one.label for one in row.choices), row.result, row.sums)))
        for row in rows(table, text, *corrections, **more)
    ]
