"""What the oracle's panel shows."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from vtt.campaign.access import Access
from vtt.features.oracle.model import Answer, Likelihood, OracleEvent

# How far back the last answer is looked for. An older one is in the journal.
_STEPS_REMEMBERED = 40


def chances(at: Access, likelihood: Likelihood) -> dict[Answer, Fraction]:
    assert at.game.oracle
    return at.game.oracle.scale.chances(likelihood, at.game.oracle.possible(at.state))


def said_in(events: Sequence[Any]) -> list[OracleEvent]:
    return [event for event in events if isinstance(event, OracleEvent)]


def last_said(at: Access) -> list[OracleEvent]:
    return next(filter(None, map(said_in, at.recent(_STEPS_REMEMBERED))), [])
