"""The table of Angoli Oscuri: which command each gesture means."""

from vtt.display import POT, Spot
from vtt.engine.actions import Outcome
from vtt.engine.cards import Card
from vtt.engine.wording import date_words
from vtt.features.stage.commands import AddCreatures
from vtt.features.table.viewpoint import SoloViews, Views
from vtt.games.angoli.auto.solo import AUTOPLAY
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard, CreatureCard, ItemCard, SpellCard
from vtt.games.angoli.model.state import Creature, State
from vtt.games.angoli.rules import flow
from vtt.games.angoli.views import (
    checks,
    controls,
    keys,
    master,
    menus,
    public,
    rosters,
    seat_knowledge,
    solo_view,
)
from vtt.games.angoli.views.menus import At
from vtt.games.angoli.words import faces, names
from vtt.games.angoli.words.abilities import VOCABULARY
from vtt.platform.i18n import N_


def _subject(state: State) -> str:
    draw = flow.next_draw(state)
    involved = [state.find(key) for key in (draw.actor, draw.target)] if draw else []
    return next((actor.id for actor in involved if isinstance(actor, Creature)), "")


def _target(state: State) -> str:
    return draw.target if (draw := flow.next_draw(state)) else ""


def _click(at: At, spot: Spot) -> Outcome:
    if spot.kind == "hand" or (spot.kind == "pot" and not at.solo):
        return menus.spot_menu(at, spot)
    if spot.kind == "purse" and not at.solo:
        return menus.purse(spot.key)
    return c.DrawCard() if spot.kind == "deck" else None


def _drop(at: At, source: Spot, target: Spot) -> Outcome:
    match source.kind:
        case "deck" if target.kind != "deck":
            return c.DealAt(target.actor) if target.actor else c.DrawCard()
        case "hand" if target.actor:
            return c.Aim(target.actor)
        case _ if at.solo:
            return None
        case "hand" if target.kind == "discards":
            return c.ApplyDraw()
        case "pot" | "purse" if target.kind in ("pot", "purse", "seat") and target.key != source.key:
            return c.MoveTokens(source.key, target.key, source.number)
    return None


def _take(at: At, card: Card, count: int, spot: Spot | None) -> Outcome:
    if isinstance(card, CreatureCard) and not isinstance(card, AllyCard):
        return AddCreatures(card, count, reveal=at.solo)
    if at.solo or spot is None:
        return None
    hero = spot.key if spot.kind in ("seat", "purse") else ""
    if isinstance(card, AllyCard) and hero:
        return c.CallAlly(hero, card)
    if isinstance(card, ItemCard | SpellCard) and (hero or spot.key == POT):
        return c.GiveTreasure(hero, card) if hero else c.SwapLoot(card)
    return None


VIEWS = Views[State](
    kinds=names.KIND_NAMES,
    columns=(N_("Order"), N_("HP"), N_("Ne")),
    table=master.table_view,
    order=rosters.order_rows,
    back=faces.back_in_play,
    subject=_subject,
    calendar=lambda state: (public.heading(state), date_words(state.date)),
    controls=controls.for_master,
    keys=keys.for_master,
    seat_page=seat_knowledge.page,
    without_secrets=seat_knowledge.without_secrets,
    aim=lambda _state, key: c.Aim(key),
    target=_target,
    set_number=lambda key, column, value, relative: c.SetNumber(
        key, rosters.NUMBERS[column], value, relative
    ),
    improvise=lambda at, name, count: _take(at, CreatureCard(name=name), count, None),
    take=_take,
    card_menu=menus.card_menu,
    actor_menu=menus.actor_menu,
    spot_menu=menus.spot_menu,
    click=_click,
    drop=_drop,
    check=checks.prepared,
    dates=keys.dates,
    search_hint=N_("Library · {key}, ghoul x3"),
    deck_texts=lambda at: (*at.state.event_table, *at.state.malus_table),
    solo=SoloViews(
        autoplay=AUTOPLAY,
        table=solo_view.table_view,
        controls=controls.for_solo,
        keys=keys.for_solo,
        free_check=checks.free,
        vocabulary=VOCABULARY,
    ),
)
