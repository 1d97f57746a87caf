"""Token movements as a statement of one account, or of all."""

from collections.abc import Sequence

from vtt.display import LogLine
from vtt.games.angoli.model.events import AnyEvent, SessionBegan, TokensMoved
from vtt.games.angoli.words import log, names
from vtt.platform.i18n import _, signed


def ledger_lines(events: Sequence[AnyEvent], account: str = "") -> list[LogLine]:
    lines = []
    for event in events:
        if isinstance(event, SessionBegan):
            lines.append(log.describe(event))
        elif isinstance(event, TokensMoved) and not account:
            lines.append(LogLine("tokens", log.describe(event).text, log.token_reason(event)))
        elif isinstance(event, TokensMoved) and account in (event.source.id, event.destination.id):
            lines.append(_statement_line(event, account))
    return lines


def _statement_line(event: TokensMoved, account: str) -> LogLine:
    gained = event.destination.id == account
    own, other = (event.destination, event.source) if gained else (event.source, event.destination)
    wording = _("From: {other} · balance {balance}") if gained else _("To: {other} · balance {balance}")
    text = f"{signed(event.amount if gained else -event.amount)} · {log.token_reason(event)}"
    return LogLine("tokens", text, wording.format(other=names.account_name(other), balance=own.balance))
