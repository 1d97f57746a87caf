"""The table of New Reality: which command each gesture means."""

from vtt.display import Spot
from vtt.engine.actions import Outcome
from vtt.engine.cards import Card
from vtt.features.stage.commands import AddCreatures
from vtt.features.table.viewpoint import SoloViews, Views
from vtt.games.newreality.auto.solo import AUTOPLAY
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import (
    CreatureCard,
    HazardCard,
    ItemCard,
    NpcCard,
    StatusCard,
    TalentCard,
)
from vtt.games.newreality.model.state import State
from vtt.games.newreality.rules import roster
from vtt.games.newreality.views import (
    controls,
    ground,
    keys,
    master,
    menus,
    panel,
    public,
    rolls,
    rosters,
    seat_knowledge,
    solo_view,
)
from vtt.games.newreality.views.questions import At
from vtt.games.newreality.words import faces, names
from vtt.games.newreality.words.abilities import VOCABULARY
from vtt.platform.i18n import N_


def _subject(state: State) -> str:
    """The creature in the action, or else whoever acts."""
    coming = panel.ahead(state)
    if coming.actor is None:
        return ""
    return next((one.id for one in (coming.actor, *coming.targets) if not one.is_hero), coming.actor.id)


def _aim(state: State, key: str) -> c.Aim | None:
    """A click on someone whom the chosen move is not meant for only selects them."""
    turn, other = panel.turn_panel(state), state.find(key)
    actor, move = state.find(turn.actor), next((option for option in turn.attacks if option.chosen), None)
    if actor is None or move is None or other is None or not other.in_play:
        return None
    if turn.shaped and other is actor and not move.helpful:
        return None
    if move.many_targets:
        return c.Aim(key, toggle=True)
    suits = state.allied(actor, other) if move.helpful else other.standing and not state.allied(actor, other)
    return c.Aim(key) if suits and (key not in turn.targets or isinstance(turn.step, c.Flee)) else None


def _drop(at: At, source: Spot, target: Spot) -> Outcome:
    if source.kind != "deck" or target.kind == "deck" or (at.solo and not target.actor):
        return None
    command = c.ThrowAt(target.actor) if target.actor else c.Advance(c.ROLL)
    return controls.Throw(command) if not at.solo and panel.turn_panel(at.state).outcome_due else command


def _take(at: At, card: Card, count: int, spot: Spot | None) -> Outcome:
    onto = spot.actor if spot else ""
    if isinstance(card, CreatureCard | NpcCard):
        return AddCreatures(card, count, reveal=at.solo)
    if at.solo:
        return None
    if isinstance(card, HazardCard):
        return c.AddHazard(card, (onto,) if onto else None)
    return menus.given(onto, card) if onto and isinstance(card, TalentCard | ItemCard | StatusCard) else None


def _improvise(at: At, name: str, count: int) -> Outcome:
    """A name alone, or a name and the four numbers of a mob."""
    if any(word.isdigit() for word in name.split()[-2:-1]) or roster.read_mob(name):
        return c.AddMob(f"{name} x{count}", reveal=at.solo)
    return _take(at, CreatureCard(name=name), count, None)


VIEWS = Views[State](
    kinds=names.KIND_NAMES,
    columns=(N_("Order"), N_("HP"), N_("Init")),
    table=master.table_view,
    order=rosters.order_rows,
    back=faces.back_in_play,
    subject=_subject,
    calendar=lambda state: (public.heading(state), names.moment_words(state.now)),
    controls=controls.for_master,
    keys=keys.for_master,
    seat_page=seat_knowledge.page,
    without_secrets=seat_knowledge.without_secrets,
    aim=_aim,
    target=lambda state: next(iter(panel.turn_panel(state).targets), ""),
    set_number=rosters.number_edit,
    improvise=_improvise,
    take=_take,
    card_menu=menus.card_menu,
    actor_menu=menus.actor_menu,
    spot_menu=lambda at, _spot: menus.overrides(at),
    click=lambda _at, spot: controls.Throw(c.Advance(c.ROLL)) if spot.kind == "deck" else None,
    drop=_drop,
    dates=keys.dates,
    check=rolls.prepared_check,
    more_checks=rolls.with_real_dice,
    on_map=ground.ON_MAP,
    search_hint=N_("Library · {key}, Wolf 21 20 8 36"),
    solo=SoloViews(
        autoplay=AUTOPLAY,
        table=solo_view.table_view,
        controls=controls.for_solo,
        keys=keys.for_solo,
        free_check=rolls.check,
        vocabulary=VOCABULARY,
    ),
)
