"""The odds of the next roll in words. Players never see them."""

from vtt.engine.wording import percent
from vtt.features.phrases import count_damage
from vtt.games.newreality.model.values import Prospect
from vtt.platform.i18n import _, joined


def odds_line(prospects: list[Prospect]) -> str:
    """`→ Wolf: 65% to hit, 9 damage`, for each target of the next roll."""

    def words(prospect: Prospect) -> str:
        chance = _("{chance} to hit").format(chance=percent(prospect.hit))
        harm = count_damage(prospect.damage) if prospect.damage is not None else ""
        return f"→ {prospect.target}: {joined(chance, harm, by=', ')}"

    return joined(*map(words, prospects))
