"""The solo player's hand: what its cards show, and what a drag, a click or a key does with one."""

from msgspec.structs import replace

from vtt.display import Playable
from vtt.engine.actions import Action, Menu, Outcome, Say, later
from vtt.features.solo.stops import Holding, Stop, chance_words, key_at
from vtt.features.table.viewpoint import At
from vtt.platform.i18n import _, joined


def present_stop(at: At) -> Stop | None:
    return at.views.solo.autoplay.stop(at.state) if at.views.solo else None


def _holdings(at: At) -> list[Holding]:
    return at.views.solo.autoplay.hand(at.state) if at.solo and at.views.solo else []


def _why_not(at: At, one: Holding) -> str:
    if one.face.why_not or not one.plays:
        return one.face.why_not or _("There is nobody to use it on.")
    objection = at.objection(next(iter(one.plays.values())))
    return objection.reason if objection else ""


def cards(at: At, stop: Stop | None) -> tuple[Playable, ...] | None:
    """None if no hero has any. An empty hand keeps its place, so that the table does not jump."""
    assert at.views.solo
    autoplay, state = at.views.solo.autoplay, at.state
    if not (holdings := _holdings(at)):
        others = autoplay.holder(state) and any(autoplay.cards(state, hero) for hero in state.heroes)
        return () if others else None
    urged = {way.key for way in stop.ways} if stop else ()
    return tuple(
        replace(
            one.face,
            shortcut=key_at(place),
            why_not=_why_not(at, one),
            odds=chance_words(one.chance(next(iter(one.plays)))) if one.plays else "",
            urged=bool(one.urge) and key_at(place) in urged,
        )
        for place, one in enumerate(holdings)
    )


def dropped(at: At, place: int, target: str) -> Outcome:
    holdings = _holdings(at)
    usable = place < len(holdings) and not holdings[place].face.why_not
    return holdings[place].plays.get(target) if usable else None


def play(at: At, place: int) -> Outcome:
    """At once if there is one way, or play has stopped to propose one. Otherwise it asks on whom."""
    holdings, stop = _holdings(at), present_stop(at)
    if place >= len(holdings):
        return Say(_("There is no such card in your hand."))
    one = holdings[place]
    for way in stop.ways if stop else ():
        if way.key and way.key == key_at(place):
            return way.command
    if why_not := _why_not(at, one):
        return Say(why_not)
    first, *others = one.plays.values()
    if all(other == first for other in others):
        return first
    names = {row.key: row.front.name for row in at.views.order(at.state)}
    return [
        Action(one.face.name),
        *(
            Action(
                joined(names[key], chance_words(one.chance(key))),
                does,
                usual=does is first,
            )
            for key, does in one.plays.items()
        ),
    ]


def menu(at: At) -> Menu:
    entries = [
        Action(f"{place + 1}. {one.face.name}", later(play, place), hint=one.face.effect)
        for place, one in enumerate(_holdings(at))
    ]
    return entries or [Action(_("You hold no card to play now."))]
