"""Asking for the date in the story. Not with a date editor, which swallows a wrong key without a word."""

import datetime
from collections.abc import Callable
from typing import Any

from vtt.engine.actions import Outcome, Say
from vtt.engine.errors import UserError
from vtt.engine.questions import Fields, Number, Pick, Question
from vtt.engine.wording import month_names
from vtt.platform.i18n import _


def date_of(day: int, month: int, year: int) -> datetime.date:
    try:
        return datetime.date(year, month, day)
    except ValueError:
        raise UserError(_("That month has no such day.")) from None


def date_question(
    today: datetime.date, last_year: int, more: Fields, then: Callable[..., Outcome]
) -> Question:
    """`then` gets the date, and the answers to `more`."""

    def make(day: int, month: int, year: int, **others: Any) -> Outcome:
        try:
            date = date_of(day, month, year)
        except UserError as error:
            return Say(str(error), "day")
        return then(date, **others)

    fields: Fields = {
        "day": Number(_("Day"), 1, 31, today.day),
        "month": Pick(_("Month"), dict(enumerate(month_names(), start=1)), today.month, beside=True),
        "year": Number(_("Year"), 1, last_year, today.year, beside=True),
    }
    return Question(_("The date in the story"), {**fields, **more}, make)
