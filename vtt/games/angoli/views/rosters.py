"""The rows of the turn order and of the party."""

from vtt.display import Front, Row
from vtt.games.angoli.model.commands import Number
from vtt.games.angoli.model.state import Actor, Hero, State
from vtt.games.angoli.rules import hands, turns
from vtt.games.angoli.rules.play import who
from vtt.games.angoli.words import names
from vtt.games.angoli.words.badges import badges
from vtt.platform.i18n import _, joined, localise

# By column, in both tables.
NUMBERS: dict[int, Number] = {1: "hit_points", 2: "nerve", 3: "tokens"}


def front_of(actor: Actor) -> Front:
    return Front(str(who(actor)), actor.card.picture)


def _condition(actor: Actor) -> tuple[str, str]:
    nerve = f"{actor.nerve}/{actor.card.nerve}" if isinstance(actor, Hero) else str(actor.nerve)
    return f"{actor.hit_points}/{actor.card.hit_points}", nerve


def _note(actor: Actor) -> str:
    return joined(str(who(actor)), names.status(actor), *map(str, badges(actor)))


def order_rows(state: State) -> list[Row]:
    current, waiting = turns.current_actor(state), {actor.id for actor in turns.still_to_act(state)}
    return [
        Row(
            actor.id,
            front_of(actor),
            _condition(actor),
            editable=(1, 2),
            note=_note(actor),
            active=actor is current,
            done=bool(state.fight) and actor.id not in waiting,
            out=actor.condition == "dead",
            hidden=not actor.in_play,
            short_name=localise(actor.card.short_name) if isinstance(actor, Hero) else None,
        )
        for actor in (
            *turns.turn_order(state),
            *(creature for creature in state.creatures if creature.hidden),
        )
    ]


def party_rows(state: State) -> list[Row]:
    def limit(spent_by: Hero | None) -> str:
        return _("used") if spent_by else "✓"

    def purse(hero: Hero) -> tuple[str, str, str]:
        bought, replaced = hands.has_bought_card(state, hero), hands.has_replaced_card(state, hero)
        return (str(hero.tokens), limit(bought), limit(replaced)) if state.rules.tokens else ("", "", "")

    return [
        Row(
            hero.id,
            front_of(hero),
            (*_condition(hero), *purse(hero)),
            editable=(1, 2, 3),
            note=_note(hero)
            + "\n"
            + _("Extra: the extra card, once a fight. Swap: a replacement, once a session."),
            out=hero.condition == "dead",
            hidden=not hero.in_play,
            short_name=localise(hero.card.short_name),
        )
        for hero in state.heroes
    ]
