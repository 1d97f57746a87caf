"""What every seat knows alike, worked out once for each change."""

from functools import cached_property
from typing import Any

from vtt.campaign import evening
from vtt.campaign.access import known_to_players
from vtt.campaign.campaign import Campaign
from vtt.display import PublicView
from vtt.platform.i18n import language

# An allow-list, so that whatever the TV gains later stays off the phones until it is added.
_ON_PHONES = (
    *("heading", "turn", "upcoming", "pot", "loot", "figures", "seats", "hand", "contest", "deck"),
    *("announcement", "scenery", "back", "shown"),
)


class Common:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self.state, self.revision = campaign, campaign.state, campaign.revision
        self._tables: dict[str, PublicView] = {}

    @cached_property
    def known(self) -> Any:
        return known_to_players(self._campaign.game.views, self.state)

    @cached_property
    def seen(self) -> set[str]:
        """The props that have been on the TV."""
        return evening.seen_props(self._campaign) if self.state.staging.at_hand else set()

    def table(self) -> PublicView:
        """In the present language. Of a state that has been left behind, without what is held up."""
        if language() not in self._tables:
            view = self._campaign.game.public_view(self.state)
            if self.state is self._campaign.state:
                view = evening.with_evening(view, self._campaign)
            self._tables[language()] = PublicView(**{name: getattr(view, name) for name in _ON_PHONES})
        return self._tables[language()]


class Outlook:
    """The present, or else the moment at which the curtain fell."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._common = campaign, Common(campaign)
        self.curtain = False

    def common(self) -> Common:
        if not self.curtain and self._common.revision != self._campaign.revision:
            self._common = Common(self._campaign)
        return self._common

    def set_curtain(self, down: bool) -> None:
        if down != self.curtain:
            self._common, self.curtain = Common(self._campaign), down
