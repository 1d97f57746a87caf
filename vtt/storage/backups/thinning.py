"""Which backups to keep: all of the latest, then one a day, one a week and one a month."""

import time
from collections.abc import Sequence

LATEST, DAYS, WEEKS, MONTHS = 10, 14, 8, 12


def worth_keeping(times: Sequence[float]) -> set[int]:
    """Places in `times`, which has the newest first.

    Only periods that have a backup count, so a year away from the table costs none.
    """
    kept = set(range(min(LATEST, len(times))))
    for period, most in (("%Y-%m-%d", DAYS), ("%G-%V", WEEKS), ("%Y-%m", MONTHS)):
        last_of: dict[str, int] = {}
        for place, taken in enumerate(times):
            last_of.setdefault(time.strftime(period, time.localtime(taken)), place)
        kept.update(list(last_of.values())[:most])
    return kept
