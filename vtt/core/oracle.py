"""The oracle: yes or no with a likelihood, and tables of prompts."""

from vtt.core.cards import Card
from vtt.core.events import Event, kind_of
from vtt.display import LogLine


class OracleTable(Card, frozen=True, kw_only=True, tag="oracle"):
    pass


class OracleAnswered(Event, frozen=True, tag="oracle"):
    question: str


OracleEvent = OracleAnswered


def oracle_line(event: OracleEvent) -> LogLine:
    return LogLine(kind_of(event), event.question)
