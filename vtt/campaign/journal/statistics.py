"""Each hero's numbers over the whole campaign, for the charts."""

from bisect import bisect_right

from msgspec import Struct

from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.story import Story
from vtt.features.journal import Vitals
from vtt.platform.i18n import _, localise
from vtt.storage.journal import step_of


class Series(Struct):
    hero: str
    name: str
    # From each of these moments on, the value is this. None is for a hero who has left.
    points: list[tuple[int, int | None]]

    def at(self, moment: int) -> int | None:
        after = bisect_right(self.points, moment, key=lambda point: point[0])
        return self.points[after - 1][1] if after else None


class Statistics(Struct, frozen=True):
    """Time is counted in changes, so a long quiet stretch takes no room."""

    moments: int
    sessions: list[tuple[int, str]]
    charts: dict[str, list[Series]]


def statistics_of(campaign: Campaign) -> Statistics:
    rows = campaign.tables.vitals(campaign.head)
    starts = [(step_of(session.first), session.title) for session in Story(campaign).sessions()]
    steps = sorted({step for step, _data in rows} | {step for step, _title in starts})
    moment_of = {step: moment for moment, step in enumerate(steps)}
    titles = [_(title) for title in campaign.game.journal.MEASURES]
    charts: dict[str, dict[str, Series]] = {title: {} for title in titles}
    for step, data in rows:
        party: list[Vitals] = campaign.tables.database.decoded(data, list[Vitals])
        for number, chart in enumerate(charts.values()):
            values = {one.hero: one.values[number] for one in party if number < len(one.values)}
            for one in party:
                if one.hero in values:
                    chart.setdefault(one.hero, Series(one.hero, "", [])).name = localise(one.name)
            for series in chart.values():
                if not series.points or series.points[-1][1] != values.get(series.hero):
                    series.points.append((moment_of[step], values.get(series.hero)))
    return Statistics(
        len(steps),
        [(moment_of[step], title) for step, title in starts],
        {title: list(chart.values()) for title, chart in charts.items() if chart},
    )
